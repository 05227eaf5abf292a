package dataset

import "errors"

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
