package english

import (
	"strings"
	"testing"
	"time"
)

func TestNegationsAreCountedAsWholeWords(t *testing.T) {
	for s, want := range map[string]int{
		"It is NOT open, and it won’t be.": 2, "Nobody's hurt": 1, "no-cost loans": 1, "a notice for Nogales": 0, "": 0,
	} {
		if got := Language.Negations(s); got != want {
			t.Errorf("Negations(%q) = %d, want %d", s, got, want)
		}
	}
}

func TestOnlyAFullNameIsSurelyAMonthOrWeekday(t *testing.T) {
	for word, want := range map[string]bool{"march": true, "may": true, "sunday": true, "mar": false, "sun": false, "": false} {
		if got := IsMonthOrWeekday(word); got != want {
			t.Errorf("IsMonthOrWeekday(%q) = %t", word, got)
		}
	}
}

func TestTermIsTheStemOfAllButAStopWord(t *testing.T) {
	for word, want := range map[string]string{"shelters": "shelter", "flooding": "flood", "750": "750", "the": "", "not": ""} {
		if got := Language.Term(word); got != want {
			t.Errorf("Term(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestMonthsAndWeekdaysAgreeWithTheCalendar(t *testing.T) {
	for month := time.January; month <= time.December; month++ {
		name := strings.ToLower(month.String())
		for _, word := range []string{name, name[:3]} {
			if got := Language.Months[word]; got != month {
				t.Errorf("%q is %v", word, got)
			}
		}
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		name := strings.ToLower(day.String())
		for _, word := range []string{name, name + "s", name[:3]} {
			if got, ok := Language.Weekdays[word]; !ok || got != day {
				t.Errorf("%q is %v, %t", word, got, ok)
			}
		}
	}
}
