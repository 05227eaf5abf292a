package premise

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/cases"
	tags "golang.org/x/text/language"

	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/text/language"
	"factflow/internal/text/state"
)

// leansBack matches a sentence that cannot be understood without the one before.
var leansBack = regexp.MustCompile(`^(?:It|Its|They|Their|These|Those|This|That|He|She|His|Her|Such|Both|However|But|Instead|Otherwise|Yes|No,|If (?:so|not))\b`)

// InContext is sentence i as a verifier reads it: after the title, the notes, the document's lead, the heading and
// the list's opening, and among its neighbours. A verifier grows timid as a premise grows long, so a note, the lead
// or a neighbour is taken only if adds reports that it has a word of the claim which no text before it had.
func InContext(doc *fact.Document, i int, notes Notes, adds func(text string) bool) string {
	all := doc.Sentences
	first, last := inseparable(doc, i)
	adds(titledWithoutRumor(doc, i))
	for _, s := range all[first : last+1] {
		adds(said(doc, s.Span))
	}
	parts := []string{title(doc)}
	for _, note := range notes.sentences() {
		if adds(note) {
			parts = append(parts, note)
		}
	}
	from, to := neighbours(doc, i)
	for j := first - 1; j >= from; j-- {
		if adds(said(doc, all[j].Span)) {
			first = j
		}
	}
	for j := last + 1; j <= to; j++ {
		if adds(said(doc, all[j].Span)) {
			last = j
		}
	}

	spans := above(doc, i)
	at, opening := leadFor(doc, i)
	if !opening.Empty() && isContext(doc, at, i) && adds(clip(said(doc, opening), leadRoom)) {
		spans = append(spans, opening)
	}
	slices.SortFunc(spans, func(a, b fact.Span) int { return a.Start - b.Start })
	for _, span := range spans {
		if span.End <= all[first].Start && !isRumor(doc, span) {
			parts = append(parts, clip(said(doc, span), leadRoom))
		}
	}
	for j := first; j <= last; j++ {
		if j == i || j > first && deniesPrevious(doc, j) || !onlyRuling(doc, all[j].Span) {
			parts = append(parts, said(doc, all[j].Span))
		}
	}
	return join(parts...)
}

// inseparable returns the run of sentences without which sentence i says too little: the rest of its
// address, the one that it leans on, the one that it announces, or the one that denies it.
func inseparable(doc *fact.Document, i int) (first, last int) {
	const addressLine, addressLines = 90, 6 // bytes, lines
	all, s := doc.Sentences, doc.Sentences[i]
	short := func(j int) bool {
		return j >= 0 && j < len(all) && all[j].Role == fact.ListItem && all[j].End-all[j].Start <= addressLine && all[j].Intro == s.Intro
	}
	for first, last = i, i; short(first) && short(first-1) && i-first <= addressLines; {
		first--
	}
	for (short(last) || last == i && s.Role == fact.Heading) && short(last+1) && last-i <= addressLines {
		last++
	}
	if last-first < addressLines && slices.ContainsFunc(all[first:last+1], func(s fact.Sentence) bool { return street.MatchString(s.In(doc.Text)) }) {
		return first, last
	}

	first, last = i, i
	if s.Role == fact.TableRow {
		return first, last
	}
	if i > 0 && isContext(doc, i-1, i) && all[i-1].End-all[i-1].Start <= beforeRoom && leans(doc, i) {
		first--
	}
	if i+1 < len(all) && (announces(doc, s) || deniesPrevious(doc, i+1)) && isContext(doc, i+1, i) {
		last++
	}
	return first, last
}

// leans reports whether sentence i cannot be understood without the one before.
func leans(doc *fact.Document, i int) bool {
	return leansBack.MatchString(language.Literal(said(doc, doc.Sentences[i].Span), doc.LanguageOf(i)).English)
}

// isContext reports whether sentence j may be read beside sentence i. A table's row may not, and nor may what was said at
// another time: a model would take its status for that of i.
func isContext(doc *fact.Document, j, i int) bool {
	s := doc.Sentences[j]
	return s.Role != fact.TableRow && Asserted(doc, s) && doc.WhenSaid(j).Same(doc.WhenSaid(i))
}

