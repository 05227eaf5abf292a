package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"factflow/internal/testenv"
)

const (
	waterRumor  = "Is the water safe to drink?"
	waterAnswer = "Yes. You can drink the tap water in Cedar Ridge."
)

// countyDesk is a person at a rumor desk, whose watch reads a folder of the county's updates and is published in another.
type countyDesk struct {
	visitor
	user                  user
	api                   caller
	home, updates, public string
}

func TestFromARumorLogToAWithdrawnAnswerInChromium(t *testing.T) {
	t.Parallel()
	testenv.AxeCore(t)
	log := testenv.Shared(t, "data/county/incoming/rumor-log.xlsx")
	d := openCountyDesk(t)
	d.checksTheLog(log)
	d.answersInPublic()
	d.answersACaller()
	d.receives("update-08.md")
	d.seesTheAnswerWithdrawn()
	d.handsOver()
	d.visitsTheOtherPages()
}

func openCountyDesk(t *testing.T) countyDesk {
	d := countyDesk{visitor: newVisitor(t, chromedp.EmulateViewport(1280, 800)), user: newUser(t), updates: t.TempDir(), public: t.TempDir()}
	hook := testenv.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	d.receives("update-06.md")
	d.api = d.user.start("", "serve", "--listen", "0", "--public", "laura").caller("")
	d.home = d.api.url
	d.user.run(0, "watch", "create", "laura", "Tarpon Regional Hospital's emergency room is open", "--source", d.updates,
		"--every", "1000d", "--time-zone", "America/Chicago", "--notify", hook.URL, "--digest-at", "07:00,19:00")
	d.user.run(0, "publish", "laura", "--out", d.public, "--organization", "Tarpon County")
	d.open(d.home + "/watches/laura")
	d.awaitEnd()
	return d
}

// receives puts one of the county's updates into the watched folder.
func (d countyDesk) receives(update string) {
	content, err := os.ReadFile(testenv.Shared(d.t, "data/county/sources/"+update))
	if err == nil {
		err = os.WriteFile(filepath.Join(d.updates, update), content, 0o600)
	}
	if err != nil {
		d.t.Fatal(err)
	}
}

// link returns the selector of the first link or button that matches within an element which has the text.
func (d countyDesk) link(element, text, control string) string {
	evaluate[string](d.visitor, "[...document.querySelectorAll(`"+element+"`)].find((e) => e.innerText.includes(`"+text+"`))"+
		".querySelector(`"+control+"`).id = 'chosen'")
	return "#chosen"
}

func (d countyDesk) ticks() {
	d.open(d.home + "/watches/laura")
	d.awaitEnd()
	d.press("#run-now")
	d.awaitEnd()
}

func (d countyDesk) checksTheLog(log string) {
	d.open(d.home)
	d.do(chromedp.SetUploadFiles(chromedp.CSS("#claims_file"), []string{log}))
	d.retype("#watch", "laura")
	d.passesAxe("first", "A caller’s claim or question")
	d.press("#check")
	d.awaitEnd()
	d.passesAxe("log", "Check of 8 claims", "The most reported is first", "R-101", "Nextdoor")
	testenv.Holds(d.t, d.within("#rumor-1"), "Lake Tarpon Dam has failed", "refuted", "Reported")
	results := evaluate[string](d.visitor, "location.href")

	d.press("#rumor-1 a.more")
	d.passesAxe("evidence", "Reports on social media that the dam has failed are false.")
	d.open(results)
	d.press("#rumor-1 button.add")
	d.open(results)
	d.press(d.link("article.rumor", waterRumor, "button.add"))
	d.passesAxe("added", waterRumor, "Added as a new claim")
}

func (d countyDesk) answersInPublic() {
	d.ticks()
	d.passesAxe("watch", waterRumor, "Lake Tarpon Dam has failed", "07:00, 19:00")
	d.press(d.link(".rows li", waterRumor, "a.timeline"))
	d.tap("#review")
	d.tap(`input[value="supported"]`)
	d.fill("#by", "Day shift")
	d.fill("#note", "Phoned the water plant.")
	d.retype("#answer", waterAnswer)
	d.passesAxe("review", "Tap water in Cedar Ridge is safe to drink.")
	d.press("#record")

	d.open(d.home + "/watches/laura/publish")
	d.passesAxe("publish", "1 answer")
	d.press("#public")
	d.passesAxe("site", "Tarpon County", waterRumor, waterAnswer)
	d.lacks(d.text(), "Phoned", "Day shift", "update-06", "Lake Tarpon Dam")
	testenv.Holds(d.t, d.publishedIndex(), waterAnswer)
	d.press("article a")
	d.passesAxe("site-answer", waterAnswer)
	d.press(".language")
	d.passesAxe("site-spanish", waterAnswer)
}

