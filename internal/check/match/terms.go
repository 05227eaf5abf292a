package match

import (
	"slices"
	"strings"
	"unicode"

	"factflow/internal/text"
	"factflow/internal/text/english"
	"factflow/internal/text/language"
)

// Stemmer turns text of one language into index terms, remembering each word's stem. Terms are English whatever the
// language, so that any claim meets any sentence. It is not for concurrent use. The zero Stemmer is ready for In.
type Stemmer struct {
	language *text.Language
	known    map[string]string
}

// In returns a stemmer for the language with that code. It shares the stems that this one remembers.
func (st Stemmer) In(code string) Stemmer {
	st.language, _ = language.Find(code)
	if st.known == nil {
		st.known = map[string]string{}
	}
	return st
}

// Terms returns the stems of a text's words, without its stop words. A foreign word gives those of all its equivalents.
func (st Stemmer) Terms(s string) []string {
	if st.language == english.Language {
		return st.englishTerms(s)
	}
	var terms []string
	for _, equivalents := range language.Equivalents(s, st.language.Code) {
		own := st.englishTerms(strings.Join(equivalents, " "))
		slices.Sort(own)
		terms = append(terms, slices.Compact(own)...)
	}
	return terms
}

func (st Stemmer) englishTerms(s string) []string {
	var terms []string
	for word := range text.Words(strings.ToLower(s)) {
		stem, ok := st.known[word.Text]
		if !ok {
			stem = strings.Clone(english.Language.Term(word.Text))
			st.known[strings.Clone(word.Text)] = stem
		}
		if stem != "" {
			terms = append(terms, stem)
		}
	}
	return terms
}

// synonyms has, for a term, the one that stands for all with its meaning. alike is the reverse.
var synonyms, alike = func() (map[string]string, map[string][]string) {
	all, reverse := map[string]string{}, map[string][]string{}
	for line := range strings.Lines(english.Synonyms) {
		terms := Stemmer{}.In("en").Terms(line)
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
func (st Stemmer) Meanings(s string) []string {
	terms := st.Terms(s)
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
func (st Stemmer) Vocabulary(text string) Vocabulary {
	v := Vocabulary{terms: slices.Compact(slices.Sorted(slices.Values(st.Terms(text)))), negations: st.language.Negations(text)}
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
