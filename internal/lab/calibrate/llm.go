package calibrate

import (
	"math"

	"factflow/internal/check/decide"
	"factflow/internal/check/judge"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
)

// fitLLM counts how often a language model's verdicts are right, by how sure it says that it is. It is zero if no such model
// decided a claim that use admits. Compound claims are left out, since a label does not say which part was misread.
func fitLLM(sets []Set, use func(dataset.Example) bool) (fitted decide.LLMCalibration) {
	type answer struct {
		verdict   fact.Verdict
		certainty judge.Certainty
	}
	byAnswer, byCertainty := map[answer]tally{}, map[judge.Certainty]tally{}
	for _, set := range sets {
		if !set.Pipeline.AsksLLM() {
			continue
		}
		predictions := make([]score.Prediction, len(set.Cases))
		for i, c := range set.Cases {
			predictions[i] = experiment.Predict(c, set.Pipeline, set.Rules)
		}
		for i, right := range score.Right(set.Examples, predictions) {
			e, parts := set.Examples[i], set.Cases[i].Parts
			if !use(e) || e.Label == "" || len(parts) != 1 || !parts[0].Opinion.Given() {
				continue
			}
			fitted.Model = parts[0].Opinion.Model
			a := answer{predictions[i].Verdict, parts[0].Opinion.Certainty}
			byAnswer[a] = byAnswer[a].with(right)
			byCertainty[a.certainty] = byCertainty[a.certainty].with(right)
		}
	}
	if len(byAnswer) == 0 {
		return fitted
	}

	// A rare answer is taken to be about as good as the others of its certainty, and a rare certainty as good as guessed.
	fitted.Right = map[fact.Verdict]map[judge.Certainty]float64{}
	for _, verdict := range fact.Verdicts() {
		if verdict == fact.Unchecked {
			continue
		}
		fitted.Right[verdict] = map[judge.Certainty]float64{}
		for _, certainty := range []judge.Certainty{judge.High, judge.Medium, judge.Low} {
			usual := byCertainty[certainty].share(certainty.Probability())
			p := byAnswer[answer{verdict, certainty}].share(usual)
			fitted.Right[verdict][certainty] = math.Floor(p*1000) / 1000 // down, so that none is certain
		}
	}
	return fitted
}

// tally counts answers.
type tally struct{ right, all float64 }

func (t tally) with(right bool) tally {
	t.all++
	if right {
		t.right++
	}
	return t
}

// share is that of the right answers. With few answers, it stays near what is expected.
func (t tally) share(expected float64) float64 {
	const expectedWorth = 10 // answers
	return (t.right + expectedWorth*expected) / (t.all + expectedWorth)
}
