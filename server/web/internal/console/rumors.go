package console

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/app"
	"factflow/server/web/internal/problem"
)

// rumor is the results on a page that report the same. In a check without repeats, each is one by itself.
type rumor struct {
	// Group has a Count of 0 in such a check.
	fact.Group
	// First is shown in full, and Repeats in short.
	First   result
	Repeats []result
	// Verdicts counts the model's on all its reports, also those on other pages.
	Verdicts map[fact.Verdict]int
	// Add is nil for someone who cannot add it to a watch.
	Add *addForm
}

// addForm is the button that adds claims of a run to a watch.
type addForm struct {
	Run     string
	Watches []string
	// Watch is chosen at first, and Group is 0 to add all.
	Watch string
	Group int
	// Place, if set, adds only the claim at that place, counted from 1.
	Place int
}

// addForm returns the form that adds all of a run's claims, or nil if they cannot be added.
func (v *visit) addForm(m run.Manifest) (*addForm, error) {
	if !v.who.MayWrite() || m.Tick.Number > 0 {
		return nil, nil
	}
	names, err := v.app.Watches.Names(v.Context())
	if err != nil || len(names) == 0 {
		return nil, err
	}
	return &addForm{Run: m.ID, Watches: names, Watch: m.Stored.Watch}, nil
}

// For returns the form for one rumor of the run, or with a group of 0 for one claim. A ruling suggests its watch.
func (f *addForm) For(r result, group int) *addForm {
	if f == nil || (fact.Claim{Text: r.Claim}).Fault() != "" {
		return nil
	}
	form := addForm{Run: f.Run, Watches: f.Watches, Watch: f.Watch, Group: group}
	if group == 0 {
		form.Place = r.Number
	}
	if r.Ruling != nil && form.Watch == "" {
		form.Watch = r.Ruling.Watch
	}
	return &form
}

// addRumors puts the page of a completed check's results into d.
func (v *visit) addRumors(d *runData, m run.Manifest) error {
	entries, err := v.app.Runs.ByGroup(v.Context(), m)
	if err != nil {
		return err
	}
	results, err := v.pageOfResults(m, entries, d.Only)
	if err != nil {
		return err
	}
	d.Add, err = v.addForm(m)
	if err != nil {
		return err
	}
	for _, r := range results {
		last := len(d.Rumors) - 1
		if last >= 0 && r.Group.Count > 1 && r.Group == d.Rumors[last].Group {
			d.Rumors[last].Repeats = append(d.Rumors[last].Repeats, r)
			continue
		}
		d.Rumors = append(d.Rumors, rumor{Group: r.Group, First: r, Verdicts: verdictsIn(entries, r.Group), Add: d.Add.For(r, r.Group.Number)})
	}
	if len(entries) > 0 {
		d.RumorCount = entries[len(entries)-1].Group.Number
	}
	return nil
}

// pageOfResults returns the results that are asked for, in the order of entries if there are any.
func (v *visit) pageOfResults(m run.Manifest, entries []app.ResultEntry, only fact.Verdict) (page []result, err error) {
	if entries == nil {
		return v.results(m, only, v.offset(resultsOnPage), resultsOnPage, inList)
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e app.ResultEntry) bool { return only != "" && e.Verdict != only })
	entries, _ = pageOf(v, resultsOnPage, entries)
	for _, entry := range entries {
		one, err := v.results(m, "", entry.Place, 1, inList)
		if err != nil {
			return nil, err
		}
		page = append(page, one...)
	}
	return page, nil
}

func verdictsIn(entries []app.ResultEntry, group fact.Group) map[fact.Verdict]int {
	verdicts := map[fact.Verdict]int{}
	for _, e := range entries {
		if e.Group == group {
			verdicts[e.Verdict]++
		}
	}
	return verdicts
}

// HasOwnRuling reports whether one of the Repeats has a ruling that is not shown above it already.
func (r rumor) HasOwnRuling(repeat result) bool {
	return repeat.Ruling != nil && (r.First.Ruling == nil || *repeat.Ruling != *r.First.Ruling)
}

// asked is a claim of a run that has not completed, with its result if that is ready.
type asked struct {
	fact.Claim
	Number int
	Result *result
}

// addAsked puts the page of an unfinished run's claims into d.
func (v *visit) addAsked(d *runData, m run.Manifest) error {
	claims, err := v.app.Runs.Claims(v.Context(), m)
	if err != nil {
		return err
	}
	from := v.offset(askedOnPage)
	claims, d.Pager = pageOf(v, askedOnPage, claims)
	var ready map[int]fact.Result
	if m.Kind == run.Check && d.Progress.Stage == run.CheckStage {
		ready, err = v.app.Runs.Ready(v.Context(), m, from, from+len(claims))
		if err != nil {
			return err
		}
	}
	q := v.quoter(inList, m.ID)
	for i, claim := range claims {
		row := asked{Claim: claim, Number: from + i + 1}
		if r, isReady := ready[from+i]; isReady {
			grounds, err := q.grounds(r.Verdict, r.Evidence)
			if err != nil {
				return err
			}
			row.Result = &result{Result: r, Number: row.Number, Grounds: grounds}
		}
		d.Claims = append(d.Claims, row)
	}
	return nil
}

// addToWatch answers with what became of each rumor. Sending the form again changes nothing.
func (v *visit) addToWatch() error {
	name := v.field("watch")
	if name == "" {
		return fact.BadInput("choose the watch to add to")
	}
	var chosen watch.Selection
	for field, numbers := range map[string]*[]int{"group": &chosen.Groups, "place": &chosen.Places} {
		for _, value := range v.PostForm[field] {
			number, err := strconv.Atoi(value)
			if err != nil {
				return problem.New(http.StatusBadRequest, "The form's %s is no number.", field)
			}
			*numbers = append(*numbers, number)
		}
	}
	// At a second tap a browser hangs up on the first, which must not leave reports without their claim.
	additions, err := v.app.Watches.Add(context.WithoutCancel(v.Context()), v.caller(), name, v.PathValue("run"), chosen)
	if err != nil {
		return err
	}
	return v.show("added", "Added to "+name, struct {
		Watch, Run string
		Additions  []watch.Addition
	}{name, v.PathValue("run"), additions})
}
