// Package fact holds the words of the domain: documents and their sentences, claims, evidence and
// verdicts. It imports nothing else of Factflow's.
package fact

import (
	"slices"
	"time"
)

// Document is the text taken from a snapshot, with what is known of its origin.
type Document struct {
	// URL is where a reader finds the document: its own address, or else the path of its file.
	URL   string `json:"url"`
	Title string `json:"title"`
	Date  Date   `json:"date"`
	// Issued is the moment on that day, if the source gives a time.
	Issued time.Time `json:"issued,omitzero"`
	Text   string    `json:"text"`
	// Language is an ISO 639-1 code, or empty if it is not known.
	Language string `json:"lang,omitempty"`
	// Disasters are FEMA's numbers for the disasters that the document is about.
	Disasters []int `json:"disasters,omitempty"`
	// Expires is when an alert stops being in force.
	Expires time.Time `json:"expires,omitzero"`
	// Alert tells which messages an alert ends, and by what name others end it.
	Alert Alert `json:"alert,omitzero"`
	// Notice is what the publisher's terms require to be shown with the text.
	Notice string `json:"notice,omitempty"`
	// Pages has the offset at which each page of a PDF starts.
	Pages []int `json:"pages,omitempty"`
	// Blocks are the paragraphs of Text, in order, when the source's markup tells them. Without them
	// the layout is inferred from the text.
	Blocks []Block `json:"blocks,omitempty"`
	// Entries are the parts of Text that have a time or a place of their own. They are in order and do not overlap.
	Entries []Entry `json:"entries,omitempty"`
	// Sheet is the worksheet that Text was taken from.
	Sheet string `json:"sheet,omitempty"`
	// Markdown says that Text keeps its Markdown markup, so that offsets point into the file.
	Markdown bool `json:"markdown,omitempty"`
	// Banner marks an alert that a site shows on all its pages; see When.
	Banner bool `json:"banner,omitempty"`
	// Snapshot is the digest of the bytes that Text was taken from.
	Snapshot string `json:"snapshot,omitempty"`
	// Replaced marks an earlier version of a page that was edited in place.
	Replaced bool `json:"replaced,omitempty"`
	// Translations are the parts of Text that say again what was said in another language. They are in order and do not overlap.
	Translations []Translation `json:"translations,omitempty"`
	// Sentences is empty until the document has been split.
	Sentences []Sentence `json:"sentences,omitempty"`
}

// When returns the time of the document as a whole.
func (d *Document) When() When { return When{Date: d.Date, Issued: d.Issued, Banner: d.Banner} }

// LatestDate returns the day of a dated document's last word, which may be that of an update to it.
func (d *Document) LatestDate() Date {
	if d.Date == "" {
		return ""
	}
	latest := d.Date
	for _, e := range d.Entries {
		latest = max(latest, e.Date)
	}
	return latest
}

// SetWhen sets the time of the document as a whole.
func (d *Document) SetWhen(w When) { d.Date, d.Issued = w.Date, w.Issued }

// Entry is a row of a table, or one update in a log of them.
type Entry struct {
	Span
	// When is zero if the entry has only the document's time.
	When
	// Undated marks a text whose time is lost, because the document bears that of an update to it.
	Undated bool `json:"undated,omitempty"`
	// Row is the number of a table's row, as its user sees it.
	Row int `json:"row,omitempty"`
	// Statement is a row laid out with its column names. It is set only where Text has the row as markup.
	Statement string `json:"statement,omitempty"`
}

// EntryAt returns the entry that covers an offset of the text, or else the zero Entry.
func (d *Document) EntryAt(offset int) Entry {
	i, _ := slices.BinarySearchFunc(d.Entries, offset, func(e Entry, offset int) int { return e.End - 1 - offset })
	if i == len(d.Entries) || d.Entries[i].Start > offset {
		return Entry{}
	}
	return d.Entries[i]
}

// WhenSaid returns the time of sentence i: that of its original if it is a translation, or of its entry, or else the document's.
func (d *Document) WhenSaid(i int) When {
	if original := d.OriginalOf(i); original != nil {
		return original.When
	}
	sentence := d.Sentences[i]
	entry := d.EntryAt(sentence.Start)
	when := entry.When
	if when.Date == "" && !entry.Undated {
		when = d.When()
	}
	when.Seen = sentence.Seen
	return when
}

// ExpiryOf returns when sentence i stops being in force, or the zero Time if it does not.
func (d *Document) ExpiryOf(i int) time.Time {
	own := d.Sentences[i].Expires
	if own.IsZero() || !d.Expires.IsZero() {
		return d.Expires
	}
	return own.In(d.Issued.Location()) // a bulletin's codes are in UTC, and its readers are not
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
	// Heading is the nearest heading above the paragraph, or the label that opens it or one above, as in "SHELTERS: …".
	Heading Span `json:"heading,omitzero"`
	// Intro is the sentence that opens the paragraph's list, or the first row of its table.
	Intro Span `json:"intro,omitzero"`
	// Language is set where it is not the document's.
	Language string `json:"lang,omitempty"`
	// Bulletin marks a sentence of a weather bulletin, and Expires is the end of the hazards that it is about, if they have one.
	Bulletin bool      `json:"bulletin,omitempty"`
	Expires  time.Time `json:"expires,omitzero"`
	// Repeated marks a sentence of a replaced document that a later version still has.
	Repeated bool `json:"repeated,omitempty"`
	// Seen is as in When.
	Seen time.Time `json:"seen,omitzero"`
}
