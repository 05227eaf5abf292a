package audit

import (
	"encoding/json"
	"io"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/publish/claimreview"
)

// object is a JSON-LD node.
type object = claimreview.Node

// verdictLabels has the name for readers of each verdict that is rated.
var verdictLabels = map[fact.Verdict]string{
	fact.Supported: "Supported", fact.Refuted: "Refuted", fact.Outdated: "Outdated",
	fact.Conflicting: "Sources conflict", fact.NotEnoughInfo: "Not enough information",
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
		if r := v.Holding; r != nil { // whose note is for colleagues, and never for the public
			if r.Verdict != v.Verdict {
				v.Evidence, v.Reason = nil, "A person reviewed this claim, and overruled the automated check."
			}
			v.Verdict = r.Verdict
			author = object{"@type": "Person", "name": r.By}
		}
		finding := claimreview.Finding{Claim: v.Claim, Verdict: v.Verdict, Label: verdictLabels[v.Verdict], Explanation: v.Reason}
		review, isRated := claimreview.New(finding)
		if !isRated {
			continue
		}
		review["identifier"], review["datePublished"] = v.Run+"/"+v.ID, fact.DateOf(story.Manifest.FinishedAt)
		review["author"], review["citation"] = author, citations(v.attested())
		reviews = append(reviews, review)
	}
	return reviews
}

// attested returns the verdict's evidence, with the provenance that an older run has only in its fetches.
func (v Verdict) attested() []fact.Evidence {
	evidence := slices.Clone(v.Evidence)
	for i, e := range evidence {
		if e.Origin == "" && i < len(v.Fetches) {
			evidence[i] = v.Fetches[i].Attest(e)
		}
	}
	return evidence
}

// citations quotes the evidence that takes a side, and any later word. Only what was fetched gets a link. No file's path and
// no account's name is published.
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
		if e.Origin == fact.HandedIn {
			cited["disambiguatingDescription"] = "From a file that was handed in, and not fetched from its publisher"
		}
		if e.Link() != "" {
			cited["isBasedOn"] = e.Link()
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
