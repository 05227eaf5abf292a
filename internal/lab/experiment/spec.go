// Package experiment describes a measurement: which labelled claims go through which pipelines, and
// what came of it. `run` reads the description from a file, and `eval` builds it from flags.
package experiment

import (
	"cmp"
	"slices"
	"strings"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/disc"
)

// Spec is an experiment. docs/experiments.md describes each key.
type Spec struct {
	Name string `yaml:"name" json:"name"`
	Seed uint64 `yaml:"seed" json:"seed"`
	// Sources have the articles to generate claims from, or the corpus of our own labelled claims.
	Sources       List[string] `yaml:"sources" json:"-"`
	Since         string       `yaml:"since" json:"-"`
	Generate      *Generate    `yaml:"generate" json:"generate,omitempty"`
	Data          Data         `yaml:"data" json:"data"`
	Train         Train        `yaml:"train" json:"train"`
	Sweep         List[Sweep]  `yaml:"sweep" json:"-"`
	MinConfidence float64      `yaml:"min_confidence" json:"min_confidence,omitempty"`
	Models        Models       `yaml:"models" json:"-"`

	// Preset is that of the sweeps that name none.
	Preset check.Preset `yaml:"-" json:"-"`
	// Pipelines is what Complete makes of Sweep.
	Pipelines []check.Pipeline `yaml:"-" json:"pipelines"`
}

// Generate says how claims are made from the sources.
type Generate struct {
	Generators List[string] `yaml:"generators" json:"generators"`
	// Sentences is how many are taken from each article.
	Sentences       int    `yaml:"sentences" json:"sentences"`
	SupportedPrompt string `yaml:"supported_prompt" json:"supported_prompt,omitempty"`
	RefutedPrompt   string `yaml:"refuted_prompt" json:"refuted_prompt,omitempty"`
}

// Uses reports whether the generator is among those chosen. g may be nil.
func (g *Generate) Uses(generator string) bool {
	return g != nil && slices.Contains(g.Generators, generator)
}

// Data names the claims to test on.
type Data struct {
	Format dataset.Format `yaml:"format" json:"format"`
	File   string         `yaml:"file" json:"file,omitempty"`
	// Corpus has a benchmark's own documents.
	Corpus List[string] `yaml:"corpus" json:"corpus,omitempty"`
	// Limit is the size of a seeded sample, or 0 for all.
	Limit     int  `yaml:"limit" json:"limit,omitempty"`
	TwoLabels bool `yaml:"two_labels" json:"two_labels,omitempty"`
}

// Train says what DisC learns from.
type Train struct {
	// File is in the format of the test data. Without it, TestShare of that data is kept for the test.
	File      string  `yaml:"file" json:"file,omitempty"`
	Limit     int     `yaml:"limit" json:"limit,omitempty"`
	TestShare float64 `yaml:"test_share" json:"test_share,omitempty"`
	// Retrieved trains each head on its own pipeline's evidence, and not on the gold evidence.
	Retrieved bool    `yaml:"retrieved" json:"retrieved,omitempty"`
	Epochs    int     `yaml:"epochs" json:"epochs,omitempty"`
	Batch     int     `yaml:"batch" json:"batch,omitempty"`
	Rate      float64 `yaml:"rate" json:"rate,omitempty"`
}

// Sweep stands for every combination of its values.
type Sweep struct {
	Retrievers List[check.Retriever] `yaml:"retrievers"`
	Scope      check.Scope           `yaml:"scope"`
	Longest    List[int]             `yaml:"longest_answer"`
	K          List[int]             `yaml:"k"`
	Verifiers  List[check.Verifier]  `yaml:"verifiers"`
	Preset     check.Preset          `yaml:"preset"`
}

// Models names the models that differ from the configured ones.
type Models struct {
	Embed     string `yaml:"embed"`
	Rerank    string `yaml:"rerank"`
	Verify    string `yaml:"verify"`
	Second    string `yaml:"second"`
	Extract   string `yaml:"extract"`
	Encode    string `yaml:"encode"`
	Supported string `yaml:"supported"`
	Refuted   string `yaml:"refuted"`
}

// MaxPipelines is the most pipelines in one experiment.
const MaxPipelines = 100

// Complete fills in the defaults and Pipelines, and refuses what cannot be run.
func (s *Spec) Complete() error {
	if err := s.completeData(); err != nil {
		return err
	}
	if err := s.completeGenerate(); err != nil {
		return err
	}
	s.Name = cmp.Or(s.Name, string(s.Data.Format))
	for _, sweep := range orDefault(s.Sweep) {
		if err := s.expand(sweep); err != nil {
			return err
		}
	}
	return s.completeTrain()
}

func (s *Spec) completeData() (err error) {
	switch {
	case s.Data.Limit < 0 || s.Train.Limit < 0:
		return fact.BadInput("a limit cannot be negative")
	case (s.Generate == nil) == (s.Data.File == ""):
		return fact.BadInput("an experiment needs either `generate`, or `data` with a `file`")
	case s.Generate != nil:
		s.Data.Format = dataset.DisFact
	}
	s.Data.Format, err = dataset.ParseFormat(string(s.Data.Format))
	if err != nil {
		return err
	}
	switch {
	case s.Data.Format == dataset.Claims:
		s.Sources, s.Data.Corpus = append(s.Sources, s.Data.Corpus...), nil
	case len(s.Data.Corpus) > 0 && !s.Data.Format.TakesCorpus():
		return fact.BadInput("%s data brings its own evidence, and takes no corpus", s.Data.Format)
	case len(s.Sources) > 0 && s.Generate == nil:
		return fact.BadInput("sources serve `generate` and the format claims, not %s data", s.Data.Format)
	}
	return nil
}