// deniesPrevious reports whether sentence j opens like "This is false", after another of its paragraph.
func deniesPrevious(doc *fact.Document, j int) bool {
	all := doc.Sentences
	return j > 0 && all[j-1].Paragraph == all[j].Paragraph && Asserted(doc, all[j-1]) && denial.MatchString(said(doc, all[j].Span))
}

var street = regexp.MustCompile(`^\d+\w? \p{Lu}|, \p{Lu}{2} \d{5}`)

func announces(doc *fact.Document, s fact.Sentence) bool {
	text := s.In(doc.Text)
	trailsOff := strings.HasSuffix(text, "...") && !strings.HasPrefix(text, "...") // a weather bulletin's headline has dots at both ends
	return s.Role == fact.Heading || strings.HasSuffix(text, ":") || trailsOff || onlyRuling(doc, s.Span)
}

// neighbours returns the run of sentences to read around i: back towards the heading or the list's opening, and on to the
// end of the paragraph, or into the lines that a heading, a colon or a ruling announces.
func neighbours(doc *fact.Document, i int) (first, last int) {
	all, s := doc.Sentences, doc.Sentences[i]
	first, last = i, i
	if s.Role == fact.TableRow {
		return first, last
	}
	atTop := func(j int) bool {
		return j == 0 || all[j].Role == fact.Heading || all[j].Start == s.Heading.Start || all[j].Span == s.Intro
	}
	for !atTop(first) && s.Start-all[first-1].Start <= beforeRoom && isContext(doc, first-1, i) {
		first--
	}
	opens := announces(doc, s)
	for last+1 < len(all) && all[last+1].End-s.End <= afterRoom && isContext(doc, last+1, i) && (opens || all[last+1].Paragraph == s.Paragraph) {
		last++
	}
	return first, last
}

// lead returns the index and span of the first full sentence of prose, which in a release names the place and the disaster.
func lead(doc *fact.Document) (int, fact.Span) {
	const shortest, farthest = 60, 12
	for i, s := range doc.Sentences[:min(len(doc.Sentences), farthest)] {
		if !Asserted(doc, s) {
			break // what follows answers one rumor, and is not about the whole document
		}
		if s.Role == fact.Prose && s.End-s.Start >= shortest {
			return i, s.Span
		}
	}
	return 0, fact.Span{}
}

// leadFor is lead, if that bears on sentence i. A weather bulletin opens with the warning for one place.
func leadFor(doc *fact.Document, i int) (int, fact.Span) {
	if doc.Sentences[i].Bulletin {
		return 0, fact.Span{}
	}
	return lead(doc)
}

// Lead is the document's title and its first full sentence.
func Lead(doc *fact.Document) string {
	_, opening := lead(doc)
	return join(title(doc), clip(said(doc, opening), leadRoom))
}

// Notes say what a document is about, for a reader who sees too little of it to know. They use only the sources' own names.
type Notes struct {
	// Claim and Sentence are the scopes of the two sides. What they have in common is noted.
	Claim, Sentence scope.Scope
	// Disaster is a source's description of the sentence's disaster, since an amendment gives only a number.
	Disaster string
	// Day is the document's date if the claim speaks of that day. A verifier takes any other for a contradiction.
	Day fact.Date
}

func (n Notes) sentences() (notes []string) {
	if about := n.about(); about != "" {
		notes = append(notes, "This is about "+about+".")
	}
	if n.Disaster != "" {
		notes = append(notes, "The disaster is "+n.Disaster+".")
	}
	if day, err := time.Parse(time.DateOnly, string(n.Day)); err == nil {
		notes = append(notes, day.Format("As of January 2, 2006:"))
	}
	return notes
}

// about names the events and states of both sides. An event has the name that the document gives it, or else its bare name.
func (n Notes) about() string {
	if n.Sentence.General {
		return ""
	}
	var events, states []string
	for _, key := range n.Claim.Events {
		if slices.Contains(n.Sentence.Events, key) {
			events = append(events, cmp.Or(n.Sentence.Names[key], cases.Title(tags.English).String(key)))
		}
	}
	for _, code := range n.Claim.States {
		if slices.Contains(n.Sentence.States, code) {
			states = append(states, state.Name(code))
		}
	}
	what, where := strings.Join(events, " and "), strings.Join(states, " and ")
	if what == "" || where == "" {
		return what + where
	}
	return what + " in " + where
}
