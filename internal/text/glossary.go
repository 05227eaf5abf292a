package text

import (
	"iter"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// longestEntry is the most words, without stop words, that a glossary looks up at once.
const longestEntry = 4

// Glossary gives the words and short phrases of one language their equivalents in another. It is safe for concurrent use.
type Glossary struct {
	from    *Language
	byWords map[string][]string
	// inflected takes a tenth of a second to make, which a text that is only asked for its language is spared.
	inflected func() inflections
	// stemmed has the stems of recent words. Finding them anew would be most of the time that a look-up takes.
	stemmed *lru.Cache[string, string]
}

// inflections find an entry by another form of its word, or failing that by its stems, which several entries may share.
type inflections struct {
	byForm, byStems map[string][]string
	// openings are the first stems of the phrases. They spare most words the stemming of those after them.
	openings Set
}

// NewGlossary takes each word or phrase with each of its equivalents, the usual one first. Each of forms gives some inflected
// forms of an entry, and one that several give belongs to the first.
func NewGlossary(from *Language, entries iter.Seq2[string, string], forms ...func(entry string) []string) *Glossary {
	g := &Glossary{from: from, byWords: map[string][]string{}}
	g.stemmed, _ = lru.New[string, string](16 << 10) // it fails only for a size under one
	var all [][]string
	for entry, equivalent := range entries {
		words := from.Keywords(entry)
		key := Unaccented(strings.Join(words, " "))
		if key == "" {
			continue
		}
		if g.byWords[key] == nil {
			all = append(all, words)
		}
		addOnce(g.byWords, key, equivalent)
	}
	g.inflected = sync.OnceValue(func() inflections { return g.inflect(all, forms) })
	return g
}

func (g *Glossary) inflect(entries [][]string, forms []func(string) []string) inflections {
	found := inflections{byForm: map[string][]string{}, byStems: map[string][]string{}, openings: Set{}}
	for _, words := range entries {
		stems := g.stems(words)
		for _, equivalent := range g.byWords[Unaccented(strings.Join(words, " "))] {
			addOnce(found.byStems, strings.Join(stems, " "), equivalent)
		}
		if len(words) > 1 {
			found.openings[stems[0]] = true
		}
	}
	for _, formsOf := range forms {
		for _, words := range entries {
			entry := Unaccented(strings.Join(words, " "))
			for _, form := range formsOf(entry) {
				if found.byForm[form] == nil {
					found.byForm[form] = g.byWords[entry]
				}
			}
		}
	}
	return found
}

func addOnce(table map[string][]string, key, equivalent string) {
	if !slices.Contains(table[key], equivalent) {
		table[key] = append(table[key], equivalent)
	}
}

// Opening returns the equivalents of the longest entry that keywords open with, and how many of them it takes, or 0.
// The equivalents are plain words and phrases, and must not be changed.
func (g *Glossary) Opening(keywords []string) (equivalents []string, n int) {
	forms := g.inflected()
	stems := g.stems(keywords[:min(len(keywords), 1)])
	if len(stems) > 0 && forms.openings[stems[0]] {
		stems = g.stems(keywords[:min(len(keywords), longestEntry)])
	}
	for n = len(stems); n > 0; n-- {
		written := Unaccented(strings.Join(keywords[:n], " "))
		for _, found := range [][]string{g.byWords[written], forms.byForm[written], forms.byStems[strings.Join(stems[:n], " ")]} {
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
		stem, known := g.stemmed.Get(word)
		if !known {
			word = strings.Clone(word) // or the cache would keep the whole text that it is from
			stem = g.from.Stem(word)
			g.stemmed.Add(word, stem)
		}
		stems[i] = stem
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
