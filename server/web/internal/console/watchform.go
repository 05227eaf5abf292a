package console

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/server/app"
	"factflow/server/web/internal/order"
)

// unit is one in which the form takes an interval.
type unit struct {
	Name    string
	seconds int
}

func units() []unit { return []unit{{"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"seconds", 1}} }

type watchForm struct {
	Form  form
	Units []unit
	// Watch is zero for a new one.
	Watch watch.Watch
}

func (v *visit) watchForm(w watch.Watch, values url.Values) watchForm {
	f := v.newForm(values)
	for _, source := range w.Sources {
		f.offer(choice{v.sourceLabel(source), source, ""})
	}
	return watchForm{f, units(), w}
}

// newWatchPage starts from a check's claims and sources, if one is named.
func (v *visit) newWatchPage() error {
	values := url.Values{"every": {"30"}, "unit": {"minutes"}}
	if offers := v.app.Checks.Offers(); len(offers) == 1 && v.field("from") == "" {
		values.Set("source", offers[0].Name)
	}
	if id := v.field("from"); id != "" {
		if err := v.copyCheck(id, values); err != nil {
			return err
		}
	}
	return v.show("watchform", "New watch", v.watchForm(watch.Watch{}, values))
}

func (v *visit) copyCheck(id string, values url.Values) error {
	m, err := v.app.Runs.CompletedCheck(v.Context(), id)
	if err != nil {
		return err
	}
	var claims []fact.Claim
	var others []string
	boxes := v.newForm(nil).Choices
	for _, source := range m.Sources {
		if label := v.sourceLabel(source); slices.ContainsFunc(boxes, func(c choice) bool { return c.Source == label }) {
			values.Add("source", label)
		} else if !strings.HasPrefix(source, "upload:") { // which would never change
			others = append(others, source)
		}
	}
	err = v.app.Runs.Results(v.Context(), m, func(r fact.Result) error {
		claims = append(claims, fact.Claim{Text: r.Claim})
		return nil
	})
	values.Set("claims", asLines(claims))
	values.Set("other_sources", strings.Join(others, "\n"))
	values.Set("since", string(m.Filter.Since))
	values.Set("state", m.Filter.State)
	return err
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
	view, claims, err := v.watched()
	if err != nil {
		return err
	}
	values := url.Values{
		"revision": {strconv.Itoa(view.Revision)}, "claims": {asLines(claims)},
		"cron": {view.Schedule.Cron}, "time_zone": {view.Schedule.Zone}, "unit": {"minutes"},
		"since": {string(view.Crawl.Since)}, "state": {view.Crawl.State}, "fail_after": {strconv.Itoa(view.FailAfter)},
		"min_confidence": {fmt.Sprintf("%.6g", 100*view.Decision.MinConfidence)}, "source": v.sourceLabels(view.Sources),
	}
	if seconds := view.Schedule.Seconds; seconds > 0 {
		u := units()[slices.IndexFunc(units(), func(u unit) bool { return seconds%u.seconds == 0 })]
		values.Set("every", strconv.Itoa(seconds/u.seconds))
		values.Set("unit", u.Name)
	}
	if view.Crawl.FollowLinks {
		values.Set("follow_links", "yes")
	}
	for _, secret := range view.Secrets() {
		values.Add("keep", secret.Name)
	}
	return v.show("watchform", "Edit "+view.Name, v.watchForm(view.Watch, values))
}

func (v *visit) watched() (watch.View, []fact.Claim, error) {
	view, err := v.app.Watches.Summary(v.Context(), v.PathValue("name"))
	if err != nil {
		return view, nil, err
	}
	claims, err := v.app.Watches.Claims(v.Context(), view.Name)
	return view, claims, err
}

func (v *visit) createWatch() error {
	return v.saveWatch(v.app.Watches.Create, strings.ReplaceAll(oneLine(v.field("name")), " ", "-"), "New watch", watch.Watch{}, nil)
}

func (v *visit) updateWatch() error {
	view, claims, err := v.watched()
	if err != nil {
		return err
	}
	return v.saveWatch(v.app.Watches.Update, view.Name, "Edit "+view.Name, view.Watch, claims)
}

// watchSaver is Watches.Create or Watches.Update.
type watchSaver func(context.Context, app.Caller, string, app.WatchChange) (watch.View, error)

// saveWatch saves the form of w, which has the claims had, or shows it again under its title.
func (v *visit) saveWatch(save watchSaver, name, title string, w watch.Watch, had []fact.Claim) error {
	change, err := v.watchChange(w, had)
	if err != nil {
		return v.showAgain(err, "watchform", title, v.watchForm(w, v.PostForm))
	}
	view, err := save(v.Context(), v.caller(), name, change)
	if err != nil {
		return v.showAgain(err, "watchform", title, v.watchForm(w, v.PostForm))
	}
	return v.goTo("/watches/" + view.Name)
}

// watchChange reads the form of w, which has the claims had.
func (v *visit) watchChange(w watch.Watch, had []fact.Claim) (c app.WatchChange, err error) {
	o, err := v.watchOrder(w)
	if err != nil {
		return c, err
	}
	zone := v.app.Watches.Zone(v.Context(), w.Name)
	if had != nil && o.ClaimsFile == nil && slices.Equal(lines(o.Pasted), lines(asLines(had))) {
		o.Pasted = ""
		return o.Change(zone)
	}
	c, err = o.Change(zone)
	if err != nil {
		return c, err
	}
	if len(c.Claims) == 0 {
		return c, fact.BadInput("a watch needs claims")
	}
	// The form shows only their text, so a claim that stays gets back its date, and an id that was its own.
	places := map[string]int{}
	for i, claim := range had {
		places[oneLine(claim.Text)] = i
	}
	for i, claim := range c.Claims {
		if place, stays := places[oneLine(claim.Text)]; stays {
			c.Claims[i].Text = had[place].Text
			if claim.AsOf == "" {
				c.Claims[i].AsOf, c.Claims[i].AsOfTime = had[place].AsOf, had[place].AsOfTime
			}
			if claim.ID == strconv.Itoa(i+1) && had[place].ID != strconv.Itoa(place+1) {
				c.Claims[i].ID = had[place].ID
			}
		}
	}
	return c, nil
}

func (v *visit) watchOrder(w watch.Watch) (o order.Watch, err error) {
	o.Revision, _ = strconv.Atoi(v.field("revision")) // a new watch has none
	o.Sources = v.sources()
	if len(o.Sources) == 0 {
		return o, fact.BadInput("a watch needs at least one source")
	}
	if slices.Equal(slices.Sorted(slices.Values(o.Sources)), slices.Sorted(slices.Values(v.sourceLabels(w.Sources)))) {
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
	if secret := v.field("secret"); secret != "" || !kept(w.Signing) {
		o.Secret = &secret
	}
	if heartbeat := v.field("heartbeat"); heartbeat != "" || !kept(w.Heartbeat) {
		o.Heartbeat = &heartbeat
	}

	var faults [4]error // the first is shown
	var failAfter float64
	o.Crawl, o.MinConfidence = new(v.crawl()), new(0.0)
	o.Claims, faults[0] = v.claims()
	o.Schedule, faults[1] = v.schedule()
	*o.MinConfidence, faults[2] = v.minConfidence()
	failAfter, faults[3] = v.number("fail_after", "the ticks for which a source may fail", 1, 100_000)
	o.FailAfter = int(failAfter)
	return o, cmp.Or(faults[:]...)
}

func (v *visit) sourceLabels(sources []string) (labels []string) {
	for _, source := range sources {
		labels = append(labels, v.sourceLabel(source))
	}
	return labels
}

// schedule lets a cron expression win, since the interval has a value from the start.
func (v *visit) schedule() (watch.Schedule, error) {
	s := watch.Schedule{Cron: v.field("cron"), Zone: v.field("time_zone")}
	if s.Cron != "" {
		return s, nil
	}
	every, err := v.number("every", "the time between two ticks", 0, 100_000)
	if i := slices.IndexFunc(units(), func(u unit) bool { return u.Name == v.field("unit") }); i >= 0 {
		s.Seconds = int(every * float64(units()[i].seconds))
	}
	if err == nil && s.Seconds == 0 {
		err = fact.BadInput("say how often to check, such as every 30 minutes")
	}
	return s, err
}
