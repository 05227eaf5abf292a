package htmlreport

import (
	"fmt"
	"slices"
	"strconv"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
)

// summaryColumns come in blocks that stand or fall together. summaryCells knows each by its key.
var summaryColumns = []struct {
	key, group string
	head       []string
}{
	{"accuracy", "Verdicts", []string{"Accuracy", "95 % interval"}},
	{"false support", "Verdicts", []string{"False support"}},
	{"false denial", "Verdicts", []string{"False denial"}},
	{"outdated", "Verdicts", []string{"Outdated called so"}},
	{"majority", "Baselines", []string{"Majority"}},
	{"claim only", "Baselines", []string{"Claim only"}},
	{"retrieval", "Retrieval at k", []string{"Precision", "Recall", "F1", "MRR"}},
	{"fever", "FEVER", []string{"Score", "Evidence F1"}},
	{"scifact", "SciFact F1", []string{"Abstract, label", "Abstract, rationale", "Sentence, selection", "Sentence, label"}},
	{"answers", "Extracted answers", []string{"Exact match", "F1"}},
}

// summaryCells returns the cells of each block of summaryColumns that applies to p.
func summaryCells(p experiment.Figures) map[string][]string {
	m := p.Metrics
	cells := map[string][]string{"accuracy": {score.Percent(*m.Accuracy), interval(*m.Interval)}}
	rates := map[string]*score.Rate{"false support": m.FalseSupport, "false denial": m.FalseDenial, "outdated": m.OutdatedRecall}
	for key, rate := range rates {
		if rate != nil {
			cells[key] = percents(rate.Value)
		}
	}
	cells["majority"] = percents(m.Majority.Accuracy)
	if p.Training != nil && p.Training.ClaimOnly != nil {
		cells["claim only"] = percents(*p.Training.ClaimOnly)
	}
	if at := retrieved(p); len(at) > 0 {
		k := at[len(at)-1]
		cells["retrieval"] = append(percents(k.Precision, k.Recall, k.F1), fmt.Sprintf("%.3f", m.Retrieval.MRR))
	}
	if m.FEVER != nil && readsEvidence(p) {
		cells["fever"] = percents(m.FEVER.Score, m.FEVER.F1)
	}
	if s := m.SciFact; s != nil && readsEvidence(p) {
		cells["scifact"] = percents(s.AbstractLabelOnly.F1, s.AbstractRationalized.F1, s.SentenceSelection.F1, s.SentenceLabel.F1)
	}
	if m.Answers != nil && readsEvidence(p) {
		cells["answers"] = percents(m.Answers.ExactMatch, m.Answers.F1)
	}
	return cells
}

// summary has a row for each pipeline, and the columns that apply to any of them.
func summary(pipelines []experiment.Figures, best int) table {
	t := table{Caption: "All pipelines, in percent but for MRR", Groups: []group{{"", 1}}, Head: []string{"Pipeline"}}
	for _, p := range pipelines {
		t.add(p.Name)
	}
	for _, c := range summaryColumns {
		if !slices.ContainsFunc(pipelines, func(p experiment.Figures) bool { return summaryCells(p)[c.key] != nil }) {
			continue
		}
		if t.Groups[len(t.Groups)-1].Name != c.group {
			t.Groups = append(t.Groups, group{Name: c.group})
		}
		t.Groups[len(t.Groups)-1].Span += len(c.head)
		t.Head = append(t.Head, c.head...)
		for i, p := range pipelines {
			texts := summaryCells(p)[c.key]
			if texts == nil {
				texts = slices.Repeat([]string{absent}, len(c.head))
			}
			for _, text := range texts {
				t.Rows[i] = append(t.Rows[i], cell{Text: text})
			}
		}
	}
	t.Rows[best][1].Class = "best"
	return t
}

func percents(shares ...float64) (cells []string) {
	for _, share := range shares {
		cells = append(cells, score.Percent(share))
	}
	return cells
}

// readsEvidence is false for the baseline, which names another pipeline's search and makes no use of it.
func readsEvidence(p experiment.Figures) bool { return !p.Verifier.Kind().Baseline }

// retrieved returns the figures of p's search up to its K, past which it kept no sentences.
func retrieved(p experiment.Figures) []score.AtK {
	r := p.Metrics.Retrieval
	if r == nil || p.Retriever == check.Given || !readsEvidence(p) {
		return nil
	}
	return r.At[:min(p.K, len(r.At))]
}

// mostAccurate returns the index of the best pipeline that is no baseline, the earliest of equals.
func mostAccurate(pipelines []experiment.Figures) (best int) {
	for i, p := range pipelines {
		if readsEvidence(p) && *p.Metrics.Accuracy > *pipelines[best].Metrics.Accuracy {
			best = i
		}
	}
	return best
}

// tally counts each pipeline's answers, which is all that can be said of a blind set.
func tally(r *experiment.Record) table {
	counts, given := make([]map[fact.Verdict]int, len(r.Pipelines)), map[fact.Verdict]bool{}
	for i := range counts {
		counts[i] = map[fact.Verdict]int{}
		for _, v := range score.Judge(r.Tested.Examples, r.Predictions[i]) {
			counts[i][v]++
			given[v] = true
		}
	}
	verdicts := slices.DeleteFunc(fact.Verdicts(), func(v fact.Verdict) bool { return !given[v] })
	t := table{Caption: "Answers given", Head: []string{"Pipeline"}}
	for _, v := range verdicts {
		t.Head = append(t.Head, words(v))
	}
	for i, p := range r.Pipelines {
		row := []string{p.Name}
		for _, v := range verdicts {
			row = append(row, strconv.Itoa(counts[i][v]))
		}
		t.add(row...)
	}
	return t
}
