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

func readVitaminC(s *Set, row vitaminCRow) (err error) {
	if row.Claim == nil || row.Evidence == nil {
		return errors.New(`"claim" or "evidence" is missing, which VitaminC has`)
	}
	e := Example{Kind: row.Revision}
	e.ID, e.Text = string(row.ID), detokenize(*row.Claim)
	if e.Label, err = parseLabel(row.Label); err != nil {
		return err
	}
	if text := detokenize(*row.Evidence); text != "" {
		page := wikiQuote(row.Page)
		page.Text = text
		e.Given = []Quote{page}
	}
	s.add(e)
	return nil
}
