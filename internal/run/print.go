package run

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
)

// Description is what a run is about. For the laboratory's kinds, only their own settings tell.
type Description struct {
	Title string
	// Inputs names the sources and the labelled files.
	Inputs []string
	// Facts has further rows for Facts.
	Facts [][]string
}

// Describe returns the description of a check, a tick or a scrape.
func Describe(m Manifest) Description {
	d := Description{Title: "Scrape", Inputs: m.Sources}
	if m.Watch != "" {
		d.Title = fmt.Sprintf("Tick %d of %s", m.Tick.Number, m.Watch)
	} else if m.Kind == Check {
		d.Title = "Check of " + english.Plural(m.ClaimCount, "claim", "")
	}
	return d
}

// Facts returns a name and a value for all that a person wants to know of a manifest.
func Facts(m Manifest, d Description, failures []fact.Failure) [][]string {
	rows := [][]string{
		{"Run", m.ID},
		{"Status", string(m.Status)},
		{"Error", m.Error},
		{"Started", terminal.Time(m.StartedAt) + " by " + m.Actor + ", Factflow " + m.Version},
		{"Cancelled", cancelledText(m)},
		{"Finished", terminal.Time(m.FinishedAt)},
		{"Queues", strings.TrimSuffix(m.Queues.CPU+", "+m.Queues.GPU+", "+m.Queues.Train, ", ")},
		{"Sources", strings.Join(d.Inputs, ", ")},
		{"Reproduces", m.Reproduces},
		{"Watch", m.Watch},
		{"As of", m.AsOfRule()},
		{"Verdicts", CountVerdicts(m.Verdicts)},
	}
	rows = slices.Concat(rows, m.Settings(), d.Facts)
	if m.Snapshots.Digest != "" {
		rows = append(rows, []string{"Corpus", CorpusSize(m)})
	}
	for _, job := range m.UsedModels().Jobs() {
		about := job.Spec.Checkpoint.String()
		for _, work := range m.Work {
			if work.Stage == job.Stage {
				about += fmt.Sprintf("; %s on %s: %d computed, %d reused", work.Precision, work.Device, work.Computed, work.Reused)
			}
		}
		rows = append(rows, []string{"Model to " + job.Stage, about})
	}
	rows = append(rows, []string{"Language model", m.LLMSummary()})
	for _, trial := range m.Trials {
		rows = append(rows, []string{"Pipeline", trial.Name()})
	}
	rows = slices.CompactFunc(rows, slices.Equal)
	for _, note := range m.Notes {
		rows = append(rows, []string{"Note", note})
	}
	for _, f := range failures {
		rows = append(rows, []string{"Not read", f.String()})
	}
	return withValues(rows)
}

func cancelledText(m Manifest) string {
	if m.Status != Cancelled {
		return ""
	}
	return strings.TrimSpace(terminal.Time(m.CancelledAt) + " by " + m.Canceller())
}

// AsOfText words the day or moment as of which the run judges. It is empty for a scrape.
func (r Request) AsOfText() string {
	if r.AsOf == "" {
		return ""
	}
	return fact.When{Date: r.AsOf, Issued: r.AsOfTime}.String()
}

// CountVerdicts says how many there are of each verdict, such as "2 supported, 1 refuted".
func CountVerdicts(verdicts map[fact.Verdict]int) string {
	var counts []string
	for _, verdict := range fact.Verdicts() {
		if n := verdicts[verdict]; n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, verdict))
		}
	}
	return strings.Join(counts, ", ")
}

// FailureLines returns a line for each file or page that could not be read.
func FailureLines(failures []fact.Failure) []string {
	lines := make([]string, len(failures))
	for i, f := range failures {
		lines[i] = "Not read: " + f.String()
	}
	return lines
}

// LeftOutLines returns a line for each sentence of a post that was not checked.
func LeftOutLines(sentences []string) []string {
	lines := make([]string, len(sentences))
	for i, sentence := range sentences {
		lines[i] = "Left out, as it asserts nothing: " + ShortClaim(terminal.Line(sentence))
	}
	return lines
}

// Summary says in a sentence what a scrape found, or where a run's models ran and how much the cache saved.
func Summary(m Manifest) string {
	if m.Kind == Scrape {
		return fmt.Sprintf("Run %s: %s.", m.ID, CorpusSize(m))
	}
	if m.LLMSummary() != "" {
		return workSummary(m, "local model") + " " + m.LLMSummary()
	}
	return workSummary(m, "model")
}

// workSummary is about the models that run in the workers, which it calls by a noun.
func workSummary(m Manifest, noun string) string {
	var computed, reused int
	var devices []string
	for _, w := range m.Work {
		computed += w.Computed
		reused += w.Reused
		if !slices.Contains(devices, string(w.Device)) {
			devices = append(devices, string(w.Device))
		}
	}
	if computed+reused == 0 {
		return "No " + noun + " was called."
	}
	if computed == 0 {
		return fmt.Sprintf("No %s was called: all %d model results came from the cache.", noun, reused)
	}
	return fmt.Sprintf("Models ran on %s: %d results computed, %d from the cache.", strings.Join(devices, " and "), computed, reused)
}

