package mail

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// A line is a line of plain text, or a paragraph, heading, list item or table row of HTML.
type line struct {
	text string
	// level is how many quotations it stands in.
	level int
	// block and entry are what the markup tells of it, apart from their spans. block is nil for plain text.
	block *fact.Block
	entry fact.Entry
	// gap says that a blank line parts a table's row from the table above.
	gap bool
}

func (l line) says() bool { return strings.ContainsFunc(l.text, text.IsLetterOrDigit) }

var (
	quoteMarks = regexp.MustCompile(`^>(?: ?>)* ?`)
	moreThan   = regexp.MustCompile(`^>[$=\d]`)
	// placeholder stands where the HTML has a picture.
	placeholder = regexp.MustCompile(`\[(?:cid|image):[^\]]{0,200}\]`)
	lineBreaks  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// plainLines takes the marks of quotation off each line.
func plainLines(text string) []line {
	var lines []line
	level := 0
	for s := range strings.SplitSeq(lineBreaks.Replace(text), "\n") {
		marks := quoteMarks.FindString(s)
		if level == 0 && moreThan.MatchString(s) { // ">500 homes"
			marks = ""
		}
		level = strings.Count(marks, ">")
		lines = append(lines, line{text: placeholder.ReplaceAllString(s[len(marks):], ""), level: level})
	}
	return lines
}

// unflow joins the lines that format=flowed (RFC 3676) has wrapped. Each of them ends in a space, which with delsp
// is no part of the text.
func unflow(lines []line, delsp bool) []line {
	var joined []line
	var text strings.Builder
	for i, l := range lines {
		if l.level == 0 {
			l.text = strings.TrimPrefix(l.text, " ") // stuffed in
		}
		flows := strings.HasSuffix(l.text, " ") && l.text != "-- " && i+1 < len(lines) && lines[i+1].level == l.level
		if flows && delsp {
			l.text = strings.TrimSuffix(l.text, " ")
		}
		text.WriteString(l.text)
		if !flows {
			joined = append(joined, line{text: text.String(), level: l.level})
			text.Reset()
		}
	}
	return joined
}

// write returns a document with only its Text, Blocks and Entries. Plain text gets no blocks of its own, and so is laid out as
// a text file is.
func write(lines []line) fact.Document {
	var doc fact.Document
	var text strings.Builder
	marked := false
	for i, l := range lines {
		if i > 0 {
			text.WriteByte('\n')
		}
		if i > 0 && l.gap {
			text.WriteByte('\n')
		}
		start := text.Len()
		text.WriteString(strings.TrimRight(l.text, " \t"))
		span := fact.Span{Start: start, End: text.Len()}
		switch {
		case l.block != nil:
			doc.Blocks = append(doc.Blocks, fact.Block{Span: span, Role: l.block.Role, Depth: l.block.Depth})
			marked = true
		case i > 0 && lines[i-1].block == nil:
			doc.Blocks[len(doc.Blocks)-1].End = span.End
		default:
			doc.Blocks = append(doc.Blocks, fact.Block{Span: span})
		}
		switch {
		case l.entry.Empty():
		case i > 0 && lines[i-1].entry.Span == l.entry.Span:
			doc.Entries[len(doc.Entries)-1].End = span.End
		default:
			l.entry.Span = span
			doc.Entries = append(doc.Entries, l.entry)
		}
	}
	doc.Text = text.String()
	if !marked {
		doc.Blocks = nil
	}
	return doc
}
