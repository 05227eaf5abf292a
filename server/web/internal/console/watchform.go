package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/server/app"
	"factflow/server/web/internal/order"
)

type watchForm struct {
	Form  form
	Units []unit
	// Watch has no name if it is new.
	Watch watch.Watch
	// Dropped says what a new watch does not take over from its check, and Meanwhile what someone else has saved.
	Dropped, Meanwhile []string
	// Dated counts the claims that have a date of their own.
	Dated int
}

// watchForm returns the form that started from a draft, and now holds the values.
func (v *visit) watchForm(from app.WatchDraft, values url.Values) watchForm {
	f := watchForm{Form: v.newForm(values), Units: units(), Watch: from.Watch, Dropped: from.Dropped}
	for _, source := range from.Watch.Sources {
		f.Form.offer(choice{v.sourceLabel(source), source, ""})
	}
	for _, claim := range from.Claims {
		if claim.AsOf != "" {
			f.Dated++
		}
	}
	return f
}

// watchValues returns what the form of a draft holds before anything is typed.
func (v *visit) watchValues(d app.WatchDraft) url.Values {
	w := d.Watch
	values := url.Values{
		"revision": {strconv.Itoa(w.Revision)}, "claims": {asLines(d.Claims)}, "source": v.sourceLabels(w.Sources),
		"time_zone": {w.Schedule.Zone}, "since": {string(w.Crawl.Since)}, "state": {w.Crawl.State},
		"fail_after": {strconv.Itoa(w.FailAfter)}, "min_confidence": {fmt.Sprintf("%.6g", 100*w.Decision.MinConfidence)},
	}
	values.Set("verifier", string(w.Verifier))
	values.Set("digest_at", w.Digests.String())
	setSchedule(values, w.Schedule)
	if w.Crawl.FollowLinks {
		values.Set("follow_links", "yes")
	}
	for _, secret := range w.Secrets() {
		if secret.Name != "" {
			values.Add("keep", secret.Name)
		}
	}
	return values
}

// newDraft returns what a new watch starts from: the check that the field "from" names, if any.
func (v *visit) newDraft() (d app.WatchDraft, err error) {
	if id := v.field("from"); id != "" {
		d, err = v.draftOfCheck(id)
	}
	d.Watch.Schedule.Seconds, d.Watch.FailAfter = usualSeconds, watch.DefaultFailAfter
	return d, err
}

func (v *visit) draftOfCheck(id string) (app.WatchDraft, error) {
	m, err := v.app.Runs.CompletedCheck(v.Context(), id)
	if err != nil {
		return app.WatchDraft{}, err
	}
	return v.app.Watches.DraftOfCheck(v.Context(), m)
}

