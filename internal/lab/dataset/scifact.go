package dataset

import (
	"fmt"
	"maps"
	"slices"

	"factflow/internal/fact"
)

type sciFactRow struct {
	ID    id      `json:"id"`
	Claim *string `json:"claim"`
	// Evidence has the rationales of each abstract. It is nil in the blind test set.
	Evidence map[string][]struct {
		Sentences []int  `json:"sentences"`
		Label     string `json:"label"`
	} `json:"evidence"`
	Cited []id `json:"cited_doc_ids"`
}

// readSciFact gives the claim the label of its abstracts, which are what SciFact labels.
func readSciFact(s *Set, row sciFactRow) error {
	if row.Claim == nil {
		return errNoClaim
	}
	e := Example{Claim: fact.Claim{ID: string(row.ID), Text: *row.Claim}}
	if row.Evidence != nil {
		e.Label = fact.NotEnoughInfo
	}
	for _, abstract := range slices.Sorted(maps.Keys(row.Evidence)) {
		for _, rationale := range row.Evidence[abstract] {
			label, stance := fact.Supported, fact.Supports
			if rationale.Label == "CONTRADICT" {
				label, stance = fact.Refuted, fact.Refutes
			} else if rationale.Label != "SUPPORT" {
				return fmt.Errorf("%.60q is not one of SciFact's labels, SUPPORT and CONTRADICT", rationale.Label)
			}
			if e.Label != fact.NotEnoughInfo && e.Label != label {
				label = fact.Conflicting
			}
			e.Label = label
			var set []Quote
			for _, index := range rationale.Sentences {
				set = append(set, Quote{Document: abstract, Line: index + 1, Stance: stance})
			}
			e.addGold(set)
		}
	}
	for _, abstract := range row.Cited {
		e.own(string(abstract))
	}
	s.add(e)
	return nil
}

func readAbstract(r record) (entry, error) {
	var paper struct {
		ID       id       `json:"doc_id"`
		Title    string   `json:"title"`
		Abstract []string `json:"abstract"`
	}
	if err := r.decode(&paper, corpusOf(SciFact)); err != nil {
		return entry{}, err
	}
	if paper.ID == "" || paper.Abstract == nil {
		return entry{}, r.Errorf(`"doc_id" or "abstract" is missing, which SciFact's corpus has`)
	}
	return entry{url: string(paper.ID), title: paper.Title, lines: func() []string { return paper.Abstract }}, nil
}
