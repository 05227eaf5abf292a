package dataset

import (
	"fmt"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

const labelHint = "write supported, refuted, outdated, conflicting or not_enough_info"

// newExample takes a claim and its label as a file has them.
func newExample(claimID id, claim, label string) (Example, error) {
	verdict, err := parseLabel(label)
	return Example{Claim: fact.Claim{ID: string(claimID), Text: claim}, Label: verdict}, err
}

// parseLabel returns "" for a label that is left blank.
func parseLabel(text string) (fact.Verdict, error) {
	switch textfile.Key(strings.TrimRight(strings.TrimSpace(text), ".!")) {
	case "supported", "supports", "support", "true", "yes", "correct", "accurate", "confirmed", "verified", "entailment":
		return fact.Supported, nil
	case "refuted", "refutes", "refute", "false", "no", "incorrect", "inaccurate", "untrue", "debunked",
		"contradict", "contradicts", "contradicted", "contradiction":
		return fact.Refuted, nil
	case "outdated", "out_of_date", "superseded", "no_longer_true":
		return fact.Outdated, nil
	case "conflicting", "conflict", "disputed":
		return fact.Conflicting, nil
	case "not_enough_info", "notenoughinfo", "not_enough_information", "not_enough_evidence", "nei", "noinfo", "no_info",
		"insufficient", "insufficient_evidence", "no_evidence", "unverified", "unverifiable", "unproven", "unknown", "neutral":
		return fact.NotEnoughInfo, nil
	case "0", "1", "2":
		return "", fmt.Errorf("the label %q is a number, and data sets number their labels in different orders; %s", text, labelHint)
	}
	if textfile.Missing(text) {
		return "", nil
	}
	return "", fmt.Errorf("%.60q is not a label; %s", text, labelHint)
}
