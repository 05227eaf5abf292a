package console

import (
	"cmp"
	"crypto/rand"
	"net/url"

	"factflow/internal/run"
	"factflow/server/app"
	"factflow/server/web/internal/order"
)

const checkTitle = "Check claims"

type checkData struct {
	Form form
	Ask  askBox
	// Draft is the earlier check that the form started from, if any.
	Draft app.CheckDraft
	// Recent are the last checks, and Empty says that there are no runs at all.
	Recent run.Listing
	Empty  bool
}

func (v *visit) checkPage() error {
	if v.field("from") != "" {
		return v.checkAgainPage()
	}
	d, err := v.firstPage()
	if err != nil {
		return err
	}
	return v.show("check", checkTitle, d)
}

// firstPage returns the page with an empty form for a check.
func (v *visit) firstPage() (d checkData, err error) {
	d.Form = v.newForm(url.Values{"key": {rand.Text()}})
	if offers := v.app.Checks.Offers(); len(offers) == 1 {
		d.Form.Set("source", offers[0].Name)
	}
	d.Recent, err = v.app.Runs.List(v.Context(), run.Filter{}, 5)
	if err != nil {
		return d, err
	}
	d.Empty = len(d.Recent.Rows)+len(d.Recent.Damaged) == 0
	d.Ask, err = v.askBox()
	return d, err
}

func (v *visit) startCheck() error {
	d := checkData{Form: v.newForm(v.PostForm)}
	var err error
	d.Ask.Watches, err = v.app.Watches.Names(v.Context())
	if err != nil {
		return v.showAgain(err, "check", checkTitle, d)
	}
	d.Draft, err = v.checkDraft()
	if err != nil {
		return v.showAgain(err, "check", checkTitle, d)
	}
	id, err := v.submit(d.Draft)
	if err != nil {
		return v.showAgain(err, "check", checkTitle, d)
	}
	return v.goTo("/runs/" + id)
}

func (v *visit) submit(from app.CheckDraft) (string, error) {
	c := order.Check{
		Sources: v.sources(), Crawl: v.crawl(), AsOf: v.field("as_of"), TimeZone: v.field("time_zone"), Preset: v.field("preset"),
		Watch:    v.field("watch"),
		Verifier: v.field("verifier"),
	}
	if c.Watch != "" { // it overrides what the form has chosen from the start: the server's only offer, and a verifier
		c.Sources, c.Verifier = lines(v.field("other_sources")), ""
	}
	var faults [3]error // the first is shown
	c.Claims, faults[0] = v.claims()
	c.Documents, faults[1] = v.documents(from)
	c.MinConfidence, faults[2] = v.minConfidence()
	if err := cmp.Or(faults[:]...); err != nil {
		return "", err
	}
	return v.submitOnce(c)
}

// submitOnce starts one run for a form that is sent twice. One that was edited after going back starts another.
func (v *visit) submitOnce(c order.Check) (string, error) {
	opts, err := c.Options(v.app.Checks.Zone())
	if err != nil {
		return "", err
	}
	opts.Followed = true
	var key run.Key
	if digest := c.Digest(); v.field("key") != "" {
		key = run.Key{Actor: v.who.Name, Name: v.field("key") + digest, Request: digest}
	}
	return v.app.Checks.Submit(v.Context(), v.caller(), opts, key)
}
