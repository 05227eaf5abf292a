package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
)

// The claims of the watch "shelters", by what happens to them.
const (
	flipsThenReworded = iota
	getsNewEvidence
	isReopened
	isOverruled
	isConfirmed
	firstPlainFlip
)

func shelterClaims() []string {
	return []string{
		"The Armory shelter is open", "The Fairgrounds shelter takes pets", "Route 9 is open at Mill Creek", "Tap water is safe to drink",
		"The curfew starts at 9 pm", "Schools reopen on Monday", "The ferry is running", "Sandbags are free at the depot", planted,
	}
}

func TestTheBoardInChromium(t *testing.T) {
	t.Parallel()
	hook := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	v, u := newVisitor(t, chromedp.EmulateViewport(1280, 800)), newUser(t, "DESK_HOOK="+hook.URL)
	shelters := u.storeWatch("shelters", func(w *watch.Watch) {
		w.Receivers = []notify.Secret{{Name: "env:DESK_HOOK", Label: "env:DESK_HOOK"}}
	}, shelterClaims()...)
	shelters.tick()
	server := u.start("", "serve", "--listen", "0")
	c := server.caller("")

	v.open(c.url + "/watches")
	v.seesOnBoth("calm", "Nothing needs a person", "9 supported")
	v.seesChangesArrive(shelters)
	v.seesRulings(shelters)
	v.reviewsOnce(shelters, c.url)
	v.seesFaults(u, shelters, c.url)
	v.editsAfterSomeoneElse(u, c)
	v.watchesACheck(shelters, c.url)

	v.open(c.url + "/watches")
	shelters.must(server.Process.Kill())
	v.awaitRefresh(`!document.getElementById("offline").hidden`)
	v.seesOnBoth("offline", "The server does not answer", "Needs a person")
}

// seesOnBoth is sees, on a phone and then on a desktop.
func (v visitor) seesOnBoth(name string, parts ...string) {
	v.t.Helper()
	v.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile))
	v.sees(name+"-phone", parts...)
	v.do(chromedp.EmulateViewport(1280, 800))
	v.sees(name+"-desktop", parts...)
}

// within returns the text of all that a selector finds.
func (v visitor) within(selector string) string {
	return evaluate[string](v, "[...document.querySelectorAll(`"+selector+"`)].map((e) => e.innerText).join('\\n')")
}

// counts holds the page to a number of elements.
func (v visitor) counts(selector string, want int) {
	v.t.Helper()
	if got := evaluate[int](v, "document.querySelectorAll(`"+selector+"`).length"); got != want {
		v.t.Fatalf("there are %d of %s, want %d, in:\n%s", got, selector, want, v.text())
	}
}

// awaitRefresh spares the wait for the page's timer, as coming back to its tab does.
func (v visitor) awaitRefresh(condition string) {
	v.t.Helper()
	v.await(`(` + condition + ` || !document.dispatchEvent(new Event("visibilitychange")))`)
}

func (v visitor) retype(selector, text string) {
	v.t.Helper()
	evaluate[string](v, "document.querySelector(`"+selector+"`).value = "+strconv.Quote(text))
}

// seesChangesArrive touches nothing, so the board has to refresh by itself.
func (v visitor) seesChangesArrive(w *storedWatch) {
	w.rules(isReopened, fact.Refuted, "The road crew says that the bridge is under water.")
	w.says(flipsThenReworded, fact.Refuted, "The Armory shelter has closed.")
	w.says(isConfirmed, fact.Refuted, "The curfew now starts at 7 pm.")
	denials := []string{"Schools stay closed all week.", "The ferry is suspended.", "The depot has run out of sandbags.", planted + "!"}
	for i, sentence := range denials {
		w.says(firstPlainFlip+i, fact.Refuted, sentence)
	}
	w.tick()
	w.says(flipsThenReworded, fact.Refuted, "Residents of the Armory were moved to a church hall.")
	w.adds(getsNewEvidence, "Update: the kennels at the Fairgrounds are full.")
	w.adds(isReopened, "Route 9 has one lane for emergency vehicles.")
	w.tick()

	v.await(`document.querySelectorAll(".changes > li").length === 8 && document.body.innerText.includes("kennels")`)
	v.seesOnBoth("changes", "8 changes to review", planted+"!")
	testenv.Holds(v.t, evaluate[string](v, "document.title"), "(8) Watches")
	testenv.Holds(v.t, v.within(".changes > li:first-child"), "Route 9", "review reopened", "under water", "one lane")
	testenv.Holds(v.t, v.within(".changes > li:nth-child(2)"), "The Armory shelter is open", "moved to", "supported", "has closed")
	testenv.Holds(v.t, v.within(".changes > li:nth-child(3)"), "new evidence", "the kennels at the Fairgrounds are full")
}

func (v visitor) seesRulings(w *storedWatch) {
	w.rules(isOverruled, fact.Refuted, "The utility has issued a boil notice by phone.")
	w.rules(isConfirmed, fact.Refuted, "The sheriff confirms it.")
	v.awaitRefresh(`document.querySelectorAll(".rulings > li").length === 2`)
	v.counts(".changes > li", 7)
	testenv.Holds(v.t, v.within(".rulings"), "Tap water", "overruled; the model says supported", "Night shift", "boil notice", "confirmed")
}

