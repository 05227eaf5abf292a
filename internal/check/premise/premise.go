// Package premise builds all that a model is shown of a source. Official prose leans on its surroundings ("The
// deadline is Dec. 2" names neither the state nor the disaster), so context is put beside a sentence. Its own
// words are never changed, and nothing is added that the sources do not say.
package premise

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/markdown"
)

// The most bytes that each part of the context may take, so that all fit a model's 512 tokens.
const (
	titleRoom   = 200
	headingRoom = 200
	leadRoom    = 400
	beforeRoom  = 400
	afterRoom   = 250
)

// Alone is sentence i by itself. The opening of an answer comes after its rumor, which is what a claim
// will resemble.
func Alone(doc *fact.Document, i int) string {
	if rumor, ok := Answered(doc, i); ok {
		return join(clip(rumor.Text, leadRoom), said(doc, rumor.Answer))
	}
	return plain(doc, doc.Sentences[i].Span)
}

// WithHeading is sentence i under its heading and list.
func WithHeading(doc *fact.Document, i int) string {
	var parts []string
	for _, span := range above(doc, i) {
		parts = append(parts, clip(plain(doc, span), headingRoom))
	}
	if rumor, ok := Answered(doc, i); ok {
		parts = append(parts, clip(rumor.Text, leadRoom))
	}
	return join(append(parts, WithoutRumor(doc, i))...)
}

// WithTitle is sentence i under its heading, its list and the document's title: what retrieval matches a claim against.
func WithTitle(doc *fact.Document, i int) string {
	return join(clip(doc.Title, titleRoom), WithHeading(doc, i))
}

// WithoutRumor is sentence i by itself, without any rumor that it answers.
func WithoutRumor(doc *fact.Document, i int) string {
	if rumor, ok := Answered(doc, i); ok {
		return said(doc, rumor.Answer)
	}
	return said(doc, doc.Sentences[i].Span)
}

// Whole is all of a document's text, for a model that answers with offsets. What is crossed out is blank.
func Whole(doc *fact.Document) string {
	if doc.Markdown {
		return markdown.Blanked(doc.Text)
	}
	return doc.Text
}

// titledWithoutRumor is WithTitle without any rumor: only what the source itself says.
func titledWithoutRumor(doc *fact.Document, i int) string {
	parts := []string{title(doc)}
	for _, span := range above(doc, i) {
		if !isRumor(doc, span) {
			parts = append(parts, clip(said(doc, span), headingRoom))
		}
	}
	return join(append(parts, WithoutRumor(doc, i))...)
}

func title(doc *fact.Document) string {
	if rumorLabel.MatchString(doc.Title) {
		return ""
	}
	return clip(doc.Title, titleRoom)
}

// above returns the heading and the list's opening that sentence i stands under, in the text's order.
func above(doc *fact.Document, i int) (spans []fact.Span) {
	const fullSentence = 80 // bytes
	s := doc.Sentences[i]
	at, found := slices.BinarySearchFunc(doc.Sentences, s.Heading.Start, func(s fact.Sentence, start int) int { return s.Start - start })
	// The first line of an address heads only that address.
	leftAddress := found && !doc.Sentences[at].Intro.Empty() && s.Intro.Empty()
	// A label such as "MYTH:" heads only the rumor that follows it.
	rumorsLabel := found && doc.Sentences[at].Role != fact.Heading && isRumor(doc, doc.Sentences[at].Span)
	if !s.Heading.Empty() && s.Role != fact.Heading && s.Heading.Start != s.Start && !leftAddress && !rumorsLabel {
		spans = append(spans, s.Heading)
	}
	// What is quoted "as follows" speaks for itself.
	if !s.Intro.Empty() && !(s.End-s.Start >= fullSentence && strings.HasSuffix(s.Intro.In(doc.Text), "as follows:")) {
		spans = append(spans, s.Intro)
	}
	slices.SortFunc(spans, func(a, b fact.Span) int { return a.Start - b.Start })
	return spans
}

// plain returns a span's text on one line, without Markdown's inline markup and struck text. A table's row is its statement.
func plain(doc *fact.Document, span fact.Span) string {
	const longest = 4000 // of a span that serves as context to many sentences
	entry := doc.EntryAt(span.Start)
	if entry.Statement != "" && !span.Empty() {
		return fieldsApart(clip(entry.Statement, longest))
	}
	text := strings.ToValidUTF8(doc.Text[span.Start:min(span.End, span.Start+longest)], "")
	if doc.Markdown {
		text = markdown.Plain(text)
	}
	if entry.Row > 0 {
		text = fieldsApart(text)
	}
	return strings.Join(strings.Fields(text), " ")
}

var nextField = regexp.MustCompile(`\.?; ([^;:]{1,120}: )`)

// fieldsApart ends each field of a row with a period. The verifier then keeps "Status: Open" and "Pets: No" better apart.
func fieldsApart(row string) string { return nextField.ReplaceAllString(row, ". $1") }

func clip(text string, room int) string {
	if len(text) <= room {
		return text
	}
	return text[:max(strings.LastIndexByte(text[:room], ' '), 0)]
}

// join strings parts together as sentences, leaving out empty and repeated ones.
func join(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part == "" {
			continue
		}
		if !strings.ContainsAny(part[len(part)-1:], ".!?:;,") {
			part += "."
		}
		if !slices.Contains(kept, part) {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " ")
}

// Wording has the forms of a sentence that a judge may be shown, beside the one that InContext fits to a claim.
type Wording struct {
	// Alone is as the function of that name gives it, and Extract the span that a model picked out, if any.
	Alone   string `json:"alone"`
	Extract string `json:"extract,omitempty"`
	// Rumor is the one that the sentence answers, if any.
	Rumor Rumor `json:"rumor,omitzero"`
}

// Word words sentence i. extract is the span that a model picked out, or empty.
func Word(doc *fact.Document, i int, extract fact.Span) Wording {
	rumor, _ := Answered(doc, i)
	picked := extract.In(doc.Text)
	if doc.Markdown {
		picked = markdown.WithoutStruck(picked)
	}
	return Wording{Alone: Alone(doc, i), Extract: picked, Rumor: rumor}
}

// AnswersRumor reports whether the sentence opens the answer to a rumor.
func (w Wording) AnswersRumor() bool { return !w.Rumor.Answer.Empty() }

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
