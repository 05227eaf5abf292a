package audit

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/watch"
)

// PrintStory tells a run's story in plain words. inputs names what it read.
func PrintStory(w io.Writer, s Story, inputs []string) error {
	m := s.Manifest
	started := terminal.Time(m.StartedAt)
	opening := fmt.Sprintf("%s started the run %s at %s", m.Actor, m.ID, started)
	if s.Watch != nil && m.Tick.Asked {
		opening = fmt.Sprintf("%s asked for the run %s, which started at %s", m.Actor, m.ID, started)
	} else if s.Watch != nil {
		opening = fmt.Sprintf("The run %s started at %s for %s", m.ID, started, m.Actor)
	}
	lines := []string{opening + ", with Factflow " + m.Version + "."}
	if s.Watch != nil {
		lines = append(lines, fmt.Sprintf("It is tick %d of the watch %s (%s), whose revision %d was saved by %s. "+
			"The chain's head was then %s.",
			m.Tick.Number, m.Watch, s.Watch.Schedule, s.Watch.Revision, s.Watch.Actor, cmp.Or(s.ChainHead, "left as it was")))
	}
	lines = append(lines, fmt.Sprintf("It ended as %s at %s. %s", m.Status, terminal.Time(m.FinishedAt), m.Error))
	if m.Status == run.Cancelled {
		lines = append(lines, s.cancellationLine())
	}
	lines = slices.Concat(lines, s.readingLines(inputs), run.FailureLines(s.Failures), m.Notes, run.LeftOutLines(s.LeftOut))
	for _, setting := range m.Settings() {
		lines = append(lines, setting[0]+": "+setting[1])
	}
	for _, job := range m.UsedModels().Jobs() {
		lines = append(lines, fmt.Sprintf("The model to %s was %s.", job.Stage, job.Spec.Checkpoint))
	}
	if summary := m.LLMSummary(); summary != "" {
		lines = append(lines, summary)
	}
	if len(s.Workflows) == 0 {
		lines = append(lines, "", "Temporal lost its history before that was archived.")
	}
	if err := terminal.Lines(w, lines...); err != nil {
		return err
	}
	for _, workflow := range s.Workflows {
		if err := printWorkflow(w, workflow, m.Tick.Asked); err != nil {
			return err
		}
	}
	return terminal.Lines(w, s.answerLines()...)
}

func (story Story) cancellationLine() string {
	m := story.Manifest
	if m.CancelledBy == "" {
		return "It was cancelled by " + m.Canceller() + "."
	}
	return fmt.Sprintf("It was cancelled by %s, who asked at %s.", m.CancelledBy, terminal.Time(m.CancelledAt))
}

// readingLines says which of the inputs the run read, and which it did not.
func (story Story) readingLines(inputs []string) (lines []string) {
	m := story.Manifest
	if len(inputs) > 0 && m.Snapshots.Digest == "" {
		return []string{fmt.Sprintf("It ended before it had read %s.", english.OxfordWordSeries(inputs, "and"))}
	}
	var read, unread []string
	for _, name := range inputs {
		switch s := story.source(name); s.State {
		case NotRead:
			unread = append(unread, name)
		case Stale:
			read = append(read, "only the last good copy of "+name)
		default:
			read = append(read, s.String())
		}
	}
	if len(read) > 0 {
		lines = append(lines, fmt.Sprintf("It read %s: %s.", english.OxfordWordSeries(read, "and"), run.CorpusSize(m)))
	}
	if len(unread) > 0 {
		lines = append(lines, fmt.Sprintf("It could not read %s.", english.OxfordWordSeries(unread, "or")))
	}
	return lines
}

