package decide

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"strings"

	"factflow/internal/check/softmax"
	"factflow/internal/fact"
)

// LayerFormat is the version of a layer's file, and of the features that its weights name.
const LayerFormat = "decision-layer/1"

// Layer turns the verifier's scores and the signals into probabilities that mean what they say: first
// of each finding's stance, then of the verdict. `factflow calibrate` fits it.
type Layer struct {
	Format string `json:"format"`
	// Verifier is the model whose scores it was fitted to, as NAME@REVISION.
	Verifier string                        `json:"verifier"`
	Stance   softmax.Weights[fact.Stance]  `json:"stance"`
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

// ParseLayer reads a file that `factflow calibrate` wrote.
func ParseLayer(name string, data []byte) (Layer, error) {
	var l Layer
	if err := json.NewDecoder(bytes.NewReader(data)).Decode(&l); err != nil || l.Format != LayerFormat || l.Stance == nil || l.Verdict == nil {
		return l, fact.BadInput("%s is not a decision layer of the format %s; `factflow calibrate` writes one", name, LayerFormat)
	}
	return l, nil
}
