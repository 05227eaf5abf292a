package compare

import (
	"cmp"
	"fmt"
	"io"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/host/terminal"
	"factflow/internal/lab/score"
)

// PrintDiff writes how two runs differ.
func PrintDiff(w io.Writer, d Diff) error {
	rows := [][]string{{"SETTING", "A: " + d.A, "B: " + d.B}}
	for _, s := range d.Settings {
		rows = append(rows, []string{s.Name, cmp.Or(terminal.Shorten(s.A, 80), "-"), cmp.Or(terminal.Shorten(s.B, 80), "-")})
	}
	if len(d.Settings) == 0 {
		rows = [][]string{{"The settings and inputs are the same."}}
	}
	if err := terminal.Table(w, rows); err != nil {
		return err
	}
	if t := d.Trained; t != nil { // trainings have no pipelines
		fmt.Fprintf(w, "\n%s:\n", TrainedCaption(*t))
		rows = [][]string{{"FIGURE", "A", "B"}}
		for _, f := range t.Figures {
			rows = append(rows, []string{f.Name, score.Percent(f.A), score.Percent(f.B)})
		}
		return terminal.Table(w, rows)
	}
	for _, list := range d.Lists(mostListed) {
		if err := list.print(w); err != nil {
			return err
		}
	}
	for _, p := range d.Pairs {
		if err := p.print(w); err != nil {
			return err
		}
	}
	return nil
}

// mostListed is how many claims of one kind are printed.
const mostListed = 20

// List is something that a reader has to know to trust a comparison. More counts what did not fit into Items.
type List struct {
	Title string
	Items []string
	More  int
}

// Lists words what was left out of the comparison or was relabelled, with up to most items of each kind.
func (d Diff) Lists(most int) (lists []List) {
	add := func(items []string, thing, title string) {
		if n := len(items); n > 0 {
			lists = append(lists, List{fmt.Sprintf(title, english.Plural(n, thing, "")), items[:min(n, most)], max(n-most, 0)})
		}
	}
	add(d.UnpairedA, "pipeline", "Left out, with no counterpart in B: %s of A")
	add(d.UnpairedB, "pipeline", "Left out, with no counterpart in A: %s of B")
	add(lines(d.OnlyA), "claim", "Left out, with no counterpart in B: %s of A")
	add(lines(d.OnlyB), "claim", "Left out, with no counterpart in A: %s of B")
	add(lines(d.Relabelled), "claim", "Relabelled, and scored in each run by its own label: %s")
	return lists
}

func lines[T fmt.Stringer](items []T) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = item.String()
	}
	return all
}

// String gives the claim's id, words and own date.
func (c Claim) String() string { return c.ID + ". " + dated(c.Claim, c.AsOf) }

// String gives the claim with both its labels.
func (r Relabelled) String() string { return fmt.Sprintf("%s: %s in A, %s in B", r.Claim, r.A, r.B) }

func dated(claim, asOf string) string {
	if asOf == "" {
		return terminal.Shorten(claim, 100)
	}
	return terminal.Shorten(claim, 100) + " (as of " + asOf + ")"
}

func (l List) print(w io.Writer) error {
	all := []string{"", l.Title}
	for _, item := range l.Items {
		all = append(all, "  "+item)
	}
	if l.More > 0 {
		all = append(all, fmt.Sprintf("  --json lists the other %d.", l.More))
	}
	return terminal.Lines(w, all...)
}

// Overall gives each run's own accuracy, or nothing if no labelled claim was left out of the comparison.
func (c Change) Overall() string {
	if c.ClaimsA == c.Claims && c.ClaimsB == c.Claims {
		return ""
	}
	return fmt.Sprintf("That is on %s in common. On all its own, A has %s %% of %d, and B %s %% of %d.",
		english.Plural(c.Claims, "labelled claim", ""), score.Percent(c.OverallA), c.ClaimsA, score.Percent(c.OverallB), c.ClaimsB)
}

func (p Pair) print(w io.Writer) error {
	fmt.Fprintf(w, "\n%s against %s: %d of %d claims in common flipped.\n", p.B, p.A, len(p.Flipped), p.Claims)
	if c := p.Accuracy; c != nil {
		fmt.Fprintf(w, "Accuracy went from %s to %s: %+.1f points (paired 95 %% interval %s).\n",
			score.Percent(c.A), score.Percent(c.B), 100*c.Difference, c.Interval.Percents())
		if overall := c.Overall(); overall != "" {
			fmt.Fprintln(w, overall)
		}
	}
	if len(p.Flipped) == 0 {
		return nil
	}
	rows := [][]string{{"ID", "A", "B", "LABEL", "CLAIM"}}
	for _, f := range p.Flipped[:min(len(p.Flipped), mostListed)] {
		rows = append(rows, []string{f.ID, string(f.A), string(f.B), cmp.Or(f.Labels(), "-"), dated(f.Claim, f.AsOf)})
	}
	if len(p.Flipped) > mostListed {
		rows = append(rows, []string{fmt.Sprintf("--json lists the other %d.", len(p.Flipped)-mostListed)})
	}
	return terminal.Table(w, rows)
}

// PrintSameness writes which of a run's outputs came out the same again.
func PrintSameness(w io.Writer, parts []Part) error {
	rows := make([][]string, len(parts))
	for i, p := range parts {
		rows[i] = []string{"DIFFERENT", p.Name}
		if p.Identical {
			rows[i][0] = "identical"
		}
	}
	return terminal.Table(w, rows)
}

// TrainedCaption says whether the figures of two trainings can be set against each other.
func TrainedCaption(t Trained) string {
	if t.SameTest {
		return "Percentages of the trained models, on the same claims"
	}
	return "Percentages of the trained models, each from another test, so they do not tell which is better"
}
