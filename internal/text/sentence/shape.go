package sentence

import (
	"regexp"
	"strings"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// Lengths in bytes. A line in title case may be longer than others and still be a heading.
const (
	shortLine = 90
	longTitle = 180
)

// A shape is what can be told of a paragraph's role by looking at it alone.
type shape struct {
	size        int
	lead        string // the first word
	opener      bool   // the first word is one that opens sentences
	gerund      bool   // the first word is a gerund
	instruction bool   // the first word tells the reader to do something
	marked      bool   // markup has given it a role
	closed      bool   // ends as a sentence does
	announces   bool   // ends in a colon
	runsOn      bool   // ends in a comma, a semicolon, "and" or "or"
	penultimate bool   // ends in "and" or "or"
	refers      bool   // "For more information, …"
	question    bool
	title       bool
	shouted     bool
	labelled    bool // "Label: value"
	street      bool
	detail      bool // a line of an address block or of opening hours
	heads       bool // could be a heading
}

// fragment reports whether the paragraph is a short line that is no sentence.
func (s shape) fragment() bool { return s.size > 0 && s.size <= shortLine && !s.closed && !s.marked }

// body reports whether the paragraph could be the first under a heading.
func (s shape) body() bool { return s.marked || s.size > 0 && !s.fragment() && !s.detail }

var (
	street  = regexp.MustCompile(`^(?:[A-Z]?\d+[A-Z]?(?:-\d+)? (?:[A-Z]|\d+(?:st|nd|rd|th)\b)|P\.? ?O\.? Box)`)
	contact = regexp.MustCompile(`(?i)[a-z]\.?,? \d{5}(?:-\d{4})?$|\d ?[ap]\.? ?m\b|\d{3}[-.)] ?\d{3}[-.]\d{4}`)
	label   = regexp.MustCompile(`^[^:.]{1,60}:\W* \S`)
)

func (x lexicon) shapeOf(content string, role fact.Role) shape {
	s := shape{
		size:      len(content),
		lead:      text.Bare(firstWord(content)),
		marked:    role != fact.Prose,
		closed:    isClosed(content),
		announces: announces(content),
		labelled:  strings.Contains(content, ":") && label.MatchString(content),
	}
	end := lastWord(content)
	s.opener = x.isOpener(s.lead)
	s.gerund = x.IsGerund(s.lead) && !s.opener
	s.instruction = x.Instructions[strings.ToLower(s.lead)]
	s.refers = x.Referral.MatchString(content)
	s.penultimate = x.BeforeLast[end]
	s.runsOn = s.penultimate || strings.ContainsRune(",;", lastRune(end))
	if s.size > longTitle || s.marked {
		return s
	}
	s.title = x.isTitle(content)
	s.shouted = isShouted(content)
	s.question = strings.HasSuffix(strings.TrimRight(content, "*_ "), "?") && !strings.Contains(content, ". ")
	if text.HasDigit(content) {
		s.street = s.title && street.MatchString(content)
		s.detail = s.street || contact.MatchString(content) && (s.title || s.labelled || s.fragment())
	}
	s.detail = s.detail || x.Hours.MatchString(content)
	link := strings.Contains(content, "@") || strings.Contains(content, "://") || strings.Contains(content, "www.")
	fields := s.labelled && hasCells(content)
	open := !s.closed && !fields && (s.title || s.size <= shortLine && !s.labelled)
	s.heads = (open || s.question) && !s.runsOn && !s.detail && !x.Determiners[end] && !link && !unicode.IsLower(firstRune(s.lead))
	return s
}

// isClosed reports whether s ends in a full stop, a colon or the like.
func isClosed(s string) bool {
	_, marks, _ := splitEnding(strings.TrimRight(s, "*_ \u00A0"))
	return marks != "" || announces(s)
}

// isTitle reports whether nearly all the words of s that a title would capitalise are capitalised.
func (x lexicon) isTitle(s string) bool {
	var upper, lower int
	for word := range strings.FieldsSeq(s) {
		word = text.Bare(word)
		switch {
		case unicode.IsUpper(firstRune(word)):
			upper++
		case unicode.IsLower(firstRune(word)) && len(word) > 3 && !x.isMinor(word):
			lower++
		}
	}
	return upper > 3*lower
}

func isShouted(s string) bool {
	return !strings.ContainsFunc(s, unicode.IsLower) && strings.ContainsFunc(s, unicode.IsUpper)
}
