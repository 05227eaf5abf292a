package decide

import (
	"strings"
	"testing"
	"time"

	"factflow/internal/check/judge"
	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/check/quantity"
	"factflow/internal/check/scope"
	"factflow/internal/fact"
)

// found is a close match of that date, which the verifier reads as taking the stance.
func found(stance fact.Stance, date fact.Date, changes ...func(*Finding)) Finding {
	odds := map[fact.Stance]judge.Odds{
		fact.Supports: {Supports: 0.99, Refutes: 0.002, Neutral: 0.008},
		fact.Refutes:  {Supports: 0.002, Refutes: 0.99, Neutral: 0.008},
		fact.Neutral:  {Supports: 0.004, Refutes: 0.006, Neutral: 0.99},
	}[stance]
	f := Finding{
		Evidence: fact.Evidence{Date: date, Document: string(stance) + string(date)}, Relevance: 15,
		Signals: match.Signals{Words: 0b1111, Covered: 0.85, Near: 0.9, Fit: scope.Fit{State: scope.Same}},
		Reading: judge.Reading{Odds: odds, Same: odds.Supports},
	}
	for _, change := range changes {
		change(&f)
	}
	return f
}

// figures says that the sentence speaks of the claim's matter, with figures in that relation.
func figures(r quantity.Relation) func(*Finding) {
	return func(f *Finding) {
		f.Signals.Figures, f.Same = quantity.Comparison{Relation: r, Reason: "the figures were compared"}, 0.99
	}
}

func leftOut(exhaustive bool) func(*Finding) {
	return func(f *Finding) {
		f.Signals.Listing, f.Same = &scope.Listing{Missing: []string{"Knox"}, Size: 7, Exhaustive: exhaustive}, 0.99
	}
}

func lapse(l match.Lapse) func(*Finding) {
	return func(f *Finding) { f.Signals.Lapse = l }
}

func part(text string, findings ...Finding) Part {
	return Part{Text: text, Findings: findings, Origin: Reranked}
}

func decide(t *testing.T, rules Rules, parts ...Part) fact.Result {
	t.Helper()
	var err error
	if rules.Layer, err = BuiltInLayer(); err != nil {
		t.Fatal(err)
	}
	return Decide(Case{Claim: fact.Claim{Text: parts[0].Text, AsOf: "2024-12-01"}, Parts: parts}, rules)
}

