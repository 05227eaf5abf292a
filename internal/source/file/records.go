package file

import (
	"cmp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
	"factflow/internal/text/language"
)

// fields has no name for the text under which a data set keeps claims, because a claim that is taken for
// a document supports itself.
var fields = []textfile.Field{
	{Key: "text", Names: []string{
		"text", "article text", "document text", "full text", "body text", "body", "article body",
		"content", "contents", "article", "document",
	}},
	{Key: "url", Names: []string{
		"url", "article url", "document url", "source url", "link", "article link", "source link", "permalink", "uri",
	}},
	{Key: "title", Names: []string{"title", "article title", "document title", "headline", "subject"}},
	{Key: "date", Date: true, Names: []string{
		"date", "article date", "document date", "release date", "publication date", "publish date", "published date", "date published",
		"published", "published at", "published on", "pub date", "issue date", "date issued", "issued", "released", "date posted", "posted",
	}},
	{Key: "issued", Names: []string{"issued", "issued at"}, Date: true},
	{Key: "updated", Names: []string{"updated", "last updated", "updated at", "updated on", "date updated"}, Date: true},
	{Key: "sheet", Names: []string{"sheet"}},
	{Key: "lang", Names: []string{"lang", "language"}},
	{Key: "expires", Names: []string{"expires"}, Date: true},
	{Key: "notice", Names: []string{"notice"}},
}

// looseNames are the names for the text that a table of other things may have too.
var looseNames = textfile.Field{Names: []string{"body", "content", "contents", "article", "document"}}

// holdsDocuments judges records by their names and their first rows. Under a loose name, the text has to be prose or to stand
// with little but the fields of a document.
func holdsDocuments(names []string, rows [][]string) bool {
	const proseWords = 5
	column := -1
	var described, status, others bool
	for i, name := range names {
		known := slices.IndexFunc(fields, func(f textfile.Field) bool { return f.Rank(name) >= 0 })
		switch {
		case known == 0 && looseNames.Rank(name) < 0:
			return true
		case known == 0 && column < 0:
			column = i
		case known > 0:
			described = described || fields[known].Key == "title" || fields[known].Key == "url"
		case strings.TrimSpace(name) != "":
			others = true
			status = status || textfile.Key(name) == "status"
		}
	}
	if column < 0 {
		return false
	}
	isProse := func(row []string) bool {
		text := ""
		if column < len(row) {
			text = strings.TrimSpace(row[column])
		}
		return strings.Count(text, " ") >= proseWords || strings.Contains(text, " ") && strings.HasSuffix(text, ".")
	}
	isWider := func(row []string) bool { return len(row) > len(names) }
	if len(names) == 1 && slices.ContainsFunc(rows, isWider) {
		return false // the name is a title
	}
	return !others || described || !status && slices.ContainsFunc(rows, isProse)
}

// documents makes one document of rows that repeat one, as a data set with a row for each claim does.
// layouts has those of the rows that bring one, by their address.
func documents(rows []textfile.Row, layouts map[string]layout, dates date.Parser) ([]fact.Document, error) {
	rows = slices.DeleteFunc(rows, func(r textfile.Row) bool { return strings.TrimSpace(r.Fields["text"]) == "" })
	times := newRecordTimes(rows, dates)
	var docs []fact.Document
	seen := map[[5]string]bool{}
	for _, row := range rows {
		field := func(key string) string { return strings.TrimSpace(row.Fields[key]) }
		when, err := times.when(row)
		if err != nil {
			return nil, err
		}
		expires, err := times.expiry(row)
		if err != nil {
			return nil, row.Errorf("expires: %w", err)
		}
		doc := fact.Document{
			Title: field("title"), Text: row.Fields["text"], Sheet: field("sheet"),
			Language: language.Code(field("lang")), Expires: expires, Notice: field("notice"),
		}
		doc.SetWhen(when)
		if len(layouts) > 0 {
			layouts[row.Address()].apply(&doc)
		}
		if !textfile.Missing(field("url")) {
			doc.URL = field("url")
		}
		words := strings.Join(strings.Fields(doc.Text), " ")
		key := [5]string{doc.URL, doc.Title, when.String(), field("expires"), words}
		if !seen[key] {
			seen[key] = true
			doc.URL = cmp.Or(doc.URL, row.Address())
			docs = append(docs, doc)
		}
	}
	return docs, nil
}
