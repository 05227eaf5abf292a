package web

import (
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/host/auth"
	"factflow/internal/testenv"
	"factflow/internal/testenv/watched"
)

func (f *front) answered(name string) *watched.Claim {
	w := watched.New(f.t, f.app.Store, name, "The shelter is open.")
	w.Tick(fact.Supported)
	w.Answer("It is open all night.")
	return w
}

func TestASiteNeedsALoginUnlessTheOperatorOpensIt(t *testing.T) {
	f := newFront(t)
	f.answered("flood")
	f.answered("drill")
	auditor := "Authorization: Bearer " + f.token("inspector", auth.Auditor)
	f.ask(401, "GET /public/flood/", "")
	testenv.Holds(t, f.ask(200, "GET /watches/flood/site/", "", auditor).Body.String(), "It is open all night.")
	testenv.Holds(t, f.ask(200, "GET /watches/flood/publish", "", auditor).Body.String(), "1 answer", "--public flood")
	f.ask(404, "GET /watches/flood/site/nowhere.html", "", auditor)

	f.public = []string{"flood", "later"}
	if err := f.open(); err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, f.ask(200, "GET /public/flood/", "").Body.String(), "It is open all night.")
	testenv.Holds(t, f.ask(200, "GET /public/flood/es/", "").Body.String(), "Rumores y hechos")
	testenv.Holds(t, f.ask(200, "GET /public/flood/feed.xml", "").Body.String(), `"http://localhost/public/flood/index.html"`)
	testenv.Holds(t, f.ask(200, "GET /public/flood/rumors.css", "").Header().Get("Content-Type"), "text/css")
	testenv.Holds(t, f.ask(307, "GET /public/flood", "").Header().Get("Location"), "/public/flood/")
	for _, path := range []string{"drill/", "later/", "flood/nowhere.html", "flood/..%2F..%2Fwatches", "flood/..%2Fdrill%2F"} {
		testenv.Holds(t, f.ask(404, "GET /public/"+path, "").Body.String(), "There is no such page.")
	}
	f.ask(405, "POST /public/flood/", "")
	f.ask(421, "GET /public/flood/", "", "Host: other.test")
	f.ask(401, "GET /watches/flood/site/", "")
}

func TestAServedSiteFollowsEachTickReviewAndSetting(t *testing.T) {
	f := newFront(t)
	f.public = []string{"flood"}
	if err := f.open(); err != nil {
		t.Fatal(err)
	}
	w := f.answered("flood")
	cached := "If-None-Match: " + f.ask(200, "GET /public/flood/", "").Header().Get("ETag")
	f.ask(304, "GET /public/flood/", "", cached)

	w.Tick(fact.Refuted)
	page := f.ask(200, "GET /public/flood/", "", cached).Body.String()
	testenv.Holds(t, page, "being checked again")
	if strings.Contains(page, "all night") {
		t.Error("the page still has the answer")
	}
	w.Answer("It has closed.")
	testenv.Holds(t, f.ask(200, "GET /public/flood/", "").Body.String(), "It has closed.")

	const form = "Content-Type: application/x-www-form-urlencoded"
	f.ask(422, "POST /watches/flood/publish", "title="+strings.Repeat("a", 201), form)
	f.ask(303, "POST /watches/flood/publish", "organization=The+county", form)
	testenv.Holds(t, f.ask(200, "GET /public/flood/", "").Body.String(), "The county")
}
