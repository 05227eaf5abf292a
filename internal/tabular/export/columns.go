package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"factflow/internal/fact"
)

func resultHeader() []string {
	return slices.Concat(
		[]string{"id", "claim", "verdict", "confidence", "reason", "as_of"},
		bothSides("text", "stance", "title", "date", "url", "page", "expires", "notice"),
		[]string{"stale", "sources_failed", "run"},
	)
}

// detailHeader has the columns that end a table of results. Users' spreadsheets count on the places of all before them.
func detailHeader() []string {
	return slices.Concat(
		[]string{"as_of_time"}, bothSides("issued", "first_seen", "sheet", "row", "statement"), []string{"later"}, bothSides("origin"),
		matchHeader(),
	)
}

// bothSides names columns for the deciding evidence and for the opposing. The prefixes keep a file of results from
// being taken for documents.
func bothSides(names ...string) (header []string) {
	for _, side := range []string{"evidence_", "other_"} {
		for _, name := range names {
			header = append(header, side+name)
		}
	}
	return header
}

// sidesOf returns a result's deciding evidence, and any that opposes it.
func sidesOf(r fact.Result) (deciding, other fact.Evidence) {
	if len(r.Evidence) > 0 {
		deciding = r.Evidence[0]
	}
	if r.Verdict == fact.Outdated || r.Verdict == fact.Conflicting {
		opposes := func(e fact.Evidence) bool { return e.Stance != fact.Neutral && e.Stance != deciding.Stance }
		if i := slices.IndexFunc(r.Evidence, opposes); i >= 0 {
			other = r.Evidence[i]
		}
	}
	return deciding, other
}

func resultRow(r fact.Result) []string {
	deciding, other := sidesOf(r)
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
	return []string{e.Text, string(e.Stance), e.Title, string(e.Date), e.URL, numberCell(e.Page), timeCell(e.Expires), e.Notice}
}

func detailRow(r fact.Result) []string {
	deciding, other := sidesOf(r)
	return slices.Concat(
		[]string{timeCell(r.AsOfTime)}, detailCells(deciding), detailCells(other),
		[]string{laterCell(r), deciding.OriginText(), other.OriginText()}, matchCells(r),
	)
}

func matchHeader() []string {
	return []string{
		"ruling_verdict", "ruling_in_doubt", "ruling_answer", "ruling_by", "ruling_at", "ruling_watch", "ruling_claim", "group", "group_count",
	}
}

func matchCells(r fact.Result) []string {
	cells := make([]string, len(matchHeader())-2)
	if u := r.Ruling; u != nil {
		cells = []string{string(u.Verdict), strconv.FormatBool(u.InDoubt), u.Answer, u.By, timeCell(u.At), u.Watch, u.Claim}
	}
	return append(cells, numberCell(r.Group.Number), numberCell(r.Group.Count))
}

// laterCell has a line for each statement that is later than the deciding one.
func laterCell(r fact.Result) string {
	var lines []string
	for _, e := range r.Evidence {
		if e.Later {
			lines = append(lines, fmt.Sprintf("“%s” (%s)", e.Wording(), e.Citation()))
		}
	}
	return strings.Join(lines, "\n")
}

func detailCells(e fact.Evidence) []string {
	return []string{timeCell(e.Issued), timeCell(e.FirstSeen), e.Sheet, numberCell(e.Row), e.Statement}
}

func documentHeader() []string {
	return []string{"url", "title", "date", "text", "lang", "disasters", "expires", "notice", "snapshot", "issued", "sheet"}
}

func documentRow(d fact.Document) []string {
	numbers := strings.Trim(fmt.Sprint(d.Disasters), "[]")
	return []string{
		d.URL, d.Title, string(d.Date), d.Text, d.Language, numbers, timeCell(d.Expires), d.Notice, d.Snapshot, timeCell(d.Issued), d.Sheet,
	}
}

// numberCell writes a number that counts from 1, such as a page.
func numberCell(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func timeCell(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}
