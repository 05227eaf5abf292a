package score

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

const (
	yes    = fact.Supported
	no     = fact.Refuted
	unsure = fact.NotEnoughInfo
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func labelled(labels ...fact.Verdict) (examples []dataset.Example) {
	for i, label := range labels {
		examples = append(examples, dataset.Example{Claim: fact.Claim{ID: strconv.Itoa(i)}, Label: label})
	}
	return examples
}

func called(verdicts ...fact.Verdict) (predictions []Prediction) {
	for i, verdict := range verdicts {
		predictions = append(predictions, Prediction{ID: strconv.Itoa(i), Verdict: verdict})
	}
	return predictions
}

func encode(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVerdictFigures(t *testing.T) {
	examples, predictions := labelled(yes, yes, yes, no, unsure), called(yes, yes, fact.Unchecked, yes, unsure)
	for i, confidence := range []float64{1, 0.9, math.NaN(), 0.95, 0.55} {
		predictions[i].Confidence, examples[i].Kind = confidence, []string{"b", "a"}[i%2]
	}
	m := Evaluate(dataset.Claims, examples, predictions, 1)
	equal(t, "n and accuracy", encode(t, m)[:21], `{"n":5,"accuracy":0.6`)
	equal(t, "majority", *m.Majority, Majority{yes, 0.6})
	equal(t, "confusion", *m.Confusion, Confusion{
		Labels: []fact.Verdict{yes, no, unsure}, Predicted: []fact.Verdict{yes, no, unsure, fact.Unchecked},
		Counts: [][]int{{2, 0, 0, 1}, {1, 0, 0, 0}, {0, 0, 1, 0}},
	})
	near(t, "labels", []float64{m.Labels[0].Precision, m.Labels[0].Recall, m.Labels[1].F1, m.Labels[2].F1}, 2./3, 2./3, 0, 1)
	equal(t, "kinds", []any{m.Kinds[0].Kind, m.Kinds[0].Accuracy.Value, m.Kinds[1].Accuracy.Count}, []any{"a", 0.5, 2})
	equal(t, "false support", []int{m.FalseSupport.Count, m.FalseSupport.N}, []int{1, 2})
	c := m.Calibration
	near(t, "calibration", []float64{c.ECE, c.ConfidentShare, c.ConfidentAccuracy.Value, c.Bins[2].Low, c.Bins[2].Confidence}, (0.85+0.45)/5, 0.6, 2./3, 0.9, 0.95)
	equal(t, "parts that do not apply", m.Retrieval == nil && m.Answers == nil && m.FEVER == nil, true)
	equal(t, "a second time", encode(t, Evaluate(dataset.Claims, examples, predictions, 1)), encode(t, m))
}

func TestBothWrongAnswersAreCounted(t *testing.T) {
	old, answered := fact.Outdated, fact.Answered
	examples := labelled(yes, yes, yes, unsure, unsure, no, old, old, answered)
	m := Evaluate(dataset.Claims, examples, called(yes, no, old, no, unsure, yes, old, no, answered), 1)
	equal(t, "false support", []int{m.FalseSupport.Count, m.FalseSupport.N}, []int{1, 5})
	equal(t, "false denial", []int{m.FalseDenial.Count, m.FalseDenial.N}, []int{3, 5})
	equal(t, "outdated, and called so", []int{m.OutdatedRecall.Count, m.OutdatedRecall.N}, []int{1, 2})
	equal(t, "an answer where none is labelled", Judge(labelled(unsure), called(answered)), []fact.Verdict{answered})
}

func TestBlindAndEmptySetsClaimNothing(t *testing.T) {
	equal(t, "blind", encode(t, Evaluate(dataset.FEVER, labelled("", ""), called(yes, no), 1)), `{"n":2}`)
	equal(t, "empty", encode(t, Evaluate(dataset.SciFact, nil, nil, 1)), `{"n":0}`)
	equal(t, "comparison", Compare(labelled("", ""), called(yes, no), called(yes, yes), 1), Comparison{})
	equal(t, "worst", Worst(labelled(""), called(yes), 5), nil)
}

func TestVerdictsMapToTheLabelsOfTheSet(t *testing.T) {
	predictions := called(fact.Outdated, fact.Conflicting, fact.Conflicting, fact.Conflicting, "")
	predictions[1].Evidence = []dataset.Quote{{Stance: fact.Supports}, {Stance: fact.Refutes}}
	predictions[2].Evidence = []dataset.Quote{{Stance: fact.Refutes}, {Stance: fact.Supports}}
	equal(t, "three labels", Judge(labelled(yes, no, no, no, unsure), predictions), []fact.Verdict{no, yes, no, unsure, fact.Unchecked})
	equal(t, "five labels", Judge(labelled(fact.Conflicting, fact.Outdated), predictions), []fact.Verdict{fact.Outdated, fact.Conflicting})

	lumped := labelled(unsure, yes)
	lumped[0].OrRefuted = true
	equal(t, "refuted where it is not told apart", Judge(lumped, called(no, no)), []fact.Verdict{unsure, no})
}

func TestPredictionsOutOfOrderGoByID(t *testing.T) {
	predictions := called(yes, no)
	slices.Reverse(predictions)
	equal(t, "verdicts", Judge(labelled(yes, no, no), predictions), []fact.Verdict{yes, no, fact.Unchecked})
}

func TestRetrievalFigures(t *testing.T) {
	quote := func(document, text string) dataset.Quote { return dataset.Quote{Document: document, Text: text} }
	examples, predictions := labelled(yes, yes, yes, unsure), called(yes, yes, yes, yes)
	examples[0].Gold = [][]dataset.Quote{{quote("a", "Aid  is\nopen."), quote("a", "It is free. Apply.")}}
	predictions[0].Evidence = []dataset.Quote{quote("b", "Aid is open."), quote("a", "Note: Aid is open."), quote("a", "It is free.")}
	examples[1].Gold = [][]dataset.Quote{{quote("", "Roads are shut.")}}
	predictions[1].Evidence = []dataset.Quote{quote("c", "Roads are shut."), quote("c", " ")}
	examples[2].Gold = [][]dataset.Quote{{quote("a", "Lost.")}}
	r := Evaluate(dataset.Claims, examples, predictions, 1).Retrieval
	near(t, "n and MRR", []float64{float64(r.N), r.MRR}, 3, 0.5)
	for i, want := range [][]float64{{1. / 3, 1. / 3, 1. / 3, 1. / 3}, {1. / 3, 2. / 3, 4. / 9, 1. / 3}, {7. / 18, 2. / 3, 28. / 57, 2. / 3}} {
		near(t, "precision, recall, F1, set recall", []float64{r.At[i].Precision, r.At[i].Recall, r.At[i].F1, r.At[i].SetRecall}, want...)
	}
	equal(t, "deepest", r.At[4].K, 5)
}

func TestAnswersAreScoredAsInSQuAD(t *testing.T) {
	examples, predictions := labelled(yes, yes, unsure, unsure, yes), called(yes, yes, yes, yes, yes)
	examples[0].Gold = [][]dataset.Quote{{{Text: "Other words."}}, {{Text: "The grant is $750."}}}
	examples[1].Gold = [][]dataset.Quote{{{Text: "Roads, roads and bridges"}}}
	for i, answer := range []string{"a Grant is 750", "roads closed", "", "roads", "unscored"} {
		predictions[i].Answer = answer
	}
	a := Evaluate(dataset.Claims, examples, predictions, 1).Answers
	near(t, "n, exact match, F1", []float64{float64(a.N), a.ExactMatch, a.F1}, 4, 0.5, (1+1./3+1)/4)
}

func TestIntervalsAreAsWideAsTheorySays(t *testing.T) {
	check := func(got Interval, mean, variance float64, n int) {
		t.Helper()
		half := 1.96 * math.Sqrt(variance/float64(n))
		if math.Abs(got.Low-(mean-half)) > half/8 || math.Abs(got.High-(mean+half)) > half/8 {
			t.Errorf("n = %d: got %+v, want %g ± %g", n, got, mean, half)
		}
	}
	for _, n := range []int{1000, 150_000} {
		examples := labelled(slices.Repeat([]fact.Verdict{yes}, n)...)
		a := called(slices.Repeat([]fact.Verdict{yes, yes, yes, yes, yes, yes, yes, no, no, no}, n/10)...)
		b := called(slices.Repeat([]fact.Verdict{no, yes, yes, yes, yes, yes, yes, yes, yes, no}, n/10)...)
		check(*Evaluate(dataset.FM2, examples, a, 1).Interval, 0.7, 0.7*0.3, n)
		check(Compare(examples, a, b, 1).Interval, 0.1, 0.3-0.1*0.1, n)
	}
	equal(t, "another seed gives the same", bootstrap{1}.rate(70_000, 150_000) == bootstrap{2}.rate(70_000, 150_000), false)
}

func TestCompareSetsAccuraciesSideBySide(t *testing.T) {
	examples, a := labelled(yes, yes, no, no, no), called(yes, no, yes, no, yes)
	c := Compare(examples, a, called(no, yes, unsure, fact.Outdated, no), 1)
	equal(t, "the interval of two fixed and one broken", c.Interval, Gain(2, 1, 5, 1))
	near(t, "accuracies", []float64{c.A, c.B, c.Difference}, 0.4, 0.6, 0.2)
	equal(t, "a run against itself", Compare(examples, a, a, 1), Comparison{N: 5, A: 0.4, B: 0.4})
}

func TestWorstPutsWrongSupportFirst(t *testing.T) {
	examples, predictions := labelled(yes, no, no, no, yes), called(no, yes, no, yes, unsure)
	for i, confidence := range []float64{0.99, 0.5, 1, 0.7, 0.6} {
		predictions[i].Confidence = confidence
	}
	equal(t, "all", Worst(examples, predictions, 9), []int{3, 1, 0, 4})
	equal(t, "two", Worst(examples, predictions, 2), []int{3, 1})
}
