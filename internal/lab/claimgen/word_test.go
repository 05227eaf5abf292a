package claimgen

import "testing"

func TestAnAmountOrATimeIsOneWord(t *testing.T) {
	for s, want := range map[string]string{
		"It isn’t €1,500.25, or 75%.": "it isn't €1,500.25 or 75%",
		"Open at 5:30pm":              "open at 5:30 pm",
		"5,$6 or 7%,8":                "5 $6 or 7% 8",
	} {
		if got := key(s); got != want {
			t.Errorf("key(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestEveryNumberWordAboveOneIsANumeral(t *testing.T) {
	for s, want := range map[string]bool{"two": true, "Fifteen": true, "dozen": true, "half": true, "one": false, "Grand": false} {
		if got := isNumeral(firstWord(s)); got != want {
			t.Errorf("isNumeral(%q) = %t", s, got)
		}
	}
}
