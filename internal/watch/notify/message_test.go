package notify

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"factflow/internal/testenv"
)

func TestATextKeepsToItsRoom(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		line := rapid.Custom(func(t *rapid.T) string {
			return strings.Repeat(rapid.String().Draw(t, "part"), rapid.IntRange(1, 80).Draw(t, "times"))
		})
		m := message
		m.Events = rapid.SliceOfN(rapid.SliceOfN(line, 1, 5), 1, 30).Draw(t, "events")
		room := rapid.IntRange(1024, 4096).Draw(t, "room")
		text := m.text(room, slackMarkup.Replace)
		if len(text) > room || !utf8.ValidString(text) || !strings.HasSuffix(text, m.Footer) {
			t.Fatalf("%d bytes: %q", len(text), text)
		}
	})
}

func TestAShortenedTextKeepsEachHeadlineAndTheLatestWord(t *testing.T) {
	m := message
	m.Events = [][]string{{"First", "Before: " + strings.Repeat("a", 80), "Now: closed"}, {"Second", strings.Repeat("b", 90)}}
	m.Footer = strings.Repeat("f", 50)
	want := "First\nNow: closed\n\nSecond\n\nShortened: see the watch.\n" + m.Footer
	if got := m.text(180, verbatim); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALongHeadlineKeepsItsVerdict(t *testing.T) {
	m := message
	m.Events = [][]string{{"“The shelter " + strings.Repeat("x", 2000) + "” is now refuted."}}
	testenv.Holds(t, m.text(1024, verbatim), "“The shelter x", "x” is now refuted.")
}
