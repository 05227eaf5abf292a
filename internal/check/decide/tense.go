package decide

import (
	"regexp"

	"factflow/internal/text/language"
)

var (
	// presentVerb marks a claim about now or later, whatever else it says.
	presentVerb = regexp.MustCompile(`(?i)\b(?:is|are|am|has|have|does|do|will|must|should|can|cannot|remains?|stays?|continues?|now|still|currently|tonight|tomorrow)\b|` +
		`\b(?:(?:is|are|has|have|does|do|wo|ca)n['’]t|\w+['’](?:re|ve|ll)|(?:it|there|that)['’]s)\b`)
	// sideClause describes a thing, and so does not tell the tense of the claim: "the warning that was issued".
	sideClause = regexp.MustCompile(`(?i)\b(?:that|which|who)(?: \w+){0,3}? (?:was|were|had|\w+ed(?: an?| the)?)\b`)
	// pastVerb leaves out a participle such as "issued for Easton", which may describe a warning that is in force.
	pastVerb = regexp.MustCompile(`(?i)\b(?:(?:was|were|had|did)(?:n['’]t)?|expired|ended|lasted|\w\w+[^e\W]ed (?:an?|the))\b`)
)

// ofThePast reports whether a claim says only how things were, which an alert still tells once it is over.
// In doubt a claim is about now.
func ofThePast(claim string) bool {
	claim = language.InEnglish(claim)
	return !presentVerb.MatchString(claim) && pastVerb.MatchString(sideClause.ReplaceAllString(claim, ""))
}
