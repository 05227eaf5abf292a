package watch_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/translation"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

// desk is a watch of one claim on a folder. Its stand-in for the models never changes its mind, and finds nothing new.
type desk struct {
	*fixture
	folder string
	// last is what the last tick read.
	last source.Versions
}

const otherNotices = "The county thanks its volunteers. Debris goes to the kerb on Fridays. The library has new hours. Ask us."

func newDesk(t *testing.T, c fact.Claim) *desk {
	d := &desk{fixture: newFixture(t), folder: testenv.Folder(t, map[string]string{"other.txt": otherNotices})}
	d.watch.Sources = []string{d.folder}
	d.setFullClaims(c)
	return d
}

// tickWith writes a file and ticks. Each claim is supported by the first sentence that has the words quoted, if any are given.
func (d *desk) tickWith(name, text, quoted string) watch.Head {
	ctx := d.t.Context()
	must(0, os.WriteFile(filepath.Join(d.folder, name), []byte(text), 0o600))
	r := d.begin()
	m := d.draft(r, says(fact.NotEnoughInfo))
	now := source.Versions{Documents: must(store.All(ctx, d.store, run.DocumentsFormat, m.Corpus)), Snapshots: d.files(r)}
	if r.Tick.Basis != "" {
		now.MarkSeen(d.last, r.StartedAt)
	}
	translation.Mark(now.Documents)
	d.last = now
	m.Corpus = []storage.Ref{must(run.DocumentsFormat.Put(ctx, d.store, now.Documents))}
	results := must(run.ResultsFormat.Get(ctx, d.store, m.Results[0]))
	for _, doc := range now.Documents {
		start := strings.Index(doc.Text, quoted)
		if quoted != "" && start >= 0 && results[0].Evidence == nil {
			e := fact.Evidence{URL: doc.URL, Text: quoted, Span: fact.Span{Start: start, End: start + len(quoted)}, Stance: fact.Supports}
			if len(doc.Translations) > 0 {
				e.TranslationOf = doc.Translations[0].Original.URL
			}
			results[0].Verdict, results[0].Evidence = fact.Supported, []fact.Evidence{e}
		}
	}
	m.Results[0] = must(run.ResultsFormat.Put(ctx, d.store, results))
	return d.conclude(d.finish(m))
}

// newsOf returns the sentences that a tick tells as new.
func newsOf(h watch.Head) (texts []string) {
	for _, event := range h.Events {
		for _, e := range event.New.Evidence {
			if e.New {
				texts = append(texts, e.Text)
			}
		}
	}
	return texts
}

const (
	gymClaim = "The Weller Gym shelter is open"
	gymOpen  = "The shelter at Weller Gym is open."
	gymFull  = "Weller Gym can take no more people."
)

func TestWhatIsNewAndSpeaksOfAClaimIsToldOnceWhateverTheModelSays(t *testing.T) {
	const buses = "Free buses leave Tern Plaza every hour."
	for name, c := range map[string]struct{ claim, quoted, before, after, want string }{
		"a line above the old text": {gymClaim, gymOpen, gymOpen, gymFull + "\n\n" + gymOpen, gymFull},
		"with no verdict so far":    {gymClaim, "", "Nothing yet.", gymFull, gymFull},
		"after its subject":         {gymClaim, gymOpen, gymOpen, gymOpen + " It has since flooded.", "It has since flooded."},
		"under its heading": {
			gymClaim, "", "# News\n\n## Weller Gym shelter\n\nBring bedding.", "# News\n\n## Weller Gym shelter\n\nWe have no cots left.",
			"We have no cots left.",
		},
		"moved to another list": {
			"Quarry Lane is closed", "", "## Closed\n\n- Quarry Lane\n\n## Open\n\n- Elm Way",
			"## Closed\n\n## Open\n\n- Elm Way\n- Quarry Lane", "Quarry Lane",
		},
		"in the words of the evidence": {
			"Evacuation buses are running", buses, buses, buses + " The last bus has left Tern Plaza.", "The last bus has left Tern Plaza.",
		},
		"all of its kind":    {gymClaim, gymOpen, gymOpen, gymOpen + " All shelters shut tonight.", "All shelters shut tonight."},
		"its zone in a list": {"Zone C is evacuated", "", "Nothing yet.", "Zones B and C may go home.", "Zones B and C may go home."},

		"another zone":   {"Zone C is evacuated", "", "Nothing yet.", "Zone B may go home.", ""},
		"a longer name":  {"Easton must boil its water", "", "Boil water first.", "Boil water first. Easton Library has closed.", ""},
		"another matter": {gymClaim, gymOpen, gymOpen, gymOpen + " The landfill is open.", ""},
		"another state": {
			"Survivors in Ohio can apply for disaster loans", "", "Nothing yet.", "Survivors in Texas can apply for disaster loans.", "",
		},
		"a sentence that moved": {gymClaim, gymOpen, gymFull + " " + gymOpen, gymOpen + " " + gymFull, ""},
		"a clock beside it":     {gymClaim, gymOpen, gymOpen + " Updated 5 minutes ago.", gymOpen + " Updated 35 minutes ago.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, fact.Claim{ID: "1", Text: c.claim})
			d.tickWith("news.md", c.before, c.quoted)
			head := d.tickWith("news.md", c.after, c.quoted)
			equal(t, "news", strings.Join(newsOf(head), "|"), c.want)
			if c.want == "" {
				equal(t, "events", kinds(head), "")
				return
			}
			equal(t, "events", kinds(head), "new_evidence")
			for _, e := range head.Events {
				testenv.Holds(t, strings.Join(e.Lines(), "\n"), "New: “"+c.want+"”")
			}
			equal(t, "events of the next tick", kinds(d.tickWith("news.md", "Thank you.\n\n"+c.after, c.quoted)), "")
		})
	}
}

