package textfile

import (
	"fmt"
	"strings"
	"testing"
)

func readJSON(text string) ([]Row, error) {
	fields := []Field{{Key: "text", Names: []string{"text", "body"}}, {Key: "date", Names: []string{"date", "published"}}}
	return JSON("a.json", text, fields, "add it")
}

func TestJSONFindsRecordsAndTheirPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"{\"text\":\"a\"}\r\n\r\n\uFEFF{\"TEXT \":\"b\"}": "a.json:1 map[text:a]; a.json:3 map[text:b]",
		`[{"body":"a"}, "b"]`:                             "a.json:1 map[text:a]; a.json:1:2 map[text:b]",
		"[\n{\n\"text\":\"a\"\n},\n{\"text\":null}\n]":    "a.json:2 map[text:a]; a.json:5 map[text:]",
		`{"body":"b","Text":"a","date":20241118}`:         "a.json:1 map[date:20241118 text:a]",
		`{"text":"a","published":true}`:                   "a.json:1 map[text:a]",
		"[]":                                              "",
	} {
		rows, err := readJSON(text)
		var got []string
		for _, row := range rows {
			got = append(got, fmt.Sprint(row.Address(), " ", row.Fields))
		}
		if strings.Join(got, "; ") != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestJSONErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"\"a\"\n{\"words\":\"b\"}":       `line 2: there is no "text" field among {"words"}; add it`,
		"{\n\"text\":\"a\"\n\"date\":1}": "line 3: broken JSON",
		"{\"text\":\"a\n\"b\"":           "line 1: broken JSON",
		"[\"a\",\n\"b\"":                 "line 2: broken JSON: the array is not closed",
		`["a",{"text":["b"]}]`:           `line 1, item 2: "text" must be a string`,
		"// export\n":                    "line 1: expected a JSON object",

		`{"text":` + strings.Repeat("[", 10_001): "exceeded max depth",
	} {
		_, err := readJSON(text)
		wantBadInput(t, err, want)
	}
}
