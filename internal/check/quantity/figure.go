// Package quantity finds the amounts, dates and identifiers in an English text, and compares those of
// a claim with those of a sentence. Entailment models are unreliable on figures, so code decides them.
// A text in another language is read as its text.Literal.
package quantity

import (
	"factflow/internal/fact"
	"factflow/internal/text"
)

// Kind is the sort of a figure.
type Kind int

// The kinds, each with what Low and High mean for it.
const (
	Count      Kind = iota + 1
	Money           // in the currency Unit
	Percent         // fractions too
	Duration        // in days
	Measure         // in Unit
	Rank            // "42nd"
	Identifier      // the digits of a phone number, street number or code; Unit says which
	Clock           // minutes after midnight
	Weekday         // nothing
	Date            // days since 1970; see Figure.Days
)

// Bound is how the words before a figure qualify it.
type Bound int

// The bounds of amounts, then those of dates and clock times.
const (
	Exactly Bound = iota
	About
	Nearly
	MoreThan
	AtLeast
	LessThan
	AtMost
	UpTo // a ceiling that can be reached, unlike AtMost
	Not
	Before
	After
	By
	Until
	Since
	AsOf
)

// role is the end of a period that a date or clock time marks.
type role int

const (
	opening role = iota + 1
	closing
)

// Figure is an amount, date or identifier in a text.
type Figure struct {
	Start, End int // in bytes, with the words of the bound and the unit
	Kind       Kind
	Bound      Bound
	Low, High  float64 // equal, except for a range or a period such as a month
	Unit       string

	first, core, next int           // tokens: of the bound, of the value, and after the figure
	wording           string        // the value without its bound
	origin            *text.Literal // the text that it was found in
	ends              []Figure      // of a range
	role              role
	deadline          bool // it is the last day for something
	names             bool // it says which event or thing is meant: "the July 13 storms"

	step     float64 // what an amount may have been rounded to
	scale    float64 // of the scale word; 0 without one
	size     float64 // of the written unit, in Unit
	verb     string  // replaces a verb that is the bound: "topped" becomes "reached"
	negation int     // the token of a negation that Bound includes, plus one

	year     int                 // 0 unless the text states it or the date of writing implies it
	days     func(year int) span // the date in any year
	implied  bool                // the year is not in the text
	relative bool                // "tomorrow"
	weekdays uint8               // a bit for each time.Weekday
	halfDay  bool                // a clock time without a.m. or p.m.
}

// Days returns the first and last day of a Date figure, or zero Dates if its year is unknown.
func (f Figure) Days() (first, last fact.Date) {
	if f.Kind != Date || f.year == 0 {
		return "", ""
	}
	return fact.DateOf(timeOf(f.Low)), fact.DateOf(timeOf(f.High))
}

func (f Figure) temporal() bool { return f.Kind >= Clock }

func (f Figure) span() span { return span{f.Low, f.High} }

// span is a closed interval.
type span struct{ low, high float64 }

func (s span) holds(t span) bool { return s.low <= t.low && t.high <= s.high }

func (s span) meets(t span) bool { return s.low <= t.high && t.low <= s.high }

// Find returns the figures of text in order. They do not overlap. The day on which the text was
// written, if known, gives dates their year and "tomorrow" its meaning.
func Find(s string, written fact.Date) []Figure { return read(text.Verbatim(s), written).figures }

// Deadline returns the day that sentence gives as a deadline, or the zero Date.
func Deadline(sentence string, written fact.Date) fact.Date {
	var latest fact.Date
	for _, f := range Find(sentence, written) {
		if _, last := f.Days(); f.deadline {
			latest = max(latest, last) // an extension names the old day too
		}
	}
	return latest
}

func read(source text.Literal, written fact.Date) *reading {
	t := newReading(source.English, written)
	for i := 0; i < len(t.tokens); {
		f, ok := t.figure(i)
		if !ok {
			i++
			continue
		}
		f = t.withUnitOfLabel(t.withBound(t.withRange(f)))
		if f.temporal() {
			f = t.withYear(t.withRole(f))
		}
		f.Start, f.End = t.tokens[f.first].start, t.tokens[f.next-1].end
		f.origin = &source
		t.figures = append(t.figures, f)
		i, t.taken = f.next, f.next
	}
	return t
}

// figure reads the single value that starts at token i.
func (t *reading) figure(i int) (Figure, bool) {
	for _, reader := range []func(*reading, int) (Figure, bool){
		(*reading).phone, (*reading).clock, (*reading).date, (*reading).weekday, (*reading).identifier, (*reading).amount,
	} {
		if f, ok := reader(t, i); ok {
			f.first, f.core, f.wording = i, i, t.between(i, f.next)
			return f, true
		}
	}
	return Figure{}, false
}