// CorpusSize counts what a run read, and what it could not.
func CorpusSize(m Manifest) string {
	counts := english.Plural(m.Documents, "document", "")
	if m.Sentences > 0 {
		counts += ", " + english.Plural(m.Sentences, "sentence", "")
	}
	if m.SourcesFailed > 0 {
		counts += ", " + english.Plural(m.SourcesFailed, "page or file", "pages or files") + " not read"
	}
	return counts
}

// ShortClaim cuts a claim to what is worth printing.
func ShortClaim(claim string) string { return terminal.Shorten(claim, 300) }

// PrintResults writes the results that each visits, and then the settings, the date and the counts of their run.
func PrintResults(w io.Writer, m Manifest, each func(visit func(fact.Result) error) error) error {
	ownDates := 0
	err := inGroups(w, each)(func(r fact.Result) error {
		ownDate := !r.JudgedAsOf().Same(fact.When{Date: m.AsOf, Issued: m.AsOfTime})
		if ownDate {
			ownDates++
		}
		return printResult(w, r, ownDate)
	})
	if err != nil {
		return err
	}
	var lines []string
	if chosen := m.ChosenSettings(); chosen != "" {
		lines = append(lines, "Decided with "+chosen+".")
	}
	asOf := "as of " + m.AsOfText()
	if ownDates > 0 && ownDates == m.ClaimCount {
		asOf = "as of each claim's own date"
	} else if ownDates > 0 {
		asOf += " but for " + english.Plural(ownDates, "claim with its own date", "claims with their own dates")
	}
	return terminal.Lines(w, append(lines, fmt.Sprintf("Run %s, %s: %s.", m.ID, asOf, CountVerdicts(m.Verdicts)))...)
}

// printResult writes a result for a person: the verdict, why, and the evidence that bears on it. A later word is never cut.
func printResult(w io.Writer, r fact.Result, ownDate bool) error {
	const maxQuotes = 3
	var b strings.Builder
	fmt.Fprintf(&b, "%s. %s\n", terminal.Line(r.ID), ShortClaim(terminal.Line(r.Claim)))
	if r.Ruling != nil {
		fmt.Fprintf(&b, "%s   model: %s", rulingLines(*r.Ruling, r.Claim), r.Verdict)
	} else {
		fmt.Fprintf(&b, "   %s", r.Verdict)
	}
	if r.Verdict != fact.Unchecked {
		fmt.Fprintf(&b, ", confidence %.2f", r.Confidence)
	}
	if r.Uncalibrated && r.Verdict != fact.Unchecked {
		b.WriteString(" (uncalibrated for this verifier; see factflow calibrate)")
	}
	if r.JudgeFault != "" && r.Verdict != fact.Unchecked {
		b.WriteString(" (by the built-in verifier, since the language model failed)")
	}
	if ownDate {
		b.WriteString(", as of " + r.JudgedAsOf().String())
	}
	if r.Stale {
		b.WriteString(" (stale: a source could not be read" + LastGood(r.StaleSince) + ")")
	}
	fmt.Fprintf(&b, "\n   %s\n", terminal.Line(r.Reason))
	for _, part := range r.Parts {
		fmt.Fprintf(&b, "   - %s: %s\n", part.Verdict, ShortClaim(terminal.Line(part.Claim)))
	}

	for i, e := range r.Evidence {
		wanted := i < maxQuotes && (e.Matters(r.Verdict, i) || r.Verdict == fact.NotEnoughInfo)
		if !wanted && !e.Later {
			continue
		}
		label := e.Label(r.Verdict, i)
		if label == string(fact.Neutral) && e.Score == 0 {
			label = "unread"
		}
		fmt.Fprintf(&b, "\n   %-8s  \"%s\"\n", label, terminal.Line(e.Wording()))
		for _, line := range []string{cmp.Or(e.Title, "Untitled") + ", " + e.When().String(), e.Location(), e.Notice} {
			if line != "" {
				fmt.Fprintf(&b, "%13s%s\n", "", terminal.Line(line))
			}
		}
	}
	_, err := fmt.Fprintln(w, b.String())
	return err
}

// LastGood words the age of a stale copy, if that is known.
func LastGood(t time.Time) string { return LastGoodIn(t, time.Local) }

// LastGoodIn is LastGood in another zone than the local one.
func LastGoodIn(t time.Time, zone *time.Location) string {
	if t.IsZero() {
		return ""
	}
	return "; its last good copy is of " + terminal.TimeIn(t, zone) + ", " + humanize.Time(t)
}