func TestVerdicts(t *testing.T) {
	const early, late = "2024-10-01", "2024-11-01"
	yes, no := fact.Supports, fact.Refutes
	elsewhere := func(f *Finding) { f.Signals.Fit.State = scope.Other }
	lowRank := func(f *Finding) { f.Rank = 1 }
	expired := func(f *Finding) { f.Evidence.Expires = time.Date(2024, 11, 2, 0, 0, 0, 0, time.UTC) }
	neighbour := func(f *Finding) { f.Signals.Figures.Neighbour = true }
	edited := func(f *Finding) { f.Evidence.Replaced = true }
	denied := func(f *Finding) { f.Rumor, f.Repeats = premise.Rumor{Text: "It is so.", Ruling: premise.Denied}, 0.95 }
	for name, test := range map[string]struct {
		findings []Finding
		verdict  fact.Verdict
		reason   string
	}{
		"nothing found":                  {nil, fact.NotEnoughInfo, "Nothing"},
		"nothing takes a side":           {[]Finding{found(fact.Neutral, late)}, fact.NotEnoughInfo, "Nothing"},
		"support":                        {[]Finding{found(yes, late)}, fact.Supported, "2024-11-01 says so"},
		"refutation":                     {[]Finding{found(no, late)}, fact.Refuted, "says otherwise"},
		"later refutation":               {[]Finding{found(yes, early), found(no, late)}, fact.Outdated, "Supported on 2024-10-01; a source of 2024-11-01"},
		"later support":                  {[]Finding{found(no, early), found(yes, late)}, fact.Supported, "2024-11-01"},
		"the same day":                   {[]Finding{found(yes, late), found(no, late)}, fact.Conflicting, "disagree"},
		"undated support":                {[]Finding{found(yes, ""), found(no, early)}, fact.Refuted, "2024-10-01"},
		"undated refutation":             {[]Finding{found(no, ""), found(yes, early)}, fact.Supported, "2024-10-01"},
		"later, but of lower rank":       {[]Finding{found(no, late, lowRank), found(yes, early)}, fact.Supported, "2024-11-01 takes the other side, but ranks lower"},
		"an edit says otherwise":         {[]Finding{found(yes, late, edited), found(no, late)}, fact.Outdated, "until it was edited"},
		"an edit now says so":            {[]Finding{found(no, late, edited), found(yes, late)}, fact.Supported, "says so"},
		"an edit drops a denial":         {[]Finding{found(no, late, edited)}, fact.NotEnoughInfo, "Nothing"},
		"another state":                  {[]Finding{found(yes, late, elsewhere)}, fact.NotEnoughInfo, "another disaster or state"},
		"an alert that is over":          {[]Finding{found(yes, late, expired)}, fact.NotEnoughInfo, "expired"},
		"an alert that was called off":   {[]Finding{found(yes, early, expired), found(no, late)}, fact.Outdated, "Supported on 2024-10-01"},
		"a correction that has expired":  {[]Finding{found(yes, early), found(no, late, expired)}, fact.NotEnoughInfo, "Nothing"},
		"the next zone's figures":        {[]Finding{found(yes, late, figures(quantity.Differs), neighbour)}, fact.NotEnoughInfo, "Nothing"},
		"an offer that has run out":      {[]Finding{found(yes, late, lapse(match.ClaimedToLast))}, fact.Refuted, "says otherwise"},
		"an end that has since come":     {[]Finding{found(no, late, lapse(match.ClaimedEnded))}, fact.NotEnoughInfo, "Nothing"},
		"figures overrule a yes":         {[]Finding{found(yes, late, figures(quantity.Differs))}, fact.Refuted, "the figures were compared"},
		"figures overrule a no":          {[]Finding{found(no, late, figures(quantity.Agrees))}, fact.Supported, "the figures were compared"},
		"a full list leaves it out":      {[]Finding{found(fact.Neutral, late, leftOut(true))}, fact.Refuted, "leaves out Knox"},
		"an open list leaves it out":     {[]Finding{found(fact.Neutral, late, leftOut(false))}, fact.NotEnoughInfo, "Nothing"},
		"a rumor that its source denies": {[]Finding{found(yes, late), found(fact.Neutral, early, denied)}, fact.Refuted, "denies it"},
	} {
		r := decide(t, Rules{}, part("The aid is open", test.findings...))
		if r.Verdict != test.verdict || !strings.Contains(r.Reason, test.reason) || len(r.Evidence) != len(test.findings) {
			t.Errorf("%s: got %s, %.2f: %s", name, r.Verdict, r.Confidence, r.Reason)
		}
		if r.Verdict == fact.Outdated && (r.Evidence[0].Stance != no || r.Evidence[1].Stance != yes) {
			t.Errorf("%s: the sides are %+v", name, r.Evidence)
		}
	}
}

func TestAnUpdateCountsThoughItIsFarFromTheClaimsWords(t *testing.T) {
	update := found(fact.Refutes, "2024-11-01", figures(quantity.Differs), func(f *Finding) {
		f.Relevance, f.Signals.Covered, f.Signals.Near = 10, 0.45, 0.55
	})
	if r := decide(t, Rules{}, part("The deadline is May 1", found(fact.Supports, "2024-10-01", figures(quantity.Agrees)), update)); r.Verdict != fact.Outdated {
		t.Errorf("got %+v", r)
	}
}

func TestSupportThatWasEditedAwayIsOutdated(t *testing.T) {
	r := decide(t, Rules{}, part("It is open", found(fact.Neutral, ""), found(fact.Supports, "", func(f *Finding) { f.Evidence.Replaced = true })))
	if r.Verdict != fact.Outdated || !r.Evidence[0].Replaced || r.Evidence[0].Stance != fact.Supports {
		t.Errorf("got %+v", r)
	}
}

