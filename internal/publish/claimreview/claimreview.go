// Package claimreview writes a verdict as schema.org's ClaimReview, for the public site and for a run's audit.
package claimreview

import "factflow/internal/fact"

// Node is an object of JSON-LD.
type Node = map[string]any

// ratings has a verdict's place from 1, false, to 5, true. One that takes no side has no place. An answered question is no
// claim, so it is not rated at all.
var ratings = map[fact.Verdict]int{fact.Supported: 5, fact.Refuted: 1, fact.Outdated: 2, fact.Conflicting: 3, fact.NotEnoughInfo: 0}

// Finding is what a ClaimReview says.
type Finding struct {
	Claim   string
	Verdict fact.Verdict
	// Label is the verdict's name for readers.
	Label, Explanation string
}

// New returns the finding as a ClaimReview, to which the caller adds its author, date and address. It reports false if the
// verdict is not one that is rated.
func New(f Finding) (Node, bool) {
	value, isRated := ratings[f.Verdict]
	if !isRated {
		return nil, false
	}
	rating := Node{"@type": "Rating", "alternateName": f.Label, "ratingExplanation": f.Explanation}
	if value > 0 {
		rating["ratingValue"], rating["worstRating"], rating["bestRating"] = value, 1, 5
	}
	return Node{
		"@context": "https://schema.org", "@type": "ClaimReview",
		"claimReviewed": f.Claim, "itemReviewed": Node{"@type": "Claim", "text": f.Claim}, "reviewRating": rating,
	}, true
}
