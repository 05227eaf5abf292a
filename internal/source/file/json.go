package file

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
)

// sampleRecords is how many records at the top of a file tell whether it holds documents.
const sampleRecords = 100

// readJSON reads records that are documents, or else the features of a map or other records as the rows of one table.
func readJSON(name, text string, dates date.Parser) (page.Content, error) {
	if holdsRows(name, text) {
		return readRows(name, text, dates)
	}
	rows, err := textfile.JSON(name, text, fields, `put each document's text in "text"`)
	if err != nil {
		return page.Content{}, err
	}
	docs, err := documents(rows, layoutsIn(name, text), dates)
	return page.Content{Documents: docs}, err
}

// holdsRows judges JSON by its first records. A single object is a table only if it has features: any other may be a server's complaint.
func holdsRows(name, text string) bool {
	var records []object
	enough := errors.New("enough")
	// What is broken is reported when the file is read.
	_ = textfile.EachJSON(name, text, func(_ textfile.Row, record object) error {
		records = append(records, record)
		if len(records) == sampleRecords {
			return enough
		}
		return nil
	})
	if len(records) == 0 {
		return false
	}
	if records[0].isCollection() || records[0].properties() != nil {
		return true
	}
	var names []string
	var rows [][]string
	for _, m := range records[0] {
		names = append(names, m.name)
	}
	for _, record := range records {
		if slices.ContainsFunc(record, func(m member) bool { return m.name == "text" }) {
			return false
		}
		var row []string
		for _, name := range names[:min(len(names), maxProperties)] {
			row = append(row, scalar(record.get(name)))
		}
		rows = append(rows, row)
	}
	isList := len(records) > 1 || strings.HasPrefix(strings.TrimSpace(text), "[")
	return isList && !holdsDocuments(names, rows)
}

// object is a JSON object with its members in the order in which they were written.
type object []member

type member struct {
	name  string
	value json.RawMessage
}

// UnmarshalJSON refuses anything but an object or null.
func (o *object) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	opening, err := decoder.Token()
	if err != nil || opening == nil {
		return err
	}
	if opening != json.Delim('{') {
		return errors.New("expected an object")
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		var m member
		m.name, _ = key.(string)
		if err := decoder.Decode(&m.value); err != nil {
			return err
		}
		*o = append(*o, m)
	}
	return nil
}

func (o object) get(name string) json.RawMessage {
	for _, m := range o {
		if m.name == name {
			return m.value
		}
	}
	return nil
}

// scalar returns a string's text, and a number or a boolean as it was written. For anything else it is empty.
func scalar(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) == nil || len(value) == 0 || value[0] == '{' || value[0] == '[' {
		return text
	}
	return string(value)
}

// layout is what Factflow writes of a document's structure, so that it can be read back.
type layout struct {
	Blocks   []fact.Block `json:"blocks"`
	Entries  []fact.Entry `json:"entries"`
	Pages    []int        `json:"pages"`
	Markdown bool         `json:"markdown"`
}

// layoutsIn returns the records' layouts by their address. Other programs use the same names for other things, which are ignored.
func layoutsIn(name, text string) map[string]layout {
	layouts := map[string]layout{}
	if !slices.ContainsFunc([]string{`"entries"`, `"pages"`, `"markdown"`}, func(key string) bool { return strings.Contains(text, key) }) {
		return nil
	}
	// The file has been read once without error.
	_ = textfile.EachJSON(name, text, func(at textfile.Row, record json.RawMessage) error {
		var l layout
		if json.Unmarshal(record, &l) == nil {
			layouts[at.Address()] = l
		}
		return nil
	})
	return layouts
}

// apply gives doc the parts of the layout that fit its text, which somebody may have edited since.
func (l layout) apply(doc *fact.Document) {
	doc.Markdown = l.Markdown
	if len(l.Pages) > 0 && l.Pages[0] == 0 && slices.IsSorted(l.Pages) && slices.Max(l.Pages) <= len(doc.Text) {
		doc.Pages = l.Pages
	}
	isEdge := func(at int) bool { return at == len(doc.Text) || utf8.RuneStart(doc.Text[at]) }
	end := 0
	for _, e := range l.Entries {
		day, _ := date.Day(string(e.Date))
		if e.Start < end || e.Empty() || e.End > len(doc.Text) || !isEdge(e.Start) || !isEdge(e.End) || day != e.Date {
			return
		}
		end = e.End
	}
	if len(l.Entries) > 0 {
		doc.Entries, doc.Blocks = l.Entries, l.Blocks // package sentence checks the blocks
	}
}