func (d countyDesk) answersACaller() {
	d.open(d.home)
	d.fill("#question", waterRumor)
	d.press("#ask")
	d.awaitEnd()
	d.passesAxe("reply", "The ruling", waterAnswer)
}

func (d countyDesk) seesTheAnswerWithdrawn() {
	d.ticks()
	d.press(d.link(".changes li", waterRumor, "a"))
	d.passesAxe("withdrawn", "The public answer is withdrawn", "Cedar Ridge residents must boil tap water")
	d.open(d.home + "/public/laura/")
	d.passesAxe("site-rechecking", waterRumor, "Being checked again")
	d.lacks(d.text()+d.publishedIndex(), waterAnswer)
	testenv.Holds(d.t, d.publishedIndex(), "Being checked again")
}

func (d countyDesk) handsOver() {
	d.open(d.home + "/watches")
	d.passesAxe("board", "review reopened")
	d.open(d.home + "/watches/laura")
	d.press("#digest")
	d.retype("#since", "teatime")
	d.press("#show")
	d.sees("digest-refused", `"teatime" is not a time`)
	d.retype("#since", "1h")
	d.press("#show")
	told := []string{"1 ruling reopened", "1 ruling made", "3 claims added", "Most reported", "must boil tap water", "answer was withdrawn"}
	d.passesAxe("digest", told...)
	d.lacks(d.text(), d.updates)
	d.emulate(emulation.SetEmulatedMediaParams{Media: "print"})
	d.sees("digest-printed", told...)
	d.lacks(d.text(), "Watches", "Print", "Such as 07:00")
	d.emulate(emulation.SetEmulatedMediaParams{})
	d.user.run(0, "watch", "digest", "laura", "--since", "1h").prints(told...)
	testenv.Holds(d.t, d.api.ask(http.StatusOK, "GET /api/v1/watches/laura/digest?since=1h", nil), "1 ruling reopened", "must boil tap water")
}

// visitsTheOtherPages takes axe-core to each kind of page that the desk's work has not led to.
func (d countyDesk) visitsTheOtherPages() {
	d.open(d.home + "/watches/laura/edit")
	d.tap("summary")
	d.passesAxe("edit-watch", "Send them a digest")
	d.open(d.home + "/watches/laura")
	d.press("#test-alert")
	d.passesAxe("test-alert", "delivered")

	d.open(d.home + "/runs?watch=laura")
	d.tap(".rows li:first-child input")
	d.tap(".rows li:nth-child(2) input")
	d.passesAxe("runs", "Tick 1 of laura")
	d.press("#compare")
	d.passesAxe("compare", "in common")
	d.press(".facts a")
	d.press(`.tabs a[href$="/history"]`)
	d.passesAxe("history", "WorkflowExecutionStarted")
	d.press(`.tabs a[href$="/audit"]`)
	d.passesAxe("audit", "What was done")

	lab := testenv.Folder(d.t, map[string]string{"claims.jsonl": `{"claim": "Lake Tarpon Dam has failed", "verdict": "refuted"}`})
	d.user.run(0, "eval", "claims", filepath.Join(lab, "claims.jsonl"), "--corpus", d.updates, "--out", filepath.Join(lab, "out"))
	d.open(d.home + "/runs")
	d.press(".rows a")
	d.passesAxe("experiment", "Figures")
	d.open("file://" + filepath.Join(lab, "out", "report.html")) // the console's copy may run no script, not even axe-core
	d.passesAxe("report", "ccuracy")

	d.open(d.home + "/nowhere")
	d.passesAxe("not-found", "no such page")
	d.user.token("Night shift", "operator")
	d.open(d.home)
	d.passesAxe("login", "Your token")
	d.failsAxeIfPale()
}

func (d countyDesk) publishedIndex() string {
	content, _ := os.ReadFile(filepath.Join(d.public, "index.html")) // a missing one holds nothing
	return string(content)
}

func (d countyDesk) lacks(text string, parts ...string) {
	d.t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			d.t.Errorf("%q is in:\n%.3000s", part, text)
		}
	}
}
