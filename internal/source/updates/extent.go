package updates

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// The levels of headings are Markdown's, from 1. Other markup does not tell them.
const (
	unknownLevel = 7
	noHeading    = 8
)

// standingMatter is the heading of what a page keeps beside its log.
var standingMatter = regexp.MustCompile(`(?i)^(?:contact|about|related|frequently asked|faq|stay (?:informed|connected)|sign up|` +
	`(?:for )?more information|(?:\w+ )?(?:resources|links)$)`)

// extents returns the text of each update: the sections below the markers that stand alone, and the notes that start
// in their markers' lines, which may lie inside a section.
func (r *reading) extents() (sections, notes []fact.Entry) {
	var heads, leads []*marker
	for _, m := range r.markers {
		if m.label == original && m.when.Date == "" {
			heads = append(heads, m)
		}
	}
	for _, m := range r.updates {
		if m.alone {
			heads = append(heads, m)
		} else {
			leads = append(leads, m)
		}
	}
	slices.SortFunc(heads, func(a, b *marker) int { return a.sentence - b.sentence })
	return r.sections(heads), r.notes(leads, heads)
}

// entry covers the sentences from first up to end, but not past the post that holds the first.
func (r *reading) entry(m *marker, first, end int) fact.Entry {
	span := fact.Span{Start: r.sentences[first].Start, End: r.sentences[max(first, end-1)].End}
	post := r.EntryAt(r.sentences[m.sentence].Start)
	if post.Date != "" {
		span = fact.Span{Start: max(span.Start, post.Start), End: min(span.End, post.End)}
	}
	return fact.Entry{Span: span, When: m.when}
}

func (r *reading) sections(heads []*marker) []fact.Entry {
	var sections []fact.Entry
	if r.standBelow(heads) {
		first := 0
		for _, m := range heads {
			sections = append(sections, r.entry(m, first, m.sentence+1))
			first = m.sentence + 1
		}
		return sections
	}
	for i, m := range heads {
		first, next := r.firstOf(m, heads[:i]), len(r.sentences)
		if i+1 < len(heads) {
			next = r.firstOf(heads[i+1], heads[:i+1])
		}
		level := r.levelOf(first)
		end := m.sentence + 1
		if end < next && level == noHeading && r.levelOf(end) != noHeading {
			level = r.levelOf(end) // the headline stands below its date
			end++
		}
		for end < next && !r.closes(end, level, len(heads) == 1) {
			end++
		}
		if m.when.Date != "" {
			sections = append(sections, r.entry(m, first, end))
		}
	}
	return sections
}

// closes reports whether sentence i is a heading that ends a section of the given level. Where levels are not known, a
// heading in a log is taken for a part of its update: old news that passed for new would do more harm than the reverse.
func (r *reading) closes(i, level int, onlySection bool) bool {
	heading := r.levelOf(i)
	switch {
	case heading == noHeading:
		return false
	case level < unknownLevel:
		return heading <= level
	}
	return onlySection || standingMatter.MatchString(r.sentences[i].In(r.Text))
}

// standBelow reports whether the dates close their updates, as signatures do.
func (r *reading) standBelow(heads []*marker) bool {
	if len(heads) < 2 {
		return false
	}
	first, last := heads[0], heads[len(heads)-1]
	return last.sentence == len(r.sentences)-1 && !r.isProse(last.sentence) && r.formOf(first) == r.formOf(last) &&
		first.sentence > 0 && r.isProse(first.sentence-1)
}

// firstOf returns the first sentence of a section: its marker, or the headline right above that.
func (r *reading) firstOf(m *marker, earlier []*marker) int {
	above := m.sentence - 1
	taken := len(earlier) > 0 && earlier[len(earlier)-1].sentence == above
	if above > 0 && !taken && r.levelOf(above) != noHeading && r.levelOf(m.sentence) >= unknownLevel {
		return above
	}
	return m.sentence
}

// levelOf returns the level of the heading that sentence i is.
func (r *reading) levelOf(i int) int {
	s := r.sentences[i]
	if s.Role != fact.Heading {
		return noHeading
	}
	marks := strings.TrimRight(r.Text[max(0, s.Start-2*unknownLevel):s.Start], " \t")
	level := len(marks) - len(strings.TrimRight(marks, "#"))
	if !r.Markdown || level == 0 {
		return unknownLevel
	}
	return min(level, unknownLevel)
}

// notes gives each marker the rest of its paragraph and the list that this opens. In a stack of updates it gets the
// paragraphs below too, up to the next update.
func (r *reading) notes(leads, heads []*marker) []fact.Entry {
	var notes []fact.Entry
	atTop := len(leads) > 0 && !r.hasProseBefore(leads[0])
	for i, m := range leads {
		for len(heads) > 0 && heads[0].sentence < m.sentence {
			heads = heads[1:]
		}
		next := len(r.sentences)
		if i+1 < len(leads) {
			next = leads[i+1].sentence
		}
		beforeOriginal := len(heads) > 0 && heads[0].sentence < next && heads[0].label == original
		if len(heads) > 0 {
			next = min(next, heads[0].sentence)
		}
		s := r.sentences[m.sentence]
		stacked := m.HasDay || atTop
		if next == len(r.sentences) {
			// Below the oldest of a stack comes the text that it was added to.
			stacked = m.HasDay && i > 0 && (m.label < revised || byTime(leads[i-1], m) < 0)
		}
		runsOn := (stacked || beforeOriginal) && s.Role != fact.ListItem && s.Start == s.Paragraph.Start
		end := m.sentence + 1
		for end < next && (r.continues(end, s) || runsOn && r.levelOf(end) == noHeading && !r.hasRuleBefore(end)) {
			end++
		}
		notes = append(notes, r.entry(m, m.sentence, end))
	}
	return notes
}

// continues reports whether sentence i is in the paragraph of opening, or in a list or below an item that starts there.
func (r *reading) continues(i int, opening fact.Sentence) bool {
	s := r.sentences[i]
	return s.Paragraph == opening.Paragraph || !s.Intro.Empty() && s.Intro.Start >= opening.Start
}

// hasRuleBefore reports whether a line of dashes or the like stands above sentence i.
func (r *reading) hasRuleBefore(i int) bool {
	gap := r.Text[r.sentences[i-1].End:r.sentences[i].Start]
	return slices.ContainsFunc([]string{"---", "___", "\n***", "* * *"}, func(rule string) bool { return strings.Contains(gap, rule) })
}
