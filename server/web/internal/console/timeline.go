package console

import (
	"slices"
	"strconv"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/server/web/internal/order"
)

const momentsOnPage = 10

// claimKey names a watched claim in a link. Its id would shift when the claims are edited.
func claimKey(text string, asOf fact.Date) string {
	return store.Name(text + "\n" + string(asOf))[:16]
}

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
	i := slices.IndexFunc(view.Claims, func(c watch.Standing) bool { return claimKey(c.Claim, c.AsOf) == v.PathValue("key") })
	if i < 0 {
		return d, fact.NotFound("the watch %s has no such claim", view.Name)
	}
	d = timelineData{Watch: view.Name, Claim: view.Claims[i], Form: form{Values: v.PostForm}, Choices: order.ReviewVerdicts()}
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
	o := order.Review{Claim: d.Claim.Claim, Verdict: fact.Verdict(v.field("verdict")), Note: v.field("note"), By: v.field("by")}
	o.Tick, _ = strconv.Atoi(v.field("tick")) // without one, the review is of what stands now
	review, err := o.Of(v.who.Name)
	if err != nil {
		return err
	}
	_, err = v.app.Watches.Review(v.Context(), v.caller(), d.Watch, review)
	return err
}
