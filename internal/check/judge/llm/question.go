package llm

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"factflow/internal/check/judge"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
	"factflow/storage"
)

var (
	//go:embed instructions.txt
	instructions string
	//go:embed schema.json
	schema []byte
)

// Question is all that the model is told of one statement.
type Question struct {
	Claim string `json:"claim"`
	AsOf  string `json:"as_of"`
	// Passages come best first, and are shown oldest first.
	Passages []Passage `json:"passages"`
}

// Passage is a sentence as the model sees it.
type Passage struct {
	// Number is what the model cites it by.
	Number  int    `json:"number"`
	Said    string `json:"said"`
	Expires string `json:"expires,omitempty"`
	premise.Excerpt
}

func newQuestion(s fact.Statement, passages []judge.Passage) Question {
	q := Question{Claim: s.Text, AsOf: asOfText(s), Passages: make([]Passage, len(passages))}
	places := make([]int, len(passages))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(i, j int) int {
		a, b := passages[i], passages[j]
		return cmp.Or(
			cmp.Compare(a.When.Date, b.When.Date), a.When.Issued.Compare(b.When.Issued), a.When.Seen.Compare(b.When.Seen),
			cmp.Compare(a.Document, b.Document), cmp.Compare(a.Sentence, b.Sentence),
		)
	})
	for i, place := range places {
		p := passages[place]
		q.Passages[place] = Passage{Number: i + 1, Said: saidText(p), Excerpt: p.Excerpt}
		if !p.Expires.IsZero() {
			q.Passages[place].Expires = timeText(fact.At(p.Expires))
		}
	}
	return q
}

// asOfText gives only the day for a run as of now, whose statements see all of that day. The clock would make every request a new one.
func asOfText(s fact.Statement) string {
	if s.Until.IsZero() || s.Until.Format(time.TimeOnly) == "23:59:59" {
		return timeText(fact.When{Date: s.AsOf})
	}
	return timeText(fact.At(s.Until))
}

func saidText(p judge.Passage) string {
	if p.Replaced {
		return timeText(p.When) + ", on a page that has since been edited"
	}
	return timeText(p.When)
}

// timeText adds the weekday, which sources use and models reckon badly.
func timeText(when fact.When) string {
	day, err := time.Parse(time.DateOnly, string(when.Date))
	if err != nil {
		return when.String()
	}
	return day.Weekday().String() + " " + when.String()
}

// Digest is the same for two questions that lead to the same requests.
func (q Question) Digest() string {
	return storage.Digest([]byte(instructions + string(schema) + usualControl.with().text() + oneLine(q)))
}

// text is the user's message. As JSON, no source's text can pass for another passage or for the claim.
func (q Question) text() string {
	passages := slices.SortedFunc(slices.Values(q.Passages), func(a, b Passage) int { return a.Number - b.Number })
	lines := make([]string, len(passages))
	opened := map[string]bool{}
	for i, p := range passages {
		if opened[p.Title+p.Opening] {
			p.Opening = ""
		}
		opened[p.Title+p.Opening] = true
		lines[i] = oneLine(p)
	}
	return `{"claim":` + oneLine(q.Claim) + `,"as_of":` + oneLine(q.AsOf) + `,"passages":[` + "\n" + strings.Join(lines, ",\n") + "\n]}"
}

// oneLine escapes "<" and ">" too, so a source cannot spell a chat template's own tokens, such as <|im_end|>.
func oneLine(v any) string {
	data, _ := json.Marshal(v) // strings and numbers always marshal
	return string(data)
}

func (q Question) has(number int) bool {
	return slices.ContainsFunc(q.Passages, func(p Passage) bool { return p.Number == number })
}