func (v *visit) newWatchPage() error {
	draft, err := v.newDraft()
	if err != nil {
		return err
	}
	values := v.watchValues(draft)
	values.Set("from", v.field("from"))
	if offers := v.app.Checks.Offers(); len(offers) == 1 && v.field("from") == "" {
		values.Set("source", offers[0].Name)
	}
	return v.show("watchform", "New watch", v.watchForm(draft, values))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func asLines(claims []fact.Claim) string {
	var b strings.Builder
	for _, c := range claims {
		b.WriteString(oneLine(c.Text) + "\n")
	}
	return b.String()
}

func (v *visit) editWatchPage() error {
	draft, err := v.app.Watches.DraftOfRevision(v.Context(), v.PathValue("name"), 0)
	if err != nil {
		return err
	}
	return v.show("watchform", "Edit "+draft.Watch.Name, v.watchForm(draft, v.watchValues(draft)))
}

func (v *visit) createWatch() error {
	draft, err := v.newDraft()
	if err != nil {
		return err
	}
	name := strings.ReplaceAll(oneLine(v.field("name")), " ", "-")
	view, err := v.saveWatch(v.app.Watches.Create, name, draft)
	if err != nil {
		return v.showAgain(err, "watchform", "New watch", v.watchForm(draft, v.PostForm))
	}
	if from := v.field("from"); from != "" {
		err = v.app.Watches.CountFounding(v.Context(), v.caller(), view.Watch, from)
	}
	if err != nil { // the watch stands all the same
		v.log.Warn("a new watch lacks the counts of its check", "watch", view.Name, "error", err)
	}
	return v.goTo("/watches/" + view.Name)
}

func (v *visit) updateWatch() error {
	revision, _ := strconv.Atoi(v.field("revision")) // without one, the form is of the last
	draft, err := v.app.Watches.DraftOfRevision(v.Context(), v.PathValue("name"), revision)
	if err != nil {
		return err
	}
	view, err := v.saveWatch(v.app.Watches.Update, draft.Watch.Name, draft)
	if errors.Is(err, fact.ErrConflict) {
		return v.showMerged(draft)
	}
	if err != nil {
		return v.showAgain(err, "watchform", "Edit "+draft.Watch.Name, v.watchForm(draft, v.PostForm))
	}
	return v.goTo("/watches/" + view.Name)
}

// watchSaver is Watches.Create or Watches.Update.
type watchSaver func(context.Context, app.Caller, string, app.WatchChange) (watch.View, error)

// saveWatch saves the form that started from a draft.
func (v *visit) saveWatch(save watchSaver, name string, from app.WatchDraft) (watch.View, error) {
	change, err := v.watchChange(from)
	if err != nil {
		return watch.View{}, err
	}
	return save(v.Context(), v.caller(), name, change)
}

// watchChange reads the form that started from a draft.
func (v *visit) watchChange(from app.WatchDraft) (c app.WatchChange, err error) {
	o, err := v.watchOrder(from.Watch)
	if err != nil {
		return c, err
	}
	zone := v.app.Watches.Zone(v.Context(), from.Watch.Name)
	if len(from.Claims) > 0 && o.ClaimsFile == nil && slices.Equal(lines(o.Pasted), lines(asLines(from.Claims))) {
		o.Pasted = ""
		c, err = o.Change(zone)
		if from.Watch.Name == "" {
			c.Claims = from.Claims
		}
		return c, err
	}
	c, err = o.Change(zone)
	if err != nil {
		return c, err
	}
	if len(c.Claims) == 0 {
		return c, fact.BadInput("a watch needs claims")
	}
	restoreClaims(c.Claims, from.Claims)
	return c, nil
}

// restoreClaims gives each typed claim that was among had what the form does not show: its date, its columns, and an id that was
// its own. Claims of one text, which differ in their dates, are matched in order.
func restoreClaims(typed, had []fact.Claim) {
	places := map[string][]int{}
	for i, claim := range had {
		text := oneLine(claim.Text)
		places[text] = append(places[text], i)
	}
	for i, claim := range typed {
		text := oneLine(claim.Text)
		if len(places[text]) == 0 {
			continue
		}
		place := places[text][0]
		places[text] = places[text][1:]
		typed[i].Text = had[place].Text
		if claim.Columns == nil {
			typed[i].Columns = had[place].Columns
		}
		if claim.AsOf == "" {
			typed[i].AsOf, typed[i].AsOfTime = had[place].AsOf, had[place].AsOfTime
		}
		if claim.ID == strconv.Itoa(i+1) && had[place].ID != strconv.Itoa(place+1) {
			typed[i].ID = had[place].ID
		}
	}
}

func (v *visit) watchOrder(w watch.Watch) (o order.Watch, err error) {
	o.Revision = w.Revision
	o.Sources = v.sources()
	if len(o.Sources) == 0 {
		return o, fact.BadInput("a watch needs at least one source")
	}
	sameSources := slices.Equal(slices.Sorted(slices.Values(o.Sources)), slices.Sorted(slices.Values(v.sourceLabels(w.Sources))))
	if sameSources && w.Name != "" {
		o.Sources = nil
	}
	kept := func(s notify.Secret) bool { return s.Name != "" && slices.Contains(v.PostForm["keep"], s.Name) }
	o.Receivers = []string{}
	for _, to := range w.Receivers {
		if kept(to) {
			o.Receivers = append(o.Receivers, to.Name)
		}
	}
	o.Receivers = append(o.Receivers, lines(v.field("receivers"))...)
	o.DigestAt = v.PostForm["digest_at"]
	if secret := v.field("secret"); secret != "" || !kept(w.Signing) {
		o.Secret = &secret
	}
	if heartbeat := v.field("heartbeat"); heartbeat != "" || !kept(w.Heartbeat) {
		o.Heartbeat = &heartbeat
	}

	if v.field("verifier") != string(cmp.Or(w.Verifier, check.NLI)) {
		o.Verifier = v.field("verifier")
	}

	var faults [4]error // the first is shown
	o.Crawl, o.MinConfidence = new(v.crawl()), new(0.0)
	o.Claims, faults[0] = v.claims()
	o.Schedule, faults[1] = v.schedule(w.Schedule)
	*o.MinConfidence, faults[2] = v.minConfidence()
	o.FailAfter, faults[3] = v.wholeNumber("fail_after", "the ticks for which a source may fail", 1, 100_000)
	return o, cmp.Or(faults[:]...)
}

func (v *visit) sourceLabels(sources []string) (labels []string) {
	for _, source := range sources {
		labels = append(labels, v.sourceLabel(source))
	}
	return labels
}
