package score

import (
	"math/rand/v2"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// rationaleLength is how many of an abstract's predicted sentences may rationalise its label.
const rationaleLength = 3

// abstract is what SciFact asks of a prediction for each document: one label, and its sentences.
type abstract struct {
	id        string
	stance    fact.Stance
	sentences []dataset.Quote
}

// abstracts groups the evidence that takes a side. Each abstract takes that of its best sentence, and a
// claim that is left undecided names none.
func abstracts(p Prediction) (found []abstract) {
	side, decided := map[fact.Verdict]fact.Stance{fact.Supported: fact.Supports, fact.Refuted: fact.Refutes}[threeWay(p)]
	if !decided {
		return nil
	}
	takesSide := func(q dataset.Quote) bool { return q.Stance == fact.Supports || q.Stance == fact.Refutes }
	together := !slices.ContainsFunc(p.Evidence, takesSide)
	for _, q := range p.Evidence {
		// Sentences that decide only together lend the verdict to the abstract of the best.
		if together && q.Document == p.Evidence[0].Document {
			q.Stance = side
		}
		if !takesSide(q) || q.Line == 0 {
			continue
		}
		i := slices.IndexFunc(found, func(a abstract) bool { return a.id == q.Document })
		if i < 0 {
			i = len(found)
			found = append(found, abstract{id: q.Document, stance: q.Stance})
		}
		if a := &found[i]; a.stance == q.Stance && !holds([]dataset.Quote{q}, a.sentences) {
			a.sentences = append(a.sentences, q)
		}
	}
	return found
}

// tally has the counts behind precision and recall.
type tally struct{ right, predicted, gold int }

func (t *tally) add(other tally) {
	t.right += other.right
	t.predicted += other.predicted
	t.gold += other.gold
}

func (t tally) prf() PRF { return prf(ratio(t.right, t.predicted), ratio(t.right, t.gold)) }

func sciFact(all []outcome, b bootstrap) *SciFact {
	var labelOnly, rationalized, selection, selectionLabel []tally
	for _, o := range all {
		gold := map[string][][]dataset.Quote{}
		var documents, sentences tally
		for _, set := range o.example.Gold {
			gold[set[0].Document] = append(gold[set[0].Document], set)
			sentences.gold += len(set)
		}
		documents.gold = len(gold)
		var explained, labelledSentences int
		for _, a := range abstracts(o.Prediction) {
			documents.predicted++
			sentences.predicted += len(a.sentences)
			rationales := gold[a.id]
			selected := inWholeRationales(rationales, a.sentences)
			sentences.right += selected
			if len(rationales) == 0 || rationales[0][0].Stance != a.stance {
				continue
			}
			documents.right++
			labelledSentences += selected
			if holdsSet(rationales, first(rationaleLength, a.sentences)) {
				explained++
			}
		}
		labelOnly = append(labelOnly, documents)
		rationalized = append(rationalized, tally{explained, documents.predicted, documents.gold})
		selection = append(selection, sentences)
		selectionLabel = append(selectionLabel, tally{labelledSentences, sentences.predicted, sentences.gold})
	}
	return &SciFact{b.pool(labelOnly), b.pool(rationalized), b.pool(selection), b.pool(selectionLabel)}
}

// inWholeRationales counts the found sentences whose rationale was found whole.
func inWholeRationales(rationales [][]dataset.Quote, found []dataset.Quote) int {
	whole := slices.DeleteFunc(slices.Clone(rationales), func(set []dataset.Quote) bool { return !holds(set, found) })
	return countGold(whole, found)
}

func (b bootstrap) pool(claims []tally) Pooled {
	var total tally
	for _, t := range claims {
		total.add(t)
	}
	return Pooled{total.prf(), b.interval(func(random *rand.Rand) float64 {
		var sample tally
		for range claims {
			sample.add(claims[random.IntN(len(claims))])
		}
		return sample.prf().F1
	})}
}
