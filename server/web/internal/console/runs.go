package console

import (
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/lab/compare"
	"factflow/internal/run"
	"factflow/internal/text/date"
)

const runsOnPage = 50

func (v *visit) runsPage() error {
	d := struct {
		Form     form
		Filtered bool
		run.Listing
		Older string
	}{Form: form{Values: v.Form}}
	filter, err := v.runFilter()
	d.Filtered = filter != (run.Filter{}) || err != nil
	if err != nil {
		return v.showAgain(err, "runs", "Runs", d)
	}
	listing, err := v.app.Runs.List(v.Context(), filter, runsOnPage+1)
	if err != nil {
		return v.showAgain(err, "runs", "Runs", d)
	}
	d.Listing = listing
	if len(d.Rows) > runsOnPage {
		d.Rows, d.Older = d.Rows[:runsOnPage], v.linkWith("after", d.Rows[runsOnPage-1].ID)
	}
	return v.show("runs", "Runs", d)
}

func (v *visit) runFilter() (f run.Filter, err error) {
	f = run.Filter{
		Kind: run.Kind(v.field("kind")), Status: run.Status(v.field("status")),
		Watch: v.field("watch"), Actor: v.field("actor"), Claim: v.field("claim"), After: v.field("after"),
	}
	if f.After != "" && !run.IsID(f.After) {
		return f, fact.BadInput("this is not a link to older runs that the list gave out; filter again")
	}
	f.Since, err = v.day("since", "From", 0)
	if err != nil {
		return f, err
	}
	f.Until, err = v.day("until", "To", 1)
	if err == nil && !f.Until.IsZero() && !f.Since.Before(f.Until) {
		return f, fact.BadInput("the date in “From” is later than the one in “To”")
	}
	return f, err
}

// day returns the start of a field's date in UTC, plus some days. label is the field's name on the page.
func (v *visit) day(name, label string, days int) (time.Time, error) {
	day, err := date.Day(v.field(name))
	if err != nil {
		return time.Time{}, fact.BadInput("in “%s”, %w", label, err)
	}
	if day == "" {
		return time.Time{}, nil
	}
	start, err := time.Parse(time.DateOnly, string(day))
	if err != nil {
		return time.Time{}, fact.BadInput("in “%s”, %.60q is not a date; write it as YYYY-MM-DD", label, v.field(name))
	}
	return start.AddDate(0, 0, days), nil
}

func (v *visit) comparePage() error {
	ids := slices.Sorted(slices.Values(v.Form["run"])) // which puts the older first
	if len(ids) != 2 {
		return fact.BadInput("to compare, tick exactly two runs in the list")
	}
	diff, err := v.app.Runs.Diff(v.Context(), ids[0], ids[1])
	if err != nil {
		return err
	}
	const mostFlips = 200
	type pair struct {
		compare.Pair
		Shown []compare.Flip
	}
	d := struct {
		compare.Diff
		Pairs []pair
		Lists []compare.List
	}{Diff: diff, Lists: diff.Lists(mostFlips)}
	for _, p := range diff.Pairs {
		d.Pairs = append(d.Pairs, pair{p, p.Flipped[:min(len(p.Flipped), mostFlips)]})
	}
	return v.show("compare", "Two runs compared", d)
}
