package textfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// MaxRows is the most records in one file.
const MaxRows = 1_000_000

var jsonStart = regexp.MustCompile(`\A\s*(?:\{\s*["}]|\[\s*(?:[{"]|\]\s*\z))`)

// IsJSON tells JSON from lines of text, which may open with a bracket too.
func IsJSON(text string) bool { return jsonStart.MatchString(text) }

// JSON returns the records of JSON Lines or of a JSON array. A record is an object that has the first of
// fields, or a string, which is that field alone. Numbers come as they were written, and null as "".
// hint ends the message about an object without the first field.
func JSON(name, text string, fields []Field, hint string) ([]Row, error) {
	return jsonRows(name, text, fields, hint, false)
}

// JSONWithOthers is JSON, and gives each row its Others too.
func JSONWithOthers(name, text string, fields []Field, hint string) ([]Row, error) {
	return jsonRows(name, text, fields, hint, true)
}

func jsonRows(name, text string, fields []Field, hint string, withOthers bool) ([]Row, error) {
	var rows []Row
	err := EachJSON(name, text, func(row Row, record any) error {
		if len(rows) == MaxRows {
			return row.Errorf("there are more than %d records, the limit for one file; split it", MaxRows)
		}
		values, err := recordFields(record, fields, hint)
		if err != nil {
			return row.Errorf("%w", err)
		}
		row.Fields = values
		if withOthers {
			row.Others = otherMembers(record, fields)
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// EachJSON decodes each object or string of JSON Lines or of a JSON array, and visits it with its place.
func EachJSON[T any](name, text string, visit func(at Row, record T) error) error {
	at := Row{File: name, Line: 1}
	advance := func(n int) {
		if breaks := Breaks(text[:n]); breaks > 0 {
			at.Line += breaks
			at.Item = 0
		}
		text = text[n:]
	}
	for inArray := false; ; {
		// Files joined with cat keep their byte order marks.
		advance(len(text) - len(strings.TrimLeft(text, " \t\r\n,\uFEFF")))
		switch {
		case text == "" && inArray:
			return Row{File: name, Line: at.Line}.Errorf("broken JSON: the array is not closed, so the file may be cut short")
		case text == "":
			return nil
		case text[0] == '[' && !inArray, text[0] == ']' && inArray:
			inArray = !inArray
			advance(1)
			continue
		case text[0] != '{' && text[0] != '"':
			return at.Errorf("expected a JSON object, found %.30q", text)
		}
		var record T
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&record); err != nil {
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				advance(len(strings.TrimRight(text[:min(int(syntax.Offset), len(text))], "\r\n")))
			}
			return at.Errorf("broken JSON: %w", err)
		}
		if err := visit(at, record); err != nil {
			return err
		}
		at.Item++
		advance(int(decoder.InputOffset()))
	}
}

// recordFields returns the values of a decoded record by Field.Key.
func recordFields(record any, fields []Field, hint string) (map[string]string, error) {
	object, ok := record.(map[string]any)
	if !ok {
		return map[string]string{fields[0].Key: fmt.Sprint(record)}, nil
	}
	values := map[string]string{}
	for i, field := range fields {
		member, found := field.member(object)
		if !found && i == 0 {
			names := slices.Sorted(maps.Keys(object))
			for j, name := range names {
				names[j] = fmt.Sprintf("%.40q", name)
			}
			return nil, fmt.Errorf("there is no %q field among {%s}; %s", field.Names[0], List(names), hint)
		}
		if !found {
			continue
		}
		switch value := object[member].(type) {
		case nil:
			values[field.Key] = ""
		case map[string]any, []any, bool:
			// Under another name than its own, this is something else, such as "link": {…} or "published": true.
			if i == 0 || member == field.Key {
				return nil, fmt.Errorf("%q must be a string", member)
			}
		default:
			values[field.Key] = fmt.Sprint(value)
		}
	}
	return values, nil
}

// otherMembers returns those members of a record that are no field's, by name. A list or an object stays JSON.
func otherMembers(record any, fields []Field) (others []fact.Column) {
	object, _ := record.(map[string]any) // a string has no members
	object = maps.Clone(object)
	for _, field := range fields {
		if member, found := field.member(object); found {
			delete(object, member)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		others = append(others, fact.Column{Name: name, Value: jsonText(object[name])})
	}
	return others
}

func jsonText(value any) string {
	text, isText := value.(string)
	if isText || value == nil {
		return text
	}
	data, _ := json.Marshal(value) // it was decoded from JSON
	return string(data)
}

// member returns the field's best name in object, preferring the exact spelling to any other.
func (f Field) member(object map[string]any) (best string, found bool) {
	if _, ok := object[f.Names[0]]; ok {
		return f.Names[0], true
	}
	bestRank := len(f.Names)
	for name := range object {
		rank := f.Rank(name)
		if rank >= 0 && (rank < bestRank || rank == bestRank && name > best) {
			best, bestRank, found = name, rank, true
		}
	}
	return best, found
}
