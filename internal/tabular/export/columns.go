package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"factflow/internal/fact"
)

// resultHeader sets the evidence's columns apart by a prefix, so that a file of results is never taken
// for documents.
func resultHeader() []string {
	header := []string{"id", "claim", "verdict", "confidence", "reason", "as_of"}
	for _, side := range []string{"evidence_", "other_"} {
		for _, name := range []string{"text", "stance", "title", "date", "url", "page", "expires", "notice"} {
			header = append(header, side+name)
		}
	}
	return append(header, "stale", "sources_failed", "run")
}

func resultRow(r fact.Result) []string {
	var deciding, other fact.Evidence
	if len(r.Evidence) > 0 {
		deciding = r.Evidence[0]
	}
	if r.Verdict == fact.Outdated || r.Verdict == fact.Conflicting {
		opposes := func(e fact.Evidence) bool { return e.Stance != fact.Neutral && e.Stance != deciding.Stance }
		if i := slices.IndexFunc(r.Evidence, opposes); i >= 0 {
			other = r.Evidence[i]
		}
	}
	confidence := strconv.FormatFloat(r.Confidence, 'f', 2, 64)
	if r.Verdict == fact.Unchecked {
		confidence = ""
	}
	return slices.Concat(
		[]string{r.ID, r.Claim, string(r.Verdict), confidence, r.Reason, string(r.AsOf)},
		evidenceCells(deciding), evidenceCells(other),
		[]string{strconv.FormatBool(r.Stale), strconv.Itoa(r.SourcesFailed), r.Run},
	)
}

func evidenceCells(e fact.Evidence) []string {
	page := ""
	if e.Page > 0 {
		page = strconv.Itoa(e.Page)
	}
	return []string{e.Text, string(e.Stance), e.Title, string(e.Date), e.URL, page, timeCell(e.Expires), e.Notice}
}

func documentHeader() []string {
	return []string{"url", "title", "date", "text", "lang", "disasters", "expires", "notice", "snapshot"}
}

func documentRow(d fact.Document) []string {
	numbers := strings.Trim(fmt.Sprint(d.Disasters), "[]")
	return []string{d.URL, d.Title, string(d.Date), d.Text, d.Language, numbers, timeCell(d.Expires), d.Notice, d.Snapshot}
}

func timeCell(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}
