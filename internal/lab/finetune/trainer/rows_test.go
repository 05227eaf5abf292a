package trainer

import (
	"fmt"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/model/tokenize"
)

func TestSpanRows(t *testing.T) {
	// Three windows of four tokens after two others, overlapping by one. Token i covers the bytes from 2i to 2i+1.
	var windows []tokenize.Window
	for w := range 3 {
		window := tokenize.Window{Encoding: tokenize.Encoding{IDs: []int64{int64(w)}}, First: 2}
		for i := 3 * w; i < 3*w+4; i++ {
			window.Spans = append(window.Spans, tokenize.Span{Start: 2 * i, End: 2*i + 1})
		}
		windows = append(windows, window)
	}
	for want, answers := range map[string][]fact.Span{
		"[{[0] [] [0 0]}]":                {},
		"[{[0] [] [3 4]} {[1] [] [0 0]}]": {{Start: 2, End: 5}},
		"[{[1] [] [2 4]} {[2] [] [0 0]}]": {{Start: 6, End: 11}},                      // not the window that has only its first token
		"[{[0] [] [2 5]}]":                {{Start: 0, End: 19}},                      // longer than any window
		"[{[2] [] [5 5]} {[1] [] [0 0]}]": {{Start: 18, End: 19}, {Start: 0, End: 1}}, // a second answer is not taught as none
	} {
		if got := fmt.Sprint(spanRows(windows, answers, 0)); got != want {
			t.Errorf("%v: got %s, want %s", answers, got, want)
		}
	}
}
