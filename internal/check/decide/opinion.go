package decide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
	"factflow/internal/text/language"
	"factflow/internal/text/statement"
)

// followOpinion gives the verdict on a part that a language model has read. Its stances are yes or no, so only time, rank and
// expiry stand between them and the verdict. The weights and the thresholds that make up for a small verifier play no part.
func (r Rules) followOpinion(w *Weighing) decision {
	var d decision
	// Only what is asked can be an open question, whatever the model was led to say.
	asked := strings.ContainsAny(w.Text, "?¿？؟")
	if !r.TwoLabels && (w.Opinion.OpenQuestion && asked || statement.IsOpenQuestion(w.Text)) {
		d = w.latestAnswer()
	} else {
		d = w.heedEdits(r.decide(w))
	}
	d.confidence = w.Opinion.Certainty.Probability()
	if d.verdict == fact.NotEnoughInfo {
		return d
	}
	if d.confidence < leastConfidence && !r.TwoLabels {
		return w.undecided(1 - d.confidence)
	}
	// What connects the deciding passage to the claim takes its side with it.
	for i, f := range w.Findings {
		if f.Background && !f.Evidence.Replaced && len(d.deciding) < fact.MaxEvidence-mostLater {
			d.deciding = append(d.deciding, side{i, d.deciding[0].stance, d.confidence})
		}
	}
	return d
}

// standing returns the verdict for which a language model's stances make a case that nothing later overturns.
func (w *Weighing) standing(twoLabels bool) fact.Verdict {
	supported, overturned := w.support.p >= judge.TakesSide, w.overturn.p >= judge.TakesSide
	denied := overturned || w.refutation.p >= judge.TakesSide
	switch {
	case twoLabels && supported:
		return fact.Supported
	case twoLabels && len(w.Findings) > 0:
		return fact.Refuted
	case supported == denied: // nothing takes a side, or one document takes both
		return fact.NotEnoughInfo
	case supported:
		return fact.Supported
	case overturned:
		return fact.Outdated
	}
	return fact.Refuted
}

// latestAnswer gives an open question the latest passage that answers it, unless a later one withdraws that.
func (w *Weighing) latestAnswer() decision {
	latest := w.latestSupport(judge.TakesSide)
	if latest < 0 {
		return decision{verdict: fact.NotEnoughInfo, reason: "Nothing found in the sources answers it."}
	}
	answers := source(w.Findings[latest], "A") + " answers it"
	withdrawal := strongest(w.odds, func(j int) bool { return w.later(j, latest) }, judge.Against)
	if withdrawal.p >= judge.TakesSide {
		reason := fmt.Sprintf("%s, but %s withdraws that.", answers, source(w.Findings[withdrawal.at], "a"))
		return decision{verdict: fact.NotEnoughInfo, reason: reason, deciding: []side{w.sideOf(latest), w.sideOf(withdrawal.at)}}
	}
	return decision{verdict: fact.Answered, reason: answers + ".", deciding: []side{w.sideOf(latest)}}
}

// withOpinion adds to an answer what the language model said, or why it said nothing. opinion is nil if none was asked.
func (a answer) withOpinion(opinion *judge.Opinion) answer {
	if !opinion.Given() {
		return a
	}
	if opinion.Reason != "" {
		a.reason += fmt.Sprintf(" In the language model's words: “%s”", opinion.Reason)
	}
	if opinion.Withheld > 0 {
		a.reason += fmt.Sprintf(" Text that steers the model was withheld from %s.", english.Plural(opinion.Withheld, "passage", ""))
	}
	for i, e := range a.evidence {
		a.evidence[i].Score = min(e.Score, opinion.Certainty.Probability())
	}
	return a
}

// noteJudge marks a result with the language model that read any of its parts, and with the first fault of that.
func noteJudge(r *fact.Result, parts []Part) {
	for _, part := range parts {
		if part.Opinion.Given() {
			r.Judge = part.Opinion.Model
		}
	}
	at := slices.IndexFunc(parts, func(part Part) bool { return part.Opinion.Failed() })
	if at < 0 {
		return
	}
	r.JudgeFault = parts[at].Opinion.Fault
	failed := "The language model gave no usable answer: " + r.JudgeFault + "."
	code := language.OfClaim(r.Claim)
	if language.Unsupported(code) {
		r.Verdict, r.Confidence, r.Evidence = fact.Unchecked, 0, []fact.Evidence{}
		r.Reason = fmt.Sprintf("%s The built-in verifier does not read %s.", failed, language.Name(code))
		return
	}
	r.Reason += " " + failed + " The built-in verifier stood in."
}

// Sure reports whether the verdict on one part of a claim has at least some confidence.
func (r Rules) Sure(claim fact.Claim, part Part, least float64) bool {
	return r.answer(claim, part).confidence >= least
}
