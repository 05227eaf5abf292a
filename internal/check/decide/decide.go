// Package decide turns a judge's stances into a verdict, by time, rank, expiry and arithmetic.
package decide

import (
	"fmt"
	"math"
	"slices"
	"time"

	"factflow/internal/check/judge"
	"factflow/internal/check/quantity"
	"factflow/internal/fact"
	"factflow/internal/text/language"
	"factflow/internal/text/statement"
)

const (
	// Both wrong answers do harm. So where a search found the evidence, `supported` needs a probability of supportsAt, and
	// `refuted` and `outdated` together one of deniesAt.
	supportsAt, deniesAt = 0.75, 0.7
	// conflictsAt is how sure both sides of a conflict must be.
	conflictsAt = 0.7
	// leastConfidence is that of any verdict but not_enough_info.
	leastConfidence = 0.5
)

// Rules are the settings of a decision.
type Rules struct {
	Layer Layer
	// Trained says that each part's Together is a trained head's answer, which stands as it is.
	Trained bool
	// TwoLabels demands a side to be taken, for a data set without not_enough_info.
	TwoLabels bool
	// MinConfidence turns weaker answers into not_enough_info.
	MinConfidence float64
	// At is the moment of a run that is as of now, in the user's zone.
	At time.Time
	// Zone is the one in which a day begins.
	Zone fact.Zone
}

// Now returns the moment at which a claim is judged. A day other than the run's own counts from its start.
func (r Rules) Now(claim fact.Claim) time.Time {
	if !claim.AsOfTime.IsZero() {
		return claim.AsOfTime
	}
	if claim.AsOf == fact.DateOf(r.At) {
		return r.At
	}
	day, _ := time.ParseInLocation(time.DateOnly, string(claim.AsOf), r.Zone.Location()) // a Date is always in that form
	return day
}

// Decide gives the verdict on a claim.
func Decide(c Case, rules Rules) fact.Result {
	r := fact.Result{ID: c.Claim.ID, Claim: c.Claim.Text, AsOf: c.Claim.AsOf, AsOfTime: c.Claim.AsOfTime, Evidence: []fact.Evidence{}}
	r.Columns = c.Claim.Columns
	if fault := c.Claim.Fault(); fault != "" {
		r.Verdict, r.Reason = fact.Unchecked, fault
		return r
	}
	if len(c.Parts) == 0 {
		r.Verdict = fact.Unchecked
		r.Reason = fmt.Sprintf("The claim is in %s, and the verifier reads only %s.", language.Name(language.OfClaim(c.Claim.Text)), language.Names())
		return r
	}
	answers := make([]answer, len(c.Parts))
	for i, part := range c.Parts {
		answers[i] = rules.answer(c.Claim, part)
	}
	a := answers[0]
	if len(answers) > 1 {
		a, r.Parts = combine(c.Parts, answers)
	}
	r.Verdict, r.Confidence, r.Reason, r.Evidence = a.verdict, round(a.confidence), a.reason, append(r.Evidence, a.evidence...)

	least := rules.MinConfidence
	if !rules.Trained && !rules.TwoLabels {
		least = max(least, leastConfidence)
	}
	if r.Verdict != fact.NotEnoughInfo && r.Confidence < least {
		r.Reason = fmt.Sprintf("It would be %s, but the confidence, %.2f, is under the minimum of %.2f. %s",
			r.Verdict, r.Confidence, least, r.Reason)
		r.Verdict, r.Confidence = fact.NotEnoughInfo, round(1-r.Confidence)
	}
	r.Reason += foreignNote(c.Parts)
	noteJudge(&r, c.Parts)
	return r
}

// foreignNote warns that a verdict rests on the English sources alone, where others might have changed it.
func foreignNote(parts []Part) string {
	for _, part := range parts {
		if part.ForeignFault != "" {
			return fmt.Sprintf(" Passages that are not in English were left unread, as their verifier failed: %s.", part.ForeignFault)
		}
	}
	return ""
}

// decision is the verdict on one part.
type decision struct {
	verdict    fact.Verdict
	confidence float64
	reason     string
	deciding   []side
}

// side is the stance of the finding at some place.
type side struct {
	at     int
	stance fact.Stance
	p      float64
}

// answer is a decision with its evidence in the order of showing.
type answer struct {
	decision
	evidence []fact.Evidence
}

func (r Rules) answer(claim fact.Claim, part Part) answer {
	if r.Trained {
		d := likeliest(part)
		return answer{d, quote(part, d.deciding)}
	}
	w := Weigh(part, r.Now(claim))
	d := r.settle(&w)
	if d.verdict != fact.NotEnoughInfo {
		d.reason += w.rankNote(d.deciding[0].stance) + timeNote(part.Findings[d.deciding[0].at].Evidence, claim.AsOf, r.Now(claim))
	}
	return answer{d, w.evidence(d.deciding)}.withOpinion(part.Opinion)
}

// settle takes the ways to a verdict in the order of their authority.
func (r Rules) settle(w *Weighing) decision {
	if w.Opinion.Given() {
		return r.Layer.LLM.apply(r.followOpinion(w), w.Opinion)
	}
	if r.TwoLabels {
		return r.decide(w)
	}
	if statement.IsOpenQuestion(w.Text) {
		return w.answerQuestion()
	}
	d, isRumor := w.decideRumor()
	if !isRumor {
		d = w.heedLatest(r.decide(w))
	}
	return w.heedEdits(d)
}

