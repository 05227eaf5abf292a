package score

import "factflow/internal/fact"

// Metrics are the figures of one run. Shares go from 0 to 1. A part that does not apply is nil, and
// for a blind set that is every part.
type Metrics struct {
	N        int      `json:"n"`
	Accuracy *float64 `json:"accuracy,omitempty"`
	// Interval is that of Accuracy.
	Interval    *Interval    `json:"interval,omitempty"`
	Majority    *Majority    `json:"majority,omitempty"`
	Labels      []Label      `json:"labels,omitempty"`
	Confusion   *Confusion   `json:"confusion,omitempty"`
	Kinds       []Kind       `json:"kinds,omitempty"`
	Calibration *Calibration `json:"calibration,omitempty"`
	// FalseSupport is the share of untrue or undecidable claims that were called supported.
	FalseSupport *Rate `json:"false_support,omitempty"`
	// FalseDenial is the share of true or undecidable claims that were called refuted or outdated.
	FalseDenial *Rate `json:"false_denial,omitempty"`
	// OutdatedRecall is the share of outdated claims that were called so.
	OutdatedRecall *Rate      `json:"outdated_recall,omitempty"`
	Retrieval      *Retrieval `json:"retrieval,omitempty"`
	Answers        *Answers   `json:"answers,omitempty"`
	FEVER          *FEVER     `json:"fever,omitempty"`
	SciFact        *SciFact   `json:"scifact,omitempty"`
}

// Interval holds the middle 95 % of a figure's values over bootstrap samples of the claims.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Rate is Count out of N. Its Value is 0 when N is.
type Rate struct {
	Value    float64  `json:"value"`
	Interval Interval `json:"interval"`
	Count    int      `json:"count"`
	N        int      `json:"n"`
}

// PRF is precision, recall and their harmonic mean.
type PRF struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Majority is what always answering the commonest label gets.
type Majority struct {
	Label    fact.Verdict `json:"label"`
	Accuracy float64      `json:"accuracy"`
}

// Label has the figures of the N claims with one label.
type Label struct {
	Label fact.Verdict `json:"label"`
	N     int          `json:"n"`
	PRF
	RecallInterval Interval `json:"recall_interval"`
}

// Confusion has in Counts[i][j] the claims labelled Labels[i] that were called Predicted[j].
type Confusion struct {
	Labels []fact.Verdict `json:"labels"`
	// Predicted opens with Labels, so right answers lie on the diagonal.
	Predicted []fact.Verdict `json:"predicted"`
	Counts    [][]int        `json:"counts"`
}

// Kind is the accuracy on one group of claims.
type Kind struct {
	Kind     string `json:"kind"`
	Accuracy Rate   `json:"accuracy"`
}

// Calibration tells whether confidence means what it says.
type Calibration struct {
	// Bins leaves out the tenths in which no answer fell.
	Bins []Bin `json:"bins"`
	// ECE is the expected calibration error: the mean gap between a bin's confidence and its accuracy.
	ECE float64 `json:"ece"`
	// ConfidentShare is the share of answers with a confidence of 0.9 or more.
	ConfidentShare    float64 `json:"confident_share"`
	ConfidentAccuracy Rate    `json:"confident_accuracy"`
}

// Bin has the N answers whose confidence is from Low up to High. Confidence is their mean.
type Bin struct {
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	N          int     `json:"n"`
	Confidence float64 `json:"confidence"`
	Accuracy   float64 `json:"accuracy"`
}

// Retrieval has means over the N claims that have gold evidence.
type Retrieval struct {
	N int `json:"n"`
	// At has the figures for the first 1 to 5 sentences.
	At  []AtK   `json:"at"`
	MRR float64 `json:"mrr"`
}

// AtK judges the first K sentences. Recall is the share of claims with any gold sentence among them.
type AtK struct {
	K int `json:"k"`
	PRF
	RecallInterval Interval `json:"recall_interval"`
	// SetRecall is the share of claims with a whole gold set among them.
	SetRecall float64 `json:"set_recall"`
}

// Answers has SQuAD v2's figures for the spans extracted for N claims.
type Answers struct {
	N          int     `json:"n"`
	ExactMatch float64 `json:"exact_match"`
	F1         float64 `json:"f1"`
}

// FEVER has the figures of FEVER's official scorer. PRF is that of the evidence.
type FEVER struct {
	Score         float64  `json:"score"`
	ScoreInterval Interval `json:"score_interval"`
	Accuracy      float64  `json:"label_accuracy"`
	PRF
}

// SciFact has the figures of SciFact's official scorer.
type SciFact struct {
	AbstractLabelOnly    Pooled `json:"abstract_label_only"`
	AbstractRationalized Pooled `json:"abstract_rationalized"`
	SentenceSelection    Pooled `json:"sentence_selection"`
	SentenceLabel        Pooled `json:"sentence_label"`
}

// Pooled has figures from counts that are summed over all claims.
type Pooled struct {
	PRF
	F1Interval Interval `json:"f1_interval"`
}
