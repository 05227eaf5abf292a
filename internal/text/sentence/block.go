package sentence

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"factflow/internal/fact"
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
func fromBlocks(text string, blocks []fact.Block) []paragraph {
	paragraphs := blockParagraphs(text, blocks)
	headed := slices.ContainsFunc(blocks, func(b fact.Block) bool { return b.Role == fact.Heading })
	told := make([]fact.Role, len(paragraphs))
	for i := range paragraphs {
		p := &paragraphs[i]
		told[i] = p.role
		// A heading would close the list of places that it is part of.
		if p.role == fact.Heading && i+1 < len(paragraphs) && street.MatchString(paragraphs[i+1].In(text)) {
			p.role = fact.Prose
		}
	}
	outline(text, paragraphs)

	for i := range paragraphs {
		switch p := &paragraphs[i]; {
		case told[i] == fact.Heading:
			p.role = fact.Heading
		case headed && p.role == fact.Heading && p.intro == noIntro:
			// A guess must not displace the page's own heading; it serves the lines below as an intro.
			p.role = fact.Prose
			introduce(paragraphs, i)
		case p.role == fact.Prose && leadsIn(p.In(text)):
			introduce(paragraphs, i)
		}
	}
	return paragraphs
}

func blockParagraphs(text string, blocks []fact.Block) []paragraph {
	const deepest, levelColumns = 100, 2
	paragraphs := make([]paragraph, 0, len(blocks))
	header, end := noIntro, 0
	for _, b := range blocks {
		// A blank line parts one table from the next.
		if b.Role != fact.TableRow || strings.Count(text[end:b.Start], "\n") > 1 {
			header = noIntro
		}
		end = b.End
		p := paragraph{Span: trim(text, b.Span), role: b.Role, intro: header}
		switch content := p.In(text); {
		case !hasContent(content):
			continue
		case b.Role == fact.Prose && strings.Contains(content, "\n"):
			paragraphs = appendPreformatted(paragraphs, text, p.Span)
			continue
		case b.Role == fact.Prose:
			if size, label := listMarker(content); size > 0 && hasContent(content[size:]) {
				p.Span = trim(text, fact.Span{Start: p.Start + size, End: p.End})
				p.role, p.numbered = fact.ListItem, label != ""
			}
		case b.Role == fact.ListItem:
			p.indent = levelColumns * min(max(b.Depth, 0), deepest)
		case b.Role == fact.TableRow && header == noIntro:
			header = len(paragraphs)
		}
		paragraphs = append(paragraphs, p)
	}
	return paragraphs
}

// appendPreformatted lays out a block of several lines, such as a weather bulletin, as plain text.
func appendPreformatted(paragraphs []paragraph, text string, block fact.Span) []paragraph {
	before := len(paragraphs)
	for _, p := range layout(block.In(text)) {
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

var pointsOn = regexp.MustCompile(`(?i)\b(?:the following|as follows|below|these|siguientes?)\b[^.]*\.$`)

// leadsIn reports whether s, though it has no colon, opens a list that comes next.
func leadsIn(s string) bool {
	const reach = 200
	return !isClosed(s) || pointsOn.MatchString(s[max(len(s)-reach, 0):])
}
