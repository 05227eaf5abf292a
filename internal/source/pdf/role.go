package pdf

import (
	"strings"
	"unicode"

	"factflow/internal/fact"
)

func assignRoles(all []*paragraph, body style) {
	var indents []float64 // of the lists that are open
	for i, p := range all {
		l := p.first()
		switch {
		case p.isHeading(all[i+1:], body):
			p.role = fact.Heading
		case l.marker != "", len(p.cells) == 2 && p.labelled(0), numberedItem.MatchString(l.first()[0].text):
			p.role = fact.ListItem
		case len(p.cells) > 1:
			p.role = fact.TableRow
		}
		if p.role != fact.ListItem {
			indents = nil
			continue
		}
		indent := l.first().left() - l.margin
		if i > 0 && l.margin != all[i-1].first().margin {
			indents = nil // indents in different columns do not compare
		}
		for len(indents) > 0 && indents[len(indents)-1] > indent-0.8*l.size {
			indents = indents[:len(indents)-1]
		}
		p.depth = len(indents)
		indents = append(indents, indent)
	}
}

func (p *paragraph) isHeading(following []*paragraph, body style) bool {
	l, text := p.first(), p.last().last().String()
	if len(p.cells) > 1 || len(p.lines) > 3 || l.note || bullet.MatchString(l.marker) || endsWith(text, ".,;") ||
		!strings.ContainsFunc(l.first().String(), unicode.IsLetter) {
		return false
	}
	if l.size > 1.15*body.size || l.bold && !body.bold {
		return true
	}
	// Many files give their fonts no telling names, but a heading's font is not that of its text.
	return len(p.lines) <= 2 && l.marker == "" && l.font != body.font && len(following) > 0 &&
		l.size >= following[0].first().size && commonest(following[0].first().first()).font != l.font
}
