package watch

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/language"
	"factflow/internal/text/statement"
)

// How much a word counts that a sentence lacks, and has above it.
const (
	underHeading = 0.7
	underTitle   = 0.4
)

// mostFromEvidence bounds what the words of a claim's evidence add to a sentence's closeness.
const mostFromEvidence = 0.3

// stateTerms tell how a matter stands, or for whom, and not which matter it is. An update seldom repeats them.
var stateTerms = text.NewSet(strings.Join(new(matters).terms(`open close reopen available safe unsafe still must need allowed
	running effect cancel lift start end residents go get ok`, "en"), " "))

var (
	// lettered is a noun with the letters that tell its kind apart: "Zone C", "zones A, B and D".
	lettered = regexp.MustCompile(`\b(\pL{3,}) ((?:[A-HJ-Z]|[b-h])(?:(?:,|,? (?:and|or|y|o)) (?:[A-HJ-Z]|[b-h]))*)(?:$|[^\pL\d'’-])`)
	letter   = regexp.MustCompile(`\b[A-Zb-h]\b`)
	// longName is a name of several words, such as "Elm Street School".
	longName = regexp.MustCompile(`\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+`)
	// columnName opens each field of a row.
	columnName = regexp.MustCompile(`(?:^|[.;] )[^.;:]{1,120}: `)
	// blanket has the words for a whole kind, as in "All evacuation orders are lifted".
	blanket = regexp.MustCompile(`(?i)^\W*(?:all|every|tod[oa]s)\b(?: of)?(?: the| l[oa]s)?((?: \pL+){1,2})`)
	// pointsBack opens a sentence whose subject is in the one before.
	pointsBack = regexp.MustCompile(`(?i)^\W*(?:(?:update|correction)\W+)?(?:it|its|they|their|this|that|these|those|both|est[eao]s?|amb[oa]s)\b`)
)

// matters tells how far each of some sentences speaks of what a claim does, by their words alone. It asks no model, so
// it also finds what a search has missed or a verifier takes for neutral. Its terms are English, whatever a text's language.
type matters struct {
	stems match.Stemmer
	// inEnglish has the meanings of those of the sentences that are in English.
	inEnglish func() text.Set
	// having has, for each term, the sentences that have it and how much it counts there.
	having map[string]map[int]float64
	// inName has each pair of a term and a sentence that has the term in a longName.
	inName map[termIn]bool
	// covering has, for each term, the sentences that speak of all of that kind.
	covering map[string][]int
	// frequency counts, of sampled sentences of the sources, those with each term.
	frequency map[string]int
	sampled   int
}

type termIn struct {
	term     string
	sentence int
}

// newMatters indexes sentences. docs are all the sources, which tell how rare each word is.
func newMatters(sentences []said, docs []fact.Document) *matters {
	const mostSampled = 500 // documents
	m := &matters{
		having: map[string]map[int]float64{}, inName: map[termIn]bool{}, covering: map[string][]int{}, frequency: map[string]int{},
	}
	m.inEnglish = sync.OnceValue(func() text.Set { return m.englishMeanings(sentences) })
	if len(sentences) == 0 {
		return m
	}
	for _, s := range sentencesOf(docs[:min(len(docs), mostSampled)]) {
		m.sampled++
		for _, term := range m.terms(premise.Alone(s.doc, s.at), s.doc.LanguageOf(s.at)) {
			m.frequency[term]++
		}
	}
	for i, s := range sentences {
		m.index(i, s)
	}
	return m
}

func (m *matters) index(i int, s said) {
	own, sentence := premise.Alone(s.doc, s.at), s.doc.Sentences[s.at]
	code := s.doc.LanguageOf(s.at)
	onlyAnnounces := sentence.Role == fact.Heading && (own == s.doc.Title || strings.HasSuffix(own, "?"))
	ownTerms := m.terms(own, code)
	if onlyAnnounces || len(ownTerms) == 0 {
		return
	}
	kind := blanket.FindStringSubmatch(own)
	if kind != nil {
		for _, term := range m.terms(kind[1], code) {
			m.covering[term] = append(m.covering[term], i)
		}
	}
	for _, name := range longName.FindAllString(own, -1) {
		terms := m.terms(name, code)
		for _, term := range terms {
			m.inName[termIn{term, i}] = len(terms) > 1
		}
	}
	note := func(terms []string, counts float64) {
		for _, term := range terms {
			if m.having[term] == nil {
				m.having[term] = map[int]float64{}
			}
			m.having[term][i] = max(m.having[term][i], counts)
		}
	}
	note(ownTerms, 1)
	note(m.terms(s.doc.Title, code), underTitle)
	note(m.terms(sentence.Intro.In(s.doc.Text), code), underHeading)
	heading := sentence.Heading.In(s.doc.Text)
	if heading != s.doc.Title && sentence.Role != fact.Heading {
		note(m.terms(heading, code), underHeading)
	}
	if s.at > 0 && pointsBack.MatchString(own) {
		note(m.terms(premise.Alone(s.doc, s.at-1), code), underHeading)
	}
}

