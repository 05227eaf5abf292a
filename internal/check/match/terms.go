package match

import (
	"slices"
	"strings"
	"unicode"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// Stemmer turns text into index terms, remembering each word's stem. It is not for concurrent use.
type Stemmer map[string]string

// Terms returns the stems of a text's words, without its stop words.
func (known Stemmer) Terms(s string) []string {
	var terms []string
	for word := range text.Words(strings.ToLower(s)) {
		stem, ok := known[word.Text]
		if !ok {
			stem = strings.Clone(english.Language.Term(word.Text))
			known[strings.Clone(word.Text)] = stem
		}
		if stem != "" {
			terms = append(terms, stem)
		}
	}
	return terms
}

// synonyms has, for a term, the one that stands for all with its meaning in the language of disaster
// relief. People and agencies seldom choose the same one. alike is the reverse.
var synonyms, alike = func() (map[string]string, map[string][]string) {
	all, reverse := map[string]string{}, map[string][]string{}
	for line := range strings.Lines(`assistance aid help relief support
		funding funds money grant award payout
		apply application register registration signup
		deadline cutoff
		close shut closure cease
		survivor victim resident household individual family people
		renter tenant
		home house residence
		eligible qualify eligibility designated
		debris cleanup wreckage
		unemployment jobless
		repair fix rebuild
		repay repaid
		power electricity outage
		tax taxable irs
		hire hiring job recruit
		official officer coordinator
		church worship
		troops soldier military
		begin began start
		extend extension
		free cost charge fee
		phone call telephone helpline hotline
		january jan
		february feb
		august aug
		september sep sept
		october oct
		november nov
		december dec
		monday mon
		tuesday tue tues
		thursday thu thurs
		friday fri
		2 two
		3 three
		4 four
		5 five
		6 six
		7 seven
		8 eight
		9 nine
		10 ten
		11 eleven
		12 twelve dozen
		20 twenty
		30 thirty
		60 sixty
		90 ninety`) {
		terms := Stemmer{}.Terms(line)
		for _, term := range terms {
			all[term] = terms[0]
		}
		reverse[terms[0]] = terms[1:]
	}
	return all, reverse
}()

// meaning returns the term that stands for term and its synonyms.
func meaning(term string) string {
	if common, ok := synonyms[term]; ok {
		return common
	}
	return term
}

// Meanings returns the terms of s, each replaced by the one that stands for its synonyms.
func (known Stemmer) Meanings(s string) []string {
	terms := known.Terms(s)
	for i, term := range terms {
		terms[i] = meaning(term)
	}
	return terms
}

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
