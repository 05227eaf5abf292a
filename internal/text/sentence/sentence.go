// Package sentence cuts a document into sentences and notes, for each, the paragraph, heading and
// list or table that give it meaning.
//
// It works in two passes. The first finds paragraphs (layout.go, or markup.go where markup tells them) and
// their roles (outline.go); then boundary.go finds the sentences of each paragraph. Both take time linear in
// the text. The words that they go by are those of the document's language: see text.SentenceRules.
package sentence

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/date"
	"factflow/internal/text/language"
	"factflow/internal/text/markdown"
)

// maxBytes bounds a sentence, so that text without punctuation still comes in pieces that a model
// can read.
const maxBytes = 2000

// A document is a text that is being split, with the rules of its language.
type document struct {
	lexicon
	text string
}

// headSentences is how far down a file a header line may stand.
const headSentences = 8

// Split is SplitAll without the header lines of a text or Markdown file, such as "Date: March 10, 2025", that gave the
// document its time. They say nothing else, and every sentence is shown with that time.
func Split(doc fact.Document) []fact.Sentence {
	sentences := SplitAll(doc)
	if doc.Date == "" || len(doc.Blocks) > 0 {
		return sentences
	}
	dates := date.Parser{Near: doc.When()}
	for i := min(len(sentences), headSentences) - 1; i >= 0; i-- {
		s := sentences[i]
		line := strings.TrimLeft(s.In(doc.Text), "*_")
		if s.Span == s.Paragraph && !date.MayOpen(line) && date.IsHeader(line) && dates.Head([]string{line}).Date == doc.Date {
			sentences = slices.Delete(sentences, i, i+1)
		}
	}
	return sentences
}

// SplitAll returns the sentences of doc.Text in order. Their spans are trimmed of white space, do not
// overlap, and leave out list and heading markers. If doc has Blocks that fit its text, the sentences
// come from those alone. What Markdown crosses out is no sentence, nor the start or end of one.
// Any bytes are accepted, and it is safe for concurrent use.
func SplitAll(doc fact.Document) []fact.Sentence {
	lang, _ := language.Find(doc.Language)
	d := document{lexicon: lexicon{SentenceRules: &lang.Sentences, language: lang}, text: doc.Text}
	if doc.Markdown {
		d.text = markdown.Blanked(doc.Text)
	}
	paragraphs := withRows(&doc, d.paragraphs(doc))
	sentences := make([]fact.Sentence, 0, len(paragraphs))
	last := make([]fact.Span, len(paragraphs)) // each paragraph's last sentence
	var heading fact.Span
	labelsHead := d.hasRunInHeadings(doc, paragraphs)
	for i, p := range paragraphs {
		if opensSegment(paragraphs, i) {
			heading = fact.Span{}
		}
		if labelsHead {
			heading = cmp.Or(d.runInLabel(p), heading)
		}
		s := fact.Sentence{Role: p.role, Paragraph: p.Span, Heading: heading}
		if p.segment != nil {
			s.Bulletin, s.Expires = true, p.segment.expires
		}
		if p.intro != noIntro {
			s.Intro = last[p.intro]
		}
		spans := []fact.Span{p.Span}
		if !p.verbatim && (p.role == fact.Prose || p.role == fact.ListItem) {
			spans = d.boundaries(p)
		}
		for _, span := range spans {
			for !span.Empty() {
				s.Span, span = d.cut(span)
				if hasContent(s.In(d.text)) {
					sentences = append(sentences, s)
					last[i] = s.Span
				}
			}
		}
		if p.role == fact.Heading {
			heading = p.Span
		}
	}
	markLanguages(&doc, sentences)
	return sentences
}

func (d document) paragraphs(doc fact.Document) []paragraph {
	if fit(doc.Blocks, doc.Text) {
		return d.fromBlocks(doc.Blocks)
	}
	if doc.Markdown {
		return d.fromMarkdown(doc.Text)
	}
	paragraphs := d.layout()
	d.outline(paragraphs)
	return paragraphs
}

// cut takes at most maxBytes from the front of a trimmed span, at white space if there is any.
func (d document) cut(s fact.Span) (head, rest fact.Span) {
	if s.End-s.Start <= maxBytes {
		return s, fact.Span{}
	}
	var edge, space int
	for i, r := range s.In(d.text) {
		if i > maxBytes {
			break
		}
		edge = i
		if isSpace(r) {
			space = i
		}
	}
	at := s.Start + cmp.Or(space, edge)
	return d.trim(fact.Span{Start: s.Start, End: at}), d.trim(fact.Span{Start: at, End: s.End})
}

func (d document) trim(s fact.Span) fact.Span {
	s.Start = s.End - len(strings.TrimLeftFunc(s.In(d.text), isSpace))
	s.End = s.Start + len(strings.TrimRightFunc(s.In(d.text), isSpace))
	return s
}

// isSpace counts the byte order mark and the zero-width space too, which editors leave behind.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }

func hasContent(s string) bool { return strings.ContainsFunc(s, text.IsLetterOrDigit) }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func firstWord(s string) string {
	if i := strings.IndexFunc(s, isSpace); i >= 0 {
		return s[:i]
	}
	return s
}

func lastWord(s string) string {
	return s[len(strings.TrimRightFunc(s, func(r rune) bool { return !isSpace(r) })):]
}
