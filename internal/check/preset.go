package check

// Preset trades time for accuracy.
type Preset string

// The presets. docs/performance.md has what each costs and gains.
const (
	// Fast embeds nothing, reranks half as many sentences and verifies only the best.
	Fast    Preset = "fast"
	Default Preset = "default"
	// Accurate verifies all evidence, and gives doubtful pairs to a larger model too.
	Accurate Preset = "accurate"
)

// Margin is how far behind the best a sentence may rank and still be verified, or 0 for any distance.
// The hybrid retriever's scores are log odds of being the evidence.
func (s Search) Margin() float32 {
	if s.Retriever != Hybrid {
		return 0
	}
	return map[Preset]float32{Fast: 1.5, Default: 5}[s.Preset]
}
