package fact

// Statement is one thing that a claim asserts, and what the stages of a check work on.
type Statement struct {
	// ID is a hash of the other fields. All that a stage finds is kept under it, so it cannot be taken for another's.
	ID   string `json:"id"`
	Text string `json:"text"`
	// AsOf and Within are the claim's.
	AsOf   Date     `json:"as_of"`
	Within []string `json:"within,omitempty"`
}