func (v visitor) reviewsOnce(w *storedWatch, home string) {
	v.press(".changes a")
	v.counts("input:checked", 0) // a reopened review has to be decided anew

	v.open(home + "/watches")
	v.press(".rulings > li:last-child a")
	v.tap("#review")
	v.counts(`input[value="refuted"]:checked`, 1)
	v.fill("#by", "Day shift")
	v.fill("#note", "The notice still stands.")
	v.seesOnBoth("review", "Keep the ruling", "boil notice")
	evaluate[bool](v, `(() => {
		const send = () => fetch("", {method: "POST", body: new URLSearchParams(new FormData(document.querySelector("main form")))});
		Promise.all([send(), send(), send()]).then(() => window.done = true);
		return true })()`)
	v.await("window.done === true")
	v.press("#record")
	reviews, err := watch.Reviews(v.t.Context(), w.store, w.ID)
	w.must(err)
	if len(reviews) != 4 {
		v.t.Errorf("there are %d reviews, want the three earlier ones and this", len(reviews))
	}
}

func (v visitor) seesFaults(u user, shelters *storedWatch, home string) {
	refusal := watch.Receipt{To: "env:DESK_HOOK", Delivery: watch.Delivery{
		Receiver: "env:DESK_HOOK", Recipient: "chief@county.example", Refused: true, Error: "550 no such user", At: time.Now(),
	}}
	shelters.must(watch.SaveReceipt(v.t.Context(), shelters.store, shelters.Watch, "alert", refusal))

	roads := u.storeWatch("roads", func(w *watch.Watch) { w.Sources = append(w.Sources, "nws:IL") }, "Route 12 is open")
	roads.tick()
	roads.tick(fact.Failure{Source: countyPage, URL: countyPage, Reason: "it answered 503"},
		fact.Failure{Source: "nws:IL", URL: "https://county.example/closures.doc", Reason: "Factflow does not read .doc files"})

	stopped := u.storeWatch("field-office", func(w *watch.Watch) {
		w.Host, w.Sources, w.FirstDue = "another", []string{filepath.Join(u.home, "notices")}, time.Now().Add(-2*time.Hour)
	}, "The field office is open")
	stopped.tick()

	damaged := u.storeWatch("utilities", func(w *watch.Watch) { w.Paused = true }, "Power is back")
	damaged.must(os.WriteFile(filepath.Join(u.home, "store", "watches", "utilities", "0000000001"), []byte("{"), 0o600))

	v.open(home + "/watches")
	v.counts("[data-live]", 1)
	v.awaitRefresh(`document.body.innerText.includes("502 Bad Gateway")`) // the review's alert has been tried
	v.seesOnBoth("faults")
	testenv.Holds(v.t, v.within(`[aria-labelledby="needs"] .faults`), "Overdue", "Not served", "Failing", "it answered 503", "closures.doc",
		"Not delivered", "Refused", "chief@county.example", "550 no such user", "Unreadable")
	if text := v.text(); strings.Index(text, "Overdue") > strings.Index(text, "Route 9") {
		v.t.Error("a change comes before a fault")
	}

	v.open(home + "/watches/shelters")
	v.seesOnBoth("watch", "Needs a person", "550 no such user", "The notice still stands.")
	v.counts(".changes > li", 7)
	for name, cause := range map[string]string{"roads": "it answered 503", "field-office": "Overdue"} {
		v.open(home + "/watches/" + name)
		v.press("a.timeline")
		v.seesOnBoth("stale-"+name, "This verdict is stale", cause)
	}
}

func (v visitor) editsAfterSomeoneElse(u user, c caller) {
	w := u.storeWatch("aid", func(w *watch.Watch) { w.Paused = true }, "Aid must be paid back", "Renters can apply")
	w.tick()
	v.open(c.url + "/watches/aid/edit")
	v.retype("#claims", "Renters can apply\nThe deadline is in May")
	v.retype("#every", "1,440")
	c.ask(200, "PATCH /api/v1/watches/aid", object{"sources": []string{countyPage, "fema:4819"}, "fail_after": 5})
	v.press("#save")
	v.seesOnBoth("conflict", "Nothing is saved yet", "Sources added: fema:4819")
	v.press("#save")

	v.seesOnBoth("pending", "An edit is pending: 1 claim added, 1 claim removed, 1 source added", "every 24h", "not read yet fema:4819")
	testenv.Holds(v.t, v.within("#unchecked + ul"), "The deadline is in May", "pending")
	testenv.Holds(v.t, v.within("li:has(a.timeline):last-child"), "Aid must be paid back", "no longer watched")
	if got := w.latest().FailAfter; got != 5 {
		v.t.Errorf("the other's edit is lost: an alert follows %d failed ticks", got)
	}
}

func (v visitor) watchesACheck(w *storedWatch, home string) {
	check := run.Manifest{Status: run.Completed, Request: run.Request{
		ID: run.NewID(run.Check), Kind: run.Check, Sources: []string{"upload:memo.pdf", "fema:4819"}, AsOf: "2025-03-10",
		Claims: w.ClaimShards, Decision: run.Decision{MinConfidence: 0.8},
	}}
	w.must(run.Finish(v.t.Context(), w.store, check))
	v.open(home + "/new-watch?from=" + check.ID)
	v.seesOnBoth("from-check", "Not taken over from the check", "memo.pdf", "as of 2025-03-10")
	v.counts(`input[value="fema:4819"]:checked, #min_confidence[value="80"]`, 2)
}
