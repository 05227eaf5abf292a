package audit

import (
	"encoding/json"
	"io"
	"net/url"

	"factflow/internal/fact"
)

// object is a JSON-LD node.
type object = map[string]any

// ratings has, for a verdict, its name for readers and its place from 1, false, to 5, true. One that
// takes no side has no place. An answered question is no claim, so it has no rating and gets no ClaimReview.
var ratings = map[fact.Verdict]struct {
	name  string
	value int
}{
	fact.Supported: {"Supported", 5}, fact.Refuted: {"Refuted", 1}, fact.Outdated: {"Outdated", 2},
	fact.Conflicting: {"Sources conflict", 3}, fact.NotEnoughInfo: {"Not enough information", 0},
}

// WriteClaimReviews writes the verdicts as schema.org's ClaimReview, in JSON-LD: a person's where a review
// holds, and else the model's. It escapes < and >, so the text can stand in a page's script element.
func WriteClaimReviews(w io.Writer, story Story) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(story.claimReviews())
}

func (story Story) claimReviews() []object {
	reviews := []object{}
	for _, v := range story.Verdicts {
		author := object{"@type": "Organization", "name": "Factflow (automated check)"}
		if r := v.Holding; r != nil {
			if r.Verdict != v.Verdict {
				v.Evidence = nil // it speaks for the verdict that was overruled
			}
			v.Verdict, v.Reason = r.Verdict, r.Note
			author = object{"@type": "Person", "name": r.By}
		}
		rating, isRated := ratings[v.Verdict]
		if !isRated {
			continue
		}
		rated := object{"@type": "Rating", "alternateName": rating.name, "ratingExplanation": v.Reason}
		if rating.value > 0 {
			rated["ratingValue"], rated["worstRating"], rated["bestRating"] = rating.value, 1, 5
		}
		reviews = append(reviews, object{
			"@context": "https://schema.org", "@type": "ClaimReview", "identifier": v.Run + "/" + v.ID,
			"datePublished": fact.DateOf(story.Manifest.FinishedAt), "author": author,
			"claimReviewed": v.Claim, "itemReviewed": object{"@type": "Claim", "text": v.Claim},
			"reviewRating": rated, "citation": citations(v.Evidence),
		})
	}
	return reviews
}

// citations quotes the evidence that takes a side, and any later word. Only a web address becomes a link, never a file's path.
func citations(evidence []fact.Evidence) []object {
	all := []object{}
	for _, e := range evidence {
		if e.Stance == fact.Neutral && !e.Later {
			continue
		}
		cited := object{"@type": "Quotation", "text": e.Wording(), "name": e.Title}
		if e.Later {
			cited["description"] = "Later than the deciding statement"
		}
		if u, err := url.Parse(e.URL); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
			cited["isBasedOn"] = e.URL
		}
		if !e.Issued.IsZero() {
			cited["datePublished"] = e.Issued
		} else if e.Date != "" {
			cited["datePublished"] = e.Date
		}
		all = append(all, cited)
	}
	return all
}
