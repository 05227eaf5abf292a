package run

import (
	"factflow/internal/check"
	"factflow/storage"
)

// Data points to the snapshots of an experiment's labelled files.
type Data struct {
	Test   storage.Ref `json:"test,omitzero"`
	Train  storage.Ref `json:"train,omitzero"`
	Corpus storage.Ref `json:"corpus,omitzero"`
	// Reviews is a data set, made of the reviews that a training learns from.
	Reviews storage.Ref `json:"reviews,omitzero"`
}

// Measurement is what an experiment adds to its manifest. A training has only an Outcome and Outputs.
type Measurement struct {
	// Generated is the whole data set that it wrote, if any, and Tested the claims that it tested on.
	Generated storage.Ref `json:"generated,omitzero"`
	Tested    storage.Ref `json:"tested,omitzero"`
	TwoLabels bool        `json:"two_labels,omitempty"`
	Trials    []Trial     `json:"trials,omitempty"`
	Outcome   storage.Ref `json:"outcome,omitzero"`
	// Outputs are the files for the user: data, predictions, metrics and the report.
	Outputs []Output `json:"outputs,omitempty"`
}

// Trial is what one pipeline answered.
type Trial struct {
	check.Pipeline
	Predictions storage.Ref `json:"predictions"`
	Head        storage.Ref `json:"head,omitzero"`
	// Cases has what the predictions were decided from, to which a decision layer can be fitted.
	Cases storage.Ref `json:"cases,omitzero"`
}

// Output is a file that an experiment made.
type Output struct {
	Name    string      `json:"name"`
	Content storage.Ref `json:"content"`
}
