package dataset

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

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

type vitaminCRow struct {
	ID       id      `json:"unique_id"`
	Claim    *string `json:"claim"`
	Label    string  `json:"label"`
	Evidence *string `json:"evidence"`
	Page     string  `json:"page"`
	Revision string  `json:"revision_type"`
}

func readVitaminC(s *Set, row vitaminCRow) error {
	if row.Claim == nil || row.Evidence == nil {
		return errors.New(`"claim" or "evidence" is missing, which VitaminC has`)
	}
	e, err := newExample(row.ID, detokenize(*row.Claim), row.Label)
	if err != nil {
		return err
	}
	e.Kind = row.Revision
	if text := detokenize(*row.Evidence); text != "" {
		page := wikiQuote(row.Page)
		page.Text = text
		e.Given = []Quote{page}
	}
	s.add(e)
	return nil
}

type fm2Row struct {
	ID    id      `json:"id"`
	Claim *string `json:"text"`
	Label string  `json:"label"`
	Page  string  `json:"wikipedia_page"`
	Gold  []struct {
		Text string `json:"text"`
	} `json:"gold_evidence"`
}

func readFM2(s *Set, row fm2Row) error {
	if row.Claim == nil || row.Gold == nil {
		return errors.New(`"text" or "gold_evidence" is missing, which Fool Me Twice has`)
	}
	e, err := newExample(row.ID, *row.Claim, row.Label)
	if err != nil {
		return err
	}
	for _, sentence := range row.Gold {
		if text := oneLine(sentence.Text); text != "" {
			e.Given = append(e.Given, Quote{Document: row.Page, Title: row.Page, Text: text})
		}
	}
	s.add(e)
	return nil
}

const wiceTitle = "(meta data) TITLE:"

type wiceRow struct {
	Claim *string `json:"claim"`
	Label string  `json:"label"`
	// Page has the sentences of the cited page, and Supporting the sets of their indexes.
	Page       []string `json:"evidence"`
	Supporting [][]int  `json:"supporting_sentences"`
	Meta       struct {
		ID id `json:"id"`
	} `json:"meta"`
}

// readWiCE calls a claim supported only if all of it is, as Factflow does a compound claim.
func readWiCE(s *Set, row wiceRow) error {
	if row.Claim == nil || row.Page == nil {
		return errors.New(`"claim" or "evidence" is missing, which WiCE has`)
	}
	e := Example{Claim: fact.Claim{ID: string(row.Meta.ID), Text: *row.Claim}, Kind: row.Label}
	switch row.Label {
	case "supported":
		e.Label = fact.Supported
	case "partially_supported", "not_supported":
		e.Label, e.OrRefuted = fact.NotEnoughInfo, true
	default:
		return fmt.Errorf("%.60q is not one of WiCE's labels: supported, partially_supported and not_supported", row.Label)
	}
	var title string
	if len(row.Page) > 0 && strings.HasPrefix(row.Page[0], wiceTitle) {
		title = strings.TrimPrefix(row.Page[0], wiceTitle)
	}
	// WiCE gives no address, and each claim has its own copy of the page.
	doc := Document(fmt.Sprintf("wice:%d", len(s.Examples)+1), title, row.Page)
	e.own(doc.URL)
	for _, indexes := range row.Supporting {
		var set []Quote
		for _, i := range indexes {
			if i < 0 || i >= len(row.Page) {
				return fmt.Errorf("supporting sentence %d is not among the %d of the page", i, len(row.Page))
			}
			set = append(set, Quote{Document: doc.URL, Title: doc.Title, Line: i + 1, Text: oneLine(row.Page[i])})
		}
		e.addGold(set)
	}
	e.giveGold()
	s.Corpus = append(s.Corpus, doc)
	s.add(e)
	return nil
}
