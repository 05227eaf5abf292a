package sentence

import (
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// outline ties list items to their intros and, where no markup says so, infers which paragraphs
// are headings and list items.
func (d document) outline(paragraphs []paragraph) {
	d.linkMarkedItems(paragraphs)
	d.inferNumberedHeadings(paragraphs)
	d.inferRoles(paragraphs)
}

// linkMarkedItems gives a nested item its parent as intro, and any other item the sentence that
// announces its list.
func (d document) linkMarkedItems(paragraphs []paragraph) {
	intro := noIntro
	var parents []int
	for i := range paragraphs {
		p := &paragraphs[i]
		for len(parents) > 0 && paragraphs[parents[len(parents)-1]].indent+1 >= p.indent {
			parents = parents[:len(parents)-1]
		}
		nested := len(parents) > 0
		switch {
		case p.verbatim, p.segment != nil:
		case nested && p.role == fact.Prose: // a further paragraph of the item above
			p.role, p.intro = fact.ListItem, paragraphs[parents[len(parents)-1]].intro
		case nested && p.role == fact.ListItem:
			p.intro = parents[len(parents)-1]
			parents = append(parents, i)
		case p.role == fact.ListItem:
			p.intro = intro
			parents = append(parents, i)
		case p.role != fact.TableRow && announces(p.In(d.text)):
			intro = i
		default:
			intro = noIntro
		}
	}
}

// inferNumberedHeadings finds lines such as "2. Who Can Apply", which stand alone above prose.
func (d document) inferNumberedHeadings(paragraphs []paragraph) {
	for i := range max(len(paragraphs)-1, 0) {
		p := &paragraphs[i]
		endsList := i > 0 && paragraphs[i-1].numbered && paragraphs[i-1].role == fact.ListItem
		if !p.numbered || endsList || paragraphs[i+1].role != fact.Prose {
			continue
		}
		s := d.shapeOf(p.In(d.text), fact.Prose)
		if s.heads && (s.title || s.question) {
			p.role, p.intro = fact.Heading, noIntro
		}
	}
}

// inferRoles finds the headings and lists of text whose markup was lost or never there.
func (d document) inferRoles(paragraphs []paragraph) {
	// at returns the shape of paragraph i; past the end its size is 0.
	at := func(i int) shape {
		p := text.At(paragraphs, i)
		return d.shapeOf(p.In(d.text), p.role)
	}
	var open *list
	var previous, s shape
	next, after := at(0), at(1)
	for i := range paragraphs {
		previous, s, next, after = s, next, after, at(i+2)
		p := &paragraphs[i]
		if open != nil && open.items > 0 && p.gap && !s.fragment() {
			open = nil
		}
		underHeading := i > 0 && paragraphs[i-1].role == fact.Heading
		switch {
		case p.role != fact.Prose, p.segment != nil:
			open = nil
		case s.announces:
			open = &list{intro: i}
		case open != nil && !underHeading && (open.items == 0 || open.last.detail) && namesPlace(s, next, after):
			// The address and hours below need this name, and the list's intro too.
			p.role, p.intro = fact.Heading, open.intro
			open = &list{intro: open.intro}
		case open == nil && startsSection(previous, s, next, p.gap || underHeading),
			open != nil && open.endsAt(s, next, p.gap):
			p.role, open = fact.Heading, nil
			subheading := next.heads && (next.title || paragraphs[i+1].gap) && after.body()
			if next.detail || next.fragment() && !subheading {
				open = &list{intro: noIntro}
			}
		case open != nil && open.takes(s):
			p.role, p.intro = fact.ListItem, open.intro
			open.add(s)
		default:
			open = nil
		}
	}
}

// startsSection reports whether s, met outside a list, is a heading.
func startsSection(previous, s, next shape, setOff bool) bool {
	amongFields := s.labelled && (previous.labelled || next.labelled)
	if !s.heads || next.size == 0 || amongFields {
		return false
	}
	return s.title || s.question || next.body() && (setOff || !previous.fragment())
}

// namesPlace reports whether s is the first line of an address block.
func namesPlace(s, next, after shape) bool {
	return s.heads && s.title && (next.street || next.title && !next.detail && after.street)
}

// announces reports whether s ends in a colon.
func announces(s string) bool {
	return strings.HasSuffix(strings.TrimRight(s, "*_ \u00A0"), ":")
}

// A list is a run of items without markers that is still open. Nothing shows where it ends, so
// each line is compared with the items before it.
type list struct {
	intro    int // see paragraph.intro
	items    int
	first    shape
	last     shape
	longest  int
	finished bool // the item after "; and" has come
}

func (l *list) add(s shape) {
	if l.items == 0 {
		l.first = s
	}
	l.finished = l.last.penultimate && !s.runsOn
	l.items++
	l.last = s
	l.longest = max(l.longest, s.size)
}

// takes reports whether s reads as one more item, rather than as prose that resumes.
func (l *list) takes(s shape) bool {
	switch {
	case l.items == 0 || s.detail || l.last.runsOn && s.size <= 2*longTitle:
		return true
	case l.intro == noIntro:
		return !s.closed
	case l.finished || s.refers && !l.first.refers:
		return false
	case l.parallels(s):
		return true
	case !s.closed:
		return !l.last.closed || l.last.size <= 2*longTitle
	case l.last.detail:
		return false
	case l.first.fragment() && l.last.fragment():
		return s.size <= min(l.longest+shortLine/4, shortLine) && !s.opener
	}
	return s.size <= 2*l.longest+shortLine/2 && (!s.opener || l.first.opener)
}

// parallels reports whether s starts in the way that the last item does.
func (l *list) parallels(s shape) bool {
	return s.lead == l.last.lead || s.labelled && l.last.labelled || s.gerund && l.last.gerund || s.instruction && l.last.instruction
}

// endsAt reports whether s is a heading that closes the list. The last item of a list is followed
// by prose too, so a heading must differ from the items.
func (l *list) endsAt(s, next shape, gap bool) bool {
	switch {
	case !s.heads || next.size == 0 || l.items == 0:
		return false
	case s.question:
		return next.body() && !l.last.question
	case l.intro != noIntro && !gap && !s.shouted && !l.last.closed && !next.closed && !next.marked:
		return false // it stands between two lines that are no sentences either
	case !s.title:
		return next.body() && (gap || l.first.closed && l.last.closed && !l.parallels(s) && !s.instruction)
	case l.last.detail:
		return next.body() && !s.labelled
	}
	unlike := gap || !l.last.title || s.shouted && !l.last.shouted
	return unlike && !l.parallels(s) && (next.body() || l.last.closed)
}
