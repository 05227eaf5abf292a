package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func TestAnAnswerGoesFromItsDraftToThePublicInChromium(t *testing.T) {
	t.Parallel()
	v, u, folder := newVisitor(t, chromedp.EmulateViewport(1280, 800)), newUser(t), filepath.Join(t.TempDir(), "site")
	index := func() string {
		content, _ := os.ReadFile(filepath.Join(folder, "index.html")) // a missing one holds nothing
		return string(content)
	}
	w := u.storeWatch("flood", func(*watch.Watch) {}, "The Armory shelter is open", planted)
	w.says(0, fact.Refuted, "The Armory shelter has closed.")
	w.tick()
	reviewed := u.run(0, "review", "flood", "2", "--by", "Desk", "--note", "Read it", "--answer", planted)
	reviewed.prints("Public answer:")
	reviewed.says("No public source is shown")
	u.run(2, "publish", "flood").says("--out")
	u.run(0, "publish", "flood", "--out", folder, "--organization", "The county").prints("index.html: 1 answer.")
	server := u.start("", "serve", "--listen", "0", "--public", "flood").caller("").url

	claimPage := server + "/watches/flood/claims/" + watch.Timeline{Claim: w.said[0].Claim}.Key()
	v.open(claimPage)
	v.tap("#review")
	testenv.Holds(t, evaluate[string](v, `document.getElementById("answer").value`), "The Armory shelter has closed.")
	v.fill("#by", "Day shift")
	v.fill("#note", "Phoned the warden.")
	v.seesOnBoth("draft", "This draft quotes the evidence")
	v.retype("#answer", "It has closed. Go to the Fairgrounds.")
	v.retype("#answer_es", "Ya cerró. Vaya al recinto ferial.")
	v.press("#record")
	v.seesOnBoth("answered", "The public is told", "Go to the Fairgrounds.")
	testenv.Holds(t, index(), "Go to the Fairgrounds.")

	v.open(server + "/watches/flood")
	v.press("#site")
	v.seesOnBoth("publish", "2 answers", "without a login")
	v.press("#public")
	v.seesOnBoth("site", "The county", "False", "Go to the Fairgrounds.")
	v.press("article a")
	v.press(".language")
	v.seesOnBoth("spanish", "Falso", "Vaya al recinto ferial.")

	w.says(0, fact.Supported, "The Armory shelter has opened again.")
	w.tick()
	v.open(server + "/public/flood/")
	v.seesOnBoth("rechecking", "Being checked again")
	if strings.Contains(v.text(), "Fairgrounds") {
		t.Error("the site still has the answer")
	}
	v.open(claimPage)
	v.seesOnBoth("withdrawn", "The public answer is withdrawn")
	u.run(0, "review", "flood", "2", "--by", "Desk", "--note", "Read it again").says("leaves the public site")
}
