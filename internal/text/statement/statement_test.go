package statement

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/testenv"
)

func TestPlainMakesAPostAStatement(t *testing.T) {
	for post, want := range map[string]string{
		"wait is it true that fema wont pay ppl in nj?? 😡":           "FEMA won't pay people in New Jersey.",
		"PSA: shelters close friday lol pls share https://t.co/x":    "Shelters close Friday.",
		"@sam my cousin says the dam failed #HurricaneZelda #pray":   "The dam failed (Hurricane Zelda).",
		"@fema is paying $500 b4 march 3, right??":                   "FEMA is paying $500 before March 3.",
		"roads are shut in #OregonCity #zelda":                       "Roads are shut in Oregon City (Zelda).",
		"apply at https://www.example.gov/aid til june":              "Apply at example.gov until June.",
		"HURRICANE ZELDA KILLED 12 IN SOUTH DAKOTA":                  "Hurricane Zelda killed 12 in South Dakota.",
		"tx folks can stay in or leave, ok with me":                  "Texas folks can stay in or leave, ok with me.",
		"wait times are 3 hrs":                                       "Wait times are 3 hours.",
		"so far 9 died":                                              "So far 9 died.",
		"can renters apply?":                                         "Renters can apply.",
		"Does the grant cover cars?":                                 "The grant does cover cars.",
		"do u have to repay it?":                                     "You have to repay it.",
		"is the center in adams county still open?":                  "The center in Adams County is still open.",
		"Has the deadline passed?":                                   "The deadline has passed.",
		"is the deadline may 5?":                                     "The deadline is May 5.",
		"where is the shelter?":                                      "Where is the shelter?",
		"Crews are working in NM.":                                   "Crews are working in New Mexico.",
		"I heard that the bridge is not safe.":                       "The bridge is not safe.",
		"not true that fema takes land":                              "Not true that FEMA takes land.",
		"the governor says 40 homes burned #ElkRidgeFire #ORwx #psa": "The governor says 40 homes burned (Elk Ridge Fire, Oregon).",
	} {
		if got := Plain(post); got != want {
			t.Errorf("Plain(%q) = %q; want %q", post, got, want)
		}
	}
}

func TestPlainLeavesWellFormedSentencesAlone(t *testing.T) {
	for _, s := range []string{
		"PSA levels rise in SD rats at 37 °C.", "Will Smith had a #1 single.", "p53 binds DNA.", "β-sheets open.", "Vitamin K is made in the gut", "It cost $ 5 million .", "🙏", "",
	} {
		if got := Plain(s); got != s {
			t.Errorf("Plain(%q) = %q", s, got)
		}
	}
}

func TestPartsEachStandAlone(t *testing.T) {
	for claim, want := range map[string]string{
		"The Elk Fire began on June 3 and was contained in a week.":       "The Elk Fire began on June 3.|The Elk Fire was contained in a week.",
		"Ohio's grants are small, but they are not taxed.":                "Ohio's grants are small.|Ohio's grants are not taxed.",
		"Adams County has two shelters; the schools are closed.":          "Adams County has two shelters.|The schools are closed (Adams County).",
		"After Zelda, rents were frozen and the deadline moved to June.":  "After Zelda, rents were frozen.|After Zelda, the deadline moved to June.",
		"The shelter is open and takes pets.":                             "The shelter is open.|The shelter takes pets.",
		"The clinic is free and offers vaccines.":                         "The clinic is free.|The clinic offers vaccines.",
		"The shelter is full. It closes on Friday.":                       "The shelter is full.|The shelter closes on Friday.",
		"The shelter in Akron is full, and its kitchen is closed.":        "The shelter in Akron is full.|The kitchen of the shelter in Akron is closed.",
		"The deadline is June 3, and the centers are open until then.":    "The deadline is June 3.|The centers are open until June 3.",
		"The dam is old and has cracked twice and will be replaced soon.": "The dam is old.|The dam has cracked twice.|The dam will be replaced soon.",
	} {
		if got := strings.Join(Parts(claim), "|"); got != want {
			t.Errorf("Parts(%q) = %q; want %q", claim, got, want)
		}
	}
}

func TestPartsLeavesDoubtfulClaimsWhole(t *testing.T) {
	for _, claim := range []string{
		"Aid goes to Adams and Will counties.", "Between 10 and 20 homes were lost.", "Workers hired in Dayton and Akron can get coverage.",
		"The film was written and directed by Ann Lee.", "Nobody was hurt and is in hospital.", "People who rent and have children can apply.",
		"The aid is for food and supplies bought locally.", "The need is water and supplies.",
		"The mayor said the dam is old and has cracked.", "The city opened a shelter, and it is full.", "Grants cover roofs and damaged cars.",
	} {
		if got := Parts(claim); !slices.Equal(got, []string{claim}) {
			t.Errorf("Parts(%q) = %q", claim, got)
		}
	}
}

func posts() *rapid.Generator[string] {
	pieces := strings.Fields(`is can does not never 750 $1,200 the it they its center renters apply opened and and, but , ; . ? lol wait fyi u w/ nc in Ohio hurricane #zelda @sam 🙏 " ( then county what when how please crazy that hi : - ! St.`)
	pieces = append(pieces, "\n", "\n\n")
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 16), func(s []string) string { return strings.Join(s, " ") })
}

func TestPlainKeepsPolarityAndFigures(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		post := posts().Draw(t, "post")
		got := strings.ToLower(Plain(post))
		for _, kept := range []string{"not", "never", "750", "1,200"} {
			if strings.Count(got, kept) != strings.Count(post, kept) {
				t.Fatalf("%q changed in %q", kept, got)
			}
		}
	})
}

func TestAnyTextGivesUpToThreePartsAndNoEmptyStatement(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), posts()).Draw(t, "text")
		if parts := Parts(text); len(parts) == 0 || len(parts) > mostParts || len(parts) == 1 && parts[0] != text {
			t.Fatalf("parts are %q", parts)
		}
		if found, _ := Find(text); slices.Contains(found, "") {
			t.Fatalf("found %q", found)
		}
	})
}
