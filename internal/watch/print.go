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

// PrintList writes a line for each watch.
func PrintList(w io.Writer, views []View) error {
	rows := [][]string{{"WATCH", "STATE", "SCHEDULE", "LAST TICK", "NEEDS A PERSON", "VERDICTS"}}
	var faults []string
	for _, v := range views {
		lastTick := cmp.Or(v.Time(v.LastTick), "none yet")
		row := []string{v.Name, StateWords(v), v.Schedule.String(), lastTick, countNeeds(v), run.CountVerdicts(v.Verdicts)}
		if v.Unreadable != "" {
			row = []string{v.Name, StateWords(v), "", "", countNeeds(v), ""}
			faults = append(faults, "", v.Unreadable)
		}
		rows = append(rows, row)
	}
	if err := terminal.Table(w, rows); err != nil || len(faults) == 0 {
		return err
	}
	return terminal.Lines(w, faults...)
}

// StateWords says in a word or two how a watch stands.
func StateWords(v View) string {
	word := "active"
	switch {
	case v.Deleted:
		return "deleted"
	case v.Unreadable != "":
		return "unreadable"
	case v.Paused:
		word = "paused"
	case v.Overdue && !v.Serving:
		word = "not served, overdue"
	case v.Overdue:
		word = "overdue"
	case !v.Serving:
		word = "not served"
	}
	if v.Stale && len(v.Verdicts) == 0 {
		word += ", failing"
	} else if v.Stale {
		word += ", stale"
	}
	if v.UnreadCount > 0 {
		word += fmt.Sprintf(", %d not read", v.UnreadCount)
	}
	return word
}

// PrintState says in a sentence how a watch stands.
func PrintState(w io.Writer, v View) error {
	line := fmt.Sprintf("The watch %s is %s: %s, %s, %s, %s.", v.Name, StateWords(v), english.Plural(v.ClaimCount, "claim", ""),
		english.Plural(len(v.Sources), "source", ""), english.Plural(len(v.Receivers), "receiver", ""), v.Schedule)
	if v.Deleted {
		line = fmt.Sprintf("The watch %s is deleted. Its runs stay: factflow runs list --watch %[1]s", v.Name)
	} else if !v.NextTick.IsZero() && v.Serving {
		line += " Next tick: " + v.Time(v.NextTick) + "."
	}
	return terminal.Lines(w, line)
}

// Print writes what needs a person, then the watch's settings, and then each claim's timeline.
func Print(w io.Writer, v View) error {
	if err := printNeeds(w, v); err != nil {
		return err
	}
	ticks := fmt.Sprintf("%d, and %d missed", v.Ticks, v.Missed)
	if v.Ticks > 0 {
		ticks += fmt.Sprintf("; the last %s at %s as %s", v.Status, v.Time(v.LastTick), v.LastRun)
	}
	rows := [][]string{
		{"Watch", v.Name + ", " + StateWords(v) + run.LastGoodIn(v.StaleSince, v.Location())},
		{"Schedule", v.Schedule.String()},
		{"Next tick", v.Time(v.NextTick)},
		{"Ticks", ticks},
		{"Chain head", v.ChainHead},
		{"Revision", fmt.Sprintf("%d, by %s at %s", v.Revision, v.Actor, v.Time(v.SavedAt))},
		{"Sources", strings.Join(v.Sources, ", ")},
		{"Verifier", string(v.Verifier)},
		{"Digest at", v.DigestTimes()},
		{"Heartbeat", v.Heartbeat.Label},
	}
	for _, to := range v.Receivers {
		rows = append(rows, []string{"Receiver", to.Label})
	}
	edit := cmp.Or(v.Edit, &Edit{})
	if edit.Checked > 0 {
		rows = append(rows, []string{"Pending edit", edit.String() + "; the verdicts are from before it, until the next tick"})
		rows = append(rows, []string{"Not read yet", strings.Join(edit.NewSources, ", ")})
	}
	verdicts := cmp.Or(run.CountVerdicts(v.Verdicts), "none yet on its "+english.Plural(v.ClaimCount, "claim", ""))
	rows = append(rows, []string{"Verdicts", verdicts})
	if err := terminal.Table(w, slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })); err != nil {
		return err
	}
	var lines []string
	for _, claim := range edit.NewClaims {
		lines = append(lines, "", "+. "+run.ShortClaim(claim.Text), "   pending until the next tick"+reportedNote(v.ReportsOf(claim)))
	}
	for _, claim := range v.Claims {
		lines = append(lines, timelineLines(v, claim)...)
	}
	return terminal.Lines(w, lines...)
}

