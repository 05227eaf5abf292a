package match

import (
	"slices"
	"strings"
	"unicode"

	"factflow/internal/text/english"
)

// Vocabulary is a sentence's distinct terms, sorted, by which two sentences are told to be alike.
type Vocabulary struct {
	terms []string
	// figures are the terms that hold a digit. negations are counted, since the stemmer drops them as stop words.
	figures   []string
	negations int
}

// Vocabulary returns that of a text.
func (known Stemmer) Vocabulary(text string) Vocabulary {
	v := Vocabulary{terms: slices.Compact(slices.Sorted(slices.Values(known.Terms(text)))), negations: english.Language.Negations(text)}
	for _, term := range v.terms {
		if strings.ContainsFunc(term, unicode.IsDigit) {
			v.figures = append(v.figures, term)
		}
	}
	return v
}

// LooksLike reports whether the two sentences have three quarters of their terms in common.
func (v Vocabulary) LooksLike(other Vocabulary) bool {
	shared := v.shared(other)
	return float64(shared) >= 0.75*float64(len(v.terms)+len(other.terms)-shared)
}

// Copies reports whether both give the same figures and negations, and one only adds words to the other,
// unlike "is open" and "is closed".
func (v Vocabulary) Copies(other Vocabulary) bool {
	return slices.Equal(v.figures, other.figures) && v.negations == other.negations && v.shared(other) == min(len(v.terms), len(other.terms))
}

func (v Vocabulary) shared(other Vocabulary) (n int) {
	for a, b := v.terms, other.terms; len(a) > 0 && len(b) > 0; {
		switch order := strings.Compare(a[0], b[0]); {
		case order < 0:
			a = a[1:]
		case order > 0:
			b = b[1:]
		default:
			a, b = a[1:], b[1:]
			n++
		}
	}
	return n
}
