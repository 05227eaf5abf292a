package main

import (
	"fmt"
	"html"
	"net/http"
	"os"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"factflow/internal/host/guard"
	"factflow/internal/testenv"
)

// planted is in a claim, a title, a page, a name and a note, and has to be read as it stands.
const planted = `"><img class=planted src=x onerror="planted=1"></textarea><script>planted=1</script>`

func TestTheConsoleInChromium(t *testing.T) {
	t.Parallel()
	for name, screen := range map[string]chromedp.Action[chromedp.Void]{
		"desktop": chromedp.EmulateViewport(1280, 800), "phone": chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile),
	} {
		t.Run(name, func(t *testing.T) {
			v, u := newVisitor(t, screen), newUser(t, guard.Variable+"=127.0.0.1")
			home := u.start("", "serve", "--listen", "0", "--offer", bulletins).caller("").url
			v.open(home)
			v.sees("first-visit", "Start here")
			v.press(`nav a[href="/watches"]`)
			v.sees("no-watches", "no watches yet")
			v.press(`nav a[href="/runs"]`)
			v.sees("no-runs", "no runs yet")

			token := u.token("Duty desk", "operator")
			v.open(home)
			v.sees("login", "Your token")
			v.fill("#token", token)
			v.press("main button")
			v.checksClaims()
			v.watchesAVerdictChange()
			v.reviewsIt()
			u.run(0, "audit", "verify", v.audits())
			u.run(0, "eval", "claims", "examples/claims.jsonl", "--corpus", bulletins, "--out", t.TempDir())
			v.browsesRuns(home)

			v.open(home + "/nowhere")
			v.sees("not-found", "no such page")
			v.press(".who button")
			v.fill("#token", u.token("inspector", "auditor"))
			v.press("main button")
			v.sees("auditor", "read-only", "Latest runs")
		})
	}
}

func (v visitor) checksClaims() {
	v.fill("#claims", newDeadline+"\n"+oldDeadline+"\n"+planted)
	v.fill("#other_sources", "/etc")
	v.press("#check")
	v.sees("refused", "cannot be named")
	// What was typed is still there, and the keyboard does as well as a pointer.
	v.do(chromedp.Clear(chromedp.CSS("#other_sources")), chromedp.Focus(chromedp.CSS("#check")), chromedp.KeyEvent(kb.Enter))
	v.await(`location.pathname.startsWith("/runs/")`)
	v.sees("progress", "Check of 3 claims", "Cancel the run")
	v.awaitEnd()
	v.sees("results", "supported", "outdated", "Old: it was so", "New: no longer", planted, "by Duty desk")
	csv, _ := os.ReadFile(v.download("#csv", ".csv"))
	testenv.Holds(v.t, string(csv), oldDeadline, "outdated")
	v.press(`a.more[href$="/2"]`)
	v.sees("evidence", oldDeadline)
	testenv.Holds(v.t, evaluate[string](v, `[...document.querySelectorAll(".sides mark")].map((m) => m.textContent).join()`), "November 19", "December 13")
}

func (v visitor) watchesAVerdictChange() {
	var closed atomic.Bool
	site := testenv.Serve(v.t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/robots.txt" {
			fmt.Fprintf(w, `<html><title>Shelters %s</title><body><main><p>The Harvey shelter is %s. Pets are allowed there.</p><p>Bring this: %[1]s</p>%[3]s</main></body></html>`,
				html.EscapeString(planted), map[bool]string{false: "open", true: "closed"}[closed.Load()], planted[2:])
		}
	}))
	v.press(`nav a[href="/watches"]`)
	v.press(`.bar a[href="/new-watch"]`)
	v.fill("#name", "Harvey shelter")
	v.fill("#claims", "The Harvey shelter is open\n"+planted)
	v.tap(`input[value="bulletins"]`)
	v.fill("#other_sources", site.URL+"/status")
	v.sees("new-watch")
	v.press("#save")
	v.awaitEnd()
	v.sees("watch", "harvey-shelter", "supported", "no failure", planted)

	v.press("#pause")
	v.press("#edit")
	v.sees("edit-watch")
	v.press("#save")
	closed.Store(true)
	v.press("#run-now")
	v.awaitEnd()
	v.sees("watch-changed", "outdated", "verdict changed", "none while it is paused")
	v.press(`nav a[href="/watches"]`)
	v.sees("board", "supported", "outdated", "The Harvey shelter is open")
}

func (v visitor) reviewsIt() {
	v.press(".changes a")
	v.tap("#review")
	v.tap(`input[value="refuted"]`)
	v.fill("#by", planted[:40])
	v.fill("#note", "The door is locked. "+planted)
	v.sees("review")
	v.press("#record")
	v.sees("timeline", "overruled; the model says outdated", "The door is locked. "+planted, "Shelters "+planted, "Bring this: "+planted, "The Harvey shelter is closed.")
}

func (v visitor) audits() (bundle string) {
	v.press(`.moments a[href^="/runs/"]`)
	v.sees("tick", "overruled", "The door is locked. "+planted)
	v.press(`.tabs a[href$="/history"]`)
	v.tap(".event summary")
	v.sees("history", "WorkflowExecutionStarted", "Judge")
	v.press(`.tabs a[href$="/audit"]`)
	v.sees("audit", "What was done", "The door is locked. "+planted)
	bundle = v.download("#bundle", ".zip")

	v.press(`.tabs a[href*="/namespaces/"]`)
	v.await(`/completed/i.test(document.body.innerText) && document.body.innerText.includes("Tick")`)
	return bundle
}

func (v visitor) browsesRuns(home string) {
	v.open(home + "/runs")
	v.sees("runs", "Check of 3 claims", "Tick 2 of harvey-shelter", "Experiment")
	v.press(".rows a")
	v.sees("experiment", "Figures")
	v.press("#report")
	testenv.Holds(v.t, v.text(), "ccuracy")

	v.open(home + "/runs")
	v.tap("summary")
	v.fill("#watch", "harvey-shelter")
	v.press(".actions button")
	v.tap(".rows li:first-child input")
	v.tap(".rows li:last-child input")
	v.sees("filtered")
	v.press("#compare")
	v.sees("compare", "The Harvey shelter is open", "supported", "outdated")
}
