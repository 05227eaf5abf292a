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
		Runs     []run.Manifest
		Older    string
	}{Form: form{Values: v.Form}}
	filter, err := v.runFilter()
	d.Filtered = filter != (run.Filter{}) || err != nil
	if err != nil {
		return v.showAgain(err, "runs", "Runs", d)
	}
	d.Runs, err = v.app.Runs.List(v.Context(), filter, runsOnPage+1)
	if err != nil {
		d.Filtered = true // or the page would say that there are no runs
		return v.showAgain(err, "runs", "Runs", d)
	}
	if len(d.Runs) > runsOnPage {
		d.Runs, d.Older = d.Runs[:runsOnPage], v.linkWith("after", d.Runs[runsOnPage-1].ID)
	}
	return v.show("runs", "Runs", d)
}

func (v *visit) runFilter() (f run.Filter, err error) {
	f = run.Filter{
		Kind: run.Kind(v.field("kind")), Status: run.Status(v.field("status")),
		Watch: v.field("watch"), Actor: v.field("actor"), After: v.field("after"),
	}
	f.Since, err = v.day("since", 0)
	if err != nil {
		return f, err
	}
	f.Until, err = v.day("until", 1)
	return f, err
}

// day returns the start of a field's date in UTC, plus some days.
func (v *visit) day(name string, days int) (time.Time, error) {
	day, err := date.Day(v.field(name))
	if err != nil || day == "" {
		return time.Time{}, err
	}
	start, err := time.Parse(time.DateOnly, string(day))
	return start.AddDate(0, 0, days), err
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
	type pair struct {
		compare.Pair
		Shown []compare.Flip
	}
	d := struct {
		compare.Diff
		Pairs []pair
	}{Diff: diff}
	const mostFlips = 200
	for _, p := range diff.Pairs {
		d.Pairs = append(d.Pairs, pair{p, p.Flipped[:min(len(p.Flipped), mostFlips)]})
	}
	return v.show("compare", "Two runs compared", d)
}
