package claimgen

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/check/premise"
	"factflow/internal/fact"
	"factflow/internal/text/language"
)

const (
	// boilerplateArticles is the number of articles from which a sentence says nothing of any one of them.
	boilerplateArticles = 5
	fewestSourceWords   = 8
	mostSourceWords     = 60
)

// Pick chooses up to perArticle sentences of each document: English statements of fact that can be read
// by themselves, those with a number, date or place first. Which ones depends on the seed and on that
// article alone, except that the other articles tell what is boilerplate.
func Pick(docs []fact.Document, perArticle int, seed uint64) []Seed {
	seen := recurrence{}
	for _, doc := range docs {
		for _, s := range doc.Sentences {
			seen.add(s.In(doc.Text), doc.URL)
		}
	}
	var seeds []Seed
	for i := range docs {
		seeds = append(seeds, pickFrom(&docs[i], perArticle, seed, seen)...)
	}
	return seeds
}

// pickFrom returns its choice in the article's order.
func pickFrom(doc *fact.Document, n int, seed uint64, seen recurrence) []Seed {
	if n <= 0 || doc.Language != "" && doc.Language != "en" {
		return nil
	}
	rank := map[fact.Span]uint64{}
	for _, s := range doc.Sentences {
		rank[s.Span] = draw(seed, s.In(doc.Text))
	}
	shuffled := slices.SortedStableFunc(slices.Values(doc.Sentences), func(a, b fact.Sentence) int { return cmp.Compare(rank[a.Span], rank[b.Span]) })

	var detailed, vague []fact.Sentence
	taken := map[string]bool{}
	for _, s := range shuffled {
		if len(detailed) == n {
			break
		}
		text := s.In(doc.Text)
		if s.Role == fact.Heading || s.Role == fact.TableRow || taken[key(text)] || seen.boilerplate(text) || !isStatement(text) || !premise.Asserted(doc, s) {
			continue
		}
		taken[key(text)] = true
		if len(detailChanges(plain(text), 0)) > 0 {
			detailed = append(detailed, s)
		} else {
			vague = append(vague, s)
		}
	}
	chosen := append(detailed, vague[:min(n-len(detailed), len(vague))]...)
	slices.SortFunc(chosen, func(a, b fact.Sentence) int { return cmp.Compare(a.Start, b.Start) })
	var seeds []Seed
	for _, s := range chosen {
		seeds = append(seeds, Seed{doc.URL, doc.Title, s.In(doc.Text)})
	}
	return seeds
}

var (
	// directions tell the reader where to turn, and state nothing to check.
	directions = regexp.MustCompile(`(?i)https?:|www\.|@|\.(gov|com|org)\b|\bfor (more|further|additional) information\b|\b(here|hereby|below|above|the following)\b|\ball rights reserved\b`)
	markup     = regexp.MustCompile(`[*_#|•:;?!\[\]]( |$)|^[*_#(]|\*\*`)
)

func isStatement(sentence string) bool {
	text := plain(sentence)
	words := wordsOf(text)
	if len(words) < fewestSourceWords || len(words) > mostSourceWords || !strings.HasSuffix(text, ".") ||
		directions.MatchString(text) || markup.MatchString(text) || persons.anyOf(words) {
		return false
	}
	if first := words[0]; baseVerbs[first.lower] || !first.capitalised() && !first.numeric() || strings.HasPrefix(tidy(sentence), first.lower) && !first.numeric() {
		return false
	}
	if !isClause(text) || leansOnContext(words) || dangles(text) {
		return false
	}
	detected := language.Detect(text)
	return detected == "" || detected == "en"
}

// leansOnContext reports whether the subject is named in an earlier sentence. "This week" is not.
func leansOnContext(words []word) bool {
	for i, w := range words[:max(mainVerb(words), 0)] {
		pointing := i == 0 && pointers[w.lower] || anaphors[w.lower]
		if pointing && !times[wordAt(words, i+1).lower] {
			return true
		}
	}
	return false
}

var (
	anaphors = setOf("this these he she they it")
	times    = setOf("morning afternoon evening week weekend month year spring summer fall winter")
)

// recurrence has the articles that hold each sentence.
type recurrence map[string]map[string]bool

func (r recurrence) add(sentence, article string) {
	k := key(sentence)
	if r[k] == nil {
		r[k] = map[string]bool{}
	}
	r[k][article] = true
}

func (r recurrence) boilerplate(sentence string) bool {
	return len(r[key(sentence)]) >= boilerplateArticles
}
