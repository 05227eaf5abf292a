package compare

import (
	"cmp"
	"context"
	"fmt"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Diff is how run B differs from run A.
type Diff struct {
	A        string    `json:"a"`
	B        string    `json:"b"`
	Settings []Setting `json:"settings"`
	Pairs    []Pair    `json:"pipelines"`
	// UnpairedA and UnpairedB name the pipelines that have no counterpart in the other run.
	UnpairedA []string `json:"unpaired_a,omitempty"`
	UnpairedB []string `json:"unpaired_b,omitempty"`
	// OnlyA and OnlyB are the claims that have none.
	OnlyA      []Claim      `json:"only_a,omitempty"`
	OnlyB      []Claim      `json:"only_b,omitempty"`
	Relabelled []Relabelled `json:"relabelled,omitempty"`
	// Trained is set for two trainings for the same job.
	Trained *Trained `json:"trained,omitempty"`
}

// Pair sets a pipeline of B against one of A, on the claims that both runs have.
type Pair struct {
	A      string `json:"a"`
	B      string `json:"b"`
	Claims int    `json:"claims"`
	// Accuracy is nil for claims without labels.
	Accuracy *Change `json:"accuracy,omitempty"`
	Flipped  []Flip  `json:"flipped"`
}

// Flip is a claim that the two runs answer differently.
type Flip struct {
	ID    string `json:"id"`
	Claim string `json:"claim"`
	// AsOf is the claim's own day or moment, if it has one.
	AsOf  string       `json:"as_of,omitempty"`
	Label fact.Verdict `json:"label,omitempty"`
	A     fact.Verdict `json:"a"`
	B     fact.Verdict `json:"b"`
	// ID and Label are as in A. IDB and LabelB are set where B has others.
	IDB    string       `json:"id_b,omitempty"`
	LabelB fact.Verdict `json:"label_b,omitempty"`
}

// Labels words the claim's label, or both if the runs differ in it.
func (f Flip) Labels() string {
	if f.LabelB == "" {
		return string(f.Label)
	}
	return fmt.Sprintf("%s in A, %s in B", cmp.Or(f.Label, "none"), f.LabelB)
}

// answers are a run's claims, and what each of its pipelines said of them.
type answers struct {
	// asOf is the run's, for the claims that have none.
	asOf        fact.When
	examples    []dataset.Example
	pipelines   []check.Pipeline
	predictions [][]score.Prediction
}

// Runs compares two runs. Pipelines are paired by their settings, and claims by their words, ids and own dates.
func Runs(ctx context.Context, s storage.Store, a, b run.Manifest) (Diff, error) {
	d := Diff{A: a.ID, B: b.ID, Settings: changedSettings(a, b), Pairs: []Pair{}}
	if a.Kind == run.Train {
		var err error
		d.Trained, err = trainings(ctx, s, a, b)
		return d, err
	}
	x, err := answersOf(ctx, s, a)
	if err != nil {
		return d, err
	}
	y, err := answersOf(ctx, s, b)
	if err != nil {
		return d, err
	}
	var claims [][2]int
	claims, d.OnlyA, d.OnlyB = pairClaims(x, y)
	d.Relabelled = relabelled(x, y, claims)
	pipelines := pairPipelines(x.pipelines, y.pipelines)
	d.UnpairedA, d.UnpairedB = unpaired(x.pipelines, pipelines, 0), unpaired(y.pipelines, pipelines, 1)
	for _, at := range pipelines {
		d.Pairs = append(d.Pairs, pair(x, y, at[0], at[1], claims))
	}
	return d, nil
}

func answersOf(ctx context.Context, s storage.Store, m run.Manifest) (answers, error) {
	a := answers{asOf: fact.When{Date: m.AsOf, Issued: m.AsOfTime}}
	if m.Kind == run.Check {
		err := a.addCheck(ctx, s, m)
		return a, err
	}
	if len(m.Trials) == 0 {
		return a, nil
	}
	tested, err := dataset.SetFormat.Get(ctx, s, m.Tested)
	if err != nil {
		return a, err
	}
	a.examples = tested.Examples
	for _, trial := range m.Trials {
		predictions, err := score.PredictionsFormat.Get(ctx, s, trial.Predictions)
		if err != nil {
			return a, err
		}
		a.pipelines = append(a.pipelines, trial.Pipeline)
		a.predictions = append(a.predictions, score.Pair(a.examples, predictions))
	}
	return a, nil
}

// addCheck takes the claims as they were given, since a result does not tell a claim's own date from its run's.
func (a *answers) addCheck(ctx context.Context, s storage.Store, m run.Manifest) error {
	err := store.Each(ctx, s, run.ClaimsFormat, m.Claims, func(c fact.Claim) error {
		a.examples = append(a.examples, dataset.Example{Claim: c})
		return nil
	})
	if err != nil {
		return err
	}
	var predictions []score.Prediction
	err = store.Each(ctx, s, run.ResultsFormat, m.Results, func(r fact.Result) error {
		predictions = append(predictions, score.Prediction{ID: r.ID, Verdict: r.Verdict})
		return nil
	})
	a.pipelines, a.predictions = []check.Pipeline{m.Pipeline}, [][]score.Prediction{score.Pair(a.examples, predictions)}
	return err
}

// pair sets pipeline j of y against pipeline i of x, on the claims at the given places.
func pair(x, y answers, i, j int, claims [][2]int) Pair {
	p := Pair{A: x.pipelines[i].Name(), B: y.pipelines[j].Name(), Claims: len(claims), Flipped: []Flip{}}
	p.Accuracy = accuracy(x.mark(i), y.mark(j), claims)
	for _, at := range claims {
		a, b := x.predictions[i][at[0]].Verdict, y.predictions[j][at[1]].Verdict
		if a == b {
			continue
		}
		e, other := x.examples[at[0]], y.examples[at[1]]
		flip := Flip{ID: e.ID, Claim: e.Text, AsOf: ownDate(e), Label: e.Label, A: a, B: b}
		if other.ID != e.ID {
			flip.IDB = other.ID
		}
		if other.Label != e.Label {
			flip.LabelB = other.Label
		}
		p.Flipped = append(p.Flipped, flip)
	}
	return p
}
