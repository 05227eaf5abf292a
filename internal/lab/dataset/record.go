package dataset

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/sheet"
	"factflow/internal/tabular/textfile"
)

// record is a JSON object and its place. The rows of textfile.JSON cannot hold nested evidence.
type record struct {
	textfile.Row
	raw json.RawMessage
}

// eachRecord visits the objects of JSON Lines or of a JSON array.
func eachRecord(f File, visit func(record) error) error {
	if sheet.Is(f.Name, f.Data) {
		return fact.BadInput("%s is a table or an archive, and this format is JSON Lines; unpack an archive, and read a table with the format %s or %s", f.Name, Claims, DisFact)
	}
	text, err := textfile.Decode(f.Name, f.Data)
	if err != nil {
		return err
	}
	at := textfile.Row{File: f.Name, Line: 1}
	advance := func(n int) {
		if breaks := textfile.Breaks(text[:n]); breaks > 0 {
			at.Line, at.Item = at.Line+breaks, 0
		}
		text = text[n:]
	}
	for inArray := false; ; {
		// Files joined with cat keep their byte order marks.
		advance(len(text) - len(strings.TrimLeft(text, " \t\r\n,\uFEFF")))
		switch {
		case text == "" && inArray:
			return at.Errorf("broken JSON: the array is not closed, so the file may be cut short")
		case text == "":
			return nil
		case text[0] == '[' && !inArray, text[0] == ']' && inArray:
			inArray = !inArray
			advance(1)
			continue
		case text[0] != '{':
			return at.Errorf("expected a JSON object, found %.30q", text)
		}
		r := record{Row: at}
		if err := json.NewDecoder(strings.NewReader(text)).Decode(&r.raw); err != nil {
			return at.Errorf("broken JSON: %w", err)
		}
		if err := visit(r); err != nil {
			return err
		}
		at.Item++
		advance(len(r.raw))
	}
}

func (r record) decode(into any, want layout) error {
	err := json.Unmarshal(r.raw, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return r.Errorf("%q is a JSON %s, unlike in %s", wrong.Field, wrong.Value, want)
	} else if err != nil {
		return r.Errorf("%w", err)
	}
	return nil
}

func (r record) members() (members map[string]json.RawMessage) {
	_ = json.Unmarshal(r.raw, &members) // raw was decoded as an object
	return members
}

// row returns the record as a table would have it, with lists and objects left as JSON.
func (r record) row(fields []textfile.Field) textfile.Row {
	members := r.members()
	names := slices.Sorted(maps.Keys(members))
	row := r.Row
	row.Fields = map[string]string{}
	for _, f := range fields {
		best := len(f.Names)
		for _, name := range names {
			if rank := f.Rank(name); rank >= 0 && rank < best {
				best, row.Fields[f.Key] = rank, plain(members[name])
			}
		}
	}
	return row
}

// plain returns a string's text, "" for null, and any other value as it was written.
func plain(value json.RawMessage) (text string) {
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// id is written as a number in some files and as a string in others.
type id string

func (i *id) UnmarshalJSON(data []byte) error {
	*i = id(plain(data))
	return nil
}
