package web

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/testenv/watched"
)

// checked returns a completed check with the results, in shards of two.
func (f *front) checked(results ...fact.Result) run.Manifest {
	m := f.endedCheck(run.Completed)
	m.ClaimCount, m.Verdicts = len(results), map[fact.Verdict]int{}
	for i := range results {
		results[i].ID, results[i].Run = fmt.Sprint(i+1), m.ID
		m.Verdicts[results[i].Verdict]++
	}
	for shard := range slices.Chunk(results, 2) {
		m.Results = append(m.Results, stored(f, run.ResultsFormat, shard))
	}
	return m
}

func (f *front) page(path string) *goquery.Document {
	f.t.Helper()
	page, err := goquery.NewDocumentFromReader(f.ask(200, "GET "+path, "").Body)
	f.succeeds(err)
	return page
}

func hasTexts(t *testing.T, found *goquery.Selection, want ...string) {
	t.Helper()
	got := found.Map(func(_ int, s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") })
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func damRuling(inDoubt bool) *fact.Ruling {
	return &fact.Ruling{
		Verdict: fact.Refuted, Answer: "The dam is <b>sound</b>.", By: "Desk", At: time.Date(2025, time.March, 10, 14, 30, 0, 0, time.UTC),
		Watch: "county", Claim: "The dam has failed", ClaimKey: "k", InDoubt: inDoubt,
	}
}

func TestALogsPageHasTheMostReportedRumorFirst(t *testing.T) {
	f := newFront(t)
	watched.New(t, f.app.Store, "county", "The dam has failed")
	dam, looting := fact.Group{Number: 1, Count: 2}, fact.Group{Number: 2, Count: 1}
	channel := []fact.Column{{Name: "<i>Channel</i>", Value: "<b>Call</b>"}}
	path := f.recorded(f.checked(
		fact.Result{Claim: "The dam broke", Group: dam, Verdict: fact.Supported, Ruling: damRuling(false)},
		fact.Result{Claim: "Looters are about", Group: looting, Verdict: fact.NotEnoughInfo, Ruling: damRuling(true)},
		fact.Result{Claim: "The dam gave way", Group: dam, Verdict: fact.NotEnoughInfo, Ruling: damRuling(false), Columns: channel},
	))
	page := f.page(path)
	hasTexts(t, page.Find(".rumor h2, .rumor h3"), "1. The dam broke", "3. The dam gave way", "2. Looters are about")
	hasTexts(t, page.Find(".heard strong"), "Reported 2 times.")
	hasTexts(t, page.Find("#rumor-1 :not(.heard) > .verdict"), "✕ refuted", "✓ supported", "? not enough info")
	hasTexts(t, page.Find(".columns"), "<i>Channel</i> <b>Call</b>")
	hasTexts(t, page.Find("#rumor-2 .ruling .tag, #rumor-2 .ruling .verdict"), "ruling in doubt")
	hasTexts(t, page.Find(".rumor button"), "Add to county", "Add to county")
	hasTexts(t, f.page(path+"?verdict=not_enough_info").Find(".rumor h2"), "3. The dam gave way", "2. Looters are about")
	f.shows("/api/v1"+path+"/results", `"columns":[{"name":`)
	f.shows("/api/v1"+path+"/results.csv", ",<i>Channel</i>\n", ",<b>Call</b>\n")
}

func TestTheCallTakerCopiesTheRulingOrElseTheLatestWord(t *testing.T) {
	issued := time.Date(2025, time.March, 10, 15, 0, 0, 0, time.UTC)
	holds := fact.Evidence{Text: "The dam **holds**.", Title: "Update 7", Date: "2025-03-09", Stance: fact.Refutes}
	leaks := fact.Evidence{Text: "It leaks.", Title: "Update 8", Date: "2025-03-10", Issued: issued, Stance: fact.Neutral, Later: true}
	aside := fact.Evidence{Text: "The lake is shut.", Stance: fact.Neutral}
	unanswered := damRuling(false)
	unanswered.Answer = ""
	for name, c := range map[string]struct {
		result fact.Result
		want   string
	}{
		"a ruling": {fact.Result{Verdict: fact.Supported, Ruling: damRuling(false)}, "The dam is <b>sound</b>."},
		"a ruling without an answer": {
			fact.Result{Verdict: fact.Supported, Ruling: unanswered},
			"“The dam has failed”: as of March 10, 2025, 2:30 PM UTC, our finding is that this is false.",
		},
		"a ruling in doubt": {
			fact.Result{Verdict: fact.Refuted, Ruling: damRuling(true), Evidence: []fact.Evidence{holds, aside, leaks}},
			"“The dam holds.” (Update 7, 2025-03-09) “It leaks.” (Update 8, March 10, 2025, 3:00 PM UTC)",
		},
		"a word that the model is unsure of": {
			fact.Result{Verdict: fact.NotEnoughInfo, Evidence: []fact.Evidence{holds, aside}}, "“The dam holds.” (Update 7, 2025-03-09)",
		},
		"only what is related": {
			fact.Result{Verdict: fact.NotEnoughInfo, Evidence: []fact.Evidence{aside}}, "We cannot confirm this from the official sources so far.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFront(t)
			m := f.checked(c.result)
			m.Stored.Watch, m.Filter.Zone = "county", "UTC"
			f.recorded(m)
			hasTexts(t, f.page("/?asked="+m.ID).Find("#copy-text"), c.want)
		})
	}
}

func TestARefusedQuestionStaysInTheBox(t *testing.T) {
	f := newFront(t)
	watched.New(t, f.app.Store, "county", "The dam has failed")
	_, page := f.submit(422, "/ask", "", url.Values{"watch": {"county"}, "question": {"123?"}})
	testenv.Holds(t, page.Find("[role=alert]").Text(), "no words")
	testenv.Holds(t, page.Find("#question").AttrOr("value", ""), "123?")
}

func TestOnlyASmallCheckCanBeWaitedFor(t *testing.T) {
	f := newFront(t)
	many := `{"watch": "county", "claims": [` + strings.Repeat(`"It is shut",`, 16) + `"It is open"]}`
	testenv.Holds(t, f.ask(422, "POST /api/v1/checks?wait=5", many, "Content-Type: application/json").Body.String(), "at most 16 claims")
	testenv.Holds(t, f.ask(422, "POST /api/v1/checks?wait=61", many, "Content-Type: application/json").Body.String(), "query.wait")
}
