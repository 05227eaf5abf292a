package testenv

import (
	"time"

	"factflow/internal/fact"
)

// RowEvidence returns the row of a table, with all that has to be shown of it: a moment, a sheet, a row and a statement.
func RowEvidence() fact.Evidence {
	return fact.Evidence{
		URL: "shelters.md", Title: "Shelters", Stance: fact.Supports, Score: 0.9,
		Date: "2025-03-10", Issued: time.Date(2025, time.March, 10, 7, 15, 0, 0, time.FixedZone("", -4*60*60)),
		Text: "| Armory | **Open** |", Statement: "Shelter: Armory; Status: Open", Sheet: "North", Row: 4,
	}
}
