package premise

import (
	"strings"

	"factflow/internal/fact"
)

// Excerpt is a sentence with its context in separate fields, for a language model, which a long premise does not trouble.
type Excerpt struct {
	Title string `json:"title,omitempty"`
	// Opening is the document's first full sentence.
	Opening string `json:"opening,omitempty"`
	Heading string `json:"heading,omitempty"`
	// Rumor is the one that Text answers.
	Rumor  string `json:"rumor,omitempty"`
	Before string `json:"before,omitempty"`
	Text   string `json:"text"`
	After  string `json:"after,omitempty"`
}

// ExcerptOf returns sentence i with all the context that InContext chooses from.
func ExcerptOf(doc *fact.Document, i int) Excerpt {
	e := Excerpt{Title: title(doc), Text: WithoutRumor(doc, i)}
	if doc.Sheet != "" && !strings.Contains(e.Title, doc.Sheet) {
		e.Title = join(e.Title, clip(doc.Sheet, titleRoom))
	}
	var headings []string
	for _, span := range above(doc, i) {
		if !isRumor(doc, span) {
			headings = append(headings, clip(said(doc, span), leadRoom))
		}
	}
	e.Heading = join(headings...)
	rumor, _ := Answered(doc, i)
	e.Rumor = clip(rumor.Text, leadRoom)

	first, last := inseparable(doc, i)
	from, to := neighbours(doc, i)
	first, last = min(first, from), max(last, to)
	e.Before = besides(doc, doc.Sentences[first:i], e.Heading)
	e.After = besides(doc, doc.Sentences[i+1:last+1], e.Text)
	at, opening := leadFor(doc, i)
	if !opening.Empty() && at < first && isContext(doc, at, i) {
		e.Opening = clip(said(doc, opening), leadRoom)
	}
	return e
}

// besides joins those of the sentences that shown does not have already.
func besides(doc *fact.Document, sentences []fact.Sentence, shown string) string {
	var parts []string
	for _, s := range sentences {
		text := clip(said(doc, s.Span), leadRoom)
		if !strings.Contains(shown, text) {
			parts = append(parts, text)
		}
	}
	return join(parts...)
}
