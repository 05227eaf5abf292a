package watch

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/host/terminal"
	"factflow/internal/run"
)

// Time writes a moment in the watch's zone, to the minute.
func (d Digest) Time(t time.Time) string {
	return t.In(d.Zone.Location()).Format("2006-01-02 15:04 MST")
}

// summary counts what changed and what waits, in two sentences.
func (d Digest) summary() string {
	var verdicts, reopened, reports int
	for _, c := range d.Changes {
		if c.changesVerdict() {
			verdicts++
		}
		if c.reopensRuling() {
			reopened++
		}
	}
	for _, c := range d.Reported {
		reports += c.NewReports
	}
	changed := joinCounts(
		counted(verdicts, "verdict", "changed"), counted(len(d.Changes)-verdicts, "claim", "with other evidence"),
		counted(reopened, "ruling", "reopened"), counted(len(d.Rulings), "ruling", "made"),
		counted(len(d.Added), "claim", "added"), counted(reports, "report", "counted"),
	)
	troubled := joinCounts(
		counted(len(d.Ticks.Outages), "outage", ""), counted(d.Ticks.Failed, "tick", "failed"), counted(d.Ticks.Missed, "tick", "missed"),
	)
	waiting := joinCounts(counted(len(d.Faults), "fault", ""), counted(len(d.Waiting), "change", ""))
	return fmt.Sprintf("%s. Needs a person: %s.", joinCounts(cmp.Or(changed, "Nothing changed"), troubled), cmp.Or(waiting, "nothing"))
}

// counted words a count, as in "2 claims added", and 0 as nothing.
func counted(n int, thing, state string) string {
	if n == 0 {
		return ""
	}
	return strings.TrimSpace(english.Plural(n, thing, "") + " " + state)
}

func joinCounts(counts ...string) string {
	return strings.Join(slices.DeleteFunc(counts, func(count string) bool { return count == "" }), ", ")
}

// Counts words how the ticks went, as in "22 completed, 1 failed, 1 missed".
func (sum TickSummary) Counts() string {
	missed := fmt.Sprint(sum.Missed)
	if sum.Missed == mostMissed {
		missed += " or more"
	}
	return fmt.Sprintf("%d completed, %d failed, %s missed", sum.Completed, sum.Failed, missed)
}

// OutageLine says in a sentence what failed, when and why.
func (d Digest) OutageLine(o Outage) string {
	end := "on"
	if !o.Ended.IsZero() {
		end = "until " + d.Time(o.Ended)
	}
	what, ticks := cmp.Or(o.Source, "The check"), english.Plural(o.Ticks, "tick", "")
	return fmt.Sprintf("%s failed for %s, from %s %s: %s", what, ticks, d.Time(o.Since), end, o.Reason)
}

// Ruled says in a few words where the claim stands with people.
func (c DigestClaim) Ruled() string {
	switch {
	case c.Removed:
		return "no longer watched"
	case c.Verdict == "":
		return "not checked yet"
	case c.Review == "":
		return "no ruling"
	case c.Review == "reopened":
		return "ruling reopened"
	}
	return "by ruling"
}

// Heard words the claim's reports, as in "reported 5 times, 2 of them in this period". It is empty if there are none.
func (c DigestClaim) Heard() string {
	if c.Reports == 0 {
		return ""
	}
	if c.NewReports == 0 || c.NewReports == c.Reports {
		return Reported(c.Reports)
	}
	return fmt.Sprintf("%s, %d of them in this period", Reported(c.Reports), c.NewReports)
}

func (c DigestClaim) line() string {
	return fmt.Sprintf("“%s”: %s", run.ShortClaim(c.Claim), joinCounts(string(c.Verdict), c.Ruled(), c.Heard()))
}

// digestSection has, for each entry, its headline and then its details.
type digestSection struct {
	title   string
	entries [][]string
}

