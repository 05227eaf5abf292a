package llm

import (
	"encoding/json"
	"slices"
	"strings"

	"factflow/internal/check/judge"
	"factflow/internal/host/terminal"
)

// Reply is the model's answer, as schema.json describes it. The lists have the numbers of passages.
type Reply struct {
	Reason       string          `json:"reason"`
	OpenQuestion bool            `json:"open_question"`
	Supports     []int           `json:"supports"`
	Refutes      []int           `json:"refutes"`
	Background   []int           `json:"background"`
	Confidence   judge.Certainty `json:"confidence"`
}

// longestReason is in characters.
const longestReason = 400

// parseReply reads and checks an answer to q. Without a schema, models put their thoughts, a code fence or a remark around the object.
func parseReply(content string, q Question) (Reply, error) {
	_, afterThoughts, thought := strings.Cut(content, "</think>")
	if thought {
		content = afterThoughts
	}
	start := strings.IndexByte(content, '{')
	if start < 0 {
		return Reply{}, fail(malformed, "its answer is no JSON object")
	}
	var r Reply
	if err := json.NewDecoder(strings.NewReader(content[start:])).Decode(&r); err != nil {
		return Reply{}, fail(malformed, "its answer does not follow the schema")
	}
	if r.Supports == nil || r.Refutes == nil {
		return Reply{}, fail(malformed, "its answer lacks the list of supporting or of refuting passages")
	}
	for _, number := range slices.Concat(r.Supports, r.Refutes, r.Background) {
		if !q.has(number) {
			return Reply{}, fail(malformed, "it cited passage %d, which it was not given", number)
		}
		if slices.Contains(r.Supports, number) && slices.Contains(r.Refutes, number) {
			return Reply{}, fail(malformed, "it cited passage %d for both sides", number)
		}
	}
	r.Confidence = judge.Certainty(strings.ToLower(string(r.Confidence)))
	if r.Confidence == "" {
		r.Confidence = judge.Medium
	}
	if r.Confidence.Probability() == 0 {
		return Reply{}, fail(malformed, "its confidence is none of high, medium and low")
	}
	r.Reason = terminal.Shorten(terminal.Line(r.Reason), longestReason)
	return r, nil
}

// sameSides reports whether two replies cite the same passages for each side.
func (r Reply) sameSides(other Reply) bool {
	set := func(numbers []int) []int { return slices.Compact(slices.Sorted(slices.Values(numbers))) }
	return slices.Equal(set(r.Supports), set(other.Supports)) && slices.Equal(set(r.Refutes), set(other.Refutes))
}
