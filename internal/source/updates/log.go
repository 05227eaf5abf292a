package updates

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// longestContext is how many bytes of a heading or an entry are searched for the words below.
const longestContext = 300

var (
	scheduleWord = regexp.MustCompile(`(?i)\b(?:schedules?|calendar|agenda|upcoming|forecast|outlook|deadlines?|due|hours|dates|events|` +
		`meetings?|hearings?|clinics|sessions|workshops|until|expires?|calendario|horarios?)\b`)
	logWord = regexp.MustCompile(`(?i)\b(?:updates?|log|timeline|chronology|latest|live|actualizaciones)\b`)
	// reportWord is a verb that tells what is or was so, which the entries of a calendar seldom have.
	reportWord = regexp.MustCompile(`\b(?:is|are|was|were|has|have|had|remains?|continues?|\p{Ll}{3,}ed)\b`)
	futureWord = regexp.MustCompile(`\b(?:will|scheduled|planned|invited)\b`)
)

// form is what the markers of one log, or of one calendar, have in common.
type form struct {
	label label
	alone bool
	role  fact.Role
	// above is the heading or the introduction of markers that stand in their text's line.
	above fact.Span
}

func (r *reading) formOf(m *marker) form {
	s := r.sentences[m.sentence]
	f := form{label: m.label, alone: m.alone}
	if r.Markdown || len(r.Blocks) > 0 {
		f.role = s.Role // in plain text it is a guess
	}
	if !m.alone && m.HasDay {
		f.above = cmp.Or(s.Intro, s.Heading)
	}
	if f.above.Start == s.Paragraph.Start { // the marker's own label, as in "POSTED: March 3"
		f.above = fact.Span{}
	}
	return f
}

// chooseUpdates reads the markers' times and keeps those that open an update. The days come first, because a time
// alone belongs to the day of the update above it.
func (r *reading) chooseUpdates() {
	chosen := map[*marker]bool{}
	r.readDays()
	r.choose(chosen, true)
	r.readTimes(chosen)
	r.choose(chosen, false)
	for _, m := range r.markers {
		if chosen[m] {
			r.updates = append(r.updates, m)
		}
	}
	// A document whose head says "Update 7, March 12" is one update, and so is one that repeats its own time.
	isOriginal := func(m *marker) bool { return m.label == original }
	differs := func(m *marker) bool { return !m.alone || m.when.Date != r.Date || !m.when.Issued.Equal(r.Issued) }
	switch {
	case slices.ContainsFunc(r.markers, isOriginal):
	case len(r.updates) == 1 && r.updates[0] == r.markers[0] && r.updates[0].alone && !r.hasProseBefore(r.updates[0]):
		r.updates = nil
	case len(r.updates) > 1 && !slices.ContainsFunc(r.updates, differs):
		r.updates = nil
	}
}

// choose marks the updates among the markers that have a day, or among those that have none.
func (r *reading) choose(chosen map[*marker]bool, hasDay bool) {
	groups := map[form][]*marker{}
	for _, m := range r.markers {
		if m.HasDay == hasDay && m.when.Date != "" {
			groups[r.formOf(m)] = append(groups[r.formOf(m)], m)
		}
	}
	isLog := len(chosen) > 0
	var single []*marker
	for f, group := range groups {
		switch {
		case f.label >= added, f.label == revised && !f.alone, f.label != unlabelled && len(group) > 1:
		case len(group) == 1:
			single = append(single, group[0])
			continue
		default:
			group = r.logEntries(group)
		}
		for _, m := range group {
			chosen[m], isLog = true, true
		}
	}
	// One entry of a log may be laid out unlike the others. The first and the last line may be the document's own.
	for _, m := range single {
		isEdge := m == r.markers[0] && !r.hasProseBefore(m) && m.label != unlabelled || m.label == revised
		if isLog && m.alone && m.HasDay && !isEdge && !r.isAhead(m) && !r.isHeader(m) && !scheduleWord.MatchString(r.context(m)) {
			chosen[m] = true
		}
	}
}

// isHeader reports whether m is the line that dates the whole document.
func (r *reading) isHeader(m *marker) bool {
	return r.datedBy(m) && r.sentences[m.sentence].Role != fact.Heading
}

// isAhead reports whether m's time is later than the document's own.
func (r *reading) isAhead(m *marker) bool { return r.Date != "" && m.when.Compare(r.When()) > 0 }

// logEntries returns those of a group of unlabelled markers that are the entries of a log. A calendar runs forwards,
// mostly past the document's time; a log often runs backwards, which no calendar does.
func (r *reading) logEntries(group []*marker) []*marker {
	forwards := slices.IsSortedFunc(group, byTime)
	backwards := slices.IsSortedFunc(group, func(a, b *marker) int { return byTime(b, a) })
	context := r.context(group[0])
	switch {
	case backwards && !forwards:
		return group
	case scheduleWord.MatchString(context):
		return nil
	case !forwards:
		return slices.DeleteFunc(slices.Clone(group), r.isAhead)
	}
	last := group[len(group)-1]
	// A date that is spelt like those below it may be the first entry's, and not the document's.
	dated := r.Date != "" && (!r.datedBy(group[0]) || group[0].HasYear != last.HasYear && !logWord.MatchString(context))
	sameDay := last.when.Date == r.Date && last.when.Compare(r.When()) == 0 && !last.HasDay
	switch {
	case dated && r.isAhead(last):
		return nil
	case dated && !sameDay:
		return group
	case r.readsAsReports(group) && (last.HasDay || logWord.MatchString(context+" "+r.Title)):
		return group
	}
	return nil
}

// context returns the heading or the introduction above a marker.
func (r *reading) context(m *marker) string {
	s := r.sentences[m.sentence]
	context := cmp.Or(s.Intro, s.Heading).In(r.Text)
	if m.sentence > 0 && strings.HasSuffix(r.sentences[m.sentence-1].In(r.Text), ":") {
		context = r.sentences[m.sentence-1].In(r.Text)
	}
	context = cmp.Or(context, r.Title)
	return context[:min(len(context), longestContext)]
}

// readsAsReports reports whether most entries open by telling what is so, and not what will be.
func (r *reading) readsAsReports(group []*marker) bool {
	reports := 0
	for i, m := range group {
		start, end := r.sentences[m.sentence].Start, len(r.Text)
		if i+1 < len(group) {
			end = r.sentences[group[i+1].sentence].Start
		}
		if !m.alone {
			end = r.sentences[m.sentence].End
		}
		opening := r.Text[start:min(end, start+longestContext)]
		if reportWord.MatchString(opening) && !futureWord.MatchString(opening) {
			reports++
		}
	}
	return 2*reports > len(group)
}

// isProse reports whether sentence i is a whole sentence, and no heading or header line.
func (r *reading) isProse(i int) bool {
	s := r.sentences[i]
	written := strings.TrimRight(s.In(r.Text), `*_"”)`)
	return s.Role != fact.Heading && strings.ContainsAny(written[max(0, len(written)-1):], ".!?") && !date.IsHeader(written)
}

func (r *reading) hasProseBefore(m *marker) bool {
	for i := range m.sentence {
		if r.isProse(i) {
			return true
		}
	}
	return false
}
