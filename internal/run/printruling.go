package run

import (
	"fmt"
	"io"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
)

// inGroups returns a function like each that visits the reports of one rumor together, the most reported first, and heads them
// with their count. Results without groups pass straight through, so that a large run is not held in memory.
func inGroups(w io.Writer, each func(visit func(fact.Result) error) error) func(visit func(fact.Result) error) error {
	return func(visit func(fact.Result) error) error {
		var held []fact.Result
		err := each(func(r fact.Result) error {
			if r.Group.Number == 0 {
				return visit(r)
			}
			held = append(held, r)
			return nil
		})
		if err != nil {
			return err
		}
		fact.SortByGroup(held)
		var last fact.Group
		for _, r := range held {
			if _, err := io.WriteString(w, groupHeading(r.Group, last)); err != nil {
				return err
			}
			if err := visit(r); err != nil {
				return err
			}
			last = r.Group
		}
		return nil
	}
}

// groupHeading is empty within a group. The claims that were reported once share one heading.
func groupHeading(group, last fact.Group) string {
	switch {
	case group.Count > 1 && group != last:
		return fmt.Sprintf("== One rumor, reported %d times ==\n\n", group.Count)
	case group.Count == 1 && last.Count != 1:
		return "== Reported once ==\n\n"
	}
	return ""
}

// rulingLines words a ruling, to stand between a claim and the model's verdict.
func rulingLines(r fact.Ruling, claim string) string {
	label := "ruling"
	if r.InDoubt {
		label = "ruling in doubt"
	}
	lines := []string{fmt.Sprintf("%s: %s, by %s on %s, in the watch %s", label, r.Verdict, r.By, terminal.Time(r.At), r.Watch)}
	if r.InDoubt {
		lines = append(lines, "  New evidence has reopened it, and nobody has ruled since.")
	}
	if r.Claim != claim {
		lines = append(lines, `  On the claim "`+ShortClaim(r.Claim)+`"`)
	}
	if r.Answer != "" {
		lines = append(lines, "  Answer: "+r.Answer)
	}
	var b strings.Builder
	for _, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		fmt.Fprintf(&b, "%*s%s\n", 3+indent, "", terminal.Line(line[indent:]))
	}
	return b.String()
}
