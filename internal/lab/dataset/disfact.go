package dataset

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/tabular/sheet"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text"
)

var disFactFields = []textfile.Field{
	{Key: "evidence", Names: []string{"evidence sentence", "evidence", "evidence text"}},
	{Key: "article", Names: []string{"article text", "article", "body", "content"}},
	{Key: "title", Names: []string{"article title", "title", "headline"}},
	{Key: "date", Names: []string{"date", "article date", "release date", "published"}, Date: true},
	{Key: "url", Names: []string{"url", "article url", "link"}},
}

func readDisFact(s *Set, f File) error {
	rows, examples, err := readTable(DisFact, f, disFactFields)
	if err != nil {
		return err
	}
	if len(rows) > 0 && !anyHas(rows, "article") {
		return rows[0].Errorf(`there is no "Article Text"; read claims without their articles with the format %s`, Claims)
	}
	dates, err := textfile.Dates(rows, "date")
	if err != nil {
		return err
	}
	urls, taken := map[article]string{}, map[string]int{}
	bare := 0
	for i, e := range examples {
		row := rows[i]
		body := strings.ReplaceAll(optional(row, "article"), "\r\n", "\n")
		a := article{optional(row, "url"), oneLine(optional(row, "title")), dates[i], oneLine(body)}
		if body == "" {
			bare++
		} else if _, seen := urls[a]; !seen {
			urls[a] = a.address(len(s.Corpus)+1, taken)
			s.Corpus = append(s.Corpus, fact.Document{URL: urls[a], Title: a.title, Date: a.date, Text: body})
		}
		e.own(urls[a])
		if text := optional(row, "evidence"); text != "" {
			e.addGold([]Quote{{Document: urls[a], Title: a.title, Text: text}})
		}
		e.giveGold()
		s.add(e)
	}
	s.noteCount("The text of the article is missing for %d of %d claims.", bare, len(rows))
	return nil
}

// article is what every row about one article repeats, white space aside.
type article struct {
	url, title string
	date       fact.Date
	text       string
}

// address returns a URL for the nth article that no other has. It leaves out the file's name, so that
// the same table gives the same set wherever it lies.
func (a article) address(n int, taken map[string]int) string {
	if a.url == "" {
		return fmt.Sprintf("article:%d", n)
	}
	taken[a.url]++
	if taken[a.url] > 1 {
		return fmt.Sprintf("%s#%d", a.url, taken[a.url])
	}
	return a.url
}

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
