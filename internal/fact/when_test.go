package fact_test

import (
	"testing"
	"time"

	"factflow/internal/fact"
)

func at(moment string) fact.When {
	t, err := time.Parse(time.RFC3339, moment)
	if err != nil {
		panic(err)
	}
	return fact.At(t)
}

func seenLater(w fact.When) fact.When {
	w.Seen = at("2025-03-12T09:00:00Z").Issued
	return w
}

func TestCompareOrdersOnlyWhatCanBeOrdered(t *testing.T) {
	morning, day := at("2025-03-10T07:15:00-04:00"), fact.When{Date: "2025-03-10"}
	for name, test := range map[string]struct {
		a, b fact.When
		want int
	}{
		"the evening follows the morning":           {at("2025-03-10T18:00:00-04:00"), morning, 1},
		"moments go by the instant, not by the day": {at("2025-03-10T22:00:00-05:00"), at("2025-03-11T01:00:00Z"), 1},
		"one instant in two zones":                  {at("2025-03-10T11:15:00Z"), morning, 0},
		"a day and a moment of that day":            {day, morning, 0},
		"a day follows a moment of the day before":  {fact.When{Date: "2025-03-11"}, morning, 1},
		"dated beats undated":                       {day, fact.When{}, 1},
		"undated but new to a watch beats dated":    {seenLater(fact.When{}), morning, 1},
		"a watch settles one day":                   {seenLater(day), morning, 1},
		"a watch does not make an old notice new":   {seenLater(fact.When{Date: "2025-03-09"}), morning, -1},
	} {
		t.Run(name, func(t *testing.T) {
			if got := test.a.Compare(test.b); got != test.want {
				t.Errorf("Compare = %d, want %d", got, test.want)
			}
			if got := test.b.Compare(test.a); got != -test.want {
				t.Errorf("the other way round, Compare = %d, want %d", got, -test.want)
			}
		})
	}
}

func TestASentenceHasItsEntrysTimeOrElseTheDocuments(t *testing.T) {
	noon, evening := at("2025-03-10T12:00:00Z"), at("2025-03-10T18:00:00Z")
	doc := fact.Document{
		Text:      "Aa. Bb. Cc.",
		Sentences: []fact.Sentence{{Span: fact.Span{End: 3}}, {Span: fact.Span{Start: 4, End: 7}}, {Span: fact.Span{Start: 8, End: 11}}},
		Entries:   []fact.Entry{{Span: fact.Span{Start: 4, End: 8}, When: evening, Row: 2}},
	}
	doc.SetWhen(noon)
	for i, want := range []fact.When{noon, evening, noon} {
		if got := doc.Quote(i, doc.Sentences[i].Span).When(); got != want {
			t.Errorf("sentence %d was said at %s, want %s", i, got, want)
		}
	}
}

func TestParseZoneRefusesWhatIsNoZone(t *testing.T) {
	for name, want := range map[string]bool{" America/Chicago ": true, "UTC": true, "": true, "Eastern": false, "Local": false, "../x": false} {
		if _, err := fact.ParseZone(name); (err == nil) != want {
			t.Errorf("ParseZone(%q) gave the error %v", name, err)
		}
	}
}
