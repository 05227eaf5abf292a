package decide

import (
	"math"
	"slices"

	"factflow/internal/check/judge"
)

// doubt returns, in log odds, how unlikely finding i is to be about the claim's matter at all, or to have been read rightly.
func (w *Weighing) doubt(i int) (doubt float64) {
	const ifElsewhere, ifMultilingual = 1.5, 2
	f := w.Findings[i]
	if f.Final {
		return 0
	}
	if w.elsewhere(i) && f.Signals.Fit.InAnotherState() {
		return math.Inf(1)
	}
	if w.elsewhere(i) {
		doubt += ifElsewhere
	}
	// The multilingual verifier errs more often than the English one. That matters if the English one has found an answer.
	if f.Multilingual && slices.ContainsFunc(w.Findings, takesSideInEnglish) {
		doubt += ifMultilingual
	}
	return doubt + w.doubtOfRank(i)
}

func takesSideInEnglish(f Finding) bool {
	return !f.Multilingual && f.Corrected(f.Signals).Sided()
}

// doubtOfRank grows with the distance from the best finding, since the verifier sees a side in some of many far passages by
// mistake. It is bounded, because an update often has few of the claim's words.
func (w *Weighing) doubtOfRank(i int) float64 {
	const perPointBehind, most = 0.3, 2
	// A site has few banners, and they are there to correct its pages.
	if w.Origin != Reranked || w.Findings[i].Evidence.Banner {
		return 0
	}
	return min(most, perPointBehind*max(0, w.Findings[0].Relevance-w.Findings[i].Relevance))
}

// doubted lowers the odds of both sides against neutral.
func doubted(o judge.Odds, doubt float64) judge.Odds {
	const leastNeutral = 0.01 // or no doubt would touch a reading that is certain
	yes, no := o.Supports*math.Exp(-doubt), o.Refutes*math.Exp(-doubt)
	neutral := max(1-o.Supports-o.Refutes, leastNeutral)
	sum := yes + no + neutral
	return judge.Odds{Supports: yes / sum, Refutes: no / sum, Neutral: neutral / sum}
}

// doubtContradictions weakens a finding that goes against a better ranked one of the same release and time. A release
// seldom contradicts itself, so the one that fits the claim less well is likely to be about something else.
func (w *Weighing) doubtContradictions() {
	const share = 0.5
	if w.Origin != Reranked {
		return
	}
	for i, better := range w.Findings {
		for j, worse := range w.Findings {
			together := w.sameRelease(i, j) && w.when(i).Compare(w.when(j)) == 0
			if !together || worse.Relevance >= better.Relevance || worse.Final || worse.Evidence.Banner {
				continue
			}
			o := &w.odds[j]
			o.Supports *= 1 - share*w.odds[i].Refutes
			o.Refutes *= 1 - share*w.odds[i].Supports
			o.Neutral = 1 - o.Supports - o.Refutes
		}
	}
}
