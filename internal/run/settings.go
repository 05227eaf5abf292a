package run

import (
	"fmt"
	"slices"
	"strings"

	"factflow/internal/check"
)

// Settings returns a name and a value for each setting that bears on a run's verdicts, but for its date and its models.
func (r Request) Settings() [][]string {
	rows := r.rules()
	if r.Kind == Check {
		rows = append(rows, []string{"Pipeline", r.Pipeline.Name()})
	}
	return withValues(append(rows,
		[]string{"Time zone", string(r.Filter.Zone)},
		[]string{"Trained head", r.Head.Digest},
		[]string{"Decision layer", r.Decision.Layer.Digest},
	))
}

// ChosenSettings words the settings that a reader of the verdicts would not expect, since they are not the defaults.
// It is empty if there are none.
func (r Request) ChosenSettings() string {
	var chosen []string
	for _, row := range r.rules() {
		chosen = append(chosen, strings.ToLower(row[0])+": "+row[1])
	}
	usual, _ := check.Pipeline{}.Complete() // the defaults are valid
	if r.Kind == Check && r.Pipeline.Name() != usual.Name() {
		chosen = append(chosen, "pipeline: "+r.Pipeline.Name())
	}
	return strings.Join(chosen, "; ")
}

// rules returns the settings that are off unless asked for.
func (r Request) rules() [][]string {
	var rows [][]string
	if least := r.Decision.MinConfidence; least > 0 {
		rows = append(rows, []string{"Minimum confidence", fmt.Sprintf("%.6g (%.6g %%)", least, 100*least)})
	}
	rows = append(rows,
		[]string{"Only documents since", string(r.Filter.Since)},
		[]string{"Only the state", r.Filter.State},
		[]string{"Ranks", strings.Join(r.Decision.Ranks, ", ")},
	)
	if r.FollowLinks {
		rows = append(rows, []string{"Links", "followed"})
	}
	return withValues(rows)
}

// withValues drops the rows of a name and a value whose value is empty.
func withValues(rows [][]string) [][]string {
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}

// AsOfRule is AsOfText for where the claims' own dates are not at hand.
func (r Request) AsOfRule() string {
	if r.AsOf == "" {
		return ""
	}
	return r.AsOfText() + ", unless a claim has a date of its own"
}
