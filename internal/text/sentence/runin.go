package sentence

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// A run-in heading is a label in capitals that opens a paragraph, as in "ROAD CLOSURES: Route 18 is shut". It heads the
// lines below it too.
var runIn = regexp.MustCompile(`^(\p{Lu}[\p{Lu} /&'’-]{3,50}): `)

// runInLabel returns the span of the label that opens p, if any.
func (d document) runInLabel(p paragraph) fact.Span {
	if p.role != fact.Prose || p.segment != nil || p.verbatim {
		return fact.Span{}
	}
	at := runIn.FindStringSubmatchIndex(p.In(d.text))
	if at == nil {
		return fact.Span{}
	}
	return fact.Span{Start: p.Start, End: p.Start + at[3]}
}

// hasRunInHeadings reports whether labels divide a document, whose markup has no headings. Labels of one word,
// such as "WHEN" and "FACT", are no sign of that.
func (d document) hasRunInHeadings(doc fact.Document, paragraphs []paragraph) bool {
	const fewest = 3
	marked := slices.ContainsFunc(doc.Blocks, func(b fact.Block) bool { return b.Role == fact.Heading })
	if marked || doc.Markdown {
		return false
	}
	labels := map[string]bool{}
	for _, p := range paragraphs {
		if label := d.runInLabel(p).In(d.text); strings.Contains(label, " ") {
			labels[label] = true
		}
	}
	return len(labels) >= fewest
}
