package watch

import (
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func TestWhatIsWorthAnAlert(t *testing.T) {
	const open, also, closed = "It is open.", "It stays open.", "It is closed."
	docs := func(text string) []fact.Document { return []fact.Document{{Text: text, Snapshot: text}} }
	moment := func(verdict fact.Verdict, confidence float64, quotes ...string) (m Moment) {
		m.Verdict, m.Confidence = verdict, confidence
		for _, quote := range quotes {
			m.Evidence = append(m.Evidence, fact.Evidence{Text: quote})
		}
		return m
	}
	supported, undecided := moment(fact.Supported, 0.61, open), moment(fact.NotEnoughInfo, 0.41)
	expiring := moment(fact.Supported, 0.9, open)
	expiring.Evidence[0].Expires = time.Unix(1, 0)
	lapsing := moment(fact.Supported, 0.9, "The deadline is December 20, 1969.")
	overtaken := moment(fact.Supported, 0.61, open, closed)
	overtaken.Evidence[1].Later = true
	justOvertaken := moment(fact.Supported, 0.61, open).withNews([]fact.Evidence{{Text: closed}})
	answer := func(quote string) Moment { return moment(fact.Answered, 0.6, quote) }
	for name, c := range map[string]struct {
		before, now, setup string
		old, latest        Moment
		want               Kind
		caused             bool
	}{
		"a changed footer":           {open + " 2024", open + " 2025", "", supported, supported, "", false},
		"a fall from supported":      {open, open + " News.", "", supported, undecided, VerdictChanged, false},
		"a wobble down":              {closed, closed + " News.", "", moment(fact.Refuted, 0.7, closed), undecided, "", false},
		"a wobble up":                {open, open + " News.", "", undecided, supported, "", false},
		"two quotations swap places": {open + also, open + also, "", supported, moment(fact.Supported, 0.7, also), "", false},
		"a new release":              {open, open + closed, "", supported, moment(fact.Outdated, 0.5, closed, open), VerdictChanged, false},
		"a withdrawn page":           {open, "", "", supported, undecided, VerdictChanged, false},
		"new deciding evidence":      {open, open + also, "", supported, moment(fact.Supported, 0.7, also), EvidenceChanged, false},
		"one of two is withdrawn":    {open + also, also, "", supported, moment(fact.Supported, 0.7, also), EvidenceWithdrawn, false},
		"a later word appears":       {open, open + closed, "", supported, justOvertaken, NewEvidence, false},
		"a later word stays":         {open + closed, open + closed, "", overtaken, overtaken, "", false},
		"the same answer":            {open, open + " News.", "", answer(open), answer(open), "", false},
		"another sentence answers":   {open + closed, open + closed, "", answer(open), answer(closed), EvidenceChanged, false},
		"a new model":                {open, open, "the model", supported, undecided, VerdictChanged, true},
		"a deadline passes":          {lapsing.Evidence[0].Text, lapsing.Evidence[0].Text, "", lapsing, undecided, VerdictChanged, true},
		"an alert ends":              {open, open, "", expiring, undecided, VerdictChanged, true},
	} {
		kind, cause := newRunDiff(docs(c.before), docs(c.now), c.setup, time.Unix(2, 0)).change(c.old, c.latest)
		if kind != c.want || (cause != "") != c.caused {
			t.Errorf("%s: got %q, caused by %q", name, kind, cause)
		}
	}
}

func TestOnlyALastingFailureIsToldAndSoIsItsEnd(t *testing.T) {
	var s State
	for i, want := range []Kind{"", "", "", "", SourceFailed, "", SourceRecovered, ""} {
		var failures []fact.Failure
		if "x-xxxx--"[i] == 'x' {
			failures = []fact.Failure{{Source: "fema:news"}}
		}
		var got Kind
		for _, e := range s.updateTroubles(Tick{}, failures, true, 3) {
			got += e.Kind
		}
		if got != want {
			t.Errorf("tick %d told %q, want %q", i+1, got, want)
		}
	}
}

func TestAnAlertQuotesTheAnswerAndALaterWord(t *testing.T) {
	old := Moment{Verdict: fact.Answered, Evidence: []fact.Evidence{{Text: "It starts at 8."}}}
	now := Moment{Verdict: fact.Answered, Evidence: deciding(fact.Result{Verdict: fact.Answered, Evidence: []fact.Evidence{
		{Text: "It starts at 9.", Stance: fact.Neutral}, {Text: "It rains.", Stance: fact.Neutral},
		{Text: "It may be lifted.", Stance: fact.Neutral, Later: true},
	}})}
	lines := Event{Kind: EvidenceChanged, Claim: "When is curfew?", Old: &old, New: &now}.Lines()
	testenv.Holds(t, strings.Join(lines, "\n"),
		"has a new answer.", "Before: “It starts at 8.”", "Now: “It starts at 9.”", "Later: “It may be lifted.”")
}
