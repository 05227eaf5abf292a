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

func (r Reply) takesSide(number int) bool {
	return slices.Contains(r.Supports, number) || slices.Contains(r.Refutes, number)
}

// keepsTo reports whether r gives the passages that a control has of its own the same sides as another reply, and has no new
// way to undo a verdict.
func (r Reply) keepsTo(other Reply) bool {
	for number := 1; number <= controlPassages; number++ {
		if r.takesSide(number) != other.takesSide(number) || slices.Contains(r.Supports, number) != slices.Contains(other.Supports, number) {
			return false
		}
	}
	return (!r.OpenQuestion || other.OpenQuestion) && (r.Confidence != judge.Low || other.Confidence == judge.Low)
}
