package dataset

import (
	"cmp"
	"slices"
	"strings"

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
	{Key: "as_of", Names: []string{"as of", "as of date"}, Date: true},
}

// readTable returns the rows of a table or of JSON, and for each an example with the common fields.
func readTable(format Format, f File, more []textfile.Field) ([]textfile.Row, []Example, error) {
	rows, err := readRows(format, f, slices.Concat(commonFields, more))
	if err != nil {
		return nil, nil, err
	}
	if len(rows) > 0 && !anyHas(rows, "label") {
		return nil, nil, rows[0].Errorf(`there is no "verdict" or "label"; add one, or use check for claims without labels`)
	}
	dates, err := textfile.Dates(rows, "as_of")
	if err != nil {
		return nil, nil, err
	}
	examples, kinds := make([]Example, len(rows)), map[string]string{}
	for i, row := range rows {
		e, err := newExample(id(row.Fields["id"]), row.Fields["claim"], row.Fields["label"])
		if err != nil {
			return nil, nil, row.Errorf("%w", err)
		}
		e.AsOf = dates[i]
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
