package retrieve

import (
	"cmp"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/check/quantity"
	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/text/state"
)

// query is a claim made ready to be set against many sentences.
type query struct {
	fact.Claim
	scope scope.Scope
	// dated says that the claim has a date, and present that it is about now.
	dated, present bool
	view
	stems stemmer
	// terms are those of the claim and of its states' names. Each meaning among them has a bit, and a
	// weight that grows with its rarity. The weights add up to one.
	terms   []string
	bit     map[string]words
	weights []float64
	// pairs are the meanings that follow one another in the claim.
	pairs map[[2]string]bool
}

// words is a set of a query's meanings.
type words uint64

func (x *Index) newQuery(claim fact.Claim) *query {
	q := &query{
		Claim: claim, scope: x.places.OfText(claim.Text), view: x.view(claim),
		stems: stemmer{}, bit: map[string]words{}, pairs: map[[2]string]bool{},
	}
	figures := quantity.Find(claim.Text, claim.AsOf)
	q.dated = slices.ContainsFunc(figures, func(f quantity.Figure) bool { return f.Kind == quantity.Date })
	q.present = isPresent(claim.Text, figures)
	q.terms = q.stems.terms(inDigits(claim.Text, figures))
	for i := 1; i < len(q.terms); i++ {
		q.pairs[[2]string{meaning(q.terms[i-1]), meaning(q.terms[i])}] = true
	}
	// "Texans" is found as "Texas", and not counted as a word that no source has.
	for word := range strings.FieldsSeq(claim.Text) {
		if _, n := state.Opening([]string{word}); n > 0 {
			q.terms = slices.DeleteFunc(q.terms, func(term string) bool { return slices.Contains(q.stems.terms(word), term) && len(q.scope.States) > 0 })
		}
	}
	for _, code := range q.scope.States {
		q.terms = append(q.terms, q.stems.terms(state.Name(code))...)
	}

	rarity := map[string]float64{}
	for _, term := range slices.Clone(q.terms) {
		q.terms = append(q.terms, meaning(term))
		rarity[meaning(term)] = min(x.rarity(term, q.view), x.rarity(meaning(term), q.view))
	}
	var meanings []string
	for _, term := range q.terms {
		if !slices.Contains(meanings, meaning(term)) {
			meanings = append(meanings, meaning(term))
		}
	}
	slices.SortStableFunc(meanings, func(a, b string) int { return cmp.Compare(rarity[b], rarity[a]) })
	var sum float64
	for i, term := range meanings[:min(len(meanings), 64)] {
		q.bit[term], q.weights, sum = 1<<i, append(q.weights, rarity[term]), sum+rarity[term]
	}
	for i := range q.weights {
		q.weights[i] /= sum
	}
	return q
}

var spelledOut = regexp.MustCompile(`(?i)\b(?:\w+ty[- ](?:one|two|three|four|five|six|seven|eight|nine)|\w+teen|(?:for|fif|seven|eigh)ty)\b`)

// inDigits writes the counts from thirteen to ninety-nine as sources do.
func inDigits(text string, figures []quantity.Figure) string {
	for _, f := range slices.Backward(figures) {
		if f.Kind == quantity.Count && f.Low == f.High && f.Low < 100 {
			text = text[:f.Start] + spelledOut.ReplaceAllString(text[f.Start:f.End], fmt.Sprint(f.Low)) + text[f.End:]
		}
	}
	return text
}

// in returns the query's meanings that text has.
func (q *query) in(text string) words { return q.among(q.stems.meanings(text)) }

func (q *query) among(meanings []string) (found words) {
	for _, m := range meanings {
		found |= q.bit[m]
	}
	return found
}

// share returns how much of the query the words are.
func (q *query) share(w words) (sum float64) {
	for ; w != 0; w &= w - 1 {
		sum += q.weights[bits.TrailingZeros64(uint64(w))]
	}
	return sum
}

// phrased returns the share of the query's pairs of words that follow one another in meanings.
func (q *query) phrased(meanings []string) float64 {
	found := map[[2]string]bool{}
	for i := 1; i < len(meanings); i++ {
		if pair := [2]string{meanings[i-1], meanings[i]}; q.pairs[pair] {
			found[pair] = true
		}
	}
	return float64(len(found)) / float64(len(q.pairs)+1)
}
