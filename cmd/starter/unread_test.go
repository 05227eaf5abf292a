package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"factflow/internal/testenv"
)

const (
	armoryIsOpen = "The Armory shelter is open"
	armoryRow    = "Shelter: Armory; Status: Open"
	// oldReport is how every place names the file that cannot be read.
	oldReport = "report.doc: Factflow does not read .doc files; save it as .docx or PDF"
)

// countyFolder has a table with a moment, a file that cannot be read, and a stray.
func countyFolder(t *testing.T) string {
	t.Helper()
	return testenv.Folder(t, map[string]string{
		"shelters.md": "---\ntitle: Shelters\ndate: 2025-03-10T07:15:00-04:00\n---\n\n" +
			"| Shelter | Status |\n| --- | --- |\n| Fairgrounds | Closed |\n| Armory | **Open** |\n",
		"report.doc": "x", "Thumbs.db": "x",
	})
}

func TestTheTerminalShowsTimesRowsAndWhatWasNotRead(t *testing.T) {
	t.Parallel()
	u, dir := newUser(t), countyFolder(t)
	u.run(exitIncomplete, "check", armoryIsOpen, "--source", dir, "--as-of", "2025-03-10T12:00:00-04:00").says(oldReport).
		prints(armoryRow, "Shelters, 2025-03-10 07:15 -04:00", "shelters.md, row ", "as of 2025-03-10 12:00 -04:00")
	id := u.lastRun().ID
	u.run(0, "runs", "show", id).prints(oldReport, "2025-03-10 12:00 -04:00")
	u.run(0, "runs", "show", id, "--json").prints(`"sources_failed":1`, "report.doc", "save it as .docx")
	u.run(exitIncomplete, "scrape", "--source", dir).says(oldReport).prints(`"issued":"2025-03-10T07:15:00-04:00"`, `"entries":[`)

	labelled, out := filepath.Join(dir, "labelled.jsonl"), filepath.Join(dir, "out")
	if err := os.WriteFile(labelled, []byte(`{"claim": "`+armoryIsOpen+`", "label": "supported"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	u.run(exitIncomplete, "eval", "claims", labelled, "--corpus", dir, "--out", out, "--json").says(oldReport, "own claims or output").
		prints(`"sources_failed":1`, "report.doc", "save it as .docx")
	report, _ := os.ReadFile(filepath.Join(out, "report.html"))
	testenv.Holds(t, string(report), "report.doc", "save it as .docx")
}

func TestClaimsAndResultsInTheFolderAreNoEvidence(t *testing.T) {
	t.Parallel()
	dir := testenv.Folder(t, map[string]string{"roads.txt": "Route 9 is closed.", "rumors.txt": armoryIsOpen + ".", "out.csv": "old"})
	u, rumors := newUser(t), filepath.Join(dir, "rumors.txt")
	u.run(0, "check", "--claims", rumors, "--source", dir, "--out", filepath.Join(dir, "out.csv")).
		prints("1 not_enough_info").says("Left out of the sources", "rumors.txt", "out.csv")
	u.run(exitUsage, "watch", "create", "desk", "--claims", rumors, "--source", dir, "--every", "1h").says("lies in a watched folder")
}

func TestAWatchsUnreadFileInChromium(t *testing.T) {
	t.Parallel()
	v, u, dir := newVisitor(t, chromedp.EmulateViewport(1280, 800)), newUser(t), countyFolder(t)
	c := u.start("", "serve", "--listen", "0").caller("")
	u.run(0, "watch", "create", "desk", armoryIsOpen, "--source", dir, "--every", "1h", "--paused")
	u.run(exitIncomplete, "watch", "run", "desk").prints(oldReport)
	tick := u.quietTick(exitIncomplete, "desk")
	u.run(0, "watch", "show", "desk").prints(oldReport, "paused, 1 not read")
	testenv.Holds(t, c.ask(200, "GET /api/v1/watches/desk", nil), `"stale":false`, "report.doc", "save it as .docx")
	testenv.Holds(t, c.ask(200, "GET /api/v1/runs/"+tick.Run+"/failures", nil), "report.doc", "save it as .docx")
	testenv.Holds(t, c.ask(200, "GET /api/v1/runs/"+tick.Run+"/results", nil), `"stale":false`, `"sources_failed":1`, armoryRow)

	v.open(c.url + "/watches")
	v.sees("board", oldReport)
	if strings.Contains(v.text(), "Nothing needs a person") {
		t.Error("the board says that nothing needs a person")
	}
	v.open(c.url + "/watches/desk")
	v.sees("watch", oldReport, "partly read")
	for name, path := range map[string]string{"results": "", "evidence": "/claims/1", "audit": "/audit"} {
		v.open(c.url + "/runs/" + tick.Run + path)
		v.sees(name, oldReport, armoryRow, "Shelters, 2025-03-10 07:15 -04:00, row 3")
		testenv.Holds(t, evaluate[string](v, `document.querySelector("figcaption time").dateTime`), "2025-03-10T11:15:00Z")
	}
	v.open(c.url + "/runs/" + tick.Run + "/audit")
	u.run(0, "audit", "verify", v.download("#bundle", ".zip"))
}
