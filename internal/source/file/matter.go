package file

import (
	"cmp"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
	"factflow/internal/text/markdown"
)

// timeKeys are the keys of front matter that tell a time, without spaces, hyphens or underscores. They stand under the
// label that a header line would give them.
var timeKeys = []struct{ label, keys string }{
	{"Date", "date issued published publishdate pubdate datepublished publishedat issuedat posted datetime timestamp"},
	{"Time", "time"},
	{"Updated", "updated lastupdated lastmod modified lastmodified lastmodifiedat datemodified updatedat updateddate revised asof"},
}

// readMarkdown takes a file as one document, described by its front matter and its first lines.
func readMarkdown(name, text string, dates date.Parser) (page.Content, error) {
	matter, fields := frontMatter(text)
	f := textFile{name: name, body: text[len(matter):], linesBefore: textfile.Breaks(matter), dates: dates}
	f.doc = fact.Document{URL: cmp.Or(fields["url"].Value, name), Title: fields["title"].Value, Text: text, Markdown: true}

	zoneName := cmp.Or(fields["timezone"].Value, fields["tz"].Value)
	zone := dates.ZoneNamed(zoneName)
	f.dates.Zone = zone
	if !textfile.Missing(fields["date"].Value) {
		when, err := f.dates.Parse(fields["date"].Value)
		if err != nil {
			return page.Content{}, textfile.Row{File: name, Line: fields["date"].Line}.Errorf("date: %w", err)
		}
		f.doc.SetWhen(when)
	}
	for _, group := range timeKeys {
		for key := range strings.FieldsSeq(group.keys) {
			if !textfile.Missing(fields[key].Value) {
				f.headers = append(f.headers, group.label+": "+fields[key].Value)
			}
		}
	}

	content, err := f.content()
	if err != nil {
		return content, err
	}
	if zone == nil && !content.Documents[0].Issued.IsZero() {
		content.Documents[0].Issued = time.Time{}
		content.Unread = append(content.Unread, page.Unread{
			Part: "its time of day", Reason: "the time zone " + zoneName + " is unknown; write it as America/Chicago or -05:00",
		})
	}
	return content, nil
}

// frontMatter returns a text's front matter, and its values by keys in lower case and without separators.
func frontMatter(text string) (matter string, fields map[string]yaml.Node) {
	matter = markdown.FrontMatter(text)
	var nodes map[string]yaml.Node
	if yaml.Unmarshal([]byte(matter), &nodes) != nil {
		return "", nil // text between two rules that is not YAML is no front matter
	}
	fields = map[string]yaml.Node{}
	for key, node := range nodes {
		fields[strings.ReplaceAll(textfile.Key(key), "_", "")] = node
	}
	return matter, fields
}
