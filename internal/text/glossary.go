package text

import (
	"slices"
	"strings"
)

// longestEntry is the most words, without stop words, that a glossary looks up at once.
const longestEntry = 4

// Glossary gives the words and short phrases of one language their equivalents in another.
type Glossary struct {
	from *Language
	// An entry is found by its words, or by another form of them, or failing that by their stems, which several entries may share.
	byWords, byForm, byStems map[string][]string
	// openings are the first stems of the phrases. They spare most words the stemming of those after them.
	openings Set
}

// NewGlossary returns an empty glossary of a language's words.
func NewGlossary(from *Language) *Glossary {
	return &Glossary{from: from, byWords: map[string][]string{}, byForm: map[string][]string{}, byStems: map[string][]string{}, openings: Set{}}
}

// Add gives a word or phrase one more equivalent. The first that it gets is the usual one.
func (g *Glossary) Add(entry, equivalent string) {
	words := g.from.Keywords(entry)
	if len(words) == 0 {
		return
	}
	stems := g.stems(words)
	addOnce(g.byWords, Unaccented(strings.Join(words, " ")), equivalent)
	addOnce(g.byStems, strings.Join(stems, " "), equivalent)
	if len(words) > 1 {
		g.openings[stems[0]] = true
	}
}

// AddForm lets an inflected form find the entry of a word, unless it is an entry itself or already the form of another.
func (g *Glossary) AddForm(form, word string) {
	form = Unaccented(strings.ToLower(form))
	if g.byForm[form] == nil {
		g.byForm[form] = g.byWords[Unaccented(strings.ToLower(word))]
	}
}

func addOnce(table map[string][]string, key, equivalent string) {
	if !slices.Contains(table[key], equivalent) {
		table[key] = append(table[key], equivalent)
	}
}

// Opening returns the equivalents of the longest entry that keywords open with, and how many of them it takes, or 0.
// The equivalents are plain words and phrases, and must not be changed.
func (g *Glossary) Opening(keywords []string) (equivalents []string, n int) {
	stems := g.stems(keywords[:min(len(keywords), 1)])
	if len(stems) > 0 && g.openings[stems[0]] {
		stems = g.stems(keywords[:min(len(keywords), longestEntry)])
	}
	for n = len(stems); n > 0; n-- {
		written := Unaccented(strings.Join(keywords[:n], " "))
		for _, found := range [][]string{g.byWords[written], g.byForm[written], g.byStems[strings.Join(stems[:n], " ")]} {
			if found != nil {
				return found, n
			}
		}
	}
	return nil, 0
}

// Has reports whether a word is an entry as it stands.
func (g *Glossary) Has(word string) bool { return g.byWords[Unaccented(word)] != nil }

func (g *Glossary) stems(words []string) []string {
	stems := make([]string, len(words))
	for i, word := range words {
		stems[i] = g.from.Stem(word)
	}
	return stems
}

// Keywords returns the words of s in lower case, without its stop words.
func (l *Language) Keywords(s string) (keywords []string) {
	for word := range Words(strings.ToLower(s)) {
		if !l.IsStopWord(word.Text) {
			keywords = append(keywords, word.Text)
		}
	}
	return keywords
}