func (r Rules) decide(w *Weighing) decision {
	yes := func(at int) side { return side{at, fact.Supports, w.odds[at].Supports} }
	no := func(at int) side { return side{at, fact.Refutes, w.odds[at].Refutes} }
	if w.conflict.p >= conflictsAt {
		sides := []side{yes(w.conflict.at), no(w.against.at)}
		if sides[1].p > sides[0].p {
			slices.Reverse(sides)
		}
		return decision{fact.Conflicting, w.conflict.p, "Two sources disagree, and their dates do not settle it.", sides}
	}

	verdict, p := r.choose(w)
	switch verdict {
	case fact.Supported:
		f := w.Findings[w.support.at]
		return decision{verdict, p, source(f, "A") + " says so" + because(f, quantity.Agrees) + ".", []side{yes(w.support.at)}}
	case fact.Refuted:
		f := w.Findings[w.refutation.at]
		return decision{verdict, p, source(f, "A") + " says otherwise" + because(f, quantity.Differs) + ".", []side{no(w.refutation.at)}}
	case fact.Outdated:
		f := w.Findings[w.overturn.at]
		reason := fmt.Sprintf("%s; %s says otherwise%s.", supportedOn(w.Findings[w.overturned.at]), source(f, "a"), because(f, quantity.Differs))
		return decision{verdict, p, reason, []side{no(w.overturn.at), {w.overturned.at, fact.Supports, w.overturned.p}}}
	}
	return w.undecided(p)
}

// choose returns the likeliest verdict and its probability, or not_enough_info if that verdict is not sure enough.
func (r Rules) choose(w *Weighing) (fact.Verdict, float64) {
	if len(w.Findings) == 0 {
		return fact.NotEnoughInfo, 1
	}
	if w.Opinion.Given() {
		return w.standing(r.TwoLabels), w.Opinion.Certainty.Probability()
	}
	verdicts := Verdicts(r.TwoLabels)
	odds := r.Layer.calibrationFor(w).Verdict.Odds(w.Features(), verdicts...)
	p := map[fact.Verdict]float64{}
	for i, v := range verdicts {
		p[v] = odds[i]
	}
	verdict := verdicts[slices.Index(odds, slices.Max(odds))]
	if r.TwoLabels {
		return verdict, p[verdict]
	}
	sure := p[fact.Refuted]+p[fact.Outdated] >= deniesAt
	if verdict == fact.Supported {
		sure = p[fact.Supported] >= supportsAt
	}
	// A verdict quotes a sentence, so one has to point that way.
	const faint = 0.35
	grounds := map[fact.Verdict]best{fact.Supported: w.support, fact.Refuted: w.refutation, fact.Outdated: w.overturn}
	if grounds[verdict].p < faint || p[verdict] < leastConfidence || !sure && w.Origin != Given {
		verdict = fact.NotEnoughInfo
	}
	return verdict, p[verdict]
}

func (w *Weighing) undecided(p float64) decision {
	d := decision{verdict: fact.NotEnoughInfo, confidence: p, reason: "Nothing found in the sources decides it."}
	against := w.refutation
	against.offer(w.overturn.p, w.overturn.at)
	switch {
	case len(w.Findings) == 0:
		d.reason = "Nothing of that date or earlier was found in the sources."
	case w.expired.p >= judge.TakesSide:
		d.reason = fmt.Sprintf("An alert said so, but it expired at %s.", fact.MomentText(w.Findings[w.expired.at].Evidence.Expires))
		d.deciding = []side{{w.expired.at, fact.Neutral, 1}}
	case w.support.p >= judge.TakesSide:
		d.reason = source(w.Findings[w.support.at], "A") + " seems to say so, but not surely enough."
	case against.p >= judge.TakesSide:
		d.reason = source(w.Findings[against.at], "A") + " seems to say otherwise, but not surely enough."
	case w.elsewhere(0):
		d.reason = "The nearest sentence is about another disaster or state, and nothing else decides it."
	}
	return d
}

// likeliest gives all findings the stance that a trained head favours.
func likeliest(p Part) decision {
	if p.Together == nil {
		return decision{fact.NotEnoughInfo, 1, "Nothing was found in the sources.", nil}
	}
	d, stance := decision{fact.NotEnoughInfo, p.Together.Neutral, "Read together, the sentences found do not decide it.", nil}, fact.Neutral
	if p.Together.Refutes > d.confidence {
		d, stance = decision{fact.Refuted, p.Together.Refutes, "Read together, the sentences found say otherwise.", nil}, fact.Refutes
	}
	if p.Together.Supports > d.confidence {
		d, stance = decision{fact.Supported, p.Together.Supports, "Read together, the sentences found say so.", nil}, fact.Supports
	}
	for i := range p.Findings {
		d.deciding = append(d.deciding, side{i, stance, d.confidence})
	}
	return d
}

func round(probability float64) float64 { return math.Round(probability*1000) / 1000 }
