package main

import "testing"

func TestRatiosAreTakenRoundByRound(t *testing.T) {
	for want, got := range map[string]figures{
		"3 (2 to 5)":   figures{10, 8, 3}.over(figures{2, 4, 1}),
		"1.5 (1 to 2)": figures{2, 2, 9}.over(figures{1, 2}),
		"4":            {4},
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
