package dataset

import (
	"errors"
	"fmt"
	"strings"

	"factflow/internal/fact"
)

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