func (m *matters) englishMeanings(sentences []said) text.Set {
	all := text.Set{}
	for _, s := range sentences {
		if language.IsForeign(s.doc.LanguageOf(s.at)) {
			continue
		}
		for _, term := range m.stems.Meanings(premise.WithTitle(s.doc, s.at)) {
			all[term] = true
		}
	}
	return all
}

// meanings returns those of a text's words, in English. A foreign word with several is taken in one that the English sentences have.
func (m *matters) meanings(words, languageCode string) []string {
	m.stems = m.stems.In(language.English)
	isUsed := func(equivalent string) bool {
		return !slices.ContainsFunc(m.stems.Meanings(equivalent), func(term string) bool { return !m.inEnglish()[term] })
	}
	return m.stems.Meanings(language.GlossPreferring(words, languageCode, isUsed))
}

// terms returns a text's distinct meanings, without its dates and times. "Zone C" is one more.
func (m *matters) terms(words, languageCode string) []string {
	words = withoutTimes(words)
	var terms []string
	for _, term := range m.meanings(words, languageCode) {
		if len(term) > 1 || isNumber(term) {
			terms = append(terms, strings.TrimSuffix(term, "e")) // the stem of "buses" is "buse"
		}
	}
	for _, found := range lettered.FindAllStringSubmatch(words, -1) {
		for _, noun := range m.meanings(found[1], languageCode) {
			for _, name := range letter.FindAllString(found[2], -1) {
				terms = append(terms, noun+" "+strings.ToLower(name))
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(terms)))
}

// weight grows with the rarity of one of a text's terms. It is less for one that does not tell the matter: a state, the "zone"
// of "Zone C", or a word that no source has, which is only the claim's way to put it.
func (m *matters) weight(term string, all []string) float64 {
	rarity := math.Log(1 + float64(m.sampled)/float64(max(m.frequency[term], 1)))
	isKind := slices.ContainsFunc(all, func(other string) bool { return strings.HasPrefix(other, term+" ") })
	switch {
	case stateTerms[term], isKind:
		return rarity / 4
	case m.frequency[term] == 0 && m.having[term] == nil && !strings.Contains(term, " "):
		return rarity / 2
	}
	return rarity
}

// shares returns, for each sentence with any of the terms, how much of their weight it has. The whole counts as at least least.
func (m *matters) shares(terms []string, least float64) map[int]float64 {
	var whole float64
	for _, term := range terms {
		whole += m.weight(term, terms)
	}
	shares, shared := map[int]float64{}, map[int][]string{}
	for _, term := range terms {
		share := m.weight(term, terms) / max(whole, least)
		for i, counts := range m.having[term] {
			shares[i] += counts * share
			if !stateTerms[term] {
				shared[i] = append(shared[i], term)
			}
		}
	}
	for i, terms := range shared {
		if len(terms) == 1 && m.inName[termIn{terms[0], i}] { // "Easton Library" is not about the town of Easton
			shares[i] /= 2
		}
	}
	return shares
}

// closeness returns, for each sentence with a word of the claim, the share that it has of one of the claim's statements. To that
// it adds the share that it has of the other words of the evidence, since an update more often takes up the wording of the
// notice that it ends than that of a claim. A sentence about all of a kind that either names speaks of the claim too.
func (m *matters) closeness(claim string, evidence []fact.Evidence) map[int]float64 {
	closeness := map[int]float64{}
	code := language.OfClaim(claim)
	for _, part := range statement.Parts(statement.Plain(claim)) {
		for i, share := range m.shares(m.terms(part, code), 0) {
			closeness[i] = max(closeness[i], share)
		}
	}
	own := m.terms(claim, code)
	bonus, matter := map[int]float64{}, slices.Clone(own)
	for _, e := range evidence {
		wording := e.Wording()
		if e.Row > 0 { // all rows of a table share their column names
			wording = columnName.ReplaceAllString(wording, ". ")
		}
		others := m.terms(wording, language.OfClaim(wording))
		others = slices.DeleteFunc(others, func(term string) bool { return slices.Contains(own, term) })
		const fewestWords = 4 // or one common word would be all of a short sentence
		for i, share := range m.shares(others, fewestWords*math.Log(1+float64(m.sampled))) {
			bonus[i] = max(bonus[i], min(share, mostFromEvidence))
		}
		matter = append(matter, others...)
	}
	for i := range closeness {
		closeness[i] += bonus[i]
	}
	for _, term := range matter {
		for _, i := range m.covering[term] {
			if !stateTerms[term] && closeness[i] > 0 {
				closeness[i] = max(closeness[i], speaksAt)
			}
		}
	}
	return closeness
}
