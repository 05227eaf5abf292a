package score

import (
	"io"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/lab/dataset"
)

// HasSubmission reports whether the format has an official submission file.
func HasSubmission(format dataset.Format) bool {
	return format == dataset.FEVER || format == dataset.SciFact
}

// Submission writes the JSON Lines that the benchmark's official scorer reads, in the order of examples.
func Submission(w io.Writer, format dataset.Format, examples []dataset.Example, predictions []Prediction) error {
	if !HasSubmission(format) {
		return fact.BadInput("the format %s has no submission file; %s and %s have", format, dataset.FEVER, dataset.SciFact)
	}
	line := feverLine
	if format == dataset.SciFact {
		line = sciFactLine
	}
	for i, p := range Pair(examples, predictions) {
		if err := terminal.JSON(w, line(officialID(examples[i].ID), p)); err != nil {
			return err
		}
	}
	return nil
}

// officialID is a number where it can be, as the scorers compare it with one.
func officialID(id string) any {
	if n, err := strconv.Atoi(id); err == nil && strconv.Itoa(n) == id {
		return n
	}
	return id
}

func feverLine(id any, p Prediction) any {
	line := struct {
		ID       any      `json:"id"`
		Label    string   `json:"predicted_label"`
		Evidence [][2]any `json:"predicted_evidence"`
	}{id, "NOT ENOUGH INFO", [][2]any{}} // the file has no label for unchecked
	switch threeWay(p) {
	case fact.Supported:
		line.Label = "SUPPORTS"
	case fact.Refuted:
		line.Label = "REFUTES"
	}
	for _, q := range first(deepest, p.Evidence) {
		if q.Document != "" && q.Line > 0 {
			// The scorer compares bytes with its gold, which spells page ids decomposed.
			line.Evidence = append(line.Evidence, [2]any{norm.NFD.String(q.Document), q.Line - 1})
		}
	}
	return line
}

func sciFactLine(id any, p Prediction) any {
	type rationale struct {
		Sentences []int  `json:"sentences"`
		Label     string `json:"label"`
	}
	evidence := map[string]rationale{}
	for _, a := range abstracts(p) {
		r := rationale{Label: "SUPPORT"}
		if a.stance == fact.Refutes {
			r.Label = "CONTRADICT"
		}
		for _, q := range a.sentences {
			r.Sentences = append(r.Sentences, q.Line-1)
		}
		evidence[a.id] = r
	}
	return struct {
		ID       any                  `json:"id"`
		Evidence map[string]rationale `json:"evidence"`
	}{id, evidence}
}
