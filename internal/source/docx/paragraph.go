package docx

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// A paragraph collects the runs of text that stand.
type paragraph struct {
	format format
	// text has tabs and line breaks in it.
	text strings.Builder
	// plain says that some word is not bold, and size is that of the largest.
	plain bool
	size  int
	// beside are the notes, text boxes and pictures that hang on the paragraph.
	beside []block
	// fields has, for each field that is open, whether its code is over and its result has begun. inCode counts those where it is not.
	fields []bool
	inCode int
}

func (r *reader) addRuns(p *paragraph, e *element) {
	p.format = r.styles.paragraph(e)
	for run := range e.find("r") {
		f := r.styles.run(run, p.format)
		for _, part := range run.all() {
			if part.name == "fldChar" {
				p.passFieldMark(part.attribute("fldCharType"))
			}
			switch {
			case f.withdrawn():
			case part.child("ffData") != nil:
				p.write(formValue(part.child("ffData")), f)
			case p.inCode == 0:
				r.addPart(p, part, f)
			}
		}
	}
}

// addPart adds one thing that a run holds.
func (r *reader) addPart(p *paragraph, e *element, f format) {
	switch e.name {
	case "t":
		p.write(inFont(e.text, f.fonts.attribute("ascii")), f)
	case "sym", "symEx":
		p.write(symbol(e), f)
	case "tab", "ptab":
		p.write("\t", f)
	case "br", "cr":
		p.write("\n", f)
	case "noBreakHyphen":
		p.write("-", f)
	case "footnoteReference", "endnoteReference":
		p.beside = append(p.beside, r.note(e)...)
	case "drawing", "pict", "object":
		p.beside = append(p.beside, r.drawing(e)...)
	case "AlternateContent", "Choice", "Fallback":
		for _, part := range e.standing() {
			r.addPart(p, part, f)
		}
	}
}

func (p *paragraph) write(s string, f format) {
	last, _ := utf8.DecodeLastRuneInString(p.text.String())
	first, _ := utf8.DecodeRuneInString(s)
	if f.position.value() == "superscript" && unicode.IsDigit(last) && unicode.IsDigit(first) {
		p.text.WriteByte('^') // or a typed footnote mark would be one more digit of the figure
	}
	p.text.WriteString(s)
	if strings.ContainsFunc(s, text.IsLetterOrDigit) {
		p.plain = p.plain || !f.bold.on()
		p.size = max(p.size, f.size.number())
	}
}

// blocks returns a block for each line, and then what hangs on the paragraph.
func (p *paragraph) blocks() []block {
	if strings.HasPrefix(p.format.name, "toc ") {
		return nil // a table of contents repeats the headings, with page numbers that read as figures
	}
	role, depth := p.format.role()
	var blocks []block
	for _, line := range linesOf(p.text.String(), role) {
		b := block{text: line, role: role, depth: depth, size: p.size, isTitle: p.format.name == "title", isBold: !p.plain}
		switch {
		case role == fact.Prose && b.isBold && couldHead(line):
			b.role = fact.Heading
		case role == fact.Heading && len(line) > longestHeading: // a paragraph that was given the style for its looks
			b.role = fact.Prose
		}
		blocks = append(blocks, b)
	}
	return append(blocks, p.beside...)
}

// linesOf cuts a paragraph at its line breaks, unless it is a heading or a sentence runs on past the break.
func linesOf(paragraph string, role fact.Role) []string {
	var groups [][]string
	for line := range strings.SplitSeq(paragraph, "\n") {
		line = withoutTabs(line)
		last := len(groups) - 1
		switch {
		case line == "":
		case last >= 0 && (role == fact.Heading && len(groups[last]) == 1 && !hasDate(line) || runsOn(line)):
			groups[last] = append(groups[last], line)
		default:
			groups = append(groups, []string{line})
		}
	}
	lines := make([]string, len(groups))
	for i, group := range groups {
		lines[i] = strings.Join(group, " ")
	}
	return lines
}

// runsOn reports whether a line starts with a word in lower case that is no web or mail address.
func runsOn(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	word, _, _ := strings.Cut(line, " ")
	return unicode.IsLower(first) && !strings.ContainsAny(strings.TrimRight(word, ".,"), "./@)")
}

var (
	invisible = strings.NewReplacer("\u00AD", "", "\u200B", "", "\u2060", "", "\uFEFF", "")
	// leadsIn matches the end of a label, and a typed bullet or number.
	leadsIn = regexp.MustCompile(`:$|^(?:[^\pL\d]+|\(?\w{1,3}[.)]|o)$`)
)

// withoutTabs puts a bar between the columns that tabs make, and collapses all other white space.
func withoutTabs(line string) string {
	var out strings.Builder
	separator := ""
	for column := range strings.SplitSeq(invisible.Replace(line), "\t") {
		column = strings.Join(strings.Fields(column), " ")
		if column == "" {
			continue
		}
		out.WriteString(separator + column)
		separator = " | "
		if leadsIn.MatchString(column) {
			separator = " "
		}
	}
	return out.String()
}

// longestHeading is in bytes.
const longestHeading = 200

// couldHead reports whether a line is short and is no sentence.
func couldHead(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(line, `"”’)`))
	return len(line) <= longestHeading && strings.ContainsFunc(line, unicode.IsLetter) && !strings.ContainsRune(".!,;", last)
}
