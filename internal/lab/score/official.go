package score

import (
	"io"
	"math/rand/v2"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/lab/dataset"
)

// HasSubmission reports whether the format has an official submission file.
func HasSubmission(format dataset.Format) bool {
	return format == dataset.FEVER || format == dataset.SciFact
}

// Submission writes the JSON Lines that the benchmark's official scorer reads, in the order of examples.
func Submission(w io.Writer, format dataset.Format, examples []dataset.Example, predictions []Prediction) error {
	if !HasSubmission(format) {
		return fact.BadInput("the format %s has no submission file; %s and %s have", format, dataset.FEVER, dataset.SciFact)
	}
	line := feverLine
	if format == dataset.SciFact {
		line = sciFactLine
	}
	for i, p := range Pair(examples, predictions) {
		if err := terminal.JSON(w, line(officialID(examples[i].ID), p)); err != nil {
			return err
		}
	}
	return nil
}

// officialID is a number where it can be, as the scorers compare it with one.
func officialID(id string) any {
	if n, err := strconv.Atoi(id); err == nil && strconv.Itoa(n) == id {
		return n
	}
	return id
}

// fever is nil for the forms of FEVER that give evidence as text, which have no gold sets to find.
func fever(all []outcome, b bootstrap) *FEVER {
	if !slices.ContainsFunc(all, outcome.hasGold) {
		return nil
	}
	undecidable := func(o outcome) bool { return o.example.Label == fact.NotEnoughInfo }
	whole := func(o outcome) bool { return holdsSet(o.example.Gold, first(deepest, o.Evidence)) }
	verifiable := slices.DeleteFunc(slices.Clone(all), undecidable)
	var precision float64
	for _, o := range verifiable {
		top := first(deepest, o.Evidence)
		if len(top) == 0 {
			precision++ // nothing predicted is nothing wrong, to the official scorer
		}
		precision += ratio(countGold(o.example.Gold, top), len(top))
	}
	recalled := where(verifiable, func(o outcome) bool { return whole(o) || !o.hasGold() })
	evidence := prf(ratio(precision, len(verifiable)), ratio(len(recalled), len(verifiable)))
	score := b.share(all, func(o outcome) bool { return o.right() && (undecidable(o) || whole(o)) })
	return &FEVER{score.Value, score.Interval, ratio(len(where(all, outcome.right)), len(all)), evidence}
}

func feverLine(id any, p Prediction) any {
	line := struct {
		ID       any      `json:"id"`
		Label    string   `json:"predicted_label"`
		Evidence [][2]any `json:"predicted_evidence"`
	}{id, "NOT ENOUGH INFO", [][2]any{}} // the file has no label for unchecked
	switch threeWay(p) {
	case fact.Supported:
		line.Label = "SUPPORTS"
	case fact.Refuted:
		line.Label = "REFUTES"
	}
	for _, q := range first(deepest, p.Evidence) {
		if q.Document != "" && q.Line > 0 {
			// The scorer compares bytes with its gold, which spells page ids decomposed.
			line.Evidence = append(line.Evidence, [2]any{norm.NFD.String(q.Document), q.Line - 1})
		}
	}
	return line
}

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

func sciFactLine(id any, p Prediction) any {
	type rationale struct {
		Sentences []int  `json:"sentences"`
		Label     string `json:"label"`
	}
	evidence := map[string]rationale{}
	for _, a := range abstracts(p) {
		r := rationale{Label: "SUPPORT"}
		if a.stance == fact.Refutes {
			r.Label = "CONTRADICT"
		}
		for _, q := range a.sentences {
			r.Sentences = append(r.Sentences, q.Line-1)
		}
		evidence[a.id] = r
	}
	return struct {
		ID       any                  `json:"id"`
		Evidence map[string]rationale `json:"evidence"`
	}{id, evidence}
}
