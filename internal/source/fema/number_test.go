package fema

import (
	"slices"
	"testing"
)

func TestADisasterIsTypedWithOrWithoutItsCode(t *testing.T) {
	for name, want := range map[string]int{"4819": 4819, "dr-4819-il": 4819, "FEMA-4819-DR": 4819, "0": 0, "helene": 0} {
		if got := ParseDisaster(name); got != want {
			t.Errorf("%q gives %d, want %d", name, got, want)
		}
	}
}

func TestATitleNamesEachDisasterOnce(t *testing.T) {
	for title, want := range map[string][]int{
		"FEMA-4819-DR and EM-3609 (DR-4819)": {4819, 3609},
		"Route 4819-DR is closed":            nil,
	} {
		if got := DisastersInTitle(title); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", title, got, want)
		}
	}
}
