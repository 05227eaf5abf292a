package state

import (
	"strings"
	"testing"
)

func TestCodeTakesNamesAndCodesHoweverWritten(t *testing.T) {
	for text, want := range map[string]string{
		"il": "IL", " North  Carolina ": "NC", "Washington": "WA", "Washington, D.C.": "DC", "Hawaiʻi": "HI", "US Virgin Islands": "VI",
		"": "", "XX": "", "Ontario": "",
	} {
		if got, ok := Code(text); got != want || ok != (want != "") {
			t.Errorf("Code(%q) = %q, %t; want %q", text, got, ok, want)
		}
	}
}

func TestFiftyLeavesOutTheTerritories(t *testing.T) {
	if got := len(Fifty()); got != 50 {
		t.Errorf("there are %d states", got)
	}
}

func TestEveryNameLeadsBackToItsCode(t *testing.T) {
	for code := range names {
		if got, _ := Code(Name(code)); got != code {
			t.Errorf("%s is named %q, which gives %q", code, Name(code), got)
		}
	}
	if Name("pr") != "Puerto Rico" || Name("XX") != "" {
		t.Errorf("got %q and %q", Name("pr"), Name("XX"))
	}
}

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
