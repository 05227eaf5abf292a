package openfema

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"factflow/internal/fact"
)

// totals is the row of one disaster. A figure is nil where the program does not apply.
type totals struct {
	DisasterNumber                      int
	PALoadDate, IALoadDate, LastRefresh stamp

	Applications  *float64 `json:"totalNumberIaApproved"`
	Households    *float64 `json:"totalAmountIhpApproved"`
	Housing       *float64 `json:"totalAmountHaApproved"`
	OtherNeeds    *float64 `json:"totalAmountOnaApproved"`
	Public        *float64 `json:"totalObligatedAmountPa"`
	EmergencyWork *float64 `json:"totalObligatedAmountCatAb"`
	PermanentWork *float64 `json:"totalObligatedAmountCatC2g"`
	Mitigation    *float64 `json:"totalObligatedAmountHmgp"`
}

func totalsDocuments(rows []totals) ([]fact.Document, error) {
	var docs []fact.Document
	seen := map[int]bool{}
	for i, row := range rows {
		if row.DisasterNumber == 0 {
			return nil, fmt.Errorf("row %d lacks disasterNumber; ask without $select", i+1)
		}
		if doc := row.document(); doc.Text != "" && !seen[row.DisasterNumber] {
			docs = append(docs, doc)
			seen[row.DisasterNumber] = true
		}
	}
	return docs, nil
}

func (r totals) document() fact.Document {
	var t text
	figure := func(loaded stamp, format, amount string) {
		// A running total without a day of its own is only known to have held at the last refresh.
		day := cmp.Or(loaded.date(), r.LastRefresh.date())
		opening := "So far"
		if day != "" {
			opening = "As of " + day.InWords()
		}
		t.sayOn(day, "%s, FEMA has "+format+" for disaster %d.", opening, amount, r.DisasterNumber)
	}
	if r.Applications != nil {
		figure(r.IALoadDate, "approved %s Individual Assistance applications", humanize.Commaf(*r.Applications))
	}
	figure(r.IALoadDate, "approved %s in total under the Individuals and Households Program", dollars(r.Households))
	figure(r.IALoadDate, "approved %s in Housing Assistance", dollars(r.Housing))
	figure(r.IALoadDate, "approved %s in Other Needs Assistance", dollars(r.OtherNeeds))
	figure(r.PALoadDate, "obligated %s in total in Public Assistance grants", dollars(r.Public))
	figure(r.PALoadDate, "obligated %s for emergency work (Public Assistance categories A and B)", dollars(r.EmergencyWork))
	figure(r.PALoadDate, "obligated %s for permanent work (Public Assistance categories C to G)", dollars(r.PermanentWork))
	figure("", "obligated %s under the Hazard Mitigation Grant Program", dollars(r.Mitigation))
	return fact.Document{
		Title:     fmt.Sprintf("FEMA assistance totals for disaster %d", r.DisasterNumber),
		Date:      cmp.Or(max(r.IALoadDate.date(), r.PALoadDate.date()), r.LastRefresh.date()),
		Text:      t.lines.String(),
		Entries:   t.entries,
		Disasters: []int{r.DisasterNumber},
	}
}

// dollars gives the exact amount and, for a large one, the round figure that people repeat.
func dollars(amount *float64) string {
	if amount == nil {
		return ""
	}
	sign, size := "", math.Abs(*amount)
	if *amount < 0 {
		sign = "-"
	}
	exact := sign + "$" + strings.TrimSuffix(humanize.FormatFloat("#,###.##", size), ".00")
	switch {
	case size >= 999.95e6:
		return fmt.Sprintf("%s (about %s$%.2f billion)", exact, sign, size/1e9)
	case size >= 1e6:
		return fmt.Sprintf("%s (about %s$%.1f million)", exact, sign, size/1e6)
	}
	return exact
}
