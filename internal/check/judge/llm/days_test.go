package llm

import (
	"testing"

	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

func TestAnAnswerHoldsOnTheNextDayUnlessItHangsOnTheDate(t *testing.T) {
	const open = "The shelter is open."
	for _, c := range []struct {
		claim, passage string
		holds          bool
	}{
		{open, "The shelter has closed.", true},
		{open, "The shelter opened on March 2 at 9 a.m.", true},
		{open, "The shelter is open until April 30.", true},
		{open, "The shelter is open until March 12.", false},
		{open, "El refugio está abierto hasta el 12 de marzo.", false},
		{open, "The shelter is open through Wednesday.", false},
		{open, "The shelter is open for 3 days.", false},
		{open, "The shelter is open this week.", false},
		{"The shelter closes tomorrow.", "The shelter is open until April 30.", false},
		{"The shelter closed yesterday.", "The shelter has closed.", false},
		{"Les autobus circulent toujours dans la ville ce soir.", "Buses run.", false},
	} {
		key := func(day fact.Date) string {
			passage := Passage{Number: 1, Said: "Monday 2025-03-10", Excerpt: premise.Excerpt{Text: c.passage}}
			return Question{Claim: c.claim, AsOf: timeText(fact.When{Date: day}), Passages: []Passage{passage}}.Key()
		}
		if holds := key("2025-03-12") == key("2025-03-13"); holds != c.holds {
			t.Errorf("for %q and %q it is %t", c.claim, c.passage, holds)
		}
	}
}
