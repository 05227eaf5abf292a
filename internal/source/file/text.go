package file

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
	"factflow/internal/text/sentence"
)

const (
	// headLines is how many lines at the top of a file may hold its title and date. The date may stand as far down as
	// letterheadLines if no sentence comes before it.
	headLines       = 8
	letterheadLines = 24
	// lastLines is how many lines at the end of a file may hold a footer such as "Last updated: ...".
	lastLines    = 3
	longestTitle = 200
)

var (
	dateLabel = regexp.MustCompile(`(?i)^(?:(?:release |issue |publication )?date|published|issued|released|posted|for immediate release)` +
		`(?: on)?(?:\s*[:–—-]\s*|\s+|$)`)
	titleLabel  = regexp.MustCompile(`(?i)^(?:title|subject):\s*`)
	numericDate = regexp.MustCompile(`^\d{1,2}(?:[/.-]\d{1,2}[/.-]\d{4}|/\d{1,2}/\d\d)$`)
	footer      = regexp.MustCompile(`(?i)\b(?:updated|revised|issued|published|posted|actualiza)`)
	// sentenceEnd is that of prose, and not of "Inc." or "p.m." in a letterhead.
	sentenceEnd = regexp.MustCompile(`\s\p{Ll}{3,}[.!?](?:\s|$)`)
)

// textFile is a text or Markdown file, which is one document.
type textFile struct {
	name string
	// doc has the whole text, so that offsets point into the file, and what the front matter tells.
	doc fact.Document
	// body follows the front matter, which has linesBefore lines. Its times are in headers, worded as header lines.
	body        string
	linesBefore int
	headers     []string
	dates       date.Parser
}

// readText takes a file as one document, described by its first lines.
func readText(name, text string, dates date.Parser) (page.Content, error) {
	return textFile{name: name, doc: fact.Document{URL: name, Text: text}, body: text, dates: dates}.content()
}

// content gives the document the title and the time that it lacks, from its first lines or else from the file's name.
// It never uses the file's modification time, which says when it was copied.
func (f textFile) content() (page.Content, error) {
	stem, words := stemOf(f.name), nameInWords(f.name)
	lines, numbers := head(f.body)
	f.doc.Title = cmp.Or(f.doc.Title, titleIn(lines), words)

	named := f.dates.InName(stem)
	f.dates.Near = cmp.Or(f.doc.When(), named)
	// The name comes last, where it may tell the year and cannot pass for a header.
	when := cmp.Or(f.dates.Head(slices.Concat(f.headers, lines, []string{"The file is " + words + "."})), f.doc.When())
	if when.Date == "" {
		when = f.dates.Head(footerLines(f.body))
	}
	var content page.Content
	if when.Date == "" {
		line, err := f.unclearDate(lines)
		switch {
		case err != nil && numericDate.MatchString(dateLabel.ReplaceAllString(plain(lines[line]), "")):
			return content, textfile.Row{File: f.name, Line: f.linesBefore + numbers[line]}.Errorf("%w", err)
		case err != nil && named.Date == "":
			content.Unread = []page.Unread{{Part: "its date", Reason: err.Error()}}
		}
	}
	if when.Date == "" || when.Date == named.Date && when.Issued.IsZero() {
		when = named
	}
	f.doc.SetWhen(when)
	content.Documents = []fact.Document{f.doc}
	return content, nil
}

// head returns the first lines that are not blank, and their numbers.
func head(body string) (lines []string, numbers []int) {
	inProse := false
	for number, line := range textfile.Lines(body) {
		if len(lines) == letterheadLines || len(lines) >= headLines && inProse {
			break
		}
		lines, numbers = append(lines, line), append(numbers, number)
		inProse = inProse || len(line) > longestTitle || sentenceEnd.MatchString(line)
	}
	return lines, numbers
}

// footerLines returns those of the last lines that say when the file was issued or updated.
func footerLines(body string) []string {
	var lines []string
	for _, line := range textfile.Lines(body[max(0, len(body)-lastLines*longestTitle):]) {
		lines = append(lines, line)
	}
	return slices.DeleteFunc(lines[max(0, len(lines)-lastLines):], func(line string) bool {
		return !footer.MatchString(line) || !date.IsHeader(line)
	})
}

// unclearDate returns the index of a header line whose date has two readings, and the error that says so.
func (f textFile) unclearDate(lines []string) (line int, err error) {
	for i, line := range lines {
		line = plain(line)
		if !date.IsHeader(line) {
			continue
		}
		written := date.Find(line)[0].In(line)
		_, err := f.dates.Parse(written)
		if !errors.Is(err, date.ErrOrder) {
			continue
		}
		// The date is the document's own if a clear one in its place would be.
		clearer := append(slices.Clone(lines[:i]), strings.Replace(line, written, "2000-01-31", 1))
		if f.dates.Head(clearer).Date != "" {
			return i, err
		}
	}
	return 0, nil
}

// plain returns a line without Markdown's marks.
func plain(line string) string {
	if len(line) > 2*longestTitle {
		return line // a paragraph, which is neither a title nor a header
	}
	return strings.TrimSpace(strings.NewReplacer("*", "", "_", " ").Replace(strings.Trim(line, "#> ")))
}

// titleIn returns the line that is labelled as the title, or else the first if only rules and dates come before it.
func titleIn(lines []string) string {
	lines = lines[:min(len(lines), headLines)]
	atTop := !sentence.IsBulletin(strings.Join(lines, "\n")) // which opens with codes
	for _, line := range lines {
		line = plain(line)
		switch {
		case len(line) > 2*longestTitle:
			atTop = false
		case strings.Trim(dateLabel.ReplaceAllString(line, ""), "-= ") == "", date.IsHeader(line):
		case titleLabel.ReplaceAllString(line, "") == "":
		case titleLabel.MatchString(line), atTop && isTitle(line):
			return titleLabel.ReplaceAllString(line, "")
		default:
			atTop = false
		}
	}
	return ""
}

// isTitle tells a title from a sentence: it is short and has no closing punctuation.
func isTitle(line string) bool {
	return len(line) <= longestTitle && !strings.ContainsAny(line[len(line)-1:], ".,;:")
}
