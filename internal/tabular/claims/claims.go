// Package claims reads the claims that a user brings.
package claims

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/export"
	"factflow/internal/tabular/sheet"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/statement"
)

// MaxClaims is the most claims in one run.
const MaxClaims = 100_000

// List collects a run's claims in order. A claim without an id gets its position, counted from 1.
type List []fact.Claim

// Add appends a claim. One that cannot be checked is kept, so that its result says why.
func (l *List) Add(c fact.Claim) error {
	if len(*l) == MaxClaims {
		return fact.BadInput("there are more than %d claims, the limit for one run; split them", MaxClaims)
	}
	if c.ID == "" {
		c.ID = strconv.Itoa(len(*l) + 1)
	}
	*l = append(*l, c)
	return nil
}

// AddText appends the statements of a post or an article. It returns the sentences that assert nothing, of which the user has
// to be told.
func (l *List) AddText(name string, data []byte) (leftOut []string, err error) {
	if isDocument(name, data) {
		return nil, fact.BadInput("%s is not plain text; copy its text into a .txt file", name)
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	statements, leftOut := statement.Find(text)
	if len(statements) == 0 {
		return nil, fact.BadInput("%s has no statement that could be checked", name)
	}
	for _, s := range statements {
		if err := l.Add(fact.Claim{Text: s}); err != nil {
			return nil, err
		}
	}
	return leftOut, nil
}

const columnHint = "say which holds the claims with --column"

// listMark is no part of a claim, and its number would be checked as one of the claim's figures.
var listMark = regexp.MustCompile(`^(?:[-*•]|\d{1,3}[.)])[ \t]+`)

var fields = append([]textfile.Field{
	{Key: "claim", Names: []string{
		"claim", "claims", "claim text", "claim to check", "claims to check", "rumor", "rumors", "rumour", "rumours",
		"rumor text", "rumour text", "statement", "statements", "statement text", "assertion", "assertions", "myth", "myths", "text",
		"what we heard", "what was heard", "what they heard", "what was said", "rumor heard", "rumour heard", "rumor or question",
	}},
	{Key: "id", Names: []string{"id", "claim id", "rumor id", "rumour id", "statement id"}},
}, AsOfFields()...)

// IsColumn reports whether a column of that name holds a file's claims.
func IsColumn(name string) bool { return fields[0].Rank(name) >= 0 }

// AddFile appends the claims of a file: a claim on each line, JSON Lines, a JSON array, CSV, TSV or .xlsx.
// column, if not empty, says where the claims are: a header, letter or number, or a field of JSON. zone is that of
// times which name none. What else a row has becomes its claim's Columns.
func (l *List) AddFile(name string, data []byte, column string, zone fact.Zone) error {
	rows, err := readRows(name, data, strings.TrimSpace(column))
	if err != nil {
		return err
	}
	times, err := ReadAsOf(rows, zone)
	if err != nil {
		return err
	}
	for i, row := range rows {
		claim := fact.Claim{ID: strings.TrimSpace(row.Fields["id"]), Text: strings.TrimSpace(row.Fields["claim"])}
		claim.SetAsOf(times[i])
		claim.Columns = logColumns(row.Others)
		if err := l.Add(claim); err != nil {
			return err
		}
	}
	return nil
}

// logColumns returns a row's other columns. If the row is an earlier result, Factflow's own are left out, since they would
// stand beside the new ones and contradict them.
func logColumns(others []fact.Column) (log []fact.Column) {
	lacks := func(name string) bool {
		return !slices.ContainsFunc(others, func(c fact.Column) bool { return c.Name == name })
	}
	isResult := !slices.ContainsFunc([]string{"verdict", "confidence", "reason", "run"}, lacks)
	for _, column := range others {
		if packed := unpack(column); packed != nil {
			log = append(log, packed...)
		} else if !isResult || !export.IsOwnName(column.Name) {
			log = append(log, column)
		}
	}
	return log
}

// unpack returns the columns in the JSON member "columns" as Factflow writes it, or nil for anything else.
func unpack(member fact.Column) (columns []fact.Column) {
	isNameless := func(c fact.Column) bool { return c.Name == "" }
	if member.Name != "columns" || json.Unmarshal([]byte(member.Value), &columns) != nil || slices.ContainsFunc(columns, isNameless) {
		return nil
	}
	return columns
}

// readRows looks at the content as well as the name, which standard input does not have.
func readRows(name string, data []byte, column string) ([]textfile.Row, error) {
	data, err := textfile.Unzip(name, data)
	if err != nil {
		return nil, err
	}
	if isDocument(name, data) {
		return nil, fact.BadInput(
			"%s is not a list of claims; copy them into a .txt file, one on each line, or into a .csv or .xlsx file", name)
	}
	query := sheet.Query{Fields: fields, Column: column, Bare: true, Others: true, Hint: columnHint}
	if sheet.Is(name, data) {
		return sheet.Read(name, data, query)
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	if slices.Contains([]string{".jsonl", ".ndjson", ".json"}, textfile.Extension(name)) || textfile.IsJSON(text) {
		return textfile.JSONWithOthers(name, text, query.Wanted(), columnHint)
	}
	if column != "" || sheet.Headed(text, query) {
		return sheet.Read(name, data, query)
	}
	return readLines(text), nil
}

var (
	documentExtensions = strings.Fields(".pdf .doc .docx .odt .rtf .pages .ppt .pptx .html .htm .png .jpg .jpeg .gif .zip")
	documentMagic      = []string{"%PDF-", `{\rtf`, "\x89PNG", "\xff\xd8\xff"}
)

// isDocument reports whether the file is a kind that holds pages or pictures, whose lines are no claims.
func isDocument(name string, data []byte) bool {
	return slices.Contains(documentExtensions, textfile.Extension(name)) ||
		slices.ContainsFunc(documentMagic, func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) })
}

// readLines takes each line as a claim.
func readLines(text string) (rows []textfile.Row) {
	for _, line := range textfile.Lines(text) {
		// A column that was pasted from a spreadsheet brings its header.
		if textfile.Fence(line) || len(rows) == 0 && fields[0].Rank(line) >= 0 {
			continue
		}
		rows = append(rows, textfile.Row{Fields: map[string]string{"claim": listMark.ReplaceAllString(line, "")}})
		if len(rows) > MaxClaims {
			break // enough for Add to refuse
		}
	}
	return rows
}
