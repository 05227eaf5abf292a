package dataset

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"factflow/internal/tabular/textfile"
)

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
