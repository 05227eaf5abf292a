package dataset

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"factflow/internal/tabular/claims"
	"factflow/internal/tabular/sheet"
	"factflow/internal/tabular/textfile"
)

// commonFields are those that both formats of people's own files have.
var commonFields = []textfile.Field{
	{Key: "claim", Names: []string{
		"claim", "claims", "claim text", "rumor", "rumors", "rumour", "rumours", "rumor text", "rumour text",
		"statement", "statements", "assertion", "myth", "text",
	}},
	{Key: "label", Names: []string{
		"verdict", "label", "gold label", "gold verdict", "expected verdict", "expected label", "expected",
		"ground truth", "truth", "rating",
	}},
	{Key: "id", Names: []string{"id", "claim id", "rumor id", "rumour id", "statement id"}},
	{Key: "kind", Names: []string{"kind", "generator", "category"}},
	{Key: "split", Names: []string{"split"}},
	{Key: "change", Names: []string{"change"}},
}

// readTable returns the rows of a table or of JSON, and for each an example with the common fields.
func readTable(format Format, f File, more []textfile.Field) ([]textfile.Row, []Example, error) {
	rows, err := readRows(format, f, slices.Concat(commonFields, claims.AsOfFields(), more))
	if err != nil {
		return nil, nil, err
	}
	if len(rows) > 0 && !anyHas(rows, "label") {
		return nil, nil, rows[0].Errorf(`there is no "verdict" or "label"; add one, or use check for claims without labels`)
	}
	times, err := claims.ReadAsOf(rows, f.Zone)
	if err != nil {
		return nil, nil, err
	}
	examples, kinds := make([]Example, len(rows)), map[string]string{}
	for i, row := range rows {
		e, err := newExample(id(row.Fields["id"]), row.Fields["claim"], row.Fields["label"])
		if err != nil {
			return nil, nil, row.Errorf("%w", err)
		}
		e.SetAsOf(times[i])
		e.Kind, e.Split, e.Change = optional(row, "kind"), optional(row, "split"), optional(row, "change")
		// "Place" and "place" are one group, under the spelling that came first.
		key := textfile.Key(strings.TrimRight(e.Kind, "."))
		kinds[key] = cmp.Or(kinds[key], e.Kind)
		e.Kind = kinds[key]
		examples[i] = e
	}
	return rows, examples, nil
}

// readRows looks at the content as well as the name, which standard input does not have.
func readRows(format Format, f File, fields []textfile.Field) (rows []textfile.Row, err error) {
	f.Data, err = textfile.Unzip(f.Name, f.Data)
	if err != nil {
		return nil, err
	}
	table, err := isTable(f)
	if err != nil {
		return nil, err
	}
	if table {
		return sheet.Read(f.Name, f.Data, sheet.Query{Fields: fields, Hint: `name the column of claims "claim"`})
	}
	err = eachRecordOf(f, claimsOf(format), func(r record) error {
		row := r.row(fields)
		if _, ok := row.Fields["claim"]; !ok {
			return r.Errorf("%w", errNoClaim)
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

func isTable(f File) (bool, error) {
	if sheet.Is(f.Name, f.Data) {
		return true, nil
	}
	if slices.Contains([]string{".jsonl", ".ndjson", ".json"}, textfile.Extension(f.Name)) {
		return false, nil
	}
	text, err := textfile.Decode(f.Name, f.Data)
	return !textfile.IsJSON(text), err
}

// anyHas reports whether the file has the field at all, blank or not.
func anyHas(rows []textfile.Row, key string) bool {
	return slices.ContainsFunc(rows, func(row textfile.Row) bool {
		_, ok := row.Fields[key]
		return ok
	})
}

// optional returns a field without the space around it, and "" for a mark such as "N/A".
func optional(row textfile.Row, key string) string {
	if value := row.Fields[key]; !textfile.Missing(value) {
		return strings.TrimSpace(value)
	}
	return ""
}

// claimsFields has no bare "url": in a log of rumors that is where one was posted, not its evidence.
var claimsFields = []textfile.Field{
	{Key: "evidence", Names: []string{"evidence", "evidence text", "evidence sentence", "evidence sentences", "gold evidence"}},
	{Key: "evidence_url", Names: []string{"evidence url", "evidence link", "evidence source"}},
	{Key: "superseded", Names: []string{"superseded"}},
	{Key: "joint", Names: []string{"joint"}},
}

func readClaims(s *Set, f File) error {
	rows, examples, err := readTable(Claims, f, claimsFields)
	if err != nil {
		return err
	}
	for i, e := range examples {
		if err := e.addListed(rows[i]); err != nil {
			return rows[i].Errorf("%w", err)
		}
		s.add(e)
	}
	return nil
}

// addListed adds the row's evidence, of which each sentence decides alone unless the row is joint.
func (e *Example) addListed(row textfile.Row) error {
	joint, err := parseJoint(optional(row, "joint"))
	if err != nil {
		return err
	}
	listed, err := parseQuotes(row, "evidence")
	if err != nil {
		return err
	}
	url := optional(row, "evidence_url")
	var together []Quote
	for _, q := range listed {
		q.Document = cmp.Or(q.Document, url)
		e.own(q.Document)
		switch {
		case q.Text == "" && q.Line == 0:
		case joint:
			together = append(together, q)
		default:
			e.addGold([]Quote{q})
		}
	}
	e.addGold(together)
	e.giveGold()
	e.own(url)

	// A claim is outdated only to one who also sees what used to support it.
	earlier, err := parseQuotes(row, "superseded")
	if err != nil {
		return err
	}
	for _, q := range earlier {
		e.own(q.Document)
	}
	return nil
}

func parseJoint(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "y", "x", "1", "1.0":
		return true, nil
	case "", "false", "no", "n", "0", "0.0":
		return false, nil
	}
	return false, fmt.Errorf("joint is %.60q; write true or false", text)
}

// parseQuotes reads a sentence on each line, or JSON: sentences, or objects with a url and a text or a line.
func parseQuotes(row textfile.Row, key string) (quotes []Quote, err error) {
	value := optional(row, key)
	// Broken JSON is refused below, whereas a sentence may open with a bracket.
	isJSON := textfile.IsJSON(value) || strings.HasPrefix(value, "[") && json.Valid([]byte(value))
	if !isJSON {
		for _, line := range textfile.Lines(value) {
			quotes = append(quotes, Quote{Text: line})
		}
		return quotes, nil
	}
	if value[0] == '{' {
		value = "[" + value + "]"
	}
	wrong := fmt.Errorf(`%s must be a sentence, or a list of sentences or of {"url", "text"}`, key)
	var items []json.RawMessage
	if json.Unmarshal([]byte(value), &items) != nil {
		return nil, wrong
	}
	for _, item := range items {
		var q struct {
			URL, Title, Text string
			Line             uint32
		}
		if json.Unmarshal(item, &q.Text) != nil && (json.Unmarshal(item, &q) != nil || q.URL == "" && q.Text == "") {
			return nil, wrong
		}
		url, text := strings.TrimSpace(q.URL), strings.TrimSpace(q.Text)
		quotes = append(quotes, Quote{Document: url, Title: q.Title, Line: int(q.Line), Text: text})
	}
	return quotes, nil
}
