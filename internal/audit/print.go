package audit

import (
	"cmp"
	"fmt"
	"io"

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
	all := []string{fmt.Sprintf("%s started the run %s at %s, with Factflow %s.", m.Actor, m.ID, terminal.Time(m.StartedAt), m.Version)}
	if s.Watch != nil {
		all[0] = fmt.Sprintf("The run %s started at %s for %s, with Factflow %s.", m.ID, terminal.Time(m.StartedAt), m.Actor, m.Version)
		if m.Tick.Asked {
			all[0] = fmt.Sprintf("%s asked for the run %s, which started at %s, with Factflow %s.", m.Actor, m.ID, terminal.Time(m.StartedAt), m.Version)
		}
		all = append(all, fmt.Sprintf("It is tick %d of the watch %s (%s), whose revision %d was saved by %s. The chain's head was then %s.",
			m.Tick.Number, m.Watch, s.Watch.Schedule, s.Watch.Revision, s.Watch.Actor, cmp.Or(s.ChainHead, "left as it was")))
	}
	all = append(all, fmt.Sprintf("It ended as %s at %s. %s", m.Status, terminal.Time(m.FinishedAt), m.Error))
	if len(inputs) > 0 {
		all = append(all, fmt.Sprintf("It read %s: %s.", english.OxfordWordSeries(inputs, "and"), run.CorpusSize(m)))
	}
	all = append(all, run.FailureLines(s.Failures)...)
	for _, job := range m.Models.Jobs() {
		all = append(all, fmt.Sprintf("The model to %s was %s.", job.Stage, job.Spec.Checkpoint))
	}
	if len(s.Workflows) == 0 {
		all = append(all, "", "Temporal lost its history before that was archived.")
	}
	err := terminal.Lines(w, all...)
	for _, workflow := range s.Workflows {
		err = cmp.Or(err, steps(w, workflow, m.Tick.Asked))
	}
	for _, v := range s.Verdicts {
		err = cmp.Or(err, terminal.Lines(w, verdict(v, len(s.Verdicts) == 1)...))
	}
	return err
}

func steps(w io.Writer, workflow Workflow, asked bool) error {
	by := ""
	if workflow.Schedule != "" && !asked {
		by = ", which its schedule started,"
	}
	rows := [][]string{{"STEP", "QUEUE", "WORKER", "ATTEMPTS", "SCHEDULED", "TOOK", "OUTCOME"}}
	for _, s := range workflow.Steps {
		outcome := s.Outcome
		if s.Error != "" {
			outcome += "; last error: " + s.Error
		}
		rows = append(rows, []string{s.Name, s.Queue, s.Worker, fmt.Sprint(s.Attempts), terminal.Time(s.Scheduled), s.Took().String(), outcome})
	}
	return cmp.Or(terminal.Lines(w, "", fmt.Sprintf("The workflow %s (%s)%s %s.", workflow.Workflow, workflow.WorkflowID, by, workflow.Outcome),
		fmt.Sprintf("Its history was sealed at %s with the key %s.", terminal.Time(workflow.SealedAt), Fingerprint(workflow.Key))), terminal.Table(w, rows))
}

// verdict follows the quotations that take a side, or all of them, back to their fetches.
func verdict(v Verdict, neutralToo bool) []string {
	all := []string{"", v.ID + ". " + run.ShortClaim(v.Claim), fmt.Sprintf("   %s, confidence %.2f, as of %s. %s", v.Verdict, v.Confidence, v.AsOf, v.Reason)}
	if v.Stale {
		all = append(all, "   It is stale: a source could not be read"+run.LastGood(v.StaleSince)+".")
	}
	for _, r := range v.Reviews {
		all = append(all, "   "+watch.ReviewLine(r))
	}
	if len(v.Reviews) > 0 && v.Holding == nil {
		all = append(all, "   New evidence has reopened that review.")
	}
	for i, e := range v.Evidence {
		if e.Stance != fact.Neutral || neutralToo {
			all = append(all, fmt.Sprintf(`   %s: "%s" %s`, e.Stance, e.Text, e.Notice),
				fmt.Sprintf("      That is bytes %d to %d of the text %s,", e.Start, e.End, e.Document),
				"      which was taken from the snapshot "+e.Snapshot+",", "      "+Origin(v.Fetches[i]))
		}
	}
	return all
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
	if line += " at " + terminal.Time(s.FetchedAt) + "."; s.Replaced {
		line += " It has been edited since."
	}
	return line
}

// PrintProof says what a bundle that passed has shown.
func PrintProof(w io.Writer, p Proof) error {
	all := []string{
		fmt.Sprintf("The bundle of %s, exported at %s, is intact: %s, %s and %s check out.", p.Run, terminal.Time(p.ExportedAt),
			english.Plural(p.Files, "file", ""), english.Plural(p.Histories, "history", "histories"), english.Plural(p.Quotations, "quotation", "")),
	}
	if p.Ticks > 0 {
		all = append(all, fmt.Sprintf("The watch's chain is whole from tick 1 to %d. Its head is %s.", p.Ticks, p.ChainHead))
	}
	for _, key := range p.OtherKeys {
		all = append(all, "A history in it was sealed with another key, "+key+".")
	}
	if all = append(all, "It is signed with the key "+p.Fingerprint); p.Pinned {
		return terminal.Lines(w, append(all, "That is the key that you named.")...)
	}
	return terminal.Lines(w, append(all, "Anyone can sign a bundle: compare that with `factflow audit key` at the installation, or pin it with --key.")...)
}