// sections words the digest, with what needs a person first. It leaves out those that are empty.
func (d Digest) sections() []digestSection {
	faultLines := func(f Fault) []string { return []string{f.Label + ": " + f.Text} }
	claimLines := func(c DigestClaim) []string { return []string{c.line()} }
	outageLines := func(o Outage) []string { return []string{d.OutageLine(o)} }
	noticeLines := func(notice string) []string { return []string{notice} }
	all := []digestSection{
		{"Needs a person", append(wordEach(d.Faults, faultLines), wordEach(d.Waiting, d.waitingLines)...)},
		{"Changed", wordEach(d.Changes, d.changeLines)},
		{"Ruled", wordEach(d.Rulings, d.rulingLines)},
		{"Trouble", append(wordEach(d.Ticks.Outages, outageLines), wordEach(d.Ticks.Notices, noticeLines)...)},
		{"Most reported", wordEach(d.Reported, claimLines)},
		{"Added", wordEach(d.Added, claimLines)},
	}
	return slices.DeleteFunc(all, func(s digestSection) bool { return len(s.entries) == 0 })
}

func wordEach[T any](items []T, word func(T) []string) (entries [][]string) {
	for _, item := range items {
		entries = append(entries, word(item))
	}
	return entries
}

func (d Digest) waitingLines(c Change) []string {
	lines := []string{fmt.Sprintf("“%s”: %s, at %s", run.ShortClaim(c.Claim), c.words(), d.Time(c.At))}
	if c.LastReview != nil {
		lines = append(lines, reopenedLine(*c.LastReview))
	}
	return lines
}

func reopenedLine(r Review) string {
	line := fmt.Sprintf("This reopened the ruling by %s, who judged it %s.", r.By, r.Verdict)
	if r.HasAnswer() {
		line += " Its public answer was withdrawn."
	}
	return line
}

func (d Digest) changeLines(c DigestChange) []string {
	lines := []string{c.line()}
	for _, step := range c.Steps {
		lines = append(lines, d.Time(step.At)+": "+step.words())
		if step.Cause != "" {
			lines = append(lines, "Cause: "+step.Cause+".")
		}
		if step.Reopens != nil {
			lines = append(lines, reopenedLine(*step.Reopens))
		}
		for _, e := range step.Evidence {
			lines = append(lines, quoteLine("Source", e))
		}
	}
	return lines
}

func (d Digest) rulingLines(r Review) []string {
	headline := Event{Kind: ReviewAdded, Claim: run.ShortClaim(r.Claim), Review: &r}.Headline()
	lines := []string{d.Time(r.At) + ": " + headline}
	if r.Note != "" {
		lines = append(lines, "Note: "+r.Note)
	}
	return append(lines, r.answerLines()...)
}

// heading has the period with its summary, and then how the watch stands.
func (d Digest) heading() []string {
	lines := []string{
		fmt.Sprintf("Digest of %s, %s to %s", d.Watch, d.Time(d.Since), d.Time(d.Until)),
		d.Summary,
		"Ticks: " + d.Ticks.Counts() + ".",
		fmt.Sprintf("The watch is %s. Verdicts: %s.", d.State, cmp.Or(run.CountVerdicts(d.Verdicts), "none yet")),
	}
	if d.LeftOut > 0 {
		lines = append(lines, fmt.Sprintf("The lists are cut short by %d; `factflow watch digest %s` has all.", d.LeftOut, d.Watch))
	}
	return lines
}

// paragraphs words the digest for a receiver, which may have room for the first line of each and no more.
func (d Digest) paragraphs() [][]string {
	heading := d.heading()
	paragraphs := [][]string{append([]string{heading[0] + ": " + heading[1]}, heading[2:]...)}
	for _, section := range d.sections() {
		for _, lines := range section.entries {
			lines[0] = section.title + ": " + lines[0]
			paragraphs = append(paragraphs, lines)
		}
	}
	return paragraphs
}

// PrintDigest writes a digest for a person.
func PrintDigest(w io.Writer, d Digest) error {
	lines := d.heading()
	for _, section := range d.sections() {
		lines = append(lines, "", section.title)
		for _, entry := range section.entries {
			lines = append(lines, "   "+entry[0])
			for _, detail := range entry[1:] {
				lines = append(lines, "      "+detail)
			}
		}
	}
	return terminal.Lines(w, lines...)
}
