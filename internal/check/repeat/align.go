package repeat

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/check/quantity"
	"factflow/internal/text"
	"factflow/internal/text/language"
)

// spelledLike returns the report with the other's spelling of the words that it mistypes, and the other's capitals.
func (r report) spelledLike(other report) report {
	own, others := wordsOf(r.rumor), wordsOf(other.rumor)
	rumor := r.rumor
	for at, w := range slices.Backward(own) {
		i := slices.IndexFunc(others, func(o word) bool { return o.key == w.key })
		if i < 0 && r.code == other.code && !isInVocabulary(w.key, r.code) {
			isName := w.isName || kinds[text.At(own, at+1).key] != "" // as in "marin county"
			i = slices.IndexFunc(others, func(o word) bool { return isMistyped(w.key, o.key, isName || o.isName) })
		}
		if i >= 0 && (others[i].isName || others[i].key != w.key) {
			spelling, _, _ := strings.Cut(strings.ReplaceAll(others[i].Text, "’", "'"), "'")
			typed, _, _ := strings.Cut(strings.ReplaceAll(w.Text, "’", "'"), "'")
			rumor = rumor[:w.Start] + spelling + rumor[w.Start+len(typed):]
		}
	}
	if rumor == r.rumor {
		return r
	}
	return readRumor(rumor, r.code)
}

// figuredLike returns an English report with the other's wording of the figures that both give: "9 p.m." for "21:00".
func (r report) figuredLike(other report) report {
	if r.code != language.English || other.code != language.English {
		return r
	}
	rumor := r.rumor
	for _, f := range slices.Backward(r.figures) {
		i := slices.IndexFunc(other.figures, func(g quantity.Figure) bool {
			return g.Kind == f.Kind && g.Bound == f.Bound && g.Unit == f.Unit && quantity.Same(f, g)
		})
		if i >= 0 && f.Kind != quantity.Count && f.Kind != quantity.Identifier {
			wording := other.rumor[other.figures[i].Start:other.figures[i].End]
			rest := rumor[f.End:]
			if rest == "." {
				wording = strings.TrimSuffix(wording, ".")
			}
			rumor = rumor[:f.Start] + wording + rest
		}
	}
	if rumor == r.rumor {
		return r
	}
	return readRumor(rumor, r.code)
}

// failure matches the many ways to say that a structure has failed, which verifiers take for different degrees of it.
var failure = regexp.MustCompile(`\b(?:failed|broken|broke|burst|breached|collapsed|ruptured|busted|g[ai]ven? way|gave out|let go)\b`)

// wordedLike returns the report with the other's word for a failure.
func (r report) wordedLike(other report) report {
	own, theirs := failure.FindString(r.rumor), failure.FindString(other.rumor)
	if own == "" || theirs == "" || !slices.ContainsFunc(r.words, func(w word) bool { return structures[w.key] }) {
		return r
	}
	return readRumor(strings.Replace(r.rumor, own, theirs, 1), r.code)
}

var structures = text.NewSet("dam dams levee levees dike floodwall seawall spillway bridge overpass main pipe pipeline tank")

// isInVocabulary reports whether a word is known to be spelled rightly. For English, the glossaries have most such words.
func isInVocabulary(key, code string) bool {
	lang, _ := language.Find(code)
	isInGlossary := func(foreignCode string) bool {
		foreign, _ := language.Find(foreignCode)
		return foreign.FromEnglish != nil && foreign.FromEnglish().Has(key)
	}
	return lang.Knows(key) || lang.Knows(lang.Stem(key)) || code == language.English && slices.ContainsFunc(language.Codes(), isInGlossary)
}

// isMistyped reports whether two words differ by one letter that was dropped, or two that were swapped. In a name, only one of a
// double letter may be dropped, since Marin is not Marion. One letter for another never counts: employers are not employees.
func isMistyped(a, b string, isName bool) bool {
	const shortest = 4
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(b) < shortest || a[0] != b[0] || text.HasDigit(a+b) {
		return false
	}
	same := 0
	for same < len(a) && a[same] == b[same] {
		same++
	}
	isDoubled := same < len(b) && b[same] == b[same-1]
	a, b = a[same:], b[same:]
	if len(a) != len(b) {
		return a == b[1:] && (!isName || isDoubled)
	}
	return len(a) >= 2 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}

// landmarks are the things of which an area tends to have one, so that people leave out its name: "the dam".
var landmarks = text.NewSet("dam levee reservoir hospital airport plant refinery jail prison")

// landmark is one that a report names, as in "Mirror Lake Dam".
type landmark struct {
	kind string
	// name has its words, which stand from start to end of the report.
	name       []string
	start, end int
}

// landmark returns the first that an English report names.
func (r report) landmark() (_ landmark, found bool) {
	for i, w := range r.words {
		first := i
		for first > 0 && text.IsCapitalized(r.words[first-1].Text) && r.words[first-1].key != "the" {
			first--
		}
		if !landmarks[w.key] || r.code != language.English || !slices.ContainsFunc(r.words[first:i], func(w word) bool { return w.isName }) {
			continue
		}
		l := landmark{kind: w.key, start: r.words[first].Start, end: w.End}
		for _, part := range r.words[first:i] {
			l.name = append(l.name, part.key)
		}
		if text.At(r.words, first-1).key == "the" {
			l.start = r.words[first-1].Start
		}
		return l, true
	}
	return landmark{}, false
}

// refersTo returns the words by which the report speaks of a landmark without its whole name, such as "the lake dam", or "".
func (r report) refersTo(l landmark) string {
	i := slices.IndexFunc(r.words, func(w word) bool { return w.key == l.kind })
	next := text.At(r.words, i+1)
	if i < 0 || next.isName || slices.Contains([]string{"at", "in", "of", "on", "near", "by"}, next.key) {
		return ""
	}
	first := i
	for first > 0 && slices.Contains(l.name, r.words[first-1].key) {
		first--
	}
	isLeftOut := func(key string) bool { return !r.has(word{key: key}) }
	if !slices.ContainsFunc(l.name, isLeftOut) || first > 0 && r.words[first-1].key != "the" {
		return ""
	}
	return "the " + r.english[r.words[first].Start:r.words[i].End]
}

// soleLandmarks returns the kinds of landmark of which the reports name just one.
func soleLandmarks(reports []report) text.Set {
	sole, names := text.Set{}, map[string][]string{}
	for _, r := range reports {
		l, found := r.landmark()
		if !found {
			continue
		}
		if names[l.kind] == nil {
			names[l.kind], sole[l.kind] = l.name, true
		} else if !slices.Equal(names[l.kind], l.name) {
			sole[l.kind] = false
		}
	}
	return sole
}

// shortenedFor returns the report with "the dam" for "Mirror Lake Dam", if the other says so and no other dam is known.
func (r report) shortenedFor(other report, sole text.Set) report {
	l, found := r.landmark()
	if !found || !sole[l.kind] || other.refersTo(l) == "" {
		return r
	}
	return readRumor(r.english[:l.start]+other.refersTo(l)+r.english[l.end:], r.code)
}
