package state

import (
	"strings"
	"testing"
)

func TestOpeningTakesTheLongestNameOrDemonym(t *testing.T) {
	for text, want := range map[string]struct {
		code string
		n    int
	}{
		"west virginia roads": {"WV", 2}, "Oregonians can": {"OR", 1}, "New Yorkers": {"NY", 2}, "Dakota del Sur": {"SD", 3},
		"Ohio": {"OH", 1}, "in Ohio": {}, "or": {}, "new homes": {}, "": {},
	} {
		if code, n := Opening(strings.Fields(text)); code != want.code || n != want.n {
			t.Errorf("Opening(%q) = %q, %d; want %v", text, code, n, want)
		}
	}
}

func TestAbbreviationsMindCaseAndWords(t *testing.T) {
	for word, want := range map[string]string{"Okla.": "OK", "N.D.": "ND", "W.Va.": "WV", "OR": "OR", "or": "", "miss": ""} {
		if got, _ := Abbreviated(word); got != want {
			t.Errorf("Abbreviated(%q) = %q; want %q", word, got, want)
		}
	}
	if !Distinct("nj") || Distinct("in") || Distinct("PA") {
		t.Error("only a code that means nothing else is distinct")
	}
}
