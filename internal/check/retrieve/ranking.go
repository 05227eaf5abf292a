package retrieve

import (
	_ "embed"
	"encoding/json"

	"factflow/internal/check/softmax"
)

// Step is one of those by which the hybrid retriever narrows its sentences, each dearer for one
// sentence than the last.
type Step string

// The steps, in order.
const (
	Placed   Step = "placed"   // scope and words are set against the claim's
	Compared Step = "compared" // figures and lists are compared, and the premise is chosen
	Reranked Step = "reranked" // the reranker reads it
)

// How many sentences each step takes.
const placed, compared, reranked = 200, 48, 16

// Ranking has the weights of each step.
type Ranking = softmax.Weights[Step]

//go:embed ranking.json
var rankingFile []byte

// builtIn is what training/ranking fitted.
var builtIn = func() (r Ranking) {
	if err := json.Unmarshal(rankingFile, &r); err != nil {
		panic(err)
	}
	return r
}()
