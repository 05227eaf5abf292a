package watch

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/storage"
)

// Report is one time that a watched claim was heard: a row of a rumor log, or a call.
type Report struct {
	// ID is the same whenever the same report is checked.
	ID       string `json:"id"`
	ClaimKey string `json:"claim_key"`
	// Text is the report in its own words.
	Text    string        `json:"text"`
	Columns []fact.Column `json:"columns,omitempty"`
	// Run is the check that it was added from. It is empty for a claim that the watch was given itself.
	Run   string    `json:"run,omitempty"`
	Actor string    `json:"actor"`
	At    time.Time `json:"at"`
}

// reportLog has a record for each step that added reports.
const reportLog store.Log[[]Report] = "reports/1"

// Reports returns a watch's reports, oldest first. One that was recorded again stands once, as it was recorded last.
func Reports(ctx context.Context, s storage.Store, watchID string) (reports []Report, err error) {
	steps, err := reportLog.All(ctx, s, watchID)
	if err != nil {
		return nil, err
	}
	places := map[string]int{}
	for _, step := range steps {
		for _, r := range step {
			if place, known := places[r.ID]; known {
				reports[place] = r
				continue
			}
			places[r.ID] = len(reports)
			reports = append(reports, r)
		}
	}
	return reports, nil
}

// addReports counts the reports of each claim.
func (v *View) addReports(ctx context.Context, s storage.Store) error {
	reports, err := Reports(ctx, s, v.ID)
	if IsUnreadable(err) { // which costs only the counts
		return nil
	}
	if err != nil || len(reports) == 0 {
		return err
	}
	v.Reports = map[string]int{}
	for _, r := range reports {
		v.Reports[r.ClaimKey]++
	}
	for i, c := range v.Claims {
		v.Claims[i].Reports = v.Reports[c.ClaimKey]
	}
	return nil
}

// ReportsOf counts the reports of a claim that has no timeline yet.
func (v View) ReportsOf(c fact.Claim) int { return v.Reports[keyOf(c)] }

func keyOf(c fact.Claim) string { return claimKey(c.Text, c.AsOf, c.AsOfTime) }

// Reported words a count of reports, as in "reported 4 times".
func Reported(n int) string {
	if n == 1 {
		return "reported once"
	}
	return fmt.Sprintf("reported %d times", n)
}

// reportIDs tells the reports in a list of claims apart, so that a log can be checked again, with more rows or another status
// in some, and its old rows count once. A row goes by its words with its id, number or time, or if it has none, with its place.
// A claim that stands alone goes by the list's name, since the next caller may well use the same words.
func reportIDs(listName string, claims []fact.Claim) []string {
	ids := make([]string, len(claims))
	earlier := map[string]int{}
	for i, c := range claims {
		marks := rowMarks(c.Columns)
		_, err := strconv.Atoi(c.ID)
		switch {
		case err != nil:
			marks = append(marks, c.ID)
		case len(marks) > 0: // an id that is a number may be only the row's place
		case len(claims) == 1 && c.ID == "1":
			marks = []string{listName}
		default:
			marks = []string{c.ID}
		}
		row := fmt.Sprintf("%q %q", c.Text, marks)
		ids[i] = store.Name(fmt.Sprint(row, earlier[row]))[:24]
		earlier[row]++
	}
	return ids
}

var (
	// markName matches the header of a row's number or time, and tallyName that of a count, which may grow.
	markName = regexp.MustCompile(`(?i)#|(?:\b|_)(?:id|no|nr|num|n[uú]mero|number|ref|reference|ticket|` +
		`time|timestamp|date|received|when|hora|fecha)(?:\b|_)`)
	tallyName = regexp.MustCompile(`(?i)(?:#|no\.?|number|n[uú]mero) (?:of|de)\b`)
)

// rowMarks returns the first cells in a row that give its number or time. Later ones, such as "Date closed", may be filled in
// afterwards.
func rowMarks(columns []fact.Column) (marks []string) {
	for _, c := range columns {
		isMark := markName.MatchString(c.Name) && !tallyName.MatchString(c.Name)
		if !isMark && len(marks) > 0 {
			break
		}
		if isMark && c.Value != "" {
			marks = append(marks, c.Value)
		}
	}
	return marks
}
