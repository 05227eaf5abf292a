package judge

// Opinion is what a language model says of a statement as a whole, beside its stances on the passages.
type Opinion struct {
	Model string `json:"model"`
	// Statement is the text that it was asked about.
	Statement string `json:"statement"`
	// Fault says why the model gave nothing usable. The fields below are then zero, and any stances are the built-in verifier's.
	Fault string `json:"fault,omitempty"`

	// Reason is in the model's own words, on one line.
	Reason    string    `json:"reason,omitempty"`
	Certainty Certainty `json:"certainty,omitempty"`
	// OpenQuestion says that the supporting passages answer it.
	OpenQuestion bool `json:"open_question,omitempty"`
	// Withheld counts the passages of which the model was not shown all, because they steer it.
	Withheld int `json:"withheld,omitempty"`
}

// Given reports whether a language model was asked and answered. o may be nil.
func (o *Opinion) Given() bool { return o != nil && o.Fault == "" }

// Failed reports whether a language model was asked and gave nothing usable. o may be nil.
func (o *Opinion) Failed() bool { return o != nil && o.Fault != "" }

// Certainty is how sure a language model says that it is.
type Certainty string

// The certainties.
const (
	High   Certainty = "high"
	Medium Certainty = "medium"
	Low    Certainty = "low"
)

// Probability is a guess at how often such an answer is right, or 0 for what is no Certainty. Low is too little for a verdict.
func (c Certainty) Probability() float64 {
	return map[Certainty]float64{High: 0.95, Medium: 0.8, Low: 0.45}[c]
}
