package file

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"factflow/internal/source/table"
	"factflow/internal/source/web"
	"factflow/internal/tabular/textfile"
)

// deepestProperty is how many objects and lists a record's value may lie in.
const deepestProperty = 8

var (
	// technicalName matches the names, as textfile.Key spells them, of a record's ids, place and drawing.
	technicalName = regexp.MustCompile(`^(?:[@:]?id|[fgo]id|uu?id|guid(?:_ispermalink)?|(?:object|global)_?id(?:_?\d+)?|:@.*|` +
		`(?:the_)?geom(?:etry)?|coordinates|bbox|(?:point_)?[xy]|lat(?:itude)?|lon(?:g|gitude)?|lng|shape(?:[_.].*)?|` +
		`marker_.*|(?:stroke|fill)(?:_.*)?|icon|styleurl)$`)
	uuid        = regexp.MustCompile(`^\{?[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\}?$`)
	namesRecord = regexp.MustCompile(`(?i)^(?:title|(?:shelter|site|facility|road|street|incident|zone)? ?name)$`)
	timeName    = regexp.MustCompile(`(?i)date|time|created|modified|edited|reported|issued|expir|start|end|open|clos|sent|effective|` +
		`publish|posted|as ?of|etr|restor|\b(?:at|dt|on)$`)
	htmlTag = regexp.MustCompile(`(?i)</?(?:br|p|div|span|b|i|a|s|del|strong|em|ul|li|table|font)\b[^<>]*>`)
)

// layerField is what ArcGIS tells of a field beside the features.
type layerField struct {
	Name, Alias, Type string
	Domain            struct {
		CodedValues []struct {
			Name string
			Code json.RawMessage
		}
	}
}

// value is a property as a cell under its column's name.
type value struct {
	name string
	cell table.Cell
}

// values returns the properties of a record that say something. Those of an inner object are named after both.
func (t *recordTable) values(record object, outer string, depth int) (values []value, err error) {
	for _, m := range record {
		field := t.layer[m.name]
		if technicalName.MatchString(textfile.Key(m.name)) || field.Type == "esriFieldTypeOID" {
			continue
		}
		more, err := t.valuesOf(m.value, strings.TrimSpace(outer+" "+spaced(cmp.Or(field.Alias, m.name))), field, depth)
		if err != nil {
			return nil, err
		}
		values = append(values, more...)
	}
	return values, nil
}

func (t *recordTable) valuesOf(raw json.RawMessage, name string, field layerField, depth int) ([]value, error) {
	const longestName = 1000
	if depth > deepestProperty || len(name) > longestName {
		return nil, fmt.Errorf("%.60q lies more than %d levels deep, or its name has more than %d bytes", name, deepestProperty, longestName)
	}
	var inner object
	var items []json.RawMessage
	switch {
	case raw[0] == '{' && json.Unmarshal(raw, &inner) == nil:
		if inner.get("coordinates") != nil {
			return nil, nil // a geometry under another name
		}
		return t.values(inner, name, depth+1)
	case raw[0] == '[' && json.Unmarshal(raw, &items) == nil:
		var texts []string
		for _, item := range items {
			values, err := t.valuesOf(item, "", field, depth+1)
			if err != nil {
				return nil, err
			}
			for _, v := range values {
				texts = append(texts, strings.TrimPrefix(v.name+": "+v.cell.Text, ": "))
			}
		}
		return []value{{name, table.Cell{Text: strings.Join(texts, ", ")}}}, nil
	}
	return []value{{name, t.cell(scalar(raw), name, field)}}, nil
}

// cell writes a value as a map's pop-up would show it.
func (t *recordTable) cell(text, name string, field layerField) table.Cell {
	for _, coded := range field.Domain.CodedValues {
		if scalar(coded.Code) == text {
			return table.Cell{Text: coded.Name}
		}
	}
	moment, isMoment := epoch(text, name, field)
	switch {
	case isMoment:
		local := moment.In(cmp.Or(t.dates.Zone, time.UTC))
		if moment.Equal(moment.Truncate(24 * time.Hour)) {
			return table.Cell{Text: moment.Format(time.DateOnly)} // midnight in UTC stands for a day
		}
		return table.Cell{Text: local.Format("2006-01-02 15:04 MST"), Time: local.Format(time.RFC3339)}
	case uuid.MatchString(text):
		return table.Cell{}
	case htmlTag.MatchString(text):
		return table.Cell{Text: strings.ReplaceAll(web.Text(text), "\n", "; ")}
	}
	return table.Cell{Text: text}
}

// epoch reads a count of milliseconds or seconds since 1970 in a field of dates. Going by a name, it takes only the years 2001 to 2065.
func epoch(text, name string, field layerField) (time.Time, bool) {
	count, err := strconv.ParseInt(text, 10, 64)
	switch {
	case err != nil:
		return time.Time{}, false
	case field.Type == "esriFieldTypeDate", count >= 1e12 && count < 3e12 && timeName.MatchString(name):
		return time.UnixMilli(count).UTC(), true
	case count >= 1e9 && count < 3e9 && secondsName.MatchString(name):
		return time.Unix(count, 0).UTC(), true
	}
	return time.Time{}, false
}

// secondsName is stricter than timeName, since telephone numbers and sums have ten digits too.
var secondsName = regexp.MustCompile(`(?i)(?:date|time|timestamp|updated|reported)(?: ?at)?$`)

func spaced(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), " ")
}
