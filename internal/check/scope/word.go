package scope

import (
	"slices"
	"strings"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/english"
)

type word struct {
	fact.Span
	// raw is the word as written, less a possessive ending, and key the same in lower case without marks or accents.
	raw, key string
	// gap is what stands between the word before and this one.
	gap string
	// proper says that the word is written as a name, or is known to be one.
	proper bool
}

// wordList is a run of words. Its methods take any index, so that rules need not mind the ends.
type wordList []word

var marks = strings.NewReplacer("'", "", "’", "", "ʻ", "", ".", "")

func split(s string) wordList {
	t := make(wordList, 0, len(s)/6+1)
	end := 0
	for w := range (text.Splitter{Contractions: true, Initials: true}).Words(s) {
		raw := strings.TrimSuffix(strings.TrimSuffix(w.Text, "'s"), "’s")
		key := text.Unaccented(strings.ToLower(raw))
		if strings.ContainsAny(key, "'’ʻ.") {
			key = marks.Replace(key)
		}
		t = append(t, word{
			Span: fact.Span{Start: w.Start, End: w.Start + len(raw)},
			raw:  raw, key: key,
			gap:    strings.ReplaceAll(s[end:w.Start], "\u00a0", " "),
			proper: text.IsCapitalized(raw) && strings.ContainsFunc(raw, unicode.IsLower),
		})
		end = w.Start + len(raw)
	}
	return t
}

func (t wordList) at(i int) word { return text.At(t, i) }

func (t wordList) key(i int) string { return t.at(i).key }

// mark returns the punctuation before word i.
func (t wordList) mark(i int) string { return strings.TrimSpace(t.at(i).gap) }

// joined reports whether word i follows the one before as the parts of a name do.
func (t wordList) joined(i int) bool {
	gap := t.at(i).gap
	return gap == " " || gap == "-" || gap == ". " && shortInName[t.key(i-1)]
}

// opens reports whether word i starts a sentence, where a capital means nothing.
func (t wordList) opens(i int) bool {
	return i == 0 || !t.joined(i) && strings.ContainsAny(t.at(i).gap, ".!?\n–—")
}

func (t wordList) keys(from, to int) []string {
	var keys []string
	for _, w := range t[from:to] {
		if w.key == "saint" {
			w.key = "st"
		}
		keys = append(keys, w.key)
	}
	return keys
}

func (t wordList) phrase(from, to int) string { return strings.Join(t.keys(from, to), " ") }

func (t wordList) has(s text.Set) bool {
	return slices.ContainsFunc(t, func(w word) bool { return s[w.key] })
}

func setOf(members ...string) text.Set {
	s := text.Set{}
	for _, member := range members {
		s[member] = true
	}
	return s
}

var (
	shortInName = text.NewSet("st ste ft mt")
	// commonWords start sentences and fill headlines.
	commonWords = text.NewSet(`a an the this that these those and or but of in on at to for from by with as if when while after before
		during since near all any each every some no not only both either other another more most many my our your their its his her
		is are was were has have had can also now today yesterday tomorrow we you they it he she i who which what where how
		one two three four five six seven eight nine ten several additional eligible affected impacted designated following
		residents survivors homeowners renters households individuals people individual public assistance disaster federal national
		state emergency president governor mayor open opens`)
)

// neverName reports whether a word's key is that of a common word, a month or a weekday.
func neverName(key string) bool { return commonWords[key] || english.IsMonthOrWeekday(key) }
