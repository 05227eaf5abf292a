package dataset

import (
	"fmt"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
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