func (s *Spec) completeGenerate() error {
	g := s.Generate
	if g == nil {
		return nil
	}
	if len(g.Generators) == 0 {
		g.Generators = List[string]{claimgen.T5, claimgen.Rules}
	}
	for i, name := range g.Generators {
		g.Generators[i] = strings.ToLower(name)
		if g.Generators[i] != claimgen.T5 && g.Generators[i] != claimgen.Rules {
			return fact.BadInput("the generator %q is neither %s nor %s", name, claimgen.T5, claimgen.Rules)
		}
	}
	g.Sentences = cmp.Or(g.Sentences, 2)
	g.SupportedPrompt = cmp.Or(g.SupportedPrompt, claimgen.SupportedPrompt)
	g.RefutedPrompt = cmp.Or(g.RefutedPrompt, claimgen.RefutedPrompt)
	if err := cmp.Or(claimgen.CheckPrompt(g.SupportedPrompt), claimgen.CheckPrompt(g.RefutedPrompt)); err != nil {
		return &fact.InputError{Err: err}
	}
	if g.Sentences < 1 || len(s.Sources) == 0 {
		return fact.BadInput("`generate` needs `sources`, and at least one sentence of each article")
	}
	return nil
}

// expand adds the pipelines of a sweep that the experiment does not have yet.
func (s *Spec) expand(sweep Sweep) error {
	hasCorpus := len(s.Sources) > 0 || len(s.Data.Corpus) > 0
	hasArticles := s.Data.Format == dataset.DisFact || s.Data.Format == dataset.WiCE
	sweep.Preset = cmp.Or(sweep.Preset, s.Preset)
	var fallback check.Retriever
	if hasArticles {
		sweep.Scope = cmp.Or(sweep.Scope, check.Article)
	} else if !hasCorpus {
		fallback = check.Given
	}
	for _, retriever := range orDefault(sweep.Retrievers) {
		for _, longest := range orDefault(sweep.Longest) {
			search := check.Search{Retriever: cmp.Or(retriever, fallback), Scope: sweep.Scope, Longest: longest, Preset: sweep.Preset}
			for _, k := range orDefault(sweep.K) {
				for _, verifier := range orDefault(sweep.Verifiers) {
					p, err := check.Pipeline{Search: search, K: k, Verifier: verifier}.Complete()
					switch {
					case err != nil:
						return err
					case p.Retriever != check.Given && !hasCorpus && !hasArticles:
						return fact.BadInput("the retriever %s needs a corpus to search", p.Retriever)
					case slices.Contains(s.Pipelines, p):
					case len(s.Pipelines) == MaxPipelines:
						return fact.BadInput("the sweep has more than %d pipelines, the limit for one experiment", MaxPipelines)
					default:
						s.Pipelines = append(s.Pipelines, p)
					}
				}
			}
		}
	}
	return nil
}

// completeTrain adds the claim-only baseline, beside which every trained head is reported.
func (s *Spec) completeTrain() error {
	first := slices.IndexFunc(s.Pipelines, func(p check.Pipeline) bool { return p.Verifier.Kind().Trained })
	if s.Train.File == "" && (first >= 0 || s.Generate != nil) {
		s.Train.TestShare = cmp.Or(s.Train.TestShare, 0.2)
	}
	switch share := s.Train.TestShare; {
	case share < 0 || !(share < 1) || (share > 0 && s.Train.File != ""):
		return fact.BadInput("test_share must lie between 0 and 1, and is for data without a training file of its own")
	case first < 0 && s.Train.File != "":
		return fact.BadInput("only the verifier disc is trained, and no pipeline has it")
	case first < 0:
		return nil
	}
	baseline := s.Pipelines[first]
	baseline.Verifier = check.ClaimOnly
	s.Pipelines = append(s.Pipelines, baseline)
	if err := s.Settings(baseline).Check(); err != nil {
		return fact.BadInput("train: %w", err)
	}
	return nil
}

// Settings returns how the head of a pipeline is trained.
func (s *Spec) Settings(p check.Pipeline) disc.Settings {
	d := disc.Defaults()
	d.Epochs = cmp.Or(s.Train.Epochs, d.Epochs)
	d.Batch = cmp.Or(s.Train.Batch, d.Batch)
	d.Rate = cmp.Or(s.Train.Rate, d.Rate)
	d.Seed = s.Seed
	d.ClaimOnly = p.Verifier.Kind().Baseline
	return d
}

// TrainingPipeline returns the pipeline whose evidence p's head learns from.
func (s *Spec) TrainingPipeline(p check.Pipeline) check.Pipeline {
	if !s.Train.Retrieved {
		p.Search, p.K = check.Search{Retriever: check.Given}, fact.MaxEvidence
	}
	return p
}

// Longest lists the longest-answer settings of the pipelines.
func (s *Spec) Longest() (settings []int) {
	for _, p := range s.Pipelines {
		if p.Longest > 0 && !slices.Contains(settings, p.Longest) {
			settings = append(settings, p.Longest)
		}
	}
	return settings
}

// orDefault turns an empty list into the zero value, which stands for the default.
func orDefault[T any](list List[T]) List[T] {
	if len(list) == 0 {
		return make(List[T], 1)
	}
	return list
}
