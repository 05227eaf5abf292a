package decide

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"slices"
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
	// Calibration is for the English verifier. A file may have any of the three alone.
	Calibration
	Multilingual Calibration    `json:"multilingual,omitzero"`
	LLM          LLMCalibration `json:"llm,omitzero"`
}

// Calibration is the part of a layer that suits one verifier.
type Calibration struct {
	// Verifier is the model whose scores it was fitted to, as NAME@REVISION.
	Verifier string                        `json:"verifier,omitempty"`
	Verdict  softmax.Weights[fact.Verdict] `json:"verdict,omitempty"`
}

// Fits reports whether it was fitted to a model, given as NAME@REVISION. Its name may have changed, as by an export.
func (c Calibration) Fits(verifier string) bool {
	revision := func(model string) string { return model[strings.LastIndexByte(model, '@')+1:] }
	return revision(c.Verifier) == revision(verifier)
}

var (
	//go:embed layer.json
	builtInLayer []byte
	//go:embed layer-multilingual.json
	builtInMultilingualLayer []byte
)

// Empty reports whether it was fitted to no verifier.
func (l Layer) Empty() bool {
	return l.Verdict == nil && l.Multilingual.Verdict == nil && len(l.LLM.Right) == 0
}

// BuiltInLayer returns the layer that was fitted for the default models.
func BuiltInLayer() (Layer, error) { return Layer{Format: LayerFormat}.Complete() }

// Complete takes from the built-in layer the calibration that l lacks.
func (l Layer) Complete() (Layer, error) {
	english, err := ParseLayer("the built-in layer", builtInLayer)
	if err != nil {
		return l, err
	}
	multilingual, err := ParseLayer("the built-in multilingual layer", builtInMultilingualLayer)
	if err != nil {
		return l, err
	}
	if l.Verdict == nil {
		l.Calibration = english.Calibration
	}
	if l.Multilingual.Verdict == nil {
		l.Multilingual = multilingual.Multilingual
	}
	return l, nil
}

// calibrationFor returns the one that suits the verifier of a statement.
func (l Layer) calibrationFor(w *Weighing) Calibration {
	if w.Multilingual() {
		return l.Multilingual
	}
	return l.Calibration
}

// Multilingual reports whether the multilingual verifier read the statement: all of its findings, or the one that makes the strongest case.
func (w *Weighing) Multilingual() bool {
	if !slices.ContainsFunc(w.Findings, func(f Finding) bool { return !f.Multilingual }) {
		return len(w.Findings) > 0
	}
	strongest := slices.MaxFunc([]best{w.support, w.refutation, w.overturn}, func(a, b best) int { return cmp.Compare(a.p, b.p) })
	return strongest.p >= leansAt && w.Findings[strongest.at].Multilingual
}

// Calibrated reports whether each part of a case is decided by a calibration that fits its verifier. Both are given as for Fits.
func (r Rules) Calibrated(c Case, verifier, multilingual string) bool {
	fits := r.Layer.Fits(verifier)
	if r.Trained || len(c.Parts) == 0 {
		return fits && !r.Trained
	}
	return !slices.ContainsFunc(c.Parts, func(part Part) bool {
		if part.Opinion.Given() {
			return !r.Layer.LLM.Fits(part.Opinion)
		}
		w := Weigh(part, r.Now(c.Claim))
		if w.Multilingual() {
			return !r.Layer.Multilingual.Fits(multilingual)
		}
		return !fits
	})
}

// ParseLayer reads a file that `factflow calibrate` wrote. With an error, the layer still has the file's Format.
func ParseLayer(name string, data []byte) (Layer, error) {
	var l Layer
	err := json.Unmarshal(data, &l)
	if l.Format == FirstLayerFormat {
		return l, fact.BadInput("%s was fitted by an earlier version of Factflow, which decided in another way; "+
			"run `factflow eval` on your labelled claims, and then `factflow calibrate RUN --out %[1]s`", name)
	}
	if err != nil || l.Format != LayerFormat || l.Empty() || !l.LLM.valid() {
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
	// A refutation denies a claim whether or not it overturns an earlier support.
	f.Probability("denial", max(w.refutation.p, w.overturn.p))
	// What has happened seldom goes out of date.
	f.Flag("past", ofThePast(w.Text))
	if len(w.Findings) > 0 {
		f.Add("words found", w.Findings[0].Signals.Near)
	}
	return f
}
