package compare

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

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

// Change is a figure in both runs. Interval is the paired bootstrap's for B less A.
type Change struct {
	A          float64        `json:"a"`
	B          float64        `json:"b"`
	Difference float64        `json:"difference"`
	Interval   score.Interval `json:"interval"`
}

// Flip is a claim that the two runs answer differently.
type Flip struct {
	ID    string       `json:"id"`
	Claim string       `json:"claim"`
	Label fact.Verdict `json:"label,omitempty"`
	A     fact.Verdict `json:"a"`
	B     fact.Verdict `json:"b"`
}

// answers are a run's claims, and what each of its pipelines said of them.
type answers struct {
	examples    []dataset.Example
	names       []string
	predictions [][]score.Prediction
}

// Runs compares two runs. Pipelines of the same name are paired, and the remaining ones in their order.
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
	unpaired := slices.DeleteFunc(slices.Clone(y.names), func(name string) bool { return slices.Contains(x.names, name) })
	for i, name := range x.names {
		if !slices.Contains(y.names, name) && len(unpaired) > 0 {
			name, unpaired = unpaired[0], unpaired[1:]
		}
		if j := slices.Index(y.names, name); j >= 0 {
			d.Pairs = append(d.Pairs, pair(x, y, i, j))
		}
	}
	return d, nil
}

func answersOf(ctx context.Context, s storage.Store, m run.Manifest) (a answers, err error) {
	if m.Kind == run.Check {
		all, err := resultsOf(ctx, s, m)
		a = answers{names: []string{m.Pipeline.Name()}, predictions: make([][]score.Prediction, 1)}
		for _, r := range all {
			a.examples = append(a.examples, dataset.Example{Claim: fact.Claim{ID: r.ID, Text: r.Claim}})
			a.predictions[0] = append(a.predictions[0], score.Prediction{ID: r.ID, Verdict: r.Verdict})
		}
		return a, err
	}
	for _, trial := range m.Trials {
		predictions, err := score.PredictionsFormat.Get(ctx, s, trial.Predictions)
		if err != nil {
			return a, err
		}
		a.names = append(a.names, trial.Name())
		a.predictions = append(a.predictions, predictions)
	}
	if len(m.Trials) == 0 {
		return a, nil
	}
	tested, err := dataset.SetFormat.Get(ctx, s, m.Tested)
	a.examples = tested.Examples
	return a, err
}

// pair matches claims by their text, and repeats of one text by their order.
func pair(x, y answers, i, j int) Pair {
	places := map[string][]int{}
	for at, e := range y.examples {
		places[e.Text] = append(places[e.Text], at)
	}
	var examples []dataset.Example
	var a, b []score.Prediction
	for at, e := range x.examples {
		if same := places[e.Text]; len(same) > 0 {
			other := y.predictions[j][same[0]]
			other.ID = e.ID
			places[e.Text] = same[1:]
			examples = append(examples, e)
			a, b = append(a, x.predictions[i][at]), append(b, other)
		}
	}
	p := Pair{A: x.names[i], B: y.names[j], Claims: len(examples), Flipped: []Flip{}}
	if c := score.Compare(examples, a, b, 1); c.N > 0 {
		p.Accuracy = &Change{c.A, c.B, c.Difference, c.Interval}
	}
	for at, e := range examples {
		if a[at].Verdict != b[at].Verdict {
			p.Flipped = append(p.Flipped, Flip{e.ID, e.Text, e.Label, a[at].Verdict, b[at].Verdict})
		}
	}
	return p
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
	var tree map[string]any
	data, _ := json.Marshal(map[string]any{ // all of these came from JSON
		"version": m.Version, "sources": m.Sources, "filter": m.Filter, "as_of": m.AsOfText(),
		"pipeline": m.Pipeline, "head": m.Head.Digest,
		"decision_layer": m.Decision.Layer.Digest, "min_confidence": m.Decision.MinConfidence, "ranks": m.Decision.Ranks,
		"experiment": m.Experiment, "training": m.Training, "base": m.Base.Checkpoint.String(),
		"models": m.Models, "claims": m.ClaimCount, "documents": m.Documents, "sources_failed": m.SourcesFailed,
		"content": map[string]string{"documents": store.Fingerprint(m.Corpus), "claims": store.Fingerprint(append(m.Claims, m.Tested))},
	})
	_ = json.Unmarshal(data, &tree)
	flat := map[string]string{}
	flatten(flat, "", tree)
	flat["experiment.pipelines"] = strings.Join(pipelines, " ")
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
