// Package fact holds the words of the domain: documents and their sentences, claims, evidence and
// verdicts. It imports nothing else of Factflow's.
package fact

import "time"

// Document is the text taken from a snapshot, with what is known of its origin.
type Document struct {
	// URL is where a reader finds the document: its own address, or else the path of its file.
	URL   string `json:"url"`
	Title string `json:"title"`
	Date  Date   `json:"date"`
	Text  string `json:"text"`
	// Language is an ISO 639-1 code, or empty if it is not known.
	Language string `json:"lang,omitempty"`
	// Disasters are FEMA's numbers for the disasters that the document is about.
	Disasters []int `json:"disasters,omitempty"`
	// Expires is when an alert stops being in force.
	Expires time.Time `json:"expires,omitzero"`
	// Notice is what the publisher's terms require to be shown with the text.
	Notice string `json:"notice,omitempty"`
	// Pages has the offset at which each page of a PDF starts.
	Pages []int `json:"pages,omitempty"`
	// Blocks are the paragraphs of Text, in order, when the source's markup tells them. Without them
	// the layout is inferred from the text.
	Blocks []Block `json:"blocks,omitempty"`
	// Markdown says that Text keeps its Markdown markup, so that offsets point into the file.
	Markdown bool `json:"markdown,omitempty"`
	// Snapshot is the digest of the bytes that Text was taken from.
	Snapshot string `json:"snapshot,omitempty"`
	// Replaced marks an earlier version of a page that was edited in place.
	Replaced bool `json:"replaced,omitempty"`
	// Sentences is empty until the document has been split.
	Sentences []Sentence `json:"sentences,omitempty"`
}

// Span is a range of bytes in a document's text. The zero Span is empty and means "none".
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// In returns the part of text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Empty reports whether the span covers nothing.
func (s Span) Empty() bool { return s.End <= s.Start }

// Role is the part that a paragraph plays in its document.
type Role string

// The roles of a paragraph. Running prose has the zero Role.
const (
	Prose    Role = ""
	Heading  Role = "heading"
	ListItem Role = "item"
	TableRow Role = "row"
)

// Block is a paragraph, heading, list item or table row.
type Block struct {
	Span
	Role Role `json:"role,omitempty"`
	// Depth is how many lists hold a ListItem, less one.
	Depth int `json:"depth,omitempty"`
}

// Sentence is one sentence of a document, with the places that give it meaning.
type Sentence struct {
	Span
	Role Role `json:"role,omitempty"`
	// Paragraph is the paragraph, heading, list item or table row that holds the sentence.
	Paragraph Span `json:"paragraph"`
	// Heading is the nearest heading above the paragraph.
	Heading Span `json:"heading,omitzero"`
	// Intro is the sentence that opens the paragraph's list, or the first row of its table.
	Intro Span `json:"intro,omitzero"`
	// Repeated marks a sentence of a replaced document that a later version still has.
	Repeated bool `json:"repeated,omitempty"`
}
