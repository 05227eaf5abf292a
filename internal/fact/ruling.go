package fact

import (
	"cmp"
	"slices"
	"time"
)

// Ruling is a person's review of a watched claim, as a check of the same claim shows it. It never has the review's note.
type Ruling struct {
	Verdict Verdict `json:"verdict"`
	// Answer is what the public is told: in the language of the checked claim if the review has it, and else in the other.
	Answer string    `json:"answer"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
	// Watch is the watch's name. Claim is the claim that was reviewed, in the watch's words, and ClaimKey is its key there.
	Watch    string `json:"watch"`
	Claim    string `json:"claim"`
	ClaimKey string `json:"claim_key"`
	// InDoubt says that new evidence has reopened the review, and that nobody has ruled since.
	InDoubt bool `json:"in_doubt,omitempty"`
}

// Group is the reports of one rumor among the claims of a check.
type Group struct {
	// Number counts the groups from 1: the most reported first, and then in the order of their first reports.
	Number int `json:"number"`
	// Count is how many of the check's claims report the rumor.
	Count int `json:"count"`
}

// SortByGroup puts the reports of each rumor together, the most reported first. It keeps their order otherwise.
func SortByGroup(results []Result) {
	slices.SortStableFunc(results, func(a, b Result) int { return cmp.Compare(a.Group.Number, b.Group.Number) })
}
