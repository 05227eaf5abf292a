package file

import (
	"cmp"

	"go.yaml.in/yaml/v3"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/markdown"
)

// readMarkdown takes a file as one document, described by its front matter or else by its first lines.
func readMarkdown(name, text string) ([]fact.Document, error) {
	matter := markdown.FrontMatter(text)
	var nodes map[string]yaml.Node
	if yaml.Unmarshal([]byte(matter), &nodes) != nil {
		matter, nodes = "", nil // text between two rules that is not YAML is no front matter
	}
	row := textfile.Row{File: name, Fields: map[string]string{}}
	for key, node := range nodes {
		key = textfile.Key(key)
		row.Fields[key] = node.Value
		if key == "date" {
			row.Line = node.Line
		}
	}
	dates, err := textfile.Dates([]textfile.Row{row}, "date")
	if err != nil {
		return nil, err
	}
	doc := fact.Document{URL: cmp.Or(row.Fields["url"], name), Title: row.Fields["title"], Date: dates[0], Text: text, Markdown: true}
	err = readHead(name, &doc, text[len(matter):], textfile.Breaks(matter))
	return []fact.Document{doc}, err
}
