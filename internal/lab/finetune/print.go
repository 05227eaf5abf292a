package finetune

import (
	"fmt"
	"io"
	"path"
	"strings"

	"factflow/internal/host/terminal"
	"factflow/internal/lab/score"
)

// PrintOutcome writes what came of a training, for a person to read.
func PrintOutcome(w io.Writer, o Outcome) error {
	for _, line := range LearningLines(o) {
		fmt.Fprintln(w, terminal.Line(line))
	}
	fmt.Fprintf(w, "%s:\n\n", Caption(o))
	err := terminal.Table(w, FigureRows(o))
	fmt.Fprintf(w, "\n%s\n", terminal.Line(Conclusion(o)))
	return err
}

// LearningLines has a line on the steps and the loss of each of the job's parts.
func LearningLines(o Outcome) (lines []string) {
	for _, part := range o.Parts {
		lines = append(lines, path.Join(o.Name, part.Name)+": "+learning(part))
	}
	return lines
}

func learning(p Part) string {
	return fmt.Sprintf("%d steps over %d examples, on %s. The loss went from %.3f to %.3f.",
		p.Steps, p.Examples, p.Device, p.Curve[0].Loss, p.Curve[len(p.Curve)-1].Loss)
}

// Caption says what FigureRows were measured on.
func Caption(o Outcome) string {
	if o.Job == Generator {
		return fmt.Sprintf("Percentages on %d sentences of claims that it was not trained on", o.Tested)
	}
	if o.Searched {
		return fmt.Sprintf("Percentages on %d claims that it was not trained on, checked against the sources", o.Tested)
	}
	return fmt.Sprintf("Percentages on %d claims that it was not trained on", o.Tested)
}

func withoutRevision(model string) string {
	name, _, _ := strings.Cut(model, "@")
	return name
}

// FigureRows returns a header, a row for the model that was compared with, and one for the trained model.
func FigureRows(o Outcome) [][]string {
	rows := [][]string{{"MODEL"}, {withoutRevision(o.Against)}, {o.Name}}
	for _, f := range o.Figures {
		rows[0] = append(rows[0], strings.ToUpper(f.Name))
		rows[1] = append(rows[1], score.Percent(f.Before))
		rows[2] = append(rows[2], score.Percent(f.After))
	}
	return rows
}

// Conclusion says in plain words whether the training helped.
func Conclusion(o Outcome) string {
	f, other := o.Figures[0], "its base"
	if o.Against != o.Base {
		other = withoutRevision(o.Against) + ", which it is compared with because its base was not made for this job"
	}
	verdict := map[Finding]string{Better: "is better than", Worse: "is WORSE than", Unclear: "is not clearly better than"}[o.Finding]
	if o.Finding == Unclear && f.After < f.Before {
		verdict = "scored WORSE, though not beyond chance, than"
	}
	return fmt.Sprintf("The trained model %s %s. %s: %+.1f points (paired 95 %% interval %s).",
		verdict, other, f.Name, 100*(f.After-f.Before), o.Interval.Percents())
}