func TestTheEditedSentenceIsQuotedRatherThanOneThatOnlyImpliesIt(t *testing.T) {
	edited := found(fact.Supports, "2024-10-01", func(f *Finding) { f.Evidence.Replaced = true })
	implied := found(fact.Supports, "2024-10-02", func(f *Finding) { f.Odds = judge.Odds{Supports: 0.9, Neutral: 0.1} })
	r := decide(t, Rules{}, part("It is open", edited, found(fact.Refutes, "2024-11-01"), implied))
	if r.Verdict != fact.Outdated || !r.Evidence[1].Replaced {
		t.Errorf("got %+v", r)
	}
}

func TestACompoundClaimNeedsEveryPart(t *testing.T) {
	for stance, want := range map[fact.Stance]fact.Verdict{fact.Supports: fact.Supported, fact.Refutes: fact.Refuted, fact.Neutral: fact.NotEnoughInfo} {
		r := decide(t, Rules{}, part("It opened", found(fact.Supports, "2024-10-01")), part("It is free", found(stance, "2024-10-02")))
		if r.Verdict != want || len(r.Parts) != 2 || r.Parts[1].Verdict != want || strings.Contains(r.Reason, "“It is free”") == (want == fact.Supported) {
			t.Errorf("got %+v", r)
		}
	}
}

func TestANeighbourIsNotQuotedForWhatTheSentenceSays(t *testing.T) {
	heading := found(fact.Supports, "2024-10-01", func(f *Finding) { f.Evidence.Text, f.Signals.Covered = "Appeals", 0.5 })
	r := decide(t, Rules{}, part("It opened", heading, found(fact.Supports, "2024-10-01")))
	if r.Verdict != fact.Supported || r.Evidence[1].Text != "Appeals" || r.Evidence[1].Stance != fact.Neutral {
		t.Errorf("got %+v", r)
	}
}

func TestASentenceThatOnlyBorrowsFromItsLeadTakesNoSide(t *testing.T) {
	borrower := found(fact.Supports, "2024-10-01", func(f *Finding) {
		f.Evidence.Text, f.Evidence.Span = "Visit the website.", fact.Span{Start: 4000, End: 4018}
		f.Signals.Words, f.Signals.Covered = 0, 0
	})
	r := decide(t, Rules{}, part("Residents can apply for grants", borrower, found(fact.Supports, "2024-10-01")))
	if r.Verdict != fact.Supported || r.Evidence[1].Text != "Visit the website." || r.Evidence[1].Stance != fact.Neutral {
		t.Errorf("got %+v", r)
	}
}

func TestRules(t *testing.T) {
	if r := decide(t, Rules{MinConfidence: 1}, part("It opened", found(fact.Refutes, "2024-10-01"))); r.Verdict != fact.NotEnoughInfo || !strings.Contains(r.Reason, "would be refuted") {
		t.Errorf("under the minimum confidence, got %+v", r)
	}
	if r := decide(t, Rules{TwoLabels: true}, part("It opened", found(fact.Neutral, "2024-10-01"))); r.Verdict == fact.NotEnoughInfo {
		t.Errorf("with two labels, got %+v", r)
	}
	deadline := found(fact.Supports, "2024-10-01", func(f *Finding) { f.Evidence.Text = "The deadline to apply is Nov. 19." })
	if r := decide(t, Rules{}, part("The deadline is November 19", deadline)); r.Verdict != fact.Supported || !strings.Contains(r.Reason, "2024-11-19, has passed") {
		t.Errorf("after the deadline, got %+v", r)
	}
}

func TestAnUnreadSentenceIsShownWithoutAScore(t *testing.T) {
	unread := found(fact.Neutral, "2024-10-01", func(f *Finding) { f.Reading = judge.Reading{Odds: judge.Odds{Neutral: 1}, Unread: true} })
	r := decide(t, Rules{}, part("The road is open", found(fact.Supports, "2024-11-01"), unread))
	if e := r.Evidence[1]; r.Verdict != fact.Supported || e.Stance != fact.Neutral || e.Score != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestTheReasonTellsOfForeignPassagesThatWereNotRead(t *testing.T) {
	const fault = "cannot connect"
	c := Case{Claim: fact.Claim{Text: "The shelter is open."}, Parts: []Part{{Text: "The shelter is open.", ForeignFault: fault}}}
	if r := Decide(c, Rules{}); !strings.Contains(r.Reason, fault) {
		t.Errorf("the reason is %q, want it to name the fault", r.Reason)
	}
}
