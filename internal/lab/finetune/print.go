package finetune

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"strings"

	"factflow/internal/check"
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

// WriteCard writes a model card, as Markdown.
func WriteCard(w io.Writer, o Outcome) error {
	var b strings.Builder
	task := map[Job]string{QA: "question-answering", Generator: "text-generation", Verifier: "text-classification"}[o.Job]
	fmt.Fprintf(&b, "---\nlibrary_name: transformers\nlanguage: en\npipeline_tag: %s\ntags: [factflow]\n---\n\n# %s\n\n", task, o.Name)
	fmt.Fprintf(&b, "Fine-tuned by `factflow train %s` from %s. The licences of that model and of the data apply.\n\n",
		o.Job, markdown(o.Base))
	switch o.Job {
	case QA:
		fmt.Fprintf(&b, "The question is a claim, and the answer its evidence, of up to %d tokens, or nothing.\n", check.DefaultLongest)
	case Verifier:
		b.WriteString("The first text is the evidence, and the second the claim.\n")
	case Generator:
		for _, part := range o.Parts {
			fmt.Fprintf(&b, "The prompt for %s claims:\n\n```\n%s\n```\n\n", part.Name, Prompt(part.Name))
		}
	}

	fmt.Fprintf(&b, "\n## Figures\n\n%s\n\n%s, beside %s:\n", markdown(Conclusion(o)), Caption(o), markdown(o.Against))
	markdownTable(&b, FigureRows(o))

	b.WriteString("\n## Data\n")
	rows := [][]string{{"Use", "File", "Format", "Claims", "Digest"}}
	for _, in := range o.Inputs {
		rows = append(rows, []string{in.Use, in.Name, string(in.Format), strings.TrimPrefix(fmt.Sprint(in.Claims), "0"), in.Digest})
	}
	markdownTable(&b, rows)
	for _, note := range o.Notes {
		fmt.Fprintf(&b, "\n%s\n", markdown(note))
	}

	b.WriteString("\n## Settings\n\nAdam without weight decay, a rate that falls in a straight line to 0, gradients clipped at 1, " +
		"and the word embeddings frozen. A limit of 0 is none.\n")
	markdownTable(&b, [][]string{
		{"Epochs", "Batch", "Rate", "Seed", "Most claims", "Most steps", "Most time"},
		strings.Fields(fmt.Sprint(o.Epochs, o.Batch, o.Rate, o.Seed, o.Limit, o.MaxSteps, o.MaxTime)),
	})
	if o.AdapterRank > 0 {
		b.WriteString(adapterNote(o.Settings))
	}
	for _, part := range o.Parts {
		fmt.Fprintf(&b, "\n## Training of %s\n\n%s %s. The revision is %s.\n",
			cmp.Or(part.Name, "the model"), learning(part), markdown(part.Software), part.Revision)
		rows = [][]string{{"Step"}, {"Mean loss"}}
		for _, point := range part.Curve {
			rows[0] = append(rows[0], fmt.Sprint(point.Step))
			rows[1] = append(rows[1], fmt.Sprintf("%.3f", point.Loss))
		}
		markdownTable(&b, rows)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func adapterNote(s Settings) string {
	layers := ""
	if s.AdapterLayers > 0 {
		layers = fmt.Sprintf(" in the top %d layers", s.AdapterLayers)
	}
	return fmt.Sprintf("\nOnly low-rank adapters of rank %d%s and the head were trained, after a short warm-up. "+
		"They are in `adapter_model.safetensors`, which transformers reads only where `peft` is installed; "+
		"`model.safetensors` is the model without them.\n", s.AdapterRank, layers)
}

var escapes = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "|", `\|`, "&", `\&`)

// markdown keeps text from becoming markup.
func markdown(text string) string { return escapes.Replace(terminal.Line(text)) }

func markdownTable(b *strings.Builder, rows [][]string) {
	for i, row := range rows {
		b.WriteString("\n|")
		for _, cell := range row {
			b.WriteString(" " + markdown(cell) + " |")
		}
		if i == 0 {
			b.WriteString("\n|" + strings.Repeat(" --- |", len(row)))
		}
	}
	b.WriteString("\n")
}
