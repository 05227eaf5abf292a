package console

import (
	"cmp"
	"slices"
	"strconv"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/app"
)

const claimsOnPage = 50

// health is how one of a watch's sources is doing.
type health struct {
	Source, State string
	Warn          bool
}

type watchData struct {
	watch.View
	Open   listing[entry]
	Health []health
	// Unchecked has the claims that wait for their first verdict.
	Unchecked listing[fact.Claim]
	Pager     pager
	// Waiting says that a tick is under way, or about to be.
	Waiting bool
}

func (v *visit) watchPage() error {
	view, err := v.app.Watches.Summary(v.Context(), v.PathValue("name"))
	if err != nil {
		return err
	}
	return v.show("watch", "Watch "+view.Name, v.watchData(view))
}

func (v *visit) watchData(view watch.View) watchData {
	d := watchData{View: view, Open: listingOf(v, "changes", changesOnPage, entries(view.Name, false, view.OpenChanges()))}
	asked, err := strconv.Atoi(v.field("asked"))
	wasAsked := err == nil && view.Ticks <= asked
	d.Waiting = view.Serving && (view.Ticking || wasAsked || view.Ticks == 0 && !view.Paused && !view.Overdue)

	edit := cmp.Or(view.Edit, &watch.Edit{})
	d.Unchecked = listingOf(v, "unchecked", claimsOnPage, edit.NewClaims)
	d.Health = v.health(view, *edit)

	// What has changed comes first, the newest at the top, and what is no longer watched last. Among equals, the most reported leads.
	rank := func(c watch.Standing) int {
		switch {
		case c.Removed && !c.Pending:
			return -1
		case len(c.Moments) == 1:
			return 0
		}
		return c.Standing().Tick
	}
	slices.SortStableFunc(view.Claims, func(a, b watch.Standing) int { return cmp.Or(rank(b)-rank(a), b.Reports-a.Reports) })
	d.Claims, d.Pager = pageOf(v, claimsOnPage, view.Claims)
	return d
}

// health lists the watch's sources, with the failing ones first and those that the edit has removed last.
func (v *visit) health(view watch.View, edit watch.Edit) (all []health) {
	failing := map[string]bool{}
	for _, trouble := range view.Failing {
		all = append(all, health{cmp.Or(v.sourceLabel(trouble.Source), "The check itself"), "failing", true})
		failing[trouble.Source] = true
	}
	for _, source := range view.Sources {
		switch {
		case failing[source]:
		case slices.Contains(edit.NewSources, source):
			all = append(all, health{v.sourceLabel(source), "not read yet", false})
		case view.PartlyRead[source]:
			all = append(all, health{v.sourceLabel(source), "partly read", true})
		case view.Overdue || view.Status != run.Completed:
			all = append(all, health{v.sourceLabel(source), "not read lately", true})
		default:
			all = append(all, health{v.sourceLabel(source), "no failure", false})
		}
	}
	for _, source := range edit.RemovedSources {
		all = append(all, health{v.sourceLabel(source), "removed", false})
	}
	return all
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
