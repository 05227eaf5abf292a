package file

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/tabular/sheet"
	"factflow/internal/tabular/textfile"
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
	{Key: "lang", Names: []string{"lang", "language"}},
	{Key: "expires", Names: []string{"expires"}, Date: true},
	{Key: "notice", Names: []string{"notice"}},
}

func readJSON(name, text string) ([]fact.Document, error) {
	rows, err := textfile.JSON(name, text, fields, `put each document's text in "text"`)
	if err != nil {
		return nil, err
	}
	return documents(rows)
}

func readTable(name string, data []byte) ([]fact.Document, error) {
	rows, err := sheet.Read(name, data, sheet.Query{Fields: fields, Hint: `give the column of the documents' text the header "text"`})
	if err != nil {
		return nil, err
	}
	return documents(rows)
}

// documents makes one document of rows that repeat one, as a data set with a row for each claim does.
func documents(rows []textfile.Row) ([]fact.Document, error) {
	rows = slices.DeleteFunc(rows, func(r textfile.Row) bool { return strings.TrimSpace(r.Fields["text"]) == "" })
	dates, err := textfile.Dates(rows, "date")
	if err != nil {
		return nil, err
	}
	var docs []fact.Document
	seen := map[[5]string]bool{}
	for i, row := range rows {
		field := func(key string) string { return strings.TrimSpace(row.Fields[key]) }
		expires, err := expiry(field("expires"))
		if err != nil {
			return nil, row.Errorf("expires: %w", err)
		}
		doc := fact.Document{
			Title: field("title"), Date: dates[i], Text: row.Fields["text"],
			Language: language.Code(field("lang")), Expires: expires, Notice: field("notice"),
		}
		if !textfile.Missing(field("url")) {
			doc.URL = field("url")
		}
		words := strings.Join(strings.Fields(doc.Text), " ")
		key := [5]string{doc.URL, doc.Title, string(doc.Date), field("expires"), words}
		if !seen[key] {
			seen[key] = true
			doc.URL = cmp.Or(doc.URL, row.Address())
			docs = append(docs, doc)
		}
	}
	return docs, nil
}

// expiry reads a moment, in UTC unless it gives its zone. A day alone lasts to its end.
func expiry(value string) (time.Time, error) {
	if textfile.Missing(value) {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02 15:04:05Z07:00", time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04"} {
		if t, err := time.Parse(layout, value); err == nil {
			return t, nil
		}
	}
	date, err := fact.ParseDate(value)
	if err != nil || strings.Contains(value, ":") {
		return time.Time{}, fact.BadInput("%.60q is not a time; write it like 2024-11-18T17:00:00-06:00", value)
	}
	day, err := time.Parse(time.DateOnly, string(date))
	return day.Add(24*time.Hour - time.Second), err
}
