package dataset

import "errors"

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
