package scope

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
)

type word struct {
	fact.Span
	// raw is the word as written, less a possessive ending, and key the same in lower case without marks.
	raw, key string
	// gap is what stands between the word before and this one.
	gap string
	// proper says that the word is written as a name, or is known to be one.
	proper bool
}

// text is a run of words. Its methods take any index, so that rules need not mind the ends.
type text []word

var marks = strings.NewReplacer("'", "", "’", "", "ʻ", "", ".", "")

func split(s string) text {
	t := make(text, 0, len(s)/6+1)
	end := 0
	for start := 0; start < len(s); {
		n := wordLength(s[start:])
		if n == 0 {
			_, n = utf8.DecodeRuneInString(s[start:])
			start += n
			continue
		}
		raw := strings.TrimSuffix(strings.TrimSuffix(s[start:start+n], "'s"), "’s")
		initial, _ := utf8.DecodeRuneInString(raw)
		key := strings.ToLower(raw)
		if strings.ContainsAny(key, "'’ʻ.") {
			key = marks.Replace(key)
		}
		t = append(t, word{
			Span: fact.Span{Start: start, End: start + len(raw)},
			raw:  raw, key: key,
			gap:    strings.ReplaceAll(s[end:start], "\u00a0", " "),
			proper: unicode.IsUpper(initial) && strings.ContainsFunc(raw, unicode.IsLower),
		})
		end, start = start+len(raw), start+n
	}
	return t
}

// wordLength returns the bytes of the word that opens s: initials with their dots, or letters and digits
// with what apostrophes join to them. It is on the path of every search, so it is no regular expression.
func wordLength(s string) int {
	run := func(from int, is func(rune) bool) int {
		return len(s) - len(strings.TrimLeftFunc(s[from:], is))
	}
	n := 0
	for {
		r, size := utf8.DecodeRuneInString(s[n:])
		if !unicode.IsLetter(r) || !strings.HasPrefix(s[n+size:], ".") || run(n+size+1, unicode.IsLetter) == n+size+1 {
			break
		}
		n += size + 1
	}
	if n > 0 {
		return run(n, unicode.IsLetter)
	}
	for n = run(0, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }); n > 0; {
		r, size := utf8.DecodeRuneInString(s[n:])
		if r != '\'' && r != '’' || run(n+size, unicode.IsLetter) == n+size {
			break
		}
		n = run(n+size, unicode.IsLetter)
	}
	return n
}

func (t text) at(i int) word {
	if i < 0 || i >= len(t) {
		return word{}
	}
	return t[i]
}

func (t text) key(i int) string { return t.at(i).key }

// mark returns the punctuation before word i.
func (t text) mark(i int) string { return strings.TrimSpace(t.at(i).gap) }

// joined reports whether word i follows the one before as the parts of a name do.
func (t text) joined(i int) bool {
	gap := t.at(i).gap
	return gap == " " || gap == "-" || gap == ". " && shortInName[t.key(i-1)]
}

// opens reports whether word i starts a sentence, where a capital means nothing.
func (t text) opens(i int) bool {
	return i == 0 || !t.joined(i) && strings.ContainsAny(t.at(i).gap, ".!?\n–—")
}

func (t text) keys(from, to int) []string {
	var keys []string
	for _, w := range t[from:to] {
		if w.key == "saint" {
			w.key = "st"
		}
		keys = append(keys, w.key)
	}
	return keys
}

func (t text) phrase(from, to int) string { return strings.Join(t.keys(from, to), " ") }

func (t text) has(s set) bool {
	return slices.ContainsFunc(t, func(w word) bool { return s[w.key] })
}

type set map[string]bool

func setOf(members ...string) set {
	s := set{}
	for _, member := range members {
		s[member] = true
	}
	return s
}

func fields(words string) set { return setOf(strings.Fields(words)...) }

func (s set) hasAny(words []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return s[w] })
}

var (
	shortInName = fields("st ste ft mt")
	// neverName are words that start sentences and fill headlines.
	neverName = fields(`a an the this that these those and or but of in on at to for from by with as if when while after before
		during since near all any each every some no not only both either other another more most many my our your their its his her
		is are was were has have had can also now today yesterday tomorrow we you they it he she i who which what where how
		one two three four five six seven eight nine ten several additional eligible affected impacted designated following
		residents survivors homeowners renters households individuals people individual public assistance disaster federal national
		state emergency president governor mayor open opens monday tuesday wednesday thursday friday saturday sunday
		january february march april may june july august september october november december en y`)
)
