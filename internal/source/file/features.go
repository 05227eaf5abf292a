package file

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/table"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
)

const (
	// maxProperties is how many names the records of one file may have between them, and maxValues bounds names times records.
	maxProperties = 1000
	maxValues     = 5_000_000
)

// isCollection reports whether o is GeoJSON's FeatureCollection, or ArcGIS's answer to a query.
func (o object) isCollection() bool {
	features := o.get("features")
	isMap := scalar(o.get("type")) == "FeatureCollection" || o.get("text") == nil
	return len(features) > 0 && features[0] == '[' && isMap
}

// properties returns those of a single feature, or nil if o is none.
func (o object) properties() json.RawMessage {
	if scalar(o.get("type")) == "Feature" {
		return o.get("properties")
	}
	return nil
}

// recordTable collects records, whose names need not agree, as the rows of a table.
type recordTable struct {
	dates date.Parser
	// layer describes the fields of an ArcGIS layer by their names.
	layer   map[string]layerField
	columns map[string]int
	header  []table.Cell
	rows    table.Table
	title   string
	cut     bool
}

// readRows reads features or other records as one document. A record's row is its place in the file, counted from 1.
func readRows(name, text string, dates date.Parser) (page.Content, error) {
	dates.Near = dates.InName(stemOf(name))
	t := recordTable{dates: dates, columns: map[string]int{}}
	err := textfile.EachJSON(name, text, func(at textfile.Row, record object) error {
		if err := t.add(record); err != nil {
			return at.Errorf("%w", err)
		}
		return nil
	})
	if err != nil {
		return page.Content{}, err
	}
	statements, err := t.statements()
	if err != nil {
		return page.Content{}, fact.BadInput("%s: %w", name, err)
	}
	var content page.Content
	if len(statements) > 0 {
		doc := rowsDocument(name, "", statements, dates)
		doc.Title = cmp.Or(t.title, doc.Title)
		content.Documents = []fact.Document{doc}
	}
	if t.cut {
		content.Unread = []page.Unread{{
			Part: fmt.Sprintf("the features after number %d", len(t.rows)), Reason: "the server sent only some; narrow the query",
		}}
	}
	return content, nil
}

func (t *recordTable) add(record object) error {
	if record.isCollection() {
		return t.addCollection(record)
	}
	properties := record.properties()
	if properties == nil {
		return t.addRow(record)
	}
	var inner object
	if err := json.Unmarshal(properties, &inner); err != nil {
		return fmt.Errorf("properties: %w", err)
	}
	return t.addRow(inner)
}

func (t *recordTable) addCollection(collection object) error {
	var features []struct{ Properties, Attributes object }
	if err := json.Unmarshal(collection.get("features"), &features); err != nil {
		return errors.New(`"features" must be a list of objects, each with its "properties" or "attributes"`)
	}
	// The rest is optional, and other servers may use the names otherwise.
	var described []layerField
	var about object
	_ = json.Unmarshal(collection.get("fields"), &described)
	_ = json.Unmarshal(collection.get("properties"), &about)
	t.layer = map[string]layerField{}
	for _, f := range described {
		t.layer[f.Name] = f
	}
	t.title = spaced(cmp.Or(scalar(collection.get("title")), scalar(collection.get("name"))))
	t.title = t.title[:min(len(t.title), longestTitle)]
	t.cut = t.cut || scalar(collection.get("exceededTransferLimit")) == "true" || scalar(about.get("exceededTransferLimit")) == "true"
	for _, f := range features {
		if err := t.addRow(append(f.Properties, f.Attributes...)); err != nil {
			return err
		}
	}
	return nil
}

func (t *recordTable) addRow(record object) error {
	values, err := t.values(record, "", 0)
	if err != nil {
		return err
	}
	// What names the record comes first, wherever the server put it.
	if at := slices.IndexFunc(values, func(v value) bool { return namesRecord.MatchString(v.name) }); at > 0 && len(t.rows) == 0 {
		values = slices.Concat(values[at:at+1], values[:at], values[at+1:])
	}
	row := table.Row{Number: len(t.rows) + 1}
	for _, v := range values {
		column, known := t.columns[v.name]
		if !known {
			column = len(t.header)
			t.columns[v.name] = column
			t.header = append(t.header, table.Cell{Text: v.name})
		}
		if len(t.header) > maxProperties || len(t.header)*row.Number > maxValues || row.Number > textfile.MaxRows {
			return fmt.Errorf("there are more than %d names, %d records or %d values, the limit for one file; split it",
				maxProperties, textfile.MaxRows, maxValues)
		}
		row.Cells = append(row.Cells, make([]table.Cell, max(column+1-len(row.Cells), 0))...)
		row.Cells[column] = v.cell
	}
	t.rows = append(t.rows, row)
	return nil
}

func (t *recordTable) statements() ([]table.Statement, error) {
	all := append(table.Table{{Cells: t.header}}, t.rows...)
	if err := refuseClaims(all); err != nil {
		return nil, err
	}
	return all.Records(t.dates)
}
