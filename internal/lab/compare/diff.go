package compare

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/finetune"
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

// Change is the accuracy of both runs, each by its own labels, on the Claims that both have and label. Interval
// is the paired bootstrap's for B less A.
type Change struct {
	A          float64        `json:"a"`
	B          float64        `json:"b"`
	Difference float64        `json:"difference"`
	Interval   score.Interval `json:"interval"`
	Claims     int            `json:"claims"`
	// OverallA is the accuracy of A on all its ClaimsA labelled claims, and OverallB that of B.
	OverallA float64 `json:"overall_a"`
	OverallB float64 `json:"overall_b"`
	ClaimsA  int     `json:"claims_a"`
	ClaimsB  int     `json:"claims_b"`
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

// marks says, by its place, whether a pipeline got a labelled claim right.
type marks map[int]bool

// mark scores a pipeline as its own run did: with that run's labels, all of which decide what counts as the same answer.
func (a answers) mark(pipeline int) marks {
	all := marks{}
	for i, verdict := range score.Judge(a.examples, a.predictions[pipeline]) {
		if label := a.examples[i].Label; label != "" {
			all[i] = verdict == label
		}
	}
	return all
}

func (m marks) accuracy() float64 {
	right := 0
	for _, isRight := range m {
		if isRight {
			right++
		}
	}
	return float64(right) / float64(len(m))
}

// accuracy is nil unless some of the claims have a label in both runs.
func accuracy(a, b marks, claims [][2]int) *Change {
	commonA, commonB := marks{}, marks{}
	var fixed, broken int
	for _, at := range claims {
		rightA, inA := a[at[0]]
		rightB, inB := b[at[1]]
		if !inA || !inB {
			continue
		}
		commonA[at[0]], commonB[at[1]] = rightA, rightB
		if rightB && !rightA {
			fixed++
		} else if rightA && !rightB {
			broken++
		}
	}
	n := len(commonA)
	if n == 0 {
		return nil
	}
	return &Change{
		A: commonA.accuracy(), B: commonB.accuracy(), Difference: float64(fixed-broken) / float64(n),
		Interval: score.Gain(fixed, broken, n, 1), Claims: n,
		OverallA: a.accuracy(), OverallB: b.accuracy(), ClaimsA: len(a), ClaimsB: len(b),
	}
}

// Trained sets the figures of two trained models side by side.
type Trained struct {
	// SameTest says that both were tested on the same claims, in the same way.
	SameTest bool    `json:"same_test"`
	Figures  []Share `json:"figures" nullable:"false"`
}

// Share is a figure that both trainings have, from 0 to 1.
type Share struct {
	Name string  `json:"name"`
	A    float64 `json:"a"`
	B    float64 `json:"b"`
}

// trainings returns nil if the two have no figure in common.
func trainings(ctx context.Context, s storage.Store, a, b run.Manifest) (*Trained, error) {
	x, err := finetune.OutcomeFormat.Get(ctx, s, a.Outcome)
	if err != nil {
		return nil, err
	}
	y, err := finetune.OutcomeFormat.Get(ctx, s, b.Outcome)
	if err != nil {
		return nil, err
	}
	t := &Trained{SameTest: x.TestedOn == y.TestedOn}
	for _, f := range x.Figures {
		if i := slices.IndexFunc(y.Figures, func(other finetune.Figure) bool { return other.Name == f.Name }); i >= 0 {
			t.Figures = append(t.Figures, Share{f.Name, f.After, y.Figures[i].After})
		}
	}
	if t.Figures == nil {
		return nil, nil
	}
	return t, nil
}

// Setting is one that two runs differ in. A value is empty where a run does not have it.
type Setting struct {
	Name string `json:"name"`
	A    string `json:"a"`
	B    string `json:"b"`
}

func changedSettings(a, b run.Manifest) []Setting {
	x, y := settingsOf(a), settingsOf(b)
	all := maps.Clone(x)
	maps.Copy(all, y)
	changed := []Setting{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if x[name] != y[name] {
			changed = append(changed, Setting{name, x[name], y[name]})
		}
	}
	return changed
}

func settingsOf(m run.Manifest) map[string]string {
	var pipelines []string
	for _, trial := range m.Trials {
		pipelines = append(pipelines, trial.Name())
	}
	slices.Sort(pipelines) // their order changes no answer
	var tree map[string]any
	data, _ := json.Marshal(map[string]any{ // all of these came from JSON
		"version": m.Version, "sources": m.Sources, "filter": m.Filter, "follow_links": m.FollowLinks, "as_of": m.AsOfText(),
		"pipeline": m.Pipeline, "head": m.Head.Digest,
		"decision_layer": m.Decision.Layer.Digest, "min_confidence": m.Decision.MinConfidence, "ranks": m.Decision.Ranks,
		"experiment": m.Experiment, "training": m.Training, "base": m.Base.Checkpoint.String(),
		"models": m.UsedModels(), "claims": m.ClaimCount, "documents": m.Documents, "sources_failed": m.SourcesFailed,
		"content": map[string]string{"documents": store.Fingerprint(m.Corpus), "claims": store.Fingerprint(append(m.Claims, m.Tested))},
	})
	_ = json.Unmarshal(data, &tree)
	flat := map[string]string{}
	flatten(flat, "", tree)
	flat["experiment.pipelines"] = strings.Join(pipelines, " ")
	if m.LLM.Model != "" {
		flat["llm.model"], flat["llm.below"] = m.LLM.Model, fmt.Sprint(m.LLM.Below)
	}
	for _, w := range m.Work {
		flat["ran."+w.Stage] = fmt.Sprintf("%s on %s", w.Precision, w.Device)
	}
	return flat
}

func flatten(into map[string]string, path string, value any) {
	switch v := value.(type) {
	case nil:
	case map[string]any:
		for key, child := range v {
			if key != "files" { // a checkpoint's revision stands for them
				flatten(into, strings.TrimPrefix(path+"."+key, "."), child)
			}
		}
	default:
		into[path] = fmt.Sprint(v)
	}
}
