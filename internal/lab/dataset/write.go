package dataset

import (
	"cmp"
	"io"
	"strings"

	"factflow/internal/host/terminal"
	"factflow/internal/tabular/sheet"
	"factflow/internal/text"
)

// generated is a row of a generated set: DisFact's columns, then ours.
type generated struct {
	Claim     string `json:"claim"`
	Evidence  string `json:"evidence_sentence"`
	Article   string `json:"article_text"`
	Title     string `json:"article_title"`
	Date      string `json:"date"`
	Label     string `json:"label"`
	ID        string `json:"id"`
	URL       string `json:"url"`
	Generator string `json:"generator"`
	Split     string `json:"split"`
	Change    string `json:"change"`
	Labelling string `json:"labelling"`
}

// WriteJSONLines writes a generated set, marked as model-labelled, for Read with the format DisFact.
func WriteJSONLines(w io.Writer, s Set) error {
	for _, row := range s.generated() {
		if err := terminal.JSON(w, row); err != nil {
			return err
		}
	}
	return nil
}

// WriteCSV writes what WriteJSONLines does, as a table that is safe to open in a spreadsheet.
func WriteCSV(w io.Writer, s Set) error {
	table := [][]string{{
		"Claim", "Evidence Sentence", "Article Text", "Article Title", "Date", "Label",
		"id", "url", "generator", "split", "change", "labelling",
	}}
	for _, r := range s.generated() {
		table = append(table, []string{
			r.Claim, r.Evidence, r.Article, r.Title, r.Date, r.Label, r.ID, r.URL, r.Generator, r.Split, r.Change, r.Labelling,
		})
	}
	return sheet.WriteDelimited(w, ',', table)
}

// generated takes each claim's evidence from Given or else Gold, and its article from Corpus.
func (s Set) generated() []generated {
	docs := s.ByURL()
	rows := make([]generated, len(s.Examples))
	for i, e := range s.Examples {
		row := generated{Claim: e.Text, ID: e.ID, Generator: e.Kind, Split: e.Split, Change: e.Change, Labelling: "model-labelled"}
		row.Label = text.Capitalize(strings.ReplaceAll(string(e.Label), "_", " ")) // as DisFact spells it
		if len(e.Given) == 0 {
			e.giveGold()
		}
		var texts []string
		for _, q := range e.Given {
			texts = append(texts, q.Text)
			row.URL, row.Title = cmp.Or(row.URL, q.Document), cmp.Or(row.Title, q.Title)
		}
		row.Evidence = strings.Join(texts, " ")
		if row.URL == "" && len(e.Own) > 0 {
			row.URL = e.Own[0]
		}
		if doc := docs[row.URL]; doc != nil {
			row.Article, row.Title, row.Date = doc.Text, doc.Title, string(doc.Date)
		}
		rows[i] = row
	}
	return rows
}
