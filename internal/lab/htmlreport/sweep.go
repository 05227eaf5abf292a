package htmlreport

import (
	"fmt"
	"slices"

	"factflow/internal/check"
	"factflow/internal/lab/experiment"
)

// recallPlots has a line for each search, from the pipeline that kept the most of its sentences.
func recallPlots(pipelines []experiment.Figures) []plot {
	var lines []line
	for _, p := range pipelines {
		for _, at := range retrieved(p) {
			name := fmt.Sprintf("%s-%s", p.Retriever, p.Scope)
			if p.Longest > 0 {
				name = fmt.Sprintf("%s%d-%s", p.Retriever, p.Longest, p.Scope)
			}
			lines = extend(lines, name, float64(at.K), at.Recall)
		}
	}
	return chart{Title: "Recall against k", XLabel: "Sentences (k)", YLabel: "Recall (%)", decimals: 1}.draw(lines...)
}

// longestPlots has a line for the pipelines that differ in nothing but the longest answer.
func longestPlots(pipelines []experiment.Figures) []plot {
	var accuracy, f1 []line
	for _, p := range pipelines {
		if p.Retriever != check.QA || !readsEvidence(p) {
			continue
		}
		longest := float64(p.Longest)
		rest := p.Pipeline
		rest.Longest = 0
		accuracy = extend(accuracy, rest.Name(), longest, *p.Metrics.Accuracy)
		if a := p.Metrics.Answers; a != nil {
			f1 = extend(f1, fmt.Sprintf("%s-%s-k%d", p.Retriever, p.Scope, p.K), longest, a.F1)
		}
	}
	draw := func(figure string, lines []line) []plot {
		swept := slices.DeleteFunc(lines, func(l line) bool { return len(l.Points) < 2 })
		c := chart{Title: figure + " against the longest answer", XLabel: "Longest answer (tokens)", YLabel: figure + " (%)", decimals: 1}
		return c.draw(swept...)
	}
	return append(draw("Accuracy", accuracy), draw("Answer F1", f1)...)
}

// extend adds a share to the named line, unless that has one at x: pipelines that share a search repeat
// its figures.
func extend(lines []line, name string, x, share float64) []line {
	i := slices.IndexFunc(lines, func(l line) bool { return l.Name == name })
	if i < 0 {
		i = len(lines)
		lines = append(lines, line{Name: name})
	}
	if !slices.ContainsFunc(lines[i].Points, func(p point) bool { return p.X == x }) {
		lines[i].Points = append(lines[i].Points, point{x, 100 * share})
	}
	return lines
}
