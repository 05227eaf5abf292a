package premise

import (
	"cmp"
	"regexp"
	"strings"

	"factflow/internal/check/scope"
	"factflow/internal/fact"
)

var (
	rumorLabel  = regexp.MustCompile(`(?i)^[\W_]*(myth|mito|false claim|falsehood|fiction|misconception|rumou?r)(?: #?\d+)?[*_ ]*(?::|\s[–—-])[*_ ]*`)
	answerLabel = regexp.MustCompile(`(?i)^[\W_]*(?:facts?|truth|reality|answer|hecho|realidad)(?: #?\d+)?[*_ ]*(?::|\s[–—-])[*_ ]*`)
	denial      = regexp.MustCompile(`(?i)^(?:(?:this|that|it)(?: \w+)?(?: is|['’]s) (?:\w+ly |all )?)?(?:false|not true|untrue|incorrect|not correct|a hoax|a myth)[.:!,;]|^(?:esto |eso )?(?:es falso|no es (?:verdad|cierto))[.:!,;]`)
	hedge       = regexp.MustCompile(`(?i)^(?:(?:it|that|this) depends|depende|(?:(?:this|that|it)(?: \w+)? is )?(?:an? )?(?:misleading(?: \w+)?|(?:only )?(?:partly|partially) (?:true|false)))[.:!,;]`)
)

// Ruling is what a source says outright of a rumor that it quotes.
type Ruling int

// The rulings. With NoRuling, only the answer's content tells.
const (
	NoRuling Ruling = iota
	Denied
	Hedged // "It depends", "This is misleading"
)

// Rumor is a statement that a source quotes, as "Rumor: …" or "Myth: …", in order to answer it.
type Rumor struct {
	Text   string
	Ruling Ruling
	// Answer is the opening of the answer: its first sentence and, if that is only a ruling, the next.
	Answer fact.Span
}

// Asserted reports whether the document states the sentence, rather than quoting it as a rumor.
// Only such sentences can be evidence.
func Asserted(doc *fact.Document, s fact.Sentence) bool {
	return !isRumor(doc, s.Span) && (!isRumor(doc, s.Paragraph) || answerLabel.MatchString(opening(doc, s.Span)))
}

// Answered returns the rumor whose answer begins with sentence i, if there is one.
func Answered(doc *fact.Document, i int) (Rumor, bool) {
	all := doc.Sentences
	first := i
	for first > 0 && !Asserted(doc, all[first-1]) && (first == i || !isRumor(doc, all[first].Span)) {
		first--
	}
	if first == i || !Asserted(doc, all[i]) {
		return Rumor{}, false
	}
	quoted := plain(doc, fact.Span{Start: all[first].Start, End: all[i-1].End})
	label := rumorLabel.FindStringSubmatch(quoted)
	if label == nil {
		return Rumor{}, false
	}

	r := Rumor{Text: quoted[len(label[0]):], Answer: all[i].Span}
	switch answer := said(doc, all[i].Span); {
	case hedge.MatchString(answer):
		r.Ruling = Hedged
	case denial.MatchString(answer) || !strings.HasPrefix(strings.ToLower(label[1]), "rumo"):
		r.Ruling = Denied
	}
	if onlyRuling(doc, all[i].Span) && i+1 < len(all) && Asserted(doc, all[i+1]) {
		r.Answer.End = all[i+1].End
	}
	return r, true
}

func isRumor(doc *fact.Document, span fact.Span) bool {
	return rumorLabel.MatchString(opening(doc, span))
}

// opening is as much of a span as a label can take.
func opening(doc *fact.Document, span fact.Span) string {
	text := span.In(doc.Text)
	if !span.Empty() {
		text = cmp.Or(doc.EntryAt(span.Start).Statement, text)
	}
	return text[:min(len(text), 40)]
}

// said is a span's text without a dateline or the label of an answer.
func said(doc *fact.Document, span fact.Span) string {
	text := answerLabel.ReplaceAllString(plain(doc, span), "")
	if span.Start == 0 {
		text = scope.Undated(text)
	}
	return text
}

// onlyRuling reports whether a sentence is no more than "This is false." Away from its rumor, it would
// seem to deny whatever stands next to it.
func onlyRuling(doc *fact.Document, span fact.Span) bool {
	if span.End-span.Start > 60 {
		return false
	}
	text := said(doc, span)
	return denial.FindString(text) == text || hedge.FindString(text) == text
}
