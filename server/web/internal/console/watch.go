package console

import (
	"slices"
	"strconv"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/app"
	"factflow/server/web/internal/order"
)

const claimsOnPage = 50

func (v *visit) boardPage() error {
	views, err := v.app.Watches.List(v.Context())
	if err != nil {
		return err
	}
	slices.SortStableFunc(views, func(a, b watch.View) int { return b.ChangedAt().Compare(a.ChangedAt()) })
	var d struct {
		Watches []watch.View
		Pager   pager
	}
	d.Watches, d.Pager = pageOf(v, claimsOnPage, views)
	return v.show("board", "Watches", d)
}

// health is how one of a watch's sources is doing.
type health struct {
	Source  string
	Trouble *watch.Trouble
	// PartlyRead says that the source works, but for a page, a file or a part of one.
	PartlyRead bool
}

func (v *visit) watchPage() error {
	view, err := v.app.Watches.Summary(v.Context(), v.PathValue("name"))
	if err != nil {
		return err
	}
	d := struct {
		watch.View
		Health []health
		Pager  pager
		// Waiting says that a tick is under way, or about to be.
		Waiting bool
	}{View: view}
	asked, err := strconv.Atoi(v.field("asked"))
	d.Waiting = view.Ticking || err == nil && view.Ticks <= asked || view.Ticks == 0 && !view.Paused

	named := map[string]bool{}
	for _, trouble := range view.Failing {
		d.Health = append(d.Health, health{Source: v.sourceLabel(trouble.Source), Trouble: &trouble})
		named[trouble.Source] = true
	}
	for _, source := range view.Sources {
		if !named[source] {
			d.Health = append(d.Health, health{Source: v.sourceLabel(source), PartlyRead: view.PartlyRead[source]})
		}
	}
	// What has changed comes first, the newest at the top, and what is no longer watched last.
	rank := func(c watch.Standing) int {
		switch {
		case c.Removed:
			return -1
		case len(c.Moments) == 1:
			return 0
		}
		return c.Standing().Tick
	}
	slices.SortStableFunc(view.Claims, func(a, b watch.Standing) int { return rank(b) - rank(a) })
	d.Claims, d.Pager = pageOf(v, claimsOnPage, view.Claims)
	return v.show("watch", "Watch "+view.Name, d)
}

// sourceLabel returns the name under which a source is offered, if it is.
func (v *visit) sourceLabel(source string) string {
	if i := slices.IndexFunc(v.app.Checks.Offers(), func(o app.Offer) bool { return o.Source == source }); i >= 0 {
		return v.app.Checks.Offers()[i].Name
	}
	return source
}

func (v *visit) pauseWatch() error {
	paused := v.field("paused") != "no"
	view, err := v.app.Watches.Update(v.Context(), v.caller(), v.PathValue("name"), app.WatchChange{Paused: &paused})
	if err != nil {
		return err
	}
	return v.goTo("/watches/" + view.Name)
}

func (v *visit) runWatch() error {
	view, err := v.app.Watches.Summary(v.Context(), v.PathValue("name"))
	if err != nil {
		return err
	}
	if err := v.app.Watches.RequestTick(v.Context(), v.caller(), view.Name, run.Key{}); err != nil {
		return err
	}
	return v.goTo("/watches/" + view.Name + "?asked=" + strconv.Itoa(view.Ticks))
}

func (v *visit) deleteWatch() error {
	if _, err := v.app.Watches.Delete(v.Context(), v.caller(), v.PathValue("name")); err != nil {
		return err
	}
	return v.goTo("/watches")
}

const momentsOnPage = 10

type timelineData struct {
	Watch   string
	Claim   watch.Standing
	Moments []moment
	Pager   pager
	Form    form
	Choices []fact.Verdict
}

type moment struct {
	watch.Moment
	Grounds grounds
	Reviews []watch.Review
}

func (v *visit) timeline() (d timelineData, err error) {
	view, err := v.app.Watches.Summary(v.Context(), v.PathValue("name"))
	if err != nil {
		return d, err
	}
	i := slices.IndexFunc(view.Claims, func(c watch.Standing) bool { return c.Key() == v.PathValue("key") })
	if i < 0 {
		return d, fact.NotFound("the watch %s has no such claim", view.Name)
	}
	d = timelineData{Watch: view.Name, Claim: view.Claims[i], Form: form{Values: v.PostForm}, Choices: view.Claims[i].ReviewVerdicts()}
	newestFirst := slices.Clone(d.Claim.Moments)
	slices.Reverse(newestFirst)
	newestFirst, d.Pager = pageOf(v, momentsOnPage, newestFirst)
	q := v.quoter(inFull)
	for _, m := range newestFirst {
		grounds, err := q.grounds(m.Verdict, m.Evidence)
		if err != nil {
			return d, err
		}
		reviews := slices.DeleteFunc(slices.Clone(d.Claim.Reviews), func(r watch.Review) bool { return r.Tick != m.Tick })
		d.Moments = append(d.Moments, moment{m, grounds, reviews})
	}
	return d, nil
}

func (v *visit) timelinePage() error {
	d, err := v.timeline()
	if err != nil {
		return err
	}
	return v.show("timeline", "A claim of "+d.Watch, d)
}

func (v *visit) review() error {
	d, err := v.timeline()
	if err != nil {
		return err
	}
	if err := v.addReview(d); err != nil {
		return v.showAgain(err, "timeline", "A claim of "+d.Watch, d)
	}
	return v.goTo("/watches/" + d.Watch + "/claims/" + v.PathValue("key"))
}

func (v *visit) addReview(d timelineData) error {
	o := order.Review{Claim: d.Claim.Key(), Verdict: fact.Verdict(v.field("verdict")), Note: v.field("note"), By: v.field("by")}
	o.Tick, _ = strconv.Atoi(v.field("tick")) // without one, the review is of what stands now
	review, err := o.Of(v.who.Name)
	if err != nil {
		return err
	}
	_, err = v.app.Watches.Review(v.Context(), v.caller(), d.Watch, review)
	return err
}