func reportedNote(n int) string {
	if n == 0 {
		return ""
	}
	return "; " + Reported(n)
}

func timelineLines(v View, c Standing) []string {
	standing := string(c.Verdict)
	switch {
	case c.Pending:
		c.ID, standing = "+", "watched again from the next tick"
	case c.Removed:
		c.ID, standing = "-", "no longer watched"
	case c.Review == "overruled":
		standing += ", by review; the model says " + string(c.ModelVerdict)
	case c.Review != "":
		standing += ", review " + c.Review
	}
	if v.Stale && !c.Removed {
		standing += "; stale"
	}
	if c.Held != "" && !c.Removed {
		standing += "; the last tick leaned to " + string(c.Held) + ", too faintly to count"
	}
	lines := []string{"", c.ID + ". " + run.ShortClaim(c.Claim), "   " + standing + reportedNote(c.Reports)}
	if c.ClaimKey != "" {
		lines[2] += " (key " + c.ClaimKey + ")"
	}
	for _, m := range c.Moments {
		lines = append(lines, fmt.Sprintf("   %s, tick %d, %s: %s (%.2f). %s",
			v.Time(m.At), m.Tick, strings.ReplaceAll(string(m.Kind), "_", " "), m.Verdict, m.Confidence, m.Reason))
		if m.Cause != "" {
			lines = append(lines, "      Cause: "+m.Cause+".")
		}
		for i, e := range m.Evidence {
			lines = append(lines, fmt.Sprintf(`      %s: "%s" (%s) %s`, e.Label(m.Verdict, i), e.Wording(), e.Citation(), e.Notice))
		}
		for _, r := range c.Reviews {
			if r.Tick == m.Tick {
				lines = append(lines, reviewLines(r, v.Time(r.At))...)
			}
		}
	}
	return lines
}

// ReviewLine says who ruled what, and when.
func ReviewLine(r Review) string { return reviewLineAt(r, terminal.Time(r.At)) }

func reviewLineAt(r Review, when string) string {
	did := "confirmed " + string(r.Verdict)
	if r.Verdict != r.ModelVerdict {
		did = fmt.Sprintf("overruled %s with %s", r.ModelVerdict, r.Verdict)
	}
	return fmt.Sprintf("%s, %s (%s) %s: %s", when, r.By, r.Actor, did, r.Note)
}

// reviewLines words a review and its public answer, to stand under the claim.
func reviewLines(r Review, when string) []string {
	lines := []string{"   " + reviewLineAt(r, when)}
	for _, line := range r.answerLines() {
		lines = append(lines, "      "+line)
	}
	return lines
}

// PrintReview writes a review that was just recorded, with its time in the given zone.
func PrintReview(w io.Writer, r Review, zone *time.Location) error {
	heading := []string{r.ClaimID + ". " + run.ShortClaim(r.Claim)}
	return terminal.Lines(w, append(heading, reviewLines(r, terminal.TimeIn(r.At, zone))...)...)
}

// PrintTick writes what came of a tick.
func PrintTick(w io.Writer, o Outcome) error {
	result := cmp.Or(o.Error, "the model says "+run.CountVerdicts(o.Verdicts))
	lines := []string{fmt.Sprintf("Tick %d of %s %s as %s: %s.", o.Number, o.Watch, o.Status, o.Run, result)}
	for _, f := range o.Failing {
		tellsOfIt := func(e Event) bool {
			return e.Kind == SourceFailed && e.Trouble.Source == f.Source && e.Trouble.Reason == f.Reason
		}
		if !slices.ContainsFunc(o.Events, tellsOfIt) {
			lines = append(lines, fmt.Sprintf("The source %s is failing, so verdicts are stale: %s", f.Source, f.Reason))
		}
	}
	lines = append(lines, run.FailureLines(o.Unread)...)
	for _, e := range o.Events {
		lines = append(append(lines, ""), e.Lines()...)
	}
	if len(o.Events) == 0 && o.Status == run.Completed && o.Number > 1 {
		lines = append(lines, "There is nothing to alert.")
	}
	return terminal.Lines(w, lines...)
}

// PrintDeliveries writes a line for each receiver of a test alert.
func PrintDeliveries(w io.Writer, deliveries []Delivery) error {
	var rows [][]string
	for _, d := range deliveries {
		row := []string{strings.TrimSpace(d.Receiver + " " + d.Recipient), "delivered"}
		if !d.Delivered {
			row[1] = "NOT delivered: " + d.Cause()
		}
		rows = append(rows, row)
	}
	return terminal.Table(w, rows)
}
