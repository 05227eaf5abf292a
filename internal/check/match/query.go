package match

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"factflow/internal/check/quantity"
	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/english"
	"factflow/internal/text/language"
	"factflow/internal/text/state"
)

// Query is a statement made ready to be set against many sentences. It is not for concurrent use.
type Query struct {
	fact.Statement
	// Terms are those of the statement and of its states' names. A foreign word has those of its usual equivalent.
	Terms []string

	corpus  *Corpus
	literal text.Literal
	scope   scope.Scope
	stems   Stemmer
	// dated says that the statement has a date, and present that it is about now.
	dated, present bool
	// Each meaning among the terms has a bit, and a weight that grows with its rarity. The weights add up to one.
	bit     map[string]Words
	weights []float64
	// pairs are the meanings that follow one another in the statement.
	pairs map[[2]string]bool
}

// Words is a set of a query's meanings.
type Words uint64

// Count returns how many they are.
func (w Words) Count() int { return bits.OnesCount64(uint64(w)) }

// Rarest returns the one that weighs most, which has the lowest bit.
func (w Words) Rarest() Words { return w & -w }

// Query prepares a statement. rarity gives the weight of a term among the sentences that the statement may see.
func (c *Corpus) Query(s fact.Statement, rarity func(term string) float64) *Query {
	q := &Query{Statement: s, corpus: c, bit: map[string]Words{}, pairs: map[[2]string]bool{}}
	q.literal = language.Literal(s.Text, s.Language)
	q.scope = c.places.OfText(q.literal.English)
	q.stems = q.stems.In(language.English)
	figures := quantity.Find(q.literal.English, s.AsOf)
	q.dated = slices.ContainsFunc(figures, func(f quantity.Figure) bool { return f.Kind == quantity.Date })
	q.present = isPresent(q.literal.English, figures)
	worded := inDigits(q.literal, figures)
	q.Terms = q.stems.Terms(language.Gloss(worded, s.Language))
	for i := 1; i < len(q.Terms); i++ {
		q.pairs[[2]string{meaning(q.Terms[i-1]), meaning(q.Terms[i])}] = true
	}
	// "Texans" is found as "Texas", and not counted as a word that no source has.
	for word := range strings.FieldsSeq(s.Text) {
		if _, n := state.Opening([]string{word}); n > 0 && len(q.scope.States) > 0 {
			q.Terms = slices.DeleteFunc(q.Terms, func(term string) bool { return slices.Contains(q.stems.Terms(word), term) })
		}
	}
	for _, code := range q.scope.States {
		q.Terms = append(q.Terms, q.stems.Terms(state.Name(code))...)
	}
	others := q.otherSenses(worded, rarity)
	q.weigh(others.rarity(rarity))
	q.admit(others)
	return q
}

// weigh adds the meaning of each term to the terms, and gives the 64 rarest meanings their bits and weights.
func (q *Query) weigh(rarity func(term string) float64) {
	var meanings []string
	weight := map[string]float64{}
	for _, term := range slices.Clone(q.Terms) {
		common := meaning(term)
		q.Terms = append(q.Terms, common)
		weight[common] = min(rarity(term), rarity(common))
		if !slices.Contains(meanings, common) {
			meanings = append(meanings, common)
		}
	}
	slices.SortStableFunc(meanings, func(a, b string) int { return cmp.Compare(weight[b], weight[a]) })
	var sum float64
	for i, common := range meanings[:min(len(meanings), 64)] {
		q.bit[common] = 1 << i
		q.weights = append(q.weights, weight[common])
		sum += weight[common]
	}
	for i := range q.weights {
		q.weights[i] /= sum
	}
}

// Synonyms returns every term that counts as one of the query's words, with that word.
func (q *Query) Synonyms() map[string]Words {
	terms := maps.Clone(q.bit)
	for common, bit := range q.bit {
		for _, term := range alike[common] {
			terms[term] |= bit
		}
	}
	return terms
}

// inDigits writes the counts from thirteen to ninety-nine as sources do.
func inDigits(statement text.Literal, figures []quantity.Figure) string {
	s := statement.Source
	for _, f := range slices.Backward(figures) {
		if f.Kind == quantity.Count && f.Low == f.High && f.Low < 100 {
			start, end := statement.InSource(f.Start, f.End)
			s = s[:start] + english.SpelledCount.ReplaceAllString(s[start:end], fmt.Sprint(f.Low)) + s[end:]
		}
	}
	return s
}

// Among returns those of the query's words that are among the meanings.
func (q *Query) Among(meanings []string) (found Words) {
	for _, m := range meanings {
		found |= q.bit[m]
	}
	return found
}

// Share returns how much of the query the words are.
func (q *Query) Share(w Words) (sum float64) {
	for ; w != 0; w &= w - 1 {
		sum += q.weights[bits.TrailingZeros64(uint64(w))]
	}
	return sum
}

// Phrased returns the share of the query's pairs of words that follow one another in meanings.
func (q *Query) Phrased(meanings []string) float64 {
	found := map[[2]string]bool{}
	for i := 1; i < len(meanings); i++ {
		if pair := [2]string{meanings[i-1], meanings[i]}; q.pairs[pair] {
			found[pair] = true
		}
	}
	return float64(len(found)) / float64(len(q.pairs)+1)
}
