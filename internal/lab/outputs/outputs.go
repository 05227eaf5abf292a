// Package outputs lists the files that an experiment leaves for its user. None holds an id or a time, so
// equal runs leave equal files.
package outputs

import (
	"encoding/json"
	"io"

	"factflow/internal/check"
	"factflow/internal/host/terminal"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/htmlreport"
	"factflow/internal/lab/score"
)

// Report is the name of the HTML report.
const Report = "report.html"

// File is a file's name, and the function that writes it.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// Of returns an experiment's files.
func Of(r *experiment.Record) []File {
	var files []File
	if len(r.Generated.Examples) > 0 {
		files = append(files,
			File{"claims.jsonl", func(w io.Writer) error { return dataset.WriteJSONLines(w, r.Generated) }},
			File{"claims.csv", func(w io.Writer) error { return dataset.WriteCSV(w, r.Generated) }})
	}
	for i, p := range r.Pipelines {
		examples, predictions := r.Tested.Examples, r.Predictions[i]
		write := func(w io.Writer) error { return writePredictions(w, examples, predictions) }
		files = append(files, File{"predictions-" + p.Name + ".jsonl", write})
		if score.HasSubmission(r.Format) && p.Retriever != check.Given && !p.Verifier.Kind().Baseline {
			submit := func(w io.Writer) error { return score.Submission(w, r.Format, examples, predictions) }
			files = append(files, File{"submission-" + p.Name + ".jsonl", submit})
		}
	}
	return append(files,
		File{"metrics.json", func(w io.Writer) error {
			encoder := json.NewEncoder(w)
			encoder.SetIndent("", "  ")
			return encoder.Encode(r.Outcome)
		}},
		File{Report, func(w io.Writer) error { return htmlreport.Write(w, r) }})
}

func writePredictions(w io.Writer, examples []dataset.Example, predictions []score.Prediction) error {
	for i, p := range predictions {
		line := struct {
			score.Prediction
			Claim string `json:"claim"`
			Label string `json:"label,omitempty"`
		}{p, examples[i].Text, string(examples[i].Label)}
		if err := terminal.JSON(w, line); err != nil {
			return err
		}
	}
	return nil
}
