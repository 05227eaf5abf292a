package language

import (
	"slices"

	"factflow/internal/text"
)

// Rendering is a word or a set phrase of a text, as index terms of two languages.
type Rendering struct {
	// Own has a term for each of its words, in the text's language.
	Own []string
	// Terms are those of the other language, any of which stands for it. The usual one is first.
	Terms []string
}

// Translate renders the words of s, but for its stop words, from one language into another, both given by their codes. It serves
// word search, and gives nothing to read. A word also stands for itself, so that names, numbers and cognates are found.
func Translate(s, from, to string) []Rendering {
	source, _ := Find(from)
	target, _ := Find(to)
	var all []Rendering
	for words := source.Keywords(s); len(words) > 0; {
		equivalents, n := lookUp(words, source, target)
		var r Rendering
		for _, word := range words[:max(n, 1)] {
			r.Own = append(r.Own, source.Stem(word))
		}
		if n <= 1 {
			equivalents = append(slices.Clip(equivalents), words[0], text.Unaccented(words[0]))
		}
		for _, equivalent := range equivalents {
			for _, word := range target.Keywords(equivalent) {
				if term := target.Stem(word); !slices.Contains(r.Terms, term) {
					r.Terms = append(r.Terms, term)
				}
			}
		}
		all, words = append(all, r), words[len(r.Own):]
	}
	return all
}

// lookUp finds nothing between two languages of which neither is English.
func lookUp(words []string, source, target *text.Language) (equivalents []string, n int) {
	switch {
	case source == target:
	case target.Code == English:
		return source.ToEnglish().Opening(words)
	case source.Code == English:
		return target.FromEnglish().Opening(words)
	}
	return nil, 0
}
