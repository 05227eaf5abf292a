package decide

import (
	_ "embed"
	"encoding/json"
	"strings"

	"factflow/internal/check/softmax"
	"factflow/internal/fact"
)

const (
	// LayerFormat is the version of a layer's file, and of the features that its weights name.
	LayerFormat = "decision-layer/2"
	// FirstLayerFormat weighed features that no longer exist.
	FirstLayerFormat = "decision-layer/1"
)

// Layer turns the strength of the case for each verdict into probabilities that mean what they say. `factflow calibrate` fits it.
type Layer struct {
	Format string `json:"format"`
	// Verifier is the model whose scores it was fitted to, as NAME@REVISION.
	Verifier string                        `json:"verifier"`
	Verdict  softmax.Weights[fact.Verdict] `json:"verdict"`
}

// Fits reports whether the layer was fitted to a model, given as NAME@REVISION. Its name may have changed, as by an export.
func (l Layer) Fits(verifier string) bool {
	revision := func(model string) string { return model[strings.LastIndexByte(model, '@')+1:] }
	return revision(l.Verifier) == revision(verifier)
}

//go:embed layer.json
var builtInLayer []byte

// BuiltInLayer returns the layer that was fitted for the default models.
func BuiltInLayer() (Layer, error) { return ParseLayer("the built-in layer", builtInLayer) }

// ParseLayer reads a file that `factflow calibrate` wrote. With an error, the layer still has the file's Format.
func ParseLayer(name string, data []byte) (Layer, error) {
	var l Layer
	err := json.Unmarshal(data, &l)
	if l.Format == FirstLayerFormat {
		return l, fact.BadInput("%s was fitted by an earlier version of Factflow, which decided in another way; "+
			"run `factflow eval` on your labelled claims, and then `factflow calibrate RUN --out %[1]s`", name)
	}
	if err != nil || l.Format != LayerFormat || l.Verdict == nil {
		return l, fact.BadInput("%s is not a decision layer of the format %s; `factflow calibrate` writes one", name, LayerFormat)
	}
	return l, nil
}

// Verdicts lists those that a layer chooses among. With twoLabels, a side has to be taken.
func Verdicts(twoLabels bool) []fact.Verdict {
	if twoLabels {
		return []fact.Verdict{fact.Supported, fact.Refuted}
	}
	return []fact.Verdict{fact.NotEnoughInfo, fact.Supported, fact.Refuted, fact.Outdated}
}

// Features returns all that a layer knows of a statement. Evidence that came with the claim adds weights of its own,
// since no search can have gone astray.
func (w *Weighing) Features() (f softmax.Features) {
	f.Add("bias", 1)
	f.Probability("support", w.support.p)
	f.Probability("refutation", w.refutation.p)
	f.Probability("overturn", w.overturn.p)
	if w.Origin == Given {
		f.Add("given", 1)
		f.Probability("given support", w.support.p)
		f.Probability("given refutation", w.refutation.p)
		return f
	}
	// What has happened seldom goes out of date.
	f.Flag("past", ofThePast(w.Text))
	if len(w.Findings) > 0 {
		f.Add("words found", w.Findings[0].Signals.Near)
	}
	return f
}
