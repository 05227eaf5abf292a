package premise

import (
	"strings"

	"factflow/internal/fact"
)

// Wording has the forms of a sentence that a judge may be shown, beside the one that InContext fits to a claim.
type Wording struct {
	// Alone is as the function of that name gives it, and Extract the span that a model picked out, if any.
	Alone   string `json:"alone"`
	Extract string `json:"extract,omitempty"`
	// Titled is the sentence under its heading and Title, without any rumor.
	Titled string `json:"titled"`
	Title  string `json:"title,omitempty"`
	// Rumor is the one that the sentence answers, if any.
	Rumor Rumor `json:"rumor,omitzero"`
}

// Word words sentence i. extract is the span that a model picked out, or empty.
func Word(doc *fact.Document, i int, extract fact.Span) Wording {
	rumor, _ := Answered(doc, i)
	return Wording{Alone: Alone(doc, i), Extract: extract.In(doc.Text), Titled: titledWithoutRumor(doc, i), Title: doc.Title, Rumor: rumor}
}

// AnswersRumor reports whether the sentence opens the answer to a rumor.
func (w Wording) AnswersRumor() bool { return !w.Rumor.Answer.Empty() }

// Brief is the sentence as one of several that are read together, where a document's title is given only once.
func (w Wording) Brief(withTitle bool) string {
	if withTitle {
		return w.Titled
	}
	return strings.TrimPrefix(w.Titled, w.Title+". ")
}

// AsOne is the evidence as the papers' classifier reads it: the best extracted span, or else all the sentences.
func AsOne(evidence []Wording) string {
	if len(evidence) > 0 && evidence[0].Extract != "" {
		return evidence[0].Extract
	}
	texts := make([]string, len(evidence))
	for i, w := range evidence {
		texts[i] = w.Alone
	}
	return strings.Join(texts, " ")
}
