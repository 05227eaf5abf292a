package audit_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/watch"
)

type object = map[string]any

func claimReviews(story audit.Story) (reviews []object) {
	var b bytes.Buffer
	must(0, audit.WriteClaimReviews(&b, story))
	must(0, json.Unmarshal(b.Bytes(), &reviews))
	return reviews
}

func storyOf(r fact.Result, holding *watch.Review) audit.Story {
	return audit.Story{Verdicts: []audit.Verdict{{Result: r, Holding: holding}}}
}

func TestAClaimReviewHasTheModelsAnswer(t *testing.T) {
	f := newFixture(t)
	m := f.check()
	equal(t, "ClaimReview", claimReviews(must(f.tell(m)))[0], object{
		"@context": "https://schema.org", "@type": "ClaimReview", "identifier": m.ID + "/1", "datePublished": "2024-10-01",
		"author":        object{"@type": "Organization", "name": "Factflow (automated check)"},
		"claimReviewed": claim, "itemReviewed": object{"@type": "Claim", "text": claim},
		"reviewRating": object{
			"@type": "Rating", "alternateName": "Supported", "ratingExplanation": "It says so.",
			"ratingValue": 5.0, "worstRating": 1.0, "bestRating": 5.0,
		},
		"citation": []any{object{"@type": "Quotation", "text": opened, "name": "Notice", "isBasedOn": address, "datePublished": "2024-09-30"}},
	})
}

func TestOnlyAVerdictThatTakesASideHasARating(t *testing.T) {
	for verdict, want := range map[fact.Verdict]any{
		fact.Supported: 5.0, fact.Conflicting: 3.0, fact.Outdated: 2.0, fact.Refuted: 1.0, fact.NotEnoughInfo: nil,
	} {
		rating := claimReviews(storyOf(fact.Result{Verdict: verdict}, nil))[0]["reviewRating"].(object)
		equal(t, "the rating of "+string(verdict), rating["ratingValue"], want)
	}
	equal(t, "the reviews of an unchecked claim", claimReviews(storyOf(fact.Result{Verdict: fact.Unchecked}, nil)), []object{})
}

func TestAClaimReviewCitesNoNeutralEvidenceAndLinksToNoFile(t *testing.T) {
	r := fact.Result{Verdict: fact.Supported, Evidence: []fact.Evidence{
		{Text: opened, Title: "Memo", URL: "/srv/memo.txt", Stance: fact.Supports}, {Text: heading, URL: address, Stance: fact.Neutral},
	}}
	equal[any](t, "citations", claimReviews(storyOf(r, nil))[0]["citation"], []any{object{"@type": "Quotation", "text": opened, "name": "Memo"}})
}

func TestAHoldingReviewSpeaksInThePlaceOfTheModel(t *testing.T) {
	r := fact.Result{Verdict: fact.Supported, Evidence: []fact.Evidence{{Text: opened, Stance: fact.Supports}}}
	for name, c := range map[string]struct {
		verdict   fact.Verdict
		rating    string
		citations int
	}{
		"one that confirms keeps the evidence":  {fact.Supported, "Supported", 1},
		"one that overrules drops the evidence": {fact.Refuted, "Refuted", 0},
	} {
		t.Run(name, func(t *testing.T) {
			review := claimReviews(storyOf(r, &watch.Review{Verdict: c.verdict, By: "Bob"}))[0]
			equal[any](t, "author", review["author"], object{"@type": "Person", "name": "Bob"})
			equal[any](t, "rating", review["reviewRating"].(object)["alternateName"], c.rating)
			equal(t, "citations", len(review["citation"].([]any)), c.citations)
		})
	}
}
