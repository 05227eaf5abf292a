package console

import (
	"cmp"
	"slices"
	"strconv"

	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/server/app"
	"factflow/server/web/internal/order"
)

// watchChange reads the form of w, which has the claims had.
func (v *visit) watchChange(w watch.Watch, had []fact.Claim) (c app.WatchChange, err error) {
	o, err := v.watchOrder(w)
	if err != nil {
		return c, err
	}
	if had != nil && o.ClaimsFile == nil && slices.Equal(lines(o.Pasted), lines(asLines(had))) {
		o.Pasted = ""
		return o.Change()
	}
	c, err = o.Change()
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
			c.Claims[i].Text, c.Claims[i].AsOf = had[place].Text, cmp.Or(claim.AsOf, had[place].AsOf)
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
