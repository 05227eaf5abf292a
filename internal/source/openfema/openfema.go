// Package openfema reads two data sets of FEMA's OpenFEMA API, the disaster declarations and the
// totals of aid, and words their rows as sentences that can be quoted.
package openfema

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source/page"
)

// Kind is the API's answers and bulk files, and the API as the source openfema:.
var Kind = page.Kind{
	Extensions: []string{".json"}, Matches: matches, Read: read,
	Site: &page.Site{
		Scheme: "openfema", Forms: "openfema:NUMBER (such as openfema:4819), openfema:declarations and openfema:totals", Seeds: seeds,
		Origin: origin, MirrorVariable: "FACTFLOW_OPENFEMA_URL", API: true, Public: true,
	},
}

// notice is worded by the API's terms and conditions.
const notice = "This product uses the Federal Emergency Management Agency's OpenFEMA API, but is not endorsed by FEMA. " +
	"The Federal Government or FEMA cannot vouch for the data or analyses derived from these data after the data " +
	"have been retrieved from the Agency's website(s)."

type answer struct {
	// Metadata is absent from a bulk download.
	Metadata     *metadata
	Declarations []designation `json:"DisasterDeclarationsSummaries"`
	Totals       []totals      `json:"FemaWebDisasterSummaries"`
	Error        []struct{ Name, Message string }
}

// matches reports whether the input begins as an answer of the API does, or as one of its bulk files. The first
// field tells, so that read can say when the rest is cut short.
func matches(in page.Input) bool {
	d := json.NewDecoder(bytes.NewReader(page.TrimStart(in.Data)))
	if open, err := d.Token(); err != nil || open != json.Delim('{') {
		return false
	}
	switch key, _ := d.Token(); key {
	case "DisasterDeclarationsSummaries", "FemaWebDisasterSummaries":
		open, _ := d.Token()
		return open == json.Delim('[')
	case "metadata":
		var m struct{ EntityName string }
		if d.Decode(&m) != nil || m.EntityName == "" {
			return false
		}
		// The rows follow under the data set's name.
		next, err := d.Token()
		return err != nil || next == m.EntityName
	case "error":
		var problems []struct{ Code string }
		return d.Decode(&problems) == nil && len(problems) > 0 && strings.HasPrefix(problems[0].Code, "OF_")
	}
	return false
}

// read gives a document for each disaster on the page, and the link to the next page.
func read(_ context.Context, in page.Input) (page.Content, error) {
	var a answer
	if err := json.Unmarshal(page.TrimStart(in.Data), &a); err != nil {
		return page.Content{}, fmt.Errorf("the OpenFEMA answer is cut short or is not the JSON expected: %w", err)
	}
	if len(a.Error) > 0 {
		return page.Content{}, fmt.Errorf("OpenFEMA refused the request: %.300s", oneLine(cmp.Or(a.Error[0].Message, a.Error[0].Name)))
	}
	if a.Declarations == nil && a.Totals == nil {
		return page.Content{}, errors.New("of OpenFEMA's data sets, " +
			"only DisasterDeclarationsSummaries and FemaWebDisasterSummaries can be read")
	}

	w := windowOf(in.URL, a.Metadata, len(a.Declarations)+len(a.Totals))
	if w.repeated {
		return page.Content{}, nil
	}
	content := page.Content{Links: w.next(), PagesLeft: w.pagesLeft()}
	var err error
	if a.Declarations != nil {
		content.Documents, err = declarationDocuments(a.Declarations, w)
	} else {
		content.Documents, err = totalsDocuments(a.Totals)
	}
	if err != nil {
		return page.Content{}, err
	}
	for i := range content.Documents {
		doc := &content.Documents[i]
		doc.URL = fmt.Sprintf("%s#disaster-%d", in.URL, doc.Disasters[0])
		doc.Language, doc.Notice = "en", notice
	}
	return content, nil
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// text gathers sentences, one a line.
type text struct {
	lines strings.Builder
	// entries are the sentences that have a day of their own.
	entries []fact.Entry
}

// say adds a sentence, unless one of its parts is empty: rows leave many fields blank.
func (t *text) say(format string, parts ...any) { t.sayOn("", format, parts...) }

// sayOn is say for a fact that dates from another day than its document.
func (t *text) sayOn(day fact.Date, format string, parts ...any) {
	if slices.Contains(parts, "") {
		return
	}
	if t.lines.Len() > 0 {
		t.lines.WriteByte('\n')
	}
	start := t.lines.Len()
	t.lines.WriteString(oneLine(fmt.Sprintf(format, parts...)))
	if day != "" {
		t.entries = append(t.entries, fact.Entry{Span: fact.Span{Start: start, End: t.lines.Len()}, When: fact.When{Date: day}})
	}
}

// A stamp is a time in ISO 8601. The API writes a calendar day as midnight UTC.
type stamp string

// date returns the zero Date for what is no time.
func (s stamp) date() fact.Date {
	day := fact.Date(s[:min(len(s), len(time.DateOnly))])
	if day.InWords() == "" {
		return ""
	}
	return day
}

func (s stamp) words() string { return s.date().InWords() }
