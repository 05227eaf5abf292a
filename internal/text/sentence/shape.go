package sentence

import (
	"regexp"
	"strings"
	"unicode"

	"factflow/internal/fact"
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
	street   = regexp.MustCompile(`^(?:[A-Z]?\d+[A-Z]?(?:-\d+)? (?:[A-Z]|\d+(?:st|nd|rd|th)\b)|P\.? ?O\.? Box)`)
	contact  = regexp.MustCompile(`(?i)[a-z]\.?,? \d{5}(?:-\d{4})?$|\d ?[ap]\.? ?m\b|\d{3}[-.)] ?\d{3}[-.]\d{4}`)
	hours    = regexp.MustCompile(`^(?:Hours|Open|Closed|Horario|Abierto|Cerrado)s?\b.*(?:\d|days?\b|domingo)`)
	referral = regexp.MustCompile(`^(?:(?:For|Para) .{0,40}(?:informa|details|video)|To (?:learn|find|view|watch) |Learn more)`)
	label    = regexp.MustCompile(`^[^:.]{1,60}:\W* \S`)
)

func shapeOf(text string, role fact.Role) shape {
	s := shape{
		size:      len(text),
		lead:      bare(firstWord(text)),
		marked:    role != fact.Prose,
		closed:    isClosed(text),
		announces: announces(text),
		labelled:  strings.Contains(text, ":") && label.MatchString(text),
	}
	end := lastWord(text)
	s.refers = referral.MatchString(text)
	s.penultimate = end == "and" || end == "or" || end == "y" || end == "o"
	s.runsOn = s.penultimate || strings.ContainsRune(",;", lastRune(end))
	if s.size > longTitle || s.marked {
		return s
	}
	s.title, s.shouted = isTitle(text), isShouted(text)
	s.question = strings.HasSuffix(strings.TrimRight(text, "*_ "), "?") && !strings.Contains(text, ". ")
	if hasDigit(text) {
		s.street = s.title && street.MatchString(text)
		s.detail = s.street || contact.MatchString(text) && (s.title || s.labelled || s.fragment())
	}
	s.detail = s.detail || hours.MatchString(text)
	link := strings.Contains(text, "@") || strings.Contains(text, "://") || strings.Contains(text, "www.")
	open := !s.closed && (s.title || s.size <= shortLine && !s.labelled)
	s.heads = (open || s.question) && !s.runsOn && !s.detail && !determiners[end] && !link && !unicode.IsLower(firstRune(s.lead))
	return s
}

// isClosed reports whether s ends in a full stop, a colon or the like.
func isClosed(s string) bool {
	_, marks, _ := splitEnding(strings.TrimRight(s, "*_ \u00A0"))
	return marks != "" || announces(s)
}

// isTitle reports whether nearly all the words of s that a title would capitalise are capitalised.
func isTitle(s string) bool {
	var upper, lower int
	for word := range strings.FieldsSeq(s) {
		switch word = bare(word); {
		case unicode.IsUpper(firstRune(word)):
			upper++
		case unicode.IsLower(firstRune(word)) && len(word) > 3 && !isMinor(word):
			lower++
		}
	}
	return upper > 3*lower
}

func isShouted(s string) bool {
	return !strings.ContainsFunc(s, unicode.IsLower) && strings.ContainsFunc(s, unicode.IsUpper)
}
