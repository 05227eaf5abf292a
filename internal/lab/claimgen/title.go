package claimgen

import (
	"strings"

	"factflow/internal/fact"
)

// Titles returns a seed for each title that tells its article from the others and is long enough to
// state something.
func Titles(docs []fact.Document) []Seed {
	const fewestWords = 6
	seen := recurrence{}
	for _, doc := range docs {
		seen.add(doc.Title, doc.URL)
	}
	var seeds []Seed
	for _, doc := range docs {
		long := len(strings.Fields(doc.Title)) >= fewestWords
		if long && mayBeEnglish(doc.Language) && !markup.MatchString(doc.Title) && !seen.boilerplate(doc.Title) {
			seeds = append(seeds, Seed{doc.URL, doc.Title, doc.Title})
		}
	}
	return seeds
}

// Titled returns the articles, not yet split, each with its title as its first line, where a retriever
// can find the evidence for a claim that was made from it.
func Titled(docs []fact.Document) []fact.Document {
	titled := make([]fact.Document, len(docs))
	for i, doc := range docs {
		if doc.Title != "" && !strings.Contains(doc.Text, doc.Title) {
			doc.Text = doc.Title + "\n\n" + doc.Text
			doc.Blocks, doc.Pages = nil, nil // their offsets no longer hold
		}
		doc.Sentences = nil
		titled[i] = doc
	}
	return titled
}
