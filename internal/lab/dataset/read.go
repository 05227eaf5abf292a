package dataset

import (
	"cmp"
	"fmt"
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

const labelHint = "write supported, refuted, outdated, conflicting, answered or not_enough_info"

// newExample takes a claim and its label as a file has them.
func newExample(claimID id, claim, label string) (Example, error) {
	verdict, err := parseLabel(label)
	return Example{Claim: fact.Claim{ID: string(claimID), Text: claim}, Label: verdict}, err
}

// parseLabel returns "" for a label that is left blank.
func parseLabel(text string) (fact.Verdict, error) {
	switch textfile.Key(strings.TrimRight(strings.TrimSpace(text), ".!")) {
	case "supported", "supports", "support", "true", "yes", "correct", "accurate", "confirmed", "verified", "entailment":
		return fact.Supported, nil
	case "refuted", "refutes", "refute", "false", "no", "incorrect", "inaccurate", "untrue", "debunked",
		"contradict", "contradicts", "contradicted", "contradiction":
		return fact.Refuted, nil
	case "outdated", "out_of_date", "superseded", "no_longer_true":
		return fact.Outdated, nil
	case "conflicting", "conflict", "disputed":
		return fact.Conflicting, nil
	case "answered":
		return fact.Answered, nil
	case "not_enough_info", "notenoughinfo", "not_enough_information", "not_enough_evidence", "nei", "noinfo", "no_info",
		"insufficient", "insufficient_evidence", "no_evidence", "unverified", "unverifiable", "unproven", "unknown", "neutral":
		return fact.NotEnoughInfo, nil
	case "0", "1", "2":
		return "", fmt.Errorf("the label %q is a number, and data sets number their labels in different orders; %s", text, labelHint)
	}
	if textfile.Missing(text) {
		return "", nil
	}
	return "", fmt.Errorf("%.60q is not a label; %s", text, labelHint)
}

const leakNote = "The not_enough_info claims come without evidence, which gives their label away, so accuracy on the " +
	"given evidence is inflated. Use two labels, or retrieve the evidence."

const wiceNote = "WiCE's partially_supported and not_supported both count as not_enough_info, and for them refuted is right too."

// GivenNotes returns what to add to Notes when the verifier reads Given in place of retrieved evidence.
// Read has added it to a set that has nothing to retrieve from.
func (s Set) GivenNotes() []string {
	var decided, undecided struct{ all, bare int }
	for _, e := range s.Examples {
		count := &decided
		if e.Label == fact.NotEnoughInfo {
			count = &undecided
		}
		count.all++
		if len(e.Given) == 0 {
			count.bare++
		}
	}
	var notes []string
	// Emptiness is a giveaway when it holds for most claims of the one kind and few of the other.
	if 2*undecided.bare > undecided.all && 2*decided.bare < decided.all {
		notes = append(notes, leakNote)
	}
	if decided.bare > 0 && len(s.Labels()) > 0 {
		const missing = "The text of the evidence is missing for %d of the %d claims that need it."
		notes = append(notes, fmt.Sprintf(missing, decided.bare, decided.all))
	}
	return slices.DeleteFunc(notes, func(note string) bool { return slices.Contains(s.Notes, note) })
}

// dropUnlabelled leaves a set either blind or wholly labelled.
func (s *Set) dropUnlabelled() {
	if len(s.Labels()) == 0 {
		s.Notes = append(s.Notes, "The claims have no labels, so their answers are not scored.")
		return
	}
	all := len(s.Examples)
	s.Examples = slices.DeleteFunc(s.Examples, func(e Example) bool { return e.Label == "" })
	s.noteCount("Left out for want of a label: %d of %d claims.", all-len(s.Examples), all)
}

// noteFaults counts the claims that cannot be checked. They stay in the set, so that every run has the same n.
func (s *Set) noteFaults() {
	faulty := s.Without(func(e Example) bool { return e.Fault() == "" })
	s.noteCount("Empty or too long to check, and so scored as wrong: %d of %d claims.", len(faulty.Examples), len(s.Examples))
}

// noteCount adds a note on n claims out of all, unless n is 0.
func (s *Set) noteCount(format string, n, all int) {
	if n > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf(format, n, all))
	}
}
