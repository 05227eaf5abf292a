package file

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/markdown"
)

const (
	// headLines is how many lines at the top of a file may hold its title and date.
	headLines    = 8
	longestTitle = 200
)

var (
	dateLabel = regexp.MustCompile(`(?i)^(?:(?:release |issue |publication )?date|published|issued|released|posted|for immediate release)` +
		`(?: on)?(?:\s*[:–—-]\s*|\s+|$)`)
	titleLabel  = regexp.MustCompile(`(?i)^(?:title|subject):\s*`)
	dateInName  = regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d[-_]?[01]\d[-_]?[0-3]\d)(?:\D|$)`)
	numericDate = regexp.MustCompile(`^\d{1,2}(?:[/.-]\d{1,2}[/.-]\d{4}|/\d{1,2}/\d\d)$`)
	// leadIn ends a line whose sentence goes on in the next, where a date is not the document's own.
	leadIn = regexp.MustCompile(`(?i)(?::|\b(?:by|until|through|before|after|from|since|on|of|to|is|was|deadline))$`)
)

// withHead returns doc as a file's one document, its text whole so that offsets point into the file. The title
// and date that it lacks come from the first lines of body, which starts after the given number of lines, or
// else from the file's name. It never uses the file's modification time, which says when it was copied.
func withHead(name string, doc fact.Document, body string, linesBefore int) ([]fact.Document, error) {
	seen := 0
	atTop := true        // only rules, dates and a title came before
	midSentence := false // the line above leads into this one
	for number, line := range textfile.Lines(body) {
		seen++
		if seen > headLines {
			break
		}
		if len(line) > 2*longestTitle {
			atTop, midSentence = false, false // a paragraph, which the patterns would be slow to read
			continue
		}
		line = strings.TrimSpace(strings.NewReplacer("*", "", "_", " ").Replace(strings.Trim(line, "#> ")))
		if strings.Trim(line, "-= ") == "" {
			continue // a rule, or a heading's underline
		}
		value := dateLabel.ReplaceAllString(line, "")
		date, err := fact.ParseDate(value)
		switch {
		case midSentence && value == line && (err == nil || numericDate.MatchString(value)):
			// The date belongs to the sentence above.
		case err == nil:
			doc.Date = cmp.Or(doc.Date, date)
		case doc.Date == "" && numericDate.MatchString(value):
			return nil, textfile.Row{File: name, Line: linesBefore + number}.Errorf("%w", err)
		case doc.Title == "" && (titleLabel.MatchString(line) || atTop && isTitle(line)):
			doc.Title = titleLabel.ReplaceAllString(line, "")
		default:
			atTop = false
		}
		midSentence = leadIn.MatchString(value)
	}

	stem := strings.TrimSuffix(filepath.Base(name), ".gz")
	stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	if m := dateInName.FindStringSubmatch(stem); m != nil && doc.Date == "" {
		doc.Date, _ = fact.ParseDate(strings.ReplaceAll(m[1], "_", "-")) // digits that are no date leave it undated
	}
	doc.Title = cmp.Or(doc.Title, strings.NewReplacer("-", " ", "_", " ").Replace(stem))
	return []fact.Document{doc}, nil
}

// isTitle tells a title from a sentence: it is short and has no closing punctuation.
func isTitle(line string) bool {
	return len(line) <= longestTitle && !strings.ContainsAny(line[len(line)-1:], ".,;:")
}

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
	return withHead(name, doc, text[len(matter):], textfile.Breaks(matter))
}
