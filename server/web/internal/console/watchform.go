package console

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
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
		m, err := v.app.Runs.CompletedCheck(v.Context(), id)
		if err == nil {
			err = v.copyCheck(m, values)
		}
		if err != nil {
			return err
		}
	}
	return v.show("watchform", "New watch", v.watchForm(watch.Watch{}, values))
}

func (v *visit) copyCheck(m run.Manifest, values url.Values) error {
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
	err := v.app.Runs.Results(v.Context(), m, func(r fact.Result) error {
		claims = append(claims, fact.Claim{Text: r.Claim})
		return nil
	})
	values["claims"], values["other_sources"] = []string{asLines(claims)}, []string{strings.Join(others, "\n")}
	values["since"], values["state"] = []string{string(m.Filter.Since)}, []string{m.Filter.State}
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
		"revision": {strconv.Itoa(view.Revision)}, "claims": {asLines(claims)}, "cron": {view.Schedule.Cron}, "time_zone": {view.Schedule.Zone}, "unit": {"minutes"},
		"since": {string(view.Crawl.Since)}, "state": {view.Crawl.State}, "fail_after": {strconv.Itoa(view.FailAfter)},
		"min_confidence": {fmt.Sprintf("%.6g", 100*view.Decision.MinConfidence)},
	}
	if seconds := view.Schedule.Seconds; seconds > 0 {
		u := units()[slices.IndexFunc(units(), func(u unit) bool { return seconds%u.seconds == 0 })]
		values["every"], values["unit"] = []string{strconv.Itoa(seconds / u.seconds)}, []string{u.Name}
	}
	if view.Crawl.FollowLinks {
		values.Set("follow_links", "yes")
	}
	for _, source := range view.Sources {
		values.Add("source", v.sourceLabel(source))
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
	change, err := v.watchChange(watch.Watch{}, nil)
	var view watch.View
	if err == nil {
		view, err = v.app.Watches.Create(v.Context(), v.who.Caller(), strings.ReplaceAll(oneLine(v.field("name")), " ", "-"), change)
	}
	if err != nil {
		return v.showAgain(err, "watchform", "New watch", v.watchForm(watch.Watch{}, v.PostForm))
	}
	return v.goTo("/watches/" + view.Name)
}

func (v *visit) updateWatch() error {
	view, claims, err := v.watched()
	if err != nil {
		return err
	}
	change, err := v.watchChange(view.Watch, claims)
	if err == nil {
		_, err = v.app.Watches.Update(v.Context(), v.who.Caller(), view.Name, change)
	}
	if err != nil {
		return v.showAgain(err, "watchform", "Edit "+view.Name, v.watchForm(view.Watch, v.PostForm))
	}
	return v.goTo("/watches/" + view.Name)
}
