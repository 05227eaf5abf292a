package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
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

// layout is what a file holds: the claims of a format, or its corpus.
type layout struct {
	format Format
	corpus bool
}

func claimsOf(f Format) layout { return layout{format: f} }
func corpusOf(f Format) layout { return layout{format: f, corpus: true} }

func (l layout) String() string {
	if l.corpus {
		return fmt.Sprintf("a corpus of the format %s", l.format)
	}
	return fmt.Sprintf("claims of the format %s", l.format)
}

// expect refuses a record that is plainly of another layout. Formats share field names, so one would
// otherwise be read as another, without its evidence.
func (r record) expect(want layout) error {
	switch found, ok := r.layout(); {
	case !ok, found == want, found == claimsOf(DisFact) && want == claimsOf(Claims):
		return nil
	case found.corpus && !want.corpus:
		return r.Errorf("this looks like %s; give the claims as the file, and this as their corpus", found)
	default:
		return r.Errorf("this looks like %s, not %s", found, want)
	}
}

func (r record) layout() (l layout, known bool) {
	members := r.members()
	has := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return members[name] == nil })
	}
	switch {
	case has("id", "lines"):
		return corpusOf(FEVER), true
	case has("doc_id", "abstract"):
		return corpusOf(SciFact), true
	case has("cited_doc_ids"):
		return claimsOf(SciFact), true
	case has("unique_id", "case_id"):
		return claimsOf(VitaminC), true
	case has("gold_evidence", "wikipedia_page"):
		return claimsOf(FM2), true
	case has("supporting_sentences", "meta"):
		return claimsOf(WiCE), true
	case has("verifiable", "label", "evidence"), has("gold_label", "evid"):
		return claimsOf(FEVER), true
	case has("claim", "article_text"), has("Claim", "Article Text"):
		return claimsOf(DisFact), true
	case has("claim", "verdict"):
		return claimsOf(Claims), true
	case has("id", "claim", "label") && bytes.HasPrefix(members["evidence"], []byte(`[{"page"`)):
		return claimsOf(FEVER), true
	}
	return layout{}, false
}

// Detect tells a file's format from its content, and whether it has a corpus rather than claims. What is of
// no benchmark's layout is taken for Claims, whose reader says what is wrong with it.
func Detect(f File) (format Format, corpus bool) {
	const mostRecords = 100
	enough := errors.New("enough")
	found, records := claimsOf(Claims), 0
	err := eachRecord(f, func(r record) error {
		records++
		l, known := r.layout()
		if known {
			found = l
		}
		if known || records == mostRecords {
			return enough
		}
		return nil
	})
	if records == 0 && err != nil {
		if _, err := Read(DisFact, f); err == nil {
			return DisFact, false
		}
	}
	return found.format, found.corpus
}
