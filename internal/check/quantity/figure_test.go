package quantity

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func TestFindGivesSpans(t *testing.T) {
	for text, want := range map[string][]string{
		"No one may march in the sun; see https://example.org/2025 #storm25": nil,
		"They got more than $ 1.5 million , or 20 % .":                       {"more than $ 1.5 million", "20 %"},
		"In 2019 some 2000 homes were lost.":                                 {"In 2019", "some 2000"},
		"It rained 13-16 July and on Friday, Aug. 1, 2025.":                  {"13-16 July", "on Friday, Aug. 1, 2025"},
		"It pays $30 an hour for a year.":                                    {"$30", "a year"},
	} {
		var got []string
		for _, f := range Find(text, written) {
			got = append(got, text[f.Start:f.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("Find(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDeadline(t *testing.T) {
	for sentence, want := range map[string]fact.Date{
		"The deadline to apply is Jan. 9.":                            "2026-01-09",
		"The deadline for the flood of May 3 is Dec. 2, 2025.":        "2025-12-02",
		"The deadline is 5 p.m. on Friday, Nov. 7.":                   "2025-11-07",
		"Those hit by the May 3 storm have until tomorrow to file.":   "2025-11-05",
		"Forms must be postmarked by 12/1.":                           "2025-12-01",
		"Nov. 20 is the last day to register.":                        "2025-11-20",
		"The deadline was extended from Nov. 19 to Dec. 13.":          "2025-12-13",
		"The deadline was Sept. 30.":                                  "2025-09-30",
		"The deadline nears for those flooded in the storm on May 3.": "",
		"The road closed on May 3 due to ice.":                        "",
		"Rain fell from May 3 through May 9.":                         "",
	} {
		if got := Deadline(sentence, written); got != want {
			t.Errorf("Deadline(%q) = %q, want %q", sentence, got, want)
		}
	}
	if got := Deadline("Apply by Jan. 9.", ""); got != "" {
		t.Errorf("a deadline without any year is %q", got)
	}
}

func TestSpansHoldForAnyText(t *testing.T) {
	words := strings.Fields(`0 1 2 9 13 31 2025 1,500 2.5 $ % - – / : . , ( # + a an the of in to and not hasn't yet reached topped more than up within
		only one half quarter hundred million k days miles homes May Nov mid Monday Sat weekdays next today Christmas until by before from between
		deadline opens closes at noon p.m. th DR Street 800-555-0142 out or é İ`)
	piece := rapid.OneOf(rapid.SampledFrom(words), rapid.SampledFrom(words), rapid.SampledFrom(words), rapid.StringN(0, 3, -1), rapid.Just("\xff"))
	texts := rapid.Custom(func(t *rapid.T) string {
		var text strings.Builder
		for _, word := range rapid.SliceOfN(piece, 0, 30).Draw(t, "words") {
			text.WriteString(word + rapid.SampledFrom([]string{" ", " ", ""}).Draw(t, "space"))
		}
		return text.String()
	})
	testenv.Property(t, func(t *rapid.T) {
		claim, sentence := texts.Draw(t, "claim"), texts.Draw(t, "sentence")
		day := rapid.SampledFrom([]fact.Date{"", written, "soon"}).Draw(t, "written")
		end := 0
		for _, f := range Find(claim, day) {
			if f.Start < end || f.End <= f.Start || f.End > len(claim) {
				t.Fatalf("span %d:%d after %d", f.Start, f.End, end)
			}
			end = f.End
		}
		Deadline(sentence, day)
		for _, sentence := range []string{sentence, claim} {
			got := compareEnglish(claim, sentence, "", day)
			if got.Paired+got.Unseen > got.Figures || (got.Paired == 0) != (got.Relation == None) || got.Paired == 0 && got.Rewritten != claim {
				t.Fatalf("inconsistent: %+v", got)
			}
			if utf8.ValidString(claim) && utf8.ValidString(sentence) && !utf8.ValidString(got.Rewritten) {
				t.Fatalf("broken text: %q", got.Rewritten)
			}
		}
	})
}

func TestLongTextsTakeLinearTime(t *testing.T) {
	for _, unit := range []string{"1", "1 ", "May 1-", "one hundred and ", "(", "not over $5 "} {
		text, start := strings.Repeat(unit, 100_000/len(unit)), time.Now()
		compareEnglish(text, text, text, written)
		if took := time.Since(start); took > 30*time.Second {
			t.Errorf("repeating %q took %v", unit, took)
		}
	}
}