// answerLines words the verdicts, or lists the claims that got none. The story of one claim has its neutral evidence too.
func (story Story) answerLines() (lines []string) {
	oneClaim := !slices.ContainsFunc(story.Verdicts, func(v Verdict) bool { return v.ID != story.Verdicts[0].ID })
	for _, v := range story.Verdicts {
		lines = append(lines, verdictLines(v, oneClaim)...)
	}
	if len(story.Claims) > 0 {
		lines = append(lines, "", "It gave no verdict on:")
	}
	for _, c := range story.Claims {
		line := c.ID + ". " + run.ShortClaim(c.Text)
		if c.AsOf != "" {
			line += " (as of " + c.When().String() + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

// printWorkflow writes an execution's outcome and steps. A tick that was asked for is not put down to its schedule.
func printWorkflow(w io.Writer, workflow Workflow, asked bool) error {
	by := ""
	if workflow.Schedule != "" && !asked {
		by = ", which its schedule started,"
	}
	err := terminal.Lines(w, "", fmt.Sprintf("The workflow %s (%s)%s %s.", workflow.Workflow, workflow.WorkflowID, by, workflow.Outcome),
		fmt.Sprintf("Its history was sealed at %s with the key %s.", terminal.Time(workflow.SealedAt), Fingerprint(workflow.Key)))
	if err != nil {
		return err
	}
	if workflow.CancelledFrom != "" {
		if err := terminal.Lines(w, "The request to cancel it reached Temporal from "+workflow.CancelledFrom+"."); err != nil {
			return err
		}
	}
	rows := [][]string{{"STEP", "QUEUE", "WORKER", "ATTEMPTS", "SCHEDULED", "TOOK", "OUTCOME"}}
	for _, s := range workflow.Steps {
		outcome := s.Outcome
		if s.Error != "" {
			outcome += "; last error: " + s.Error
		}
		scheduled := terminal.Time(s.Scheduled)
		rows = append(rows, []string{s.Name, s.Queue, s.Worker, fmt.Sprint(s.Attempts), scheduled, s.Took().String(), outcome})
	}
	return terminal.Table(w, rows)
}

// verdictLines words a verdict, and follows the quotations that matter to it, or every one, back to their fetches.
func verdictLines(v Verdict, neutralToo bool) []string {
	verdict := fmt.Sprintf("   %s, confidence %.2f, as of %s. %s", v.Verdict, v.Confidence, v.JudgedAsOf(), v.Reason)
	lines := []string{"", v.ID + ". " + run.ShortClaim(v.Claim)}
	if v.Pipeline != "" {
		lines = append(lines, fmt.Sprintf("   Its label is %s. The pipeline %s answered:", cmp.Or(v.Labelled, "not known"), v.Pipeline))
	}
	lines = append(lines, verdict)
	if v.Stale {
		lines = append(lines, "   It is stale: a source could not be read"+run.LastGood(v.StaleSince)+".")
	}
	for _, r := range v.Reviews {
		lines = append(lines, "   "+watch.ReviewLine(r))
	}
	if len(v.Reviews) > 0 && v.Holding == nil {
		lines = append(lines, "   New evidence has reopened that review.")
	}
	for i, e := range v.Evidence {
		if e.Matters(v.Verdict, i) || neutralToo {
			lines = append(lines, quotationLines(e.Label(v.Verdict, i), e, v.Fetches[i])...)
		}
	}
	return lines
}

// quotationLines follows a quotation back to its fetch. A row that is shown with its column names is given in its own bytes too.
func quotationLines(label string, e fact.Evidence, fetch source.Snapshot) []string {
	lines := []string{fmt.Sprintf(`   %s: "%s" (%s) %s`, label, e.Wording(), e.Citation(), e.Notice)}
	if e.Statement != "" {
		lines = append(lines, fmt.Sprintf(`      The source has the row as "%s"`, e.Text))
	}
	switch {
	case fetch.Name == "" && e.Document == "": // an experiment's evidence may have come with its claims
		return lines
	case e.Document == "":
		return append(lines, "      That was taken from the snapshot "+e.Snapshot+",", "      "+Origin(fetch))
	}
	return append(lines, fmt.Sprintf("      That is bytes %d to %d of the text %s,", e.Start, e.End, e.Document),
		"      which was taken from the snapshot "+e.Snapshot+",", "      "+Origin(fetch))
}

// Origin says, in a clause, where and when a snapshot was taken.
func Origin(s source.Snapshot) string {
	line := "which was read from the file " + s.Name
	if s.Remote {
		line = "which was fetched from " + s.Name
	}
	if s.ServedFrom != "" {
		line += ", by way of the mirror " + s.ServedFrom + ","
	}
	line += " at " + terminal.Time(s.FetchedAt) + "."
	if s.By != "" {
		line += " It was handed in by " + s.By + "."
	}
	if s.Replaced {
		line += " It has been edited since."
	}
	return line
}

// PrintProof says what a bundle that passed has shown.
func PrintProof(w io.Writer, p Proof) error {
	checked := fmt.Sprintf("%s, %s and %s", english.Plural(p.Files, "file", ""),
		english.Plural(p.Histories, "history", "histories"), english.Plural(p.Quotations, "quotation", ""))
	exported := terminal.Time(p.ExportedAt)
	lines := []string{fmt.Sprintf("The bundle of %s, exported at %s, is intact: %s check out.", p.Run, exported, checked)}
	switch {
	case p.Ticks > 0 && len(p.Abridged) > 0:
		lines = append(lines, fmt.Sprintf("It has the watch's ticks 1 to %d, and gives %s as the head of their chain.", p.Ticks, p.ChainHead))
	case p.Ticks > 0:
		lines = append(lines, fmt.Sprintf("The watch's chain is whole from tick 1 to %d. Its head is %s.", p.Ticks, p.ChainHead))
	}
	lines = append(lines, p.omissions()...)
	for _, key := range p.OtherKeys {
		lines = append(lines, "A history in it was sealed with another key, "+key+".")
	}
	trust := "Anyone can sign a bundle: compare that with `factflow audit key` at the installation, or pin it with --key."
	if p.Pinned {
		trust = "That is the key that you named."
	}
	return terminal.Lines(w, append(lines, "It is signed with the key "+p.Fingerprint, trust)...)
}

//go:embed page.tmpl
var pageSource string

var pageTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"time":       func(t time.Time) string { return t.UTC().Format("2006-01-02 15:04:05 UTC") },
	"digestFile": digestFile, "fingerprint": Fingerprint,
}).Parse(pageSource))

// page is the story as HTML. It links to no snapshot, since a browser would run one.
func (story Story) page() ([]byte, error) {
	var b bytes.Buffer
	err := pageTemplate.Execute(&b, &story)
	return b.Bytes(), err
}
