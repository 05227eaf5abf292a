package claimgen

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func TestDetailChanges(t *testing.T) {
	for text, want := range map[string]string{
		"The county sent 40 trucks.":                                  "The county sent more than 80 trucks.",
		"The county sent more than 800 meals.":                        "The county sent fewer than 400 meals.",
		"Renters can get up to $500.":                                 "Renters can get more than $1,000.",
		"The repairs cost nearly $700 million.":                       "The repairs cost more than $1 billion.",
		"The share is 75 percent.":                                    "The share is 25 percent.",
		"The county set a 30-day limit.":                              "The county set a 60-day limit.",
		"The office stays open until Friday, May 3.":                  "The office stays open until Friday, May 17.",
		"The river rose from March 20 to March 22.":                   "The river rose from March 6 to March 22. | The river rose from March 20 to April 5.",
		"The river rose from January 9 on.":                           "The river rose from January 2 on.",
		"A dam broke in the Commonwealth of Kentucky on May 3, 2020.": "A dam broke in the Commonwealth of Kentucky on April 19, 2020. | A dam broke in the State of Alaska on May 3, 2020.",

		"The helpline is 800-555-0100 and takes calls from 7 a.m. daily.": "",
		"The office is at 12 Mill Street in Region 4 towns.":              "",
		"The grant may cover 40 homes.":                                   "",
		"If 40 homes are lost, the county will pay.":                      "",
		"The county did not send 40 trucks.":                              "",
		"The rule covers houses 50 years or older.":                       "",
		"Repairs take 10 to 20 days.":                                     "",
		"Claims are paid within 30 days.":                                 "",
		"The work will end by May 3.":                                     "",
		"The river rose on July 9-11.":                                    "",
		"The 2019 storms hit hard in Ohio.":                               "",
		"Crews were in Ohio and Guam before May 3, 2020.":                 "",
		"Crews were in Kansas City before May 3, 2020.":                   "",
	} {
		if got := applied(text, detailChanges(text, 0)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPolarityChanges(t *testing.T) {
	for text, want := range map[string]string{
		"The bridge is open.":                      "The bridge is not open.",
		"The loan does not bear interest.":         "The loan does bear interest.",
		"Renters cannot apply.":                    "Renters can apply.",
		"Owners must file a claim.":                "Owners need not file a claim.",
		"The order makes loans available.":         "The order does not make loans available.",
		"Funds approved by the council are taxed.": "Funds approved by the council are not taxed.",

		"Renters may apply.":                    "",
		"Some roads are open.":                  "",
		"Forty shelters are open.":              "",
		"People who are insured pay less.":      "",
		"The county has a plan.":                "",
		"The road is not open and is not safe.": "",
	} {
		if got := applied(text, polarityChanges(text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func applied(text string, changes []change) string {
	var texts []string
	for _, c := range changes {
		texts = append(texts, c.apply(text))
	}
	return strings.Join(texts, " | ")
}

func TestRestatements(t *testing.T) {
	for sentence, want := range map[string]string{
		"RIVERTON, Wyo. – The county has opened a shelter at the school.":           "The county has opened a shelter at the school.",
		"“The water is safe to drink again,” said Mayor Ann Lee.":                   "The water is safe to drink again.",
		"According to the mayor, the water is safe to drink again.":                 "The water is safe to drink again.",
		"Ann Lee, Director, Office of Roads, named Bo Ray as the chief engineer.":   "Ann Lee named Bo Ray as the chief engineer.",
		"The county has sent food to the coast, including rice, beans, and oil.":    "The county has sent food to the coast.",
		"All public buildings, including schools, are closed for the week.":         "All public buildings are closed for the week.",
		"Governor Lee signed the flood order and visited the coast.":                "Governor Lee signed the flood order.",
		"The order makes loans available in the counties of Ash, Elm, and Red Oak.": "The order makes loans available in Ash County.",
		"The county sent a team of nurses to Riverton to help with the injured.":    "The county sent a team of nurses to Riverton.",
	} {
		if got := restatements(sentence, 0); !slices.Contains(got, want) {
			t.Errorf("%s\n got %q\nwant %s", sentence, got, want)
		}
	}
}

func TestRestatementsKeepWhatLimitsAStatement(t *testing.T) {
	for _, sentence := range []string{
		"The county has not sent any food to the coast, such as rice, that needs cooking.",
		"The county will pay for all the repairs, including roofs, if the owner applies.",
	} {
		if got := restatements(sentence, 0); !slices.Equal(got, []string{sentence}) {
			t.Errorf("got %q", got)
		}
	}
}

func TestRulesRecordTheChangeAndTheSource(t *testing.T) {
	s := Seed{"https://example.org/a", "Bridge news", "RIVERTON – Today, the county closed the old bridge through May 3."}
	pair := FromRules([]Seed{s}, 1)
	if len(pair) != 2 || pair[0].Label != fact.Supported || pair[1].Label != fact.Refuted || pair[0].ID == pair[1].ID {
		t.Fatalf("got %+v", pair)
	}
	to, isDate := strings.CutPrefix(pair[1].Change, "date: May 3 → ")
	if pair[0].Text != "The county closed the old bridge through May 3." || !isDate || pair[1].Text != strings.Replace(pair[0].Text, "May 3", to, 1) {
		t.Errorf("got %+v", pair)
	}
	for _, e := range pair {
		if seedOf(e) != s || e.Kind != Rules || e.Own[0] != s.Document || e.Gold[0][0].Text != s.Sentence || e.Gold[0][0].Document != s.Document {
			t.Errorf("got %+v", e)
		}
	}
}

func TestAnyTextIsSafe(t *testing.T) {
	pieces := strings.Split(`The county|Ann Lee|is|has|not|named|sent|and|, including|, which|,|.|Today,|more than|up to|$1.5 million|40 trucks|0%|100 percent|on May 31, 2020|to Feb. 30|in Ohio|(ABC)|“|é|KENT –|to help|in the counties of Ash and Elm.|Under it today,`, "|")
	text := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 14), func(p []string) string {
		return strings.ReplaceAll(strings.Join(p, " "), " .", ".")
	}))
	testenv.Property(t, func(t *rapid.T) {
		s, seed := Seed{Sentence: text.Draw(t, "sentence")}, rapid.Uint64().Draw(t, "seed")
		isStatement(s.Sentence)
		examples := FromRules([]Seed{s}, seed)
		if !reflect.DeepEqual(examples, FromRules([]Seed{s}, seed)) || len(examples) == 2 && examples[0].Text == examples[1].Text {
			t.Fatalf("got %+v", examples)
		}
		output := text.Draw(t, "output")
		kept, report := Filter(append(examples, FromT5(s, fact.Supported, output), FromT5(s, fact.Refuted, output)))
		if report.Generated != len(examples)+2 || report.Kept != len(kept) {
			t.Fatalf("got %+v", report)
		}
		for _, e := range kept {
			if !utf8.ValidString(e.Text) || isCopy(e.Text, s.Sentence) {
				t.Fatalf("kept %q", e.Text)
			}
		}
	})
}
