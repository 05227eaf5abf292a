package experiment

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/disc"
	"factflow/internal/lab/score"
	"factflow/internal/store"
)

// OutcomeFormat is that of an experiment's stored figures.
const OutcomeFormat store.Format[Outcome] = "outcome/1"

// Outcome has an experiment's figures. It holds no id or time, so that equal runs give equal bytes.
type Outcome struct {
	Name   string         `json:"name"`
	Format dataset.Format `json:"format"`
	// Metrics are those of the first pipeline.
	score.Metrics
	Pipelines  []Figures        `json:"pipelines"`
	Generation *claimgen.Report `json:"generation,omitempty"`
	// Notes say what was left out of the data, or would mislead in the figures.
	Notes []string `json:"notes,omitempty"`
	// Unread lists the pages and files of the sources that the figures do without, and SourcesFailed counts them.
	Unread        []fact.Failure `json:"unread,omitempty"`
	SourcesFailed int            `json:"sources_failed,omitempty"`
}

// Figures are those of one pipeline.
type Figures struct {
	Name string `json:"name"`
	check.Pipeline
	Metrics score.Metrics `json:"metrics"`
	// Training is set for a trained head.
	Training *Training `json:"training,omitempty"`
}

// Training tells how a head was trained.
type Training struct {
	Examples int          `json:"examples"`
	Curve    []disc.Epoch `json:"curve"`
	// ClaimOnly is the accuracy of the baseline that never sees evidence.
	ClaimOnly *float64 `json:"claim_only_accuracy,omitempty"`
}

// Record is all that an experiment's files are made from.
type Record struct {
	Spec   *Spec
	Models []Model
	// Generated has no examples unless the experiment wrote its own claims.
	Generated, Tested dataset.Set
	// Predictions has those of each of Outcome.Pipelines.
	Predictions [][]score.Prediction
	Outcome
}

// Model is a pinned model and what it was used for.
type Model struct{ Job, Name string }

// Evaluate fills in the Outcome, whose Pipelines are there but for their Metrics.
func (r *Record) Evaluate() {
	r.Name, r.Format, r.Notes = r.Spec.Name, r.Tested.Format, r.Tested.Notes
	r.SourcesFailed = len(r.Unread)
	var claimOnly *float64
	for i := range r.Pipelines {
		p := &r.Pipelines[i]
		p.Metrics = score.Evaluate(r.Format, r.Tested.Examples, r.Predictions[i], r.Spec.Seed)
		if p.Verifier.Kind().Baseline {
			claimOnly = p.Metrics.Accuracy
		}
	}
	for _, p := range r.Pipelines {
		if kind := p.Verifier.Kind(); kind.Trained && !kind.Baseline {
			p.Training.ClaimOnly = claimOnly
		}
	}
	r.Metrics = r.Pipelines[0].Metrics
}

// PrintOutcome writes a row for each pipeline of an experiment, with the columns that apply.
func PrintOutcome(w io.Writer, o Outcome) error {
	if o.Generation != nil {
		fmt.Fprintf(w, "Generated %d model-labelled claims and kept %d.\n", o.Generation.Generated, o.Generation.Kept)
	}
	if o.SourcesFailed > 0 {
		fmt.Fprintf(w, "The figures do without %s that could not be read.\n", english.Plural(o.SourcesFailed, "page or file", "pages or files"))
	}
	fmt.Fprintf(w, "%s: tested on %d claims. Figures are percentages.\n\n", terminal.Line(o.Name), o.N)
	return terminal.Table(w, FigureRows(o.Pipelines))
}

// FigureRows returns a header, and a row for each pipeline.
func FigureRows(pipelines []Figures) [][]string {
	header, cells := []string{"PIPELINE"}, make([]map[string]string, len(pipelines))
	for i, p := range pipelines {
		cells[i] = map[string]string{"PIPELINE": p.Name}
		p.each(func(name, value string) {
			cells[i][name] = value
			if !slices.Contains(header, name) {
				header = append(header, name)
			}
		})
	}
	rows := [][]string{header}
	for _, byName := range cells {
		row := make([]string, len(header))
		for i, name := range header {
			row[i] = cmp.Or(byName[name], "-")
		}
		rows = append(rows, row)
	}
	return rows
}

// each calls add with the name and the value of each figure that applies.
func (p Figures) each(add func(name, value string)) {
	m := p.Metrics
	if m.Accuracy != nil {
		add("ACCURACY (95 %)", fmt.Sprintf("%s (%s)", score.Percent(*m.Accuracy), m.Interval.Percents()))
		add("MAJORITY", score.Percent(m.Majority.Accuracy))
	}
	if p.Training != nil && p.Training.ClaimOnly != nil {
		add("CLAIM ONLY", score.Percent(*p.Training.ClaimOnly))
	}
	if m.FalseSupport != nil && !p.Verifier.Kind().Trained {
		add("FALSE SUPPORT", m.FalseSupport.Percents())
	}
	if m.FalseDenial != nil && !p.Verifier.Kind().Trained {
		add("FALSE DENIAL", m.FalseDenial.Percents())
	}
	if m.OutdatedRecall != nil {
		add("OUTDATED CALLED SO", m.OutdatedRecall.Percents())
	}
	if m.Retrieval != nil {
		add("RECALL AT K", score.Percent(m.Retrieval.At[p.K-1].Recall))
		add("MRR", score.Percent(m.Retrieval.MRR))
	}
	if m.Answers != nil {
		add("EXACT MATCH", score.Percent(m.Answers.ExactMatch))
		add("SPAN F1", score.Percent(m.Answers.F1))
	}
	if m.FEVER != nil {
		add("FEVER SCORE", score.Percent(m.FEVER.Score))
	}
	if m.SciFact != nil {
		add("ABSTRACT F1", score.Percent(m.SciFact.AbstractLabelOnly.F1))
	}
}
