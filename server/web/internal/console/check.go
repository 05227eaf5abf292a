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
	values := url.Values{"key": {rand.Text()}}
	if offers := v.app.Checks.Offers(); len(offers) == 1 {
		values.Set("source", offers[0].Name)
	}
	recent, err := v.app.Runs.List(v.Context(), run.Filter{}, 5)
	if err != nil {
		return err
	}
	empty := len(recent.Rows)+len(recent.Damaged) == 0
	return v.show("check", checkTitle, checkData{Form: v.newForm(values), Recent: recent, Empty: empty})
}

func (v *visit) startCheck() error {
	d := checkData{Form: v.newForm(v.PostForm)}
	var err error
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
		Verifier: v.field("verifier"),
	}
	var faults [3]error // the first is shown
	c.Claims, faults[0] = v.claims()
	c.Documents, faults[1] = v.documents(from)
	c.MinConfidence, faults[2] = v.minConfidence()
	if err := cmp.Or(faults[:]...); err != nil {
		return "", err
	}
	opts, err := c.Options(v.app.Checks.Zone())
	if err != nil {
		return "", err
	}
	// A form that is sent twice starts one run. One that was edited after going back starts another.
	var key run.Key
	if digest := c.Digest(); v.field("key") != "" {
		key = run.Key{Actor: v.who.Name, Name: v.field("key") + digest, Request: digest}
	}
	return v.app.Checks.Submit(v.Context(), v.caller(), opts, key)
}
