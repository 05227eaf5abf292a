package text

import "regexp"

// ReportRules is what has to be known of a language to tell a rumor from the words in which somebody reports it.
// The patterns ignore case.
type ReportRules struct {
	// Hearsay matches an opening that says who passed the rumor on, or asks about it: "Caller heard that". What an agency or an
	// official says is a claim itself, and is not matched.
	Hearsay *regexp.Regexp
	// Appeal matches an end that only urges or asks: "get out now", "is that true?".
	Appeal *regexp.Regexp
}
