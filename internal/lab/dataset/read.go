package dataset

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

// Formats lists every format.
func Formats() []Format { return []Format{FEVER, SciFact, VitaminC, FM2, WiCE, DisFact, Claims} }

// ParseFormat returns the format of that name, in either case.
func ParseFormat(name string) (Format, error) {
	var names []string
	for _, f := range Formats() {
		if string(f) == strings.ToLower(strings.TrimSpace(name)) {
			return f, nil
		}
		names = append(names, string(f))
	}
	return "", fact.BadInput("%q is not a data set format; use one of %s", name, textfile.List(names))
}

// readers adds the examples of a file to a set, for each of Formats.
var readers = map[Format]func(*Set, File) error{
	FEVER:    benchmark(readFEVER),
	SciFact:  benchmark(readSciFact),
	VitaminC: benchmark(readVitaminC),
	FM2:      benchmark(readFM2),
	WiCE:     benchmark(readWiCE),
	DisFact:  readDisFact,
	Claims:   readClaims,
}

// Read returns the examples of a file, in its order. A format that TakesCorpus has its evidence by
// reference, and gets the text from AddCorpus and Finish.
func Read(format Format, claims File) (Set, error) {
	format, err := ParseFormat(string(format))
	if err != nil {
		return Set{}, err
	}
	s := Set{Format: format}
	if err := readers[format](&s, claims); err != nil {
		return Set{}, err
	}
	if len(s.Examples) == 0 {
		return Set{}, fact.BadInput("%s has no claims", claims.Name)
	}
	s.dropUnlabelled()
	s.noteFaults()
	if format == WiCE {
		s.Notes = append(s.Notes, wiceNote)
	}
	// Without documents of its own a set can only be verified from the evidence that it gives.
	if format != Claims && !slices.ContainsFunc(s.Examples, func(e Example) bool { return len(e.Own) > 0 }) {
		s.Notes = append(s.Notes, s.GivenNotes()...)
	}
	return s, nil
}

// benchmark makes the reader of a file from that of one record, which it gives in the shape R.
func benchmark[R any](read func(*Set, R) error) func(*Set, File) error {
	return func(s *Set, f File) error {
		return eachRecordOf(f, claimsOf(s.Format), func(r record) error {
			var row R
			if err := r.decode(&row, claimsOf(s.Format)); err != nil {
				return err
			}
			if err := read(s, row); err != nil {
				return r.Errorf("%w", err)
			}
			return nil
		})
	}
}

// add appends an example. One without an id gets its position, counted from 1.
func (s *Set) add(e Example) {
	e.ID = cmp.Or(strings.TrimSpace(e.ID), strconv.Itoa(len(s.Examples)+1))
	e.Text = strings.TrimSpace(e.Text)
	s.Examples = append(s.Examples, e)
}

// own adds a document to those that the claim is about.
func (e *Example) own(url string) {
	if url != "" && !slices.Contains(e.Own, url) {
		e.Own = append(e.Own, url)
	}
}

// addGold adds a set of sentences, unless another annotator has chosen the same.
func (e *Example) addGold(set []Quote) {
	if len(set) == 0 || slices.ContainsFunc(e.Gold, func(other []Quote) bool { return slices.Equal(set, other) }) {
		return
	}
	e.Gold = append(e.Gold, set)
	for _, q := range set {
		e.own(q.Document)
	}
}

// giveGold makes the first gold set whose text is known the given evidence. One set decides the claim,
// and all of them together may be dozens of sentences.
func (e *Example) giveGold() {
	for _, set := range e.Gold {
		if !slices.ContainsFunc(set, func(q Quote) bool { return q.Text == "" }) {
			e.Given = slices.Clone(set)
			return
		}
	}
}
