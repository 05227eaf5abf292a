package claimgen

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/check/premise"
	"factflow/internal/fact"
	"factflow/internal/text"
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
	if n <= 0 || !mayBeEnglish(doc.Language) {
		return nil
	}
	rank := map[fact.Span]uint64{}
	for _, s := range doc.Sentences {
		rank[s.Span] = draw(seed, s.In(doc.Text))
	}
	shuffled := slices.Clone(doc.Sentences)
	slices.SortStableFunc(shuffled, func(a, b fact.Sentence) int { return cmp.Compare(rank[a.Span], rank[b.Span]) })

	var detailed, vague []fact.Sentence
	taken := text.Set{}
	for _, s := range shuffled {
		if len(detailed) == n {
			break
		}
		sentence := s.In(doc.Text)
		if s.Role == fact.Heading || s.Role == fact.TableRow || taken[key(sentence)] || seen.boilerplate(sentence) {
			continue
		}
		if !isStatement(sentence) || !premise.Asserted(doc, s) {
			continue
		}
		taken[key(sentence)] = true
		if len(detailChanges(plain(sentence), 0)) > 0 {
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
	directions = regexp.MustCompile(`(?i)https?:|www\.|@|\.(gov|com|org)\b|\bfor (more|further|additional) information\b|` +
		`\b(here|hereby|below|above|the following)\b|\ball rights reserved\b`)
	// markup is punctuation that a plain statement does not have.
	markup = regexp.MustCompile(`[*_#|•:;?!\[\]]( |$)|^[*_#(]|\*\*`)
)

// isStatement reports whether a sentence states something in English that can be read by itself.
func isStatement(sentence string) bool {
	s := plain(sentence)
	words := wordsOf(s)
	if len(words) < fewestSourceWords || len(words) > mostSourceWords || !strings.HasSuffix(s, ".") ||
		directions.MatchString(s) || markup.MatchString(s) || hasAny(words, persons) {
		return false
	}
	first := words[0]
	// plain gives a capital to a fragment too, so the sentence as it was written has to show one.
	lowerCase := !first.capitalized() || strings.HasPrefix(tidy(sentence), first.lower)
	if baseVerbs[first.lower] || lowerCase && !first.numeric() {
		return false
	}
	return wellFormed(s) && mayBeEnglish(language.Detect(s))
}

// mayBeEnglish takes a language's code, which is empty if it is not known. The rules and prompts are for English alone.
func mayBeEnglish(code string) bool { return code == "" || code == "en" }

// leansOnContext reports whether the subject is named in an earlier sentence. "This week" is not.
func leansOnContext(words []word) bool {
	for i, w := range words[:max(mainVerb(words), 0)] {
		pointing := i == 0 && pointers[w.lower] || w.is("this", "these", "he", "she", "they", "it")
		if pointing && !times[text.At(words, i+1).lower] {
			return true
		}
	}
	return false
}

var times = text.NewSet("morning afternoon evening week weekend month year spring summer fall winter")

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

// Titles returns a seed for each title that tells its article from the others and is long enough to
// state something.
func Titles(docs []fact.Document) []Seed {
	const fewestWords = 6
	seen := recurrence{}
	for _, doc := range docs {
		seen.add(doc.Title, doc.URL)
	}
	var seeds []Seed
	for _, doc := range docs {
		long := len(strings.Fields(doc.Title)) >= fewestWords
		if long && mayBeEnglish(doc.Language) && !markup.MatchString(doc.Title) && !seen.boilerplate(doc.Title) {
			seeds = append(seeds, Seed{doc.URL, doc.Title, doc.Title})
		}
	}
	return seeds
}

// Titled returns the articles, not yet split, each with its title as its first line, where a retriever
// can find the evidence for a claim that was made from it.
func Titled(docs []fact.Document) []fact.Document {
	titled := make([]fact.Document, len(docs))
	for i, doc := range docs {
		if doc.Title != "" && !strings.Contains(doc.Text, doc.Title) {
			doc.Text = doc.Title + "\n\n" + doc.Text
			doc.Blocks, doc.Pages = nil, nil // their offsets no longer hold
		}
		doc.Sentences = nil
		titled[i] = doc
	}
	return titled
}
