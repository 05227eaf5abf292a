package fact

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// MaxClaimLength is the longest claim that is checked, in characters. The verifier reads 512 tokens
// in all, and a longer claim would leave too few of them for the evidence.
const MaxClaimLength = 1000

// Claim is a statement to check.
type Claim struct {
	ID   string `json:"id"`
	Text string `json:"claim"`
	// AsOf, when set, replaces the run's effective date for this claim. AsOfTime is the moment on that day, if it has one.
	AsOf     Date      `json:"as_of,omitzero"`
	AsOfTime time.Time `json:"as_of_time,omitzero"`
	// Within, when set, has the URLs of the only documents that are searched.
	Within []string `json:"within,omitempty"`
	// Columns are what else the claim's row has, such as a rumor log's number, time and channel. No model reads them.
	Columns []Column `json:"columns,omitempty"`
}

// Column is a cell of a user's table, under the name that the table gives it.
type Column struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// When returns the claim's own day or moment, which is zero if it has none.
func (c Claim) When() When { return When{Date: c.AsOf, Issued: c.AsOfTime} }

// SetAsOf sets the day or moment as of which the claim is judged.
func (c *Claim) SetAsOf(w When) { c.AsOf, c.AsOfTime = w.Date, w.Issued }

// Fault says why the claim cannot be checked, or returns "" when it can.
func (c Claim) Fault() string {
	text := strings.TrimSpace(c.Text)
	if text == "" {
		return "The claim is empty."
	}
	if n := utf8.RuneCountInString(text); n > MaxClaimLength {
		return fmt.Sprintf("The claim is too long: %d characters, and the limit is %d. Check its statements one by one.", n, MaxClaimLength)
	}
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return "The claim has no words."
	}
	return ""
}

// Statement is one thing that a claim asserts, and what the stages of a check work on.
type Statement struct {
	// ID is a hash of the other fields. All that a stage finds is kept under it, so it cannot be taken for another's.
	ID   string `json:"id"`
	Text string `json:"text"`
	// Language is the ISO 639-1 code of the claim's language, or "" for English.
	Language string `json:"language,omitempty"`
	// AsOf and Within are the claim's.
	AsOf   Date     `json:"as_of"`
	Within []string `json:"within,omitempty"`
	// Until, if set, hides whatever was issued after it, and nothing that was issued before.
	Until time.Time `json:"until,omitzero"`
}

// Sees reports whether what was said at some time is visible to the statement.
func (s Statement) Sees(said When) bool {
	if !said.Issued.IsZero() && !s.Until.IsZero() {
		return !said.Issued.After(s.Until)
	}
	return said.Date <= s.AsOf
}
