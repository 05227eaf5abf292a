package console

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/server/web/internal/order"
)

const momentsOnPage = 10

// errNoVerdictYet is for a claim that was just added, and has no timeline until the next tick.
var errNoVerdictYet = fact.Conflict("the claim waits for its first verdict")

type timelineData struct {
	Watch   watch.View
	Claim   watch.Standing
	Moments []moment
	Reports listing[watch.Report]
	Pager   pager
	Form    form
	Choices []fact.Verdict
	// Chosen is the verdict that the form starts with, if any.
	Chosen fact.Verdict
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
	if i < 0 && view.Reports[v.PathValue("key")] > 0 {
		return d, errNoVerdictYet
	}
	if i < 0 {
		return d, fact.NotFound("the watch %s has no such claim", view.Name)
	}
	claim := view.Claims[i]
	d = timelineData{Watch: view, Claim: claim, Form: form{Values: v.PostForm}, Choices: claim.ReviewVerdicts()}
	if len(v.PostForm) == 0 {
		d.Form.Values = v.answerForm(claim)
	}
	d.Chosen = fact.Verdict(v.PostForm.Get("verdict"))
	if claim.Review != "reopened" { // then neither the old ruling nor the model's verdict may be recorded unawares
		d.Chosen = cmp.Or(d.Chosen, claim.Verdict)
	}
	if claim.Reports > 0 {
		reports, err := v.app.Watches.Reports(v.Context(), view.Name, claim.Key())
		if err != nil {
			return d, err
		}
		slices.Reverse(reports)
		d.Reports = listingOf(v, "reports", claimsOnPage, reports)
	}
	newestFirst := slices.Clone(claim.Moments)
	slices.Reverse(newestFirst)
	newestFirst, d.Pager = pageOf(v, momentsOnPage, newestFirst)
	q := v.quoter(inFull, "")
	for _, m := range newestFirst {
		grounds, err := q.grounds(m.Verdict, m.Evidence)
		if err != nil {
			return d, err
		}
		reviews := slices.DeleteFunc(slices.Clone(claim.Reviews), func(r watch.Review) bool { return r.Tick != m.Tick })
		d.Moments = append(d.Moments, moment{m, grounds, reviews})
	}
	return d, nil
}

func (v *visit) timelinePage() error {
	d, err := v.timeline()
	if errors.Is(err, errNoVerdictYet) {
		return v.goTo("/watches/" + v.PathValue("name") + "#unchecked")
	}
	if err != nil {
		return err
	}
	return v.show("timeline", "A claim of "+d.Watch.Name, d)
}

// review takes one form at a time, so that the second of a double tap finds the review that the first has recorded.
func (v *visit) review() error {
	v.reviewing.Lock()
	defer v.reviewing.Unlock()
	d, err := v.timeline()
	if err != nil {
		return err
	}
	if err := v.addReview(d); err != nil {
		return v.showAgain(err, "timeline", "A claim of "+d.Watch.Name, d)
	}
	return v.goTo("/watches/" + d.Watch.Name + "/claims/" + v.PathValue("key"))
}

func (v *visit) addReview(d timelineData) error {
	o := order.Review{Claim: d.Claim.Key(), Verdict: fact.Verdict(v.field("verdict")), Note: v.field("note"), By: v.field("by")}
	o.Tick, _ = strconv.Atoi(v.field("tick")) // without one, the review is of what stands now
	if err := addAnswer(&o, v.PostForm, d.Claim); err != nil {
		return err
	}
	review, err := o.Of(v.who.Name)
	if err != nil {
		return err
	}
	// At a second tap a browser hangs up on the first, which must not leave half a review behind.
	_, err = v.app.Watches.Review(context.WithoutCancel(v.Context()), v.caller(), d.Watch.Name, review)
	return err
}
