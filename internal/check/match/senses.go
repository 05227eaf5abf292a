package match

import (
	"cmp"
	"maps"
	"slices"

	"factflow/internal/text/language"
)

// senses has, for a term of a foreign statement, the other terms that its word may have been meant as. They all count as
// that one word, or a word with many equivalents would outweigh the rest.
type senses map[string][]string

// otherSenses returns none for an English statement. An equivalent of several words goes by the rarest of them.
func (q *Query) otherSenses(statement string, rarity func(term string) float64) senses {
	if !language.IsForeign(q.Language) {
		return nil
	}
	all := senses{}
	for _, equivalents := range language.Equivalents(statement, q.Language) {
		usual := q.stems.Terms(equivalents[0])
		for _, other := range equivalents[1:] {
			terms := slices.DeleteFunc(q.stems.Terms(other), func(term string) bool { return slices.Contains(usual, term) })
			if len(terms) == 0 {
				continue
			}
			rarest := slices.MaxFunc(terms, func(a, b string) int { return cmp.Compare(rarity(a), rarity(b)) })
			for _, term := range usual {
				all[term] = append(all[term], rarest)
			}
		}
	}
	return all
}

// rarity makes a term as common as the commonest of its senses.
func (s senses) rarity(own func(term string) float64) func(term string) float64 {
	return func(term string) float64 {
		least := own(term)
		for _, other := range s[term] {
			least = min(least, own(other))
		}
		return least
	}
}

// admit lets each sense count as the word that it belongs to, unless it is another of the statement's words.
func (q *Query) admit(others senses) {
	own := maps.Clone(q.bit)
	for term, terms := range others {
		for _, other := range terms {
			if own[meaning(other)] == 0 {
				q.bit[meaning(other)] |= own[meaning(term)]
			}
		}
	}
}
