package dataset

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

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
		return fact.BadInput("%s is a table or an archive, and this format is JSON Lines; "+
			"unpack an archive, and read a table with the format %s or %s", f.Name, Claims, DisFact)
	}
	text, err := textfile.Decode(f.Name, f.Data)
	if err != nil {
		return err
	}
	return textfile.EachJSON(f.Name, text, func(at textfile.Row, raw json.RawMessage) error {
		if raw[0] != '{' {
			return at.Errorf("expected a JSON object, found %.30q", raw)
		}
		return visit(record{at, raw})
	})
}

// eachRecordOf is eachRecord for a file that must be of one layout, which its first record tells.
func eachRecordOf(f File, want layout, visit func(record) error) error {
	first := true
	return eachRecord(f, func(r record) error {
		if first {
			if err := r.expect(want); err != nil {
				return err
			}
		}
		first = false
		return visit(r)
	})
}

func (r record) decode(into any, want layout) error {
	err := json.Unmarshal(r.raw, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return r.Errorf("%q is a JSON %s, unlike in %s", wrong.Field, wrong.Value, want)
	}
	if err != nil {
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
				best = rank
				row.Fields[f.Key] = plain(members[name])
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
