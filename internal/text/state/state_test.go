package state

import "testing"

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
