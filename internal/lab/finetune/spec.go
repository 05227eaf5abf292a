// Package finetune turns labelled claims into what a transformer learns from, and sets the trained model
// against its base. The gradient steps are in the package trainer.
package finetune

import (
	"cmp"
	"math"
	"time"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/model/graph"
)

// Job is what a model is trained for.
type Job string

// The jobs.
const (
	QA        Job = "qa"
	Generator Job = "generator"
	Verifier  Job = "verifier"
)

// Head returns the head of a model that does the job.
func (j Job) Head() graph.Head {
	return map[Job]graph.Head{QA: graph.Spans, Generator: graph.Text, Verifier: graph.Logits}[j]
}

// Parts names the models that the job takes: one without a name, or a generator for each label.
func (j Job) Parts() []string {
	if j == Generator {
		return []string{string(fact.Supported), string(fact.Refuted)}
	}
	return []string{""}
}

// Pipeline returns the pipeline in which an extractor or a verifier is tested. searched is Outcome.Searched.
func (j Job) Pipeline(searched bool) check.Pipeline {
	if j == QA {
		// An extractor is asked each claim as it was typed, and no verifier reads its answers.
		search := check.Search{Retriever: check.QA, Scope: check.Article, Longest: check.DefaultLongest, Plain: false}
		return check.Pipeline{Search: search, K: fact.MaxEvidence}
	}
	var p check.Pipeline
	if !searched {
		p.Retriever = check.Given
	}
	p, _ = p.Complete() // both are valid
	return p
}

// Spec is a training. docs/training.md describes each setting.
type Spec struct {
	Job  Job    `json:"job"`
	Name string `json:"name,omitempty"`
	// Export converts the data to SQuAD v2, and trains nothing.
	Export bool `json:"export,omitempty"`

	// Format is that of every file of claims. Without it, each file's is told from its content.
	Format dataset.Format `json:"format,omitempty"`
	Data   []string       `json:"data,omitempty"`
	Corpus []string       `json:"corpus,omitempty"`
	Test   []string       `json:"test,omitempty"`
	// Reviews names the watches whose reviews are learnt from.
	Reviews []string `json:"reviews,omitempty"`
	// Judged names the runs whose language model's answers are learnt from.
	Judged []string `json:"judged,omitempty"`
	// Limit and TestLimit are the sizes of seeded samples.
	Limit     int `json:"limit,omitempty"`
	TestLimit int `json:"test_limit"`

	Settings
}

// Settings say how a model learns. MaxSteps holds for each of a job's parts, and MaxTime for all together.
type Settings struct {
	Epochs   int           `json:"epochs"`
	Batch    int           `json:"batch"`
	Rate     float64       `json:"rate"`
	Seed     uint64        `json:"seed"`
	MaxSteps int           `json:"max_steps,omitempty"`
	MaxTime  time.Duration `json:"max_time,omitempty"`
	// AdapterRank, unless 0, trains low-rank adapters in place of the model's own weights: in its top AdapterLayers, or all.
	AdapterRank   int `json:"adapter_rank,omitempty"`
	AdapterLayers int `json:"adapter_layers,omitempty"`
	// CheckpointEvery is the most training that a crash loses.
	CheckpointEvery time.Duration `json:"checkpoint_every"`
}

// AdapterRate is the usual rate for adapters, which begin at nothing and so need a higher one than a model's own weights.
const AdapterRate = 4e-4

// Defaults returns FactFormer's settings. It names no batch size, and DisFact none at all for T5, which
// learns at a higher rate than BERT.
func Defaults(job Job) Spec {
	s := Spec{Job: job, TestLimit: 600, Settings: Settings{Epochs: 3, Batch: 16, Rate: 2e-5, Seed: 1, CheckpointEvery: 5 * time.Minute}}
	if job == Generator {
		s.Rate = 3e-4
	}
	return s
}

// Complete refuses what cannot be run.
func (s *Spec) Complete() (err error) {
	const mostEpochs, largestBatch, highestRank = 1000, 1024, 256
	switch {
	case len(s.Data) == 0 && len(s.Reviews) == 0 && len(s.Judged) == 0:
		return fact.BadInput("name the labelled claims to learn from with --data")
	case s.Epochs < 1 || s.Epochs > mostEpochs || s.Batch < 1 || s.Batch > largestBatch:
		return fact.BadInput("--epochs must be from 1 to %d, and --batch from 1 to %d", mostEpochs, largestBatch)
	case !(s.Rate > 0 && s.Rate <= 1):
		return fact.BadInput("--rate must be above 0 and at most 1, such as 2e-5")
	case min(s.MaxSteps, s.Limit) < 0 || min(s.MaxTime, s.CheckpointEvery) < 0 || s.TestLimit < 1:
		return fact.BadInput("a limit cannot be negative, and --test-limit must be at least 1")
	case s.AdapterRank < 0 || s.AdapterRank > highestRank:
		return fact.BadInput("--adapter-rank must be from 1 to %d, such as 16", highestRank)
	case s.AdapterLayers < 0 || s.AdapterLayers > 0 && s.AdapterRank == 0:
		return fact.BadInput("--adapter-layers must be at least 1, and needs --adapter-rank")
	case s.Export && len(s.Test) > 0:
		return fact.BadInput("--export converts one set; give the files of --test as --data in a second run")
	case s.Format != "":
		s.Format, err = dataset.ParseFormat(string(s.Format))
	}
	return err
}

// Steps returns how many it takes to learn so many examples, unless the time runs out first.
func (s Settings) Steps(examples int) int {
	return min(s.Epochs*((examples+s.Batch-1)/s.Batch), cmp.Or(s.MaxSteps, math.MaxInt))
}

// WarmUp returns the share of its rate that a step gets, counted from 0. For an adapter that rises to 1 over the first
// twentieth of the steps, or the first hundred.
func (s Settings) WarmUp(step, examples int) float64 {
	if s.AdapterRank == 0 {
		return 1
	}
	const longest = 100
	return min(1, float64(step+1)/float64(min(longest, s.Steps(examples)/20+1)))
}
