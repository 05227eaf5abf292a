package text

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/testenv"
)

func TestSplitterKeepsWholeWhatItIsToldTo(t *testing.T) {
	const s = "The U.S. isn’t paying 'O'Neil' $1,500.25 by 5pm, or 1,2."
	for name, c := range map[string]struct {
		splitter Splitter
		want     string
	}{
		"nothing":      {Splitter{}, "The U S isn t paying O Neil 1 500 25 by 5pm or 1 2"},
		"contractions": {Splitter{Contractions: true}, "The U S isn’t paying O'Neil 1 500 25 by 5pm or 1 2"},
		"initials":     {Splitter{Initials: true}, "The U.S isn t paying O Neil 1 500 25 by 5pm or 1 2"},
		"figures":      {Splitter{Figures: true}, "The U S isn t paying O Neil 1,500.25 by 5 pm or 1 2"},
	} {
		var got []string
		for word := range c.splitter.Words(s) {
			got = append(got, word.Text)
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: got %q, want %s", name, got, c.want)
		}
	}
}

// prose is dense in the marks that a splitter has rules for, and has bytes that are not UTF-8.
func prose(t *rapid.T) string {
	pieces := []string{"a", "Z", "é", "避", "1", "000", "٣", "½", ".", ",", "'", "’", " ", "-", "\xff"}
	return strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
}

func TestWordsAreTheRunsOfLettersAndDigits(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		s := prose(t)
		var got []string
		for word := range Words(s) {
			got = append(got, word.Text)
		}
		want := strings.FieldsFunc(s, func(r rune) bool { return !IsLetterOrDigit(r) })
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestLenFollowsItsPattern(t *testing.T) {
	for splitter, pattern := range map[Splitter]*regexp.Regexp{
		{Contractions: true, Initials: true}: regexp.MustCompile(`^(?:(?:\pL\.)+\pL+|[\pL\p{Nd}]+(?:['’]\pL+)*)`),
		{Contractions: true}:                 regexp.MustCompile(`^[\pL\p{Nd}]+(?:['’]\pL+)*`),
	} {
		testenv.Property(t, func(t *rapid.T) {
			s := prose(t)
			if got, want := splitter.Len(s), len(pattern.FindString(s)); got != want {
				t.Errorf("%+v, %q: got %d, want %d", splitter, s, got, want)
			}
		})
	}
}

func TestOffsetsAreInOrderAndLeaveOutNoLetterOrDigit(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		s := prose(t)
		splitter := rapid.Make[Splitter]().Draw(t, "splitter")
		var between string
		end := 0
		for word := range splitter.Words(s) {
			if s[word.Start:word.End] != word.Text {
				t.Errorf("%q is not at %d to %d", word.Text, word.Start, word.End)
			}
			between += s[end:word.Start]
			end = word.End
		}
		between += s[end:]
		if strings.ContainsFunc(between, IsLetterOrDigit) {
			t.Errorf("%q is in no word", between)
		}
	})
}

func TestCapitalizeChangesOnlyASmallFirstLetter(t *testing.T) {
	for s, want := range map[string]string{"él va": "Él va", "FEMA": "FEMA", "5 a.m.": "5 a.m.", "": ""} {
		if got := Capitalize(s); got != want {
			t.Errorf("Capitalize(%q) = %q, want %q", s, got, want)
		}
	}
}
