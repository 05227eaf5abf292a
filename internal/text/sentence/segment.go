package sentence

import (
	"slices"
	"time"

	"factflow/internal/text/vtec"
)

// A segment is what a weather bulletin says about some zones, or the overview above all of those.
type segment struct {
	// expires is zero if it does not.
	expires time.Time
}

// expiryOf returns when a segment with these codes stops being evidence of the present: when the last of its hazards is over.
// It returns the zero time if one has no stated end, or if the segment only calls hazards off, since that stays true.
//
// The end of a cancelled hazard counts too. Otherwise the news of that might expire before the warning that it cancels.
func expiryOf(codes []vtec.Code) time.Time {
	if !slices.ContainsFunc(codes, func(c vtec.Code) bool { return c.Over == "" }) {
		return time.Time{}
	}
	var last time.Time
	for _, c := range codes {
		if c.End.IsZero() {
			return time.Time{}
		}
		if c.End.After(last) {
			last = c.End
		}
	}
	return last
}

// opensSegment reports whether paragraph i follows one of another segment, so that no heading above holds for it.
func opensSegment(paragraphs []paragraph, i int) bool {
	return i > 0 && paragraphs[i-1].segment != nil && paragraphs[i-1].segment != paragraphs[i].segment
}
