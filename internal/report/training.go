package report

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"strings"

	"factflow/internal/check"
	"factflow/internal/lab/compare"
	"factflow/internal/lab/finetune"
)

// Training writes what came of one for a person.
func Training(w io.Writer, o finetune.Outcome) error {
	for _, line := range Learning(o) {
		fmt.Fprintln(w, Line(line))
	}
	fmt.Fprintf(w, "%s:\n\n", TrainingCaption(o))
	err := Table(w, TrainingRows(o))
	fmt.Fprintf(w, "\n%s\n", Line(Finding(o)))
	return err
}

// Learning has a line on the steps and the loss of each of the job's parts.
func Learning(o finetune.Outcome) (lines []string) {
	for _, part := range o.Parts {
		lines = append(lines, path.Join(o.Name, part.Name)+": "+learning(part))
	}
	return lines
}

func learning(p finetune.Part) string {
	return fmt.Sprintf("%d steps over %d examples, on %s. The loss went from %.3f to %.3f.", p.Steps, p.Examples, p.Device, p.Curve[0].Loss, p.Curve[len(p.Curve)-1].Loss)
}

// TrainingCaption says what TrainingRows were measured on.
func TrainingCaption(o finetune.Outcome) string {
	if o.Job == finetune.Generator {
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

// TrainingRows returns a header, a row for the model that was compared with, and one for the trained model.
func TrainingRows(o finetune.Outcome) [][]string {
	rows := [][]string{{"MODEL"}, {withoutRevision(o.Against)}, {o.Name}}
	for _, f := range o.Figures {
		rows[0], rows[1], rows[2] = append(rows[0], strings.ToUpper(f.Name)), append(rows[1], percent(f.Before)), append(rows[2], percent(f.After))
	}
	return rows
}

// TrainedCaption says whether the figures of two trainings can be set against each other.
func TrainedCaption(t compare.Trained) string {
	if t.SameTest {
		return "Percentages of the trained models, on the same claims"
	}
	return "Percentages of the trained models, each from another test, so they do not tell which is better"
}

// Finding says in plain words whether the training helped.
func Finding(o finetune.Outcome) string {
	f, other := o.Figures[0], "its base"
	if o.Against != o.Base {
		other = withoutRevision(o.Against) + ", which it is compared with because its base was not made for this job"
	}
	verdict := map[finetune.Finding]string{finetune.Better: "is better than", finetune.Worse: "is WORSE than", finetune.Unclear: "is not clearly better than"}[o.Finding]
	if o.Finding == finetune.Unclear && f.After < f.Before {
		verdict = "scored WORSE, though not beyond chance, than"
	}
	return fmt.Sprintf("The trained model %s %s. %s: %+.1f points (paired 95 %% interval %s).", verdict, other, f.Name, 100*(f.After-f.Before), interval(o.Interval))
}

// Card writes a model card, as Markdown.
func Card(w io.Writer, o finetune.Outcome) error {
	var b strings.Builder
	task := map[finetune.Job]string{finetune.QA: "question-answering", finetune.Generator: "text-generation", finetune.Verifier: "text-classification"}[o.Job]
	fmt.Fprintf(&b, "---\nlibrary_name: transformers\nlanguage: en\npipeline_tag: %s\ntags: [factflow]\n---\n\n# %s\n\n", task, o.Name)
	fmt.Fprintf(&b, "Fine-tuned by `factflow train %s` from %s. The licences of that model and of the data apply.\n\n", o.Job, markdown(o.Base))
	switch o.Job {
	case finetune.QA:
		fmt.Fprintf(&b, "The question is a claim, and the answer its evidence, of up to %d tokens, or nothing.\n", check.DefaultLongest)
	case finetune.Verifier:
		b.WriteString("The first text is the evidence, and the second the claim.\n")
	case finetune.Generator:
		for _, part := range o.Parts {
			fmt.Fprintf(&b, "The prompt for %s claims:\n\n```\n%s\n```\n\n", part.Name, finetune.Prompt(part.Name))
		}
	}

	fmt.Fprintf(&b, "\n## Figures\n\n%s\n\n%s, beside %s:\n", markdown(Finding(o)), TrainingCaption(o), markdown(o.Against))
	markdownTable(&b, TrainingRows(o))

	b.WriteString("\n## Data\n")
	rows := [][]string{{"Use", "File", "Format", "Claims", "Digest"}}
	for _, in := range o.Inputs {
		rows = append(rows, []string{in.Use, in.Name, string(in.Format), strings.TrimPrefix(fmt.Sprint(in.Claims), "0"), in.Digest})
	}
	markdownTable(&b, rows)
	for _, note := range o.Notes {
		fmt.Fprintf(&b, "\n%s\n", markdown(note))
	}

	b.WriteString("\n## Settings\n\nAdam without weight decay, a rate that falls in a straight line to 0, gradients clipped at 1, and the word embeddings frozen. A limit of 0 is none.\n")
	markdownTable(&b, [][]string{
		{"Epochs", "Batch", "Rate", "Seed", "Most claims", "Most steps", "Most time"},
		strings.Fields(fmt.Sprint(o.Epochs, o.Batch, o.Rate, o.Seed, o.Limit, o.MaxSteps, o.MaxTime)),
	})
	for _, part := range o.Parts {
		fmt.Fprintf(&b, "\n## Training of %s\n\n%s %s. The revision is %s.\n", cmp.Or(part.Name, "the model"), learning(part), markdown(part.Software), part.Revision)
		rows = [][]string{{"Step"}, {"Mean loss"}}
		for _, point := range part.Curve {
			rows[0], rows[1] = append(rows[0], fmt.Sprint(point.Step)), append(rows[1], fmt.Sprintf("%.3f", point.Loss))
		}
		markdownTable(&b, rows)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// markdown keeps text from becoming markup.
func markdown(text string) string {
	return strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "|", `\|`, "&", `\&`).Replace(Line(text))
}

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
