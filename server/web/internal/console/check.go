package console

import (
	"cmp"
	"crypto/rand"
	"net/url"

	"factflow/internal/run"
	"factflow/server/web/internal/order"
)

const checkTitle = "Check claims"

type checkData struct {
	Form form
	// Recent are the last checks, and Empty says that there are no runs at all.
	Recent run.Listing
	Empty  bool
}

func (v *visit) checkPage() error {
	values := url.Values{"key": {rand.Text()}}
	if offers := v.app.Checks.Offers(); len(offers) == 1 {
		values.Set("source", offers[0].Name)
	}
	recent, err := v.app.Runs.List(v.Context(), run.Filter{}, 5)
	if err != nil {
		return err
	}
	return v.show("check", checkTitle, checkData{v.newForm(values), recent, len(recent.Rows)+len(recent.Damaged) == 0})
}

func (v *visit) startCheck() error {
	id, err := v.submit()
	if err != nil {
		return v.showAgain(err, "check", checkTitle, checkData{Form: v.newForm(v.PostForm)})
	}
	return v.goTo("/runs/" + id)
}

func (v *visit) submit() (string, error) {
	c := order.Check{
		Sources: v.sources(), Crawl: v.crawl(), AsOf: v.field("as_of"), TimeZone: v.field("time_zone"), Preset: v.field("preset"),
	}
	var faults [3]error // the first is shown
	c.Claims, faults[0] = v.claims()
	c.Documents, faults[1] = v.uploads("documents")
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
