package watch

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/source/fetch"
)

// MaxAnswerLength is the longest public answer in one language, in characters.
const MaxAnswerLength = 4000

// PublicSource is a web page that the public is given with an answer.
type PublicSource struct {
	URL   string    `json:"url"`
	Title string    `json:"title,omitempty"`
	Date  fact.Date `json:"date,omitzero"`
}

// IsPublicLink reports whether an address is that of a web page on a public host, and has no credentials.
func IsPublicLink(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || strings.ContainsFunc(address, unicode.IsSpace) {
		return false
	}
	return guard.IsPublicName(u.Hostname()) && !fetch.HasCredentials(u)
}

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
	case r.Link != "" && !IsPublicLink(r.Link):
		return fact.BadInput("the link must be a public web page, such as https://example.org/notice, without a password or a token")
	}
	return nil
}

// checkPublicVerdict refuses an answer that would go out under no verdict, or under the model's where a person has just overruled that.
func (r Review) checkPublicVerdict(earlier []Review) error {
	if !r.HasAnswer() {
		return nil
	}
	if cmp.Or(r.Verdict, r.ModelVerdict) == fact.Unchecked {
		return fact.BadInput("the model has not checked this claim, so a public answer needs your verdict (--verdict)")
	}
	if r.Verdict != "" || len(earlier) == 0 {
		return nil
	}
	last := earlier[len(earlier)-1]
	if last.Verdict != last.ModelVerdict && last.Verdict != r.ModelVerdict {
		return fact.BadInput("the last review says %s and the model says %s; say which the public answer goes with (--verdict)",
			last.Verdict, r.ModelVerdict)
	}
	return nil
}

// keepRumor gives a new answer the public wording that the rumor last had, unless it has its own. The claim may have been reworded
// because it names someone, and must not come out when the answer is given again. Nor must the translation of an older wording.
func (r *Review) keepRumor(earlier []Review) {
	if r.HasAnswer() && r.Rumor == "" {
		last := LastAnswered(earlier)
		r.Rumor, r.RumorES = last.Rumor, cmp.Or(r.RumorES, last.RumorES)
	}
}

// LastAnswered returns the last of a claim's reviews that has a public answer, or else the zero Review.
func LastAnswered(reviews []Review) Review {
	for _, r := range slices.Backward(reviews) {
		if r.HasAnswer() {
			return r
		}
	}
	return Review{}
}

// WithdrawsAnswer reports whether the event reopens a ruling that has a public answer.
func (e Event) WithdrawsAnswer() bool { return e.Reopens != nil && e.Reopens.HasAnswer() }

// answerLines words what a review tells the public.
func (r Review) answerLines() (lines []string) {
	for _, part := range [][2]string{
		{"Public answer", r.Answer}, {"Public answer in Spanish", r.AnswerES},
		{"Shown as the rumor", r.Rumor}, {"Shown as the rumor in Spanish", r.RumorES}, {"Public source", r.Link},
	} {
		if part[1] != "" {
			lines = append(lines, part[0]+": "+part[1])
		}
	}
	for _, source := range r.Sources {
		lines = append(lines, "Public source: "+source.URL)
	}
	return lines
}

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
