package sentence

import (
	"slices"
	"strings"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/text/markdown"
)

// fit reports whether blocks can be those of text. A documents file may bring any offsets.
func fit(blocks []fact.Block, text string) bool {
	isEdge := func(at int) bool { return at == len(text) || utf8.RuneStart(text[at]) }
	end := 0
	for _, b := range blocks {
		if b.Start < end || b.End < b.Start || b.End > len(text) || !isEdge(b.Start) || !isEdge(b.End) {
			return false
		}
		end = b.End
	}
	return len(blocks) > 0
}

// fromBlocks returns the paragraphs that markup has told, with their roles. Prose is still judged by its
// looks, because editors make lists and address blocks out of bare lines.
func (d document) fromBlocks(blocks []fact.Block) []paragraph {
	paragraphs := d.blockParagraphs(blocks)
	headed := slices.ContainsFunc(blocks, func(b fact.Block) bool { return b.Role == fact.Heading })
	told := slices.Clone(paragraphs)
	for i := range paragraphs {
		p := &paragraphs[i]
		// A heading would close the list of places that it is part of.
		if p.role == fact.Heading && i+1 < len(paragraphs) && street.MatchString(paragraphs[i+1].In(d.text)) {
			p.role = fact.Prose
		}
	}
	d.outline(paragraphs)

	for i := range paragraphs {
		p := &paragraphs[i]
		switch {
		case told[i].role == fact.Heading:
			p.role = fact.Heading
		case headed && p.role == fact.Heading && p.intro == noIntro:
			// A guess must not displace the page's own heading; it serves the lines below as an intro.
			p.role = fact.Prose
			introduce(paragraphs, i)
		case p.role == fact.Prose && d.leadsIn(p.In(d.text)):
			introduce(paragraphs, i)
		}
	}
	return paragraphs
}

func (d document) blockParagraphs(blocks []fact.Block) []paragraph {
	const deepest, levelColumns = 100, 2
	paragraphs := make([]paragraph, 0, len(blocks))
	header, end := noIntro, 0
	for _, b := range blocks {
		// A blank line parts one table from the next.
		if b.Role != fact.TableRow || strings.Count(d.text[end:b.Start], "\n") > 1 {
			header = noIntro
		}
		end = b.End
		p := paragraph{Span: d.trim(b.Span), role: b.Role, intro: header}
		content := p.In(d.text)
		switch {
		case !hasContent(content):
			continue
		case b.Role == fact.Prose && strings.Contains(content, "\n"):
			paragraphs = d.appendPreformatted(paragraphs, p.Span)
			continue
		case b.Role == fact.Prose:
			if size, label := listMarker(content); size > 0 && hasContent(content[size:]) {
				p.Span = d.trim(fact.Span{Start: p.Start + size, End: p.End})
				p.role, p.numbered = fact.ListItem, label != ""
			}
		case b.Role == fact.ListItem:
			p.indent = levelColumns * min(max(b.Depth, 0), deepest)
		case b.Role == fact.TableRow && header == noIntro && !isFields(content):
			header = len(paragraphs)
		}
		paragraphs = append(paragraphs, p)
	}
	return paragraphs
}

// appendPreformatted lays out a block of several lines, such as a weather bulletin, as plain text.
func (d document) appendPreformatted(paragraphs []paragraph, block fact.Span) []paragraph {
	before := len(paragraphs)
	inner := document{lexicon: d.lexicon, text: block.In(d.text)}
	for _, p := range inner.layout() {
		p.Start, p.End = p.Start+block.Start, p.End+block.Start
		if p.intro != noIntro {
			p.intro += before
		}
		paragraphs = append(paragraphs, p)
	}
	return paragraphs
}

// introduce makes paragraph i the intro of the items right below it that have none.
func introduce(paragraphs []paragraph, i int) {
	for j := i + 1; j < len(paragraphs) && paragraphs[j].role == fact.ListItem; j++ {
		if paragraphs[j].intro == noIntro {
			paragraphs[j].intro = i
		}
	}
}

// leadsIn reports whether s, though it has no colon, opens a list that comes next.
func (x lexicon) leadsIn(s string) bool {
	const reach = 200
	return !isClosed(s) || x.ListOpener.MatchString(s[max(len(s)-reach, 0):])
}

// fromMarkdown returns the paragraphs of a Markdown text. Its blocks of text are scanned for what people
// type in any file: the rows of a table, and items such as "• Water" or "a) Food".
// source is the text with what is crossed out still in it.
func (d document) fromMarkdown(source string) []paragraph {
	s := scanner{document: d, markdown: true}
	for _, block := range markdown.Blocks(source) {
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
