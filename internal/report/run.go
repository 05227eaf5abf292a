package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/run"
)

// Table writes rows in aligned columns.
func Table(w io.Writer, rows [][]string) error {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = Line(cell)
		}
		fmt.Fprintln(t, strings.Join(cells, "\t"))
	}
	return t.Flush()
}

// Runs writes a line for each run.
func Runs(w io.Writer, runs []run.Manifest) error {
	rows := [][]string{{"RUN", "STATUS", "STARTED", "CLAIMS", "WATCH", "SOURCES"}}
	for _, m := range runs {
		rows = append(rows, []string{m.ID, string(m.Status), localTime(m.StartedAt), fmt.Sprint(m.ClaimCount), cmp.Or(m.Watch, "-"), shorten(strings.Join(Inputs(m), " "), 60)})
	}
	return Table(w, rows)
}

// Run writes a manifest for a person.
func Run(w io.Writer, m run.Manifest, failures []fact.Failure) error {
	return Table(w, Facts(m, failures))
}

// Facts returns a name and a value for all that a person wants to know of a manifest.
func Facts(m run.Manifest, failures []fact.Failure) [][]string {
	rows := [][]string{
		{"Run", m.ID},
		{"Status", string(m.Status)},
		{"Error", m.Error},
		{"Started", localTime(m.StartedAt) + " by " + m.Actor + ", Factflow " + m.Version},
		{"Finished", localTime(m.FinishedAt)},
		{"Queues", strings.TrimSuffix(m.Queues.CPU+", "+m.Queues.GPU+", "+m.Queues.Train, ", ")},
		{"Sources", strings.Join(Inputs(m), ", ")},
		{"Reproduces", m.Reproduces},
		{"Watch", m.Watch},
		{"Ranks", strings.Join(m.Decision.Ranks, ", ")},
		{"As of", string(m.AsOf)},
		{"Verdicts", Verdicts(m)},
	}
	if t := m.Training; t != nil && !t.Export {
		rows = append(rows, []string{"Trains", fmt.Sprintf("the %s %s, from %s", t.Job, t.Name, m.Base.Checkpoint)}, []string{"Reviews of", strings.Join(t.Reviews, ", ")})
	}
	if m.Snapshots.Digest != "" {
		rows = append(rows, []string{"Corpus", corpus(m)})
	}
	for _, job := range m.Models.Jobs() {
		about := job.Spec.Checkpoint.String()
		for _, work := range m.Work {
			if work.Stage == job.Stage {
				about += fmt.Sprintf("; %s on %s: %d computed, %d reused", work.Precision, work.Device, work.Computed, work.Reused)
			}
		}
		rows = append(rows, []string{"Model to " + job.Stage, about})
	}
	if m.Kind == run.Check {
		rows = append(rows, []string{"Pipeline", m.Pipeline.Name()})
	}
	for _, trial := range m.Trials {
		rows = append(rows, []string{"Pipeline", trial.Name()})
	}
	rows = slices.CompactFunc(rows, slices.Equal)
	for _, note := range m.Notes {
		rows = append(rows, []string{"Note", note})
	}
	for _, f := range failures {
		rows = append(rows, []string{"Not read", f.URL + ": " + f.Reason})
	}
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}

// Verdicts counts a run's verdicts in words, such as "2 supported, 1 refuted".
func Verdicts(m run.Manifest) string { return counts(m.Verdicts) }

func counts(verdicts map[fact.Verdict]int) string {
	var counts []string
	for _, verdict := range fact.Verdicts() {
		if n := verdicts[verdict]; n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, verdict))
		}
	}
	return strings.Join(counts, ", ")
}

// Failures returns a line for each file or page that could not be read.
func Failures(failures []fact.Failure) []string {
	lines := make([]string, len(failures))
	for i, f := range failures {
		lines[i] = fmt.Sprintf("Not read: %s: %s", f.URL, f.Reason)
	}
	return lines
}

// Summary says in a sentence what a scrape found, or where a run's models ran and how much the cache saved.
func Summary(m run.Manifest) string {
	if m.Kind == run.Scrape {
		return fmt.Sprintf("Run %s: %s.", m.ID, corpus(m))
	}
	var computed, reused int
	var devices []string
	for _, w := range m.Work {
		computed, reused = computed+w.Computed, reused+w.Reused
		if !slices.Contains(devices, string(w.Device)) {
			devices = append(devices, string(w.Device))
		}
	}
	if computed+reused == 0 {
		return "No model was called."
	}
	if computed == 0 {
		return fmt.Sprintf("No model was called: all %d model results came from the cache.", reused)
	}
	return fmt.Sprintf("Models ran on %s: %d results computed, %d from the cache.", strings.Join(devices, " and "), computed, reused)
}

// Inputs names the sources and the labelled files of a run.
func Inputs(m run.Manifest) []string {
	if t := m.Training; t != nil {
		return slices.Concat(t.Data, t.Test, t.Corpus, m.Sources)
	}
	if m.Experiment == nil || m.Experiment.Data.File == "" {
		return m.Sources
	}
	return slices.Concat([]string{m.Experiment.Data.File}, m.Experiment.Data.Corpus, m.Sources)
}

func corpus(m run.Manifest) string {
	counts := english.Plural(m.Documents, "document", "")
	if m.Sentences > 0 {
		counts += ", " + english.Plural(m.Sentences, "sentence", "")
	}
	if m.SourcesFailed > 0 {
		counts += ", " + english.Plural(m.SourcesFailed, "page or file", "pages or files") + " not read"
	}
	return counts
}

func localTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Local().Format("2006-01-02 15:04:05 MST")
}
