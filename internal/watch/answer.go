package watch

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
)

// MaxAnswerLength is the longest public answer in one language, in characters.
const MaxAnswerLength = 4000

// HasAnswer reports whether the review has an answer for the public, in either language.
func (r Review) HasAnswer() bool { return r.Answer != "" || r.AnswerES != "" }

// AnswerIn returns the public answer for a reader of the language "en" or "es": in that language if there is one, and else the other.
func (r Review) AnswerIn(language string) string {
	if language == "es" {
		return cmp.Or(r.AnswerES, r.Answer)
	}
	return cmp.Or(r.Answer, r.AnswerES)
}

// hasAnswerOf reports whether two reviews tell the public the same.
func (r Review) hasAnswerOf(other Review) bool {
	isSameRumor := r.Rumor == other.Rumor && r.RumorES == other.RumorES
	return isSameRumor && r.Answer == other.Answer && r.AnswerES == other.AnswerES && r.Link == other.Link
}

// cleanAnswer tidies what the review tells the public, and refuses what cannot be published.
func (r *Review) cleanAnswer() error {
	for _, text := range []*string{&r.Answer, &r.AnswerES, &r.Rumor, &r.RumorES, &r.Link} {
		*text = strings.TrimSpace(strings.ReplaceAll(*text, "\r\n", "\n"))
		if !utf8.ValidString(*text) || strings.ContainsFunc(*text, isControl) {
			return fact.BadInput("what the public is told must be plain text in UTF-8, unlike %.80q", *text)
		}
	}
	switch {
	case max(utf8.RuneCountInString(r.Answer), utf8.RuneCountInString(r.AnswerES)) > MaxAnswerLength:
		return fact.BadInput("a public answer has at most %d characters", MaxAnswerLength)
	case max(utf8.RuneCountInString(r.Rumor), utf8.RuneCountInString(r.RumorES), len(r.Link)) > fact.MaxClaimLength:
		return fact.BadInput("the public wording of a rumor, and a link, have at most %d characters", fact.MaxClaimLength)
	case !r.HasAnswer() && r.Rumor+r.RumorES+r.Link != "":
		return fact.BadInput("a rumor's public wording and a link are shown with a public answer, and this review has none")
	}
	return nil
}

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
