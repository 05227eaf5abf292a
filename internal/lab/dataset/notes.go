package dataset

import (
	"fmt"
	"slices"

	"factflow/internal/fact"
)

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