func TestNewsThatNoResultQuotesLeadsToItsStoredText(t *testing.T) {
	d := newDesk(t, fact.Claim{ID: "1", Text: gymClaim})
	d.tickWith("a.txt", gymOpen, gymOpen)
	e := d.tickWith("b.txt", "Good evening. "+gymFull, gymOpen).Events[0].New.Evidence[1]
	text := must(storage.Get(t.Context(), d.store, storage.Ref{Digest: e.Document, Size: int64(e.End)}))
	equal(t, "the quoted bytes", e.In(string(text)), gymFull)
	equal(t, "was fetched", e.FetchedAt.IsZero(), false)
}

func TestARepeatedSentenceIsNewsOnlyAfterAnotherWord(t *testing.T) {
	d := newDesk(t, fact.Claim{ID: "1", Text: gymClaim})
	d.tickWith("1.txt", gymOpen, gymOpen)
	equal(t, "a repeat", newsOf(d.tickWith("2.txt", gymOpen+" Goodbye.", gymOpen)), nil)
	equal(t, "another word", newsOf(d.tickWith("3.txt", gymFull, gymOpen)), []string{gymFull})
	equal(t, "a repeat after it", newsOf(d.tickWith("4.txt", gymOpen+" Take care.", gymOpen)), []string{gymOpen})
	equal(t, "one more repeat", newsOf(d.tickWith("5.txt", gymOpen+" Good night.", gymOpen)), nil)
}

func TestAClaimOfAnEarlierDayHearsNothingLater(t *testing.T) {
	d := newDesk(t, fact.Claim{ID: "1", Text: gymClaim, AsOf: "2024-09-28"})
	d.tickWith("a.txt", gymOpen, gymOpen)
	equal(t, "events", kinds(d.tickWith("update-2024-09-30.txt", gymFull, gymOpen)), "")
}

func TestAClockInTheDecidingLineIsNoNews(t *testing.T) {
	d := newDesk(t, fact.Claim{ID: "1", Text: gymClaim})
	for _, clock := range []string{"9:55 a.m.", "10:25 a.m.", "1:05 p.m."} {
		line := "As of " + clock + ", the shelter at Weller Gym is open."
		equal(t, "events at "+clock, kinds(d.tickWith("a.txt", line, line)), "")
	}
}

func TestNewsReopensAReviewAndPuttingAClaimBackDoesNot(t *testing.T) {
	gym, other := fact.Claim{ID: "1", Text: gymClaim}, fact.Claim{ID: "1", Text: bridge}
	d := newDesk(t, gym)
	d.tickWith("a.txt", gymOpen, gymOpen)
	review := must(d.reviewNamed(gymClaim))
	d.setFullClaims(other)
	d.tickWith("a.txt", gymOpen, "")
	d.setFullClaims(gym)
	equal(t, "events once it is back", kinds(d.tickWith("a.txt", gymOpen, gymOpen)), "")
	equal(t, "its review", d.view().Claims[0].Review, "overruled")

	d.setFullClaims(other)
	d.tickWith("b.txt", gymFull, "")
	d.setFullClaims(gym)
	head := d.tickWith("a.txt", gymOpen, gymOpen)
	equal(t, "what was said while it was away", newsOf(head), []string{gymFull})
	equal(t, "the reopened review", head.Events[0].Reopens, &review)
	equal(t, "its review after the news", d.view().Claims[0].Review, "reopened")
}

func TestARemovedSourceHasNotRecovered(t *testing.T) {
	f := newFixture(t)
	f.watch.FailAfter = 1
	f.watch.Sources = append(f.watch.Sources, filepath.Join(t.TempDir(), "missing.txt"))
	f.setClaims(claim)
	equal(t, "events while it fails", kinds(f.tickAll(1)), "source_failed")
	f.watch.Sources = f.watch.Sources[:1]
	f.setClaims(claim)
	equal(t, "events once it is removed", kinds(f.tickAll(1)), "")
	equal(t, "failing", len(f.view().Failing), 0)
}
