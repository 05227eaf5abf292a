package sentence

import (
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/markdown"
)

// fromMarkdown returns the paragraphs of a Markdown text. Its blocks of text are scanned for what people
// type in any file: the rows of a table, and items such as "• Water" or "a) Food".
func (d document) fromMarkdown() []paragraph {
	s := scanner{document: d, markdown: true}
	for _, block := range markdown.Blocks(d.text) {
		var lines []line
		for _, raw := range block.Lines {
			l := d.newLine(raw.Span)
			l.hardBreak = raw.HardBreak
			lines = append(lines, l)
		}
		if block.IsText() {
			s.scan(lines)
			continue
		}
		for _, l := range lines {
			if block.Heading {
				s.add(paragraph{Span: l.Span, intro: noIntro, role: fact.Heading})
			} else {
				s.add(paragraph{Span: l.Span, intro: noIntro, indent: l.indent, verbatim: true})
			}
		}
	}
	for i := range s.paragraphs {
		p := &s.paragraphs[i]
		if p.role == fact.Prose && !p.verbatim && isBoldHeading(p.In(d.text)) {
			p.role = fact.Heading
			p.Span = d.trim(fact.Span{Start: p.Start + len("**"), End: p.End - len("**")})
		}
	}
	d.linkMarkedItems(s.paragraphs)
	return s.paragraphs
}

// isBoldHeading reports whether s is a short line, all in bold, that is no sentence.
func isBoldHeading(s string) bool {
	inner, opened := strings.CutPrefix(s, "**")
	inner, closed := strings.CutSuffix(inner, "**")
	return opened && closed && len(s) <= shortLine && !strings.Contains(inner, "**") && !isClosed(inner)
}
