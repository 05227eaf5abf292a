package textfile

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/testenv"
)

func TestLinesAndBreaksNumberLinesAlike(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		before := rapid.StringOf(rapid.SampledFrom([]rune("a \r\n"))).Draw(t, "before")
		last, lastLine := 0, ""
		for number, line := range Lines(before + "z") {
			last, lastLine = number, line
		}
		if last != Breaks(before)+1 || !strings.HasSuffix(lastLine, "z") {
			t.Fatalf("the last line is %d, %q, after %d breaks", last, lastLine, Breaks(before))
		}
	})
}
