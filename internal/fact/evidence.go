package fact

import (
	"cmp"
	"fmt"
	"strings"
)

// Wording is the quotation for people: a table's row with its column names, and otherwise the source's bytes.
func (e Evidence) Wording() string { return cmp.Or(e.Statement, e.Text) }

// Matters reports whether evidence has to be shown with its verdict: it takes a side, is a later word or answers the question.
// index is its place among the verdict's evidence.
func (e Evidence) Matters(verdict Verdict, index int) bool {
	return e.Stance != Neutral || e.Later || verdict == Answered && index == 0
}

// Label words the part that evidence plays in its verdict, such as "supports", "answers" or "later, refutes".
func (e Evidence) Label(verdict Verdict, index int) string {
	switch {
	case verdict == Answered && index == 0:
		return "answers"
	case e.Later && (e.Stance == Neutral || verdict == Answered):
		return "later"
	case e.Later:
		return "later, " + string(e.Stance)
	}
	return string(e.Stance)
}

// Place says where the quotation stands in its document, such as `sheet "Shelters", row 4` or "page 3". It is
// empty if the document has no pages, sheets or rows.
func (e Evidence) Place() string {
	var parts []string
	if e.Page > 0 {
		parts = append(parts, fmt.Sprintf("page %d", e.Page))
	}
	if e.Sheet != "" {
		parts = append(parts, `sheet "`+e.Sheet+`"`)
	}
	if e.Row > 0 {
		parts = append(parts, fmt.Sprintf("row %d", e.Row))
	}
	return strings.Join(parts, ", ")
}

// Location leads a reader to the quotation: its address and place, whether the page has changed since, and its origin
// unless the address tells that.
func (e Evidence) Location() string {
	location := e.URL
	if place := e.Place(); place != "" {
		location += ", " + place
	}
	if e.Replaced {
		location += ", before it was edited"
	}
	if e.TranslationOf != "" && e.TranslationOf != e.URL {
		location += ", a translation of " + e.TranslationOf
	}
	if e.mayMislead() {
		location += ", " + e.OriginText()
	}
	return location
}

// Citation says when and where the quotation was said, such as "2025-03-10 07:15 -04:00, shelters.csv, row 4".
func (e Evidence) Citation() string { return e.When().String() + ", " + e.Location() }

// JudgedAsOf returns the day or moment as of which the claim was judged.
func (r Result) JudgedAsOf() When { return When{Date: r.AsOf, Issued: r.AsOfTime} }
