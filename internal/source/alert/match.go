package alert

import (
	"bytes"
	"encoding/json"
	"regexp"
	"time"
)

var problemType = regexp.MustCompile(`^https?://[^/]*weather\.gov/problems/`)

// isGeoJSON reports whether data is an answer of the weather service: alerts, an empty collection or a problem report.
// It goes by the outermost fields and the first feature, since a user's own documents may hold anything further in.
// It does not need the data to be whole, so that read can say when it is not.
func isGeoJSON(data []byte) bool {
	top := fieldsOf(data)
	if top["text"] != nil {
		return false
	}
	switch kind := stringOf(top["type"]); kind {
	case "Feature":
		return isAlert(fieldsOf(top["properties"]))
	case "FeatureCollection":
		features, isList := bytes.CutPrefix(top["features"], []byte("["))
		features = bytes.TrimSpace(features)
		return isList && (bytes.HasPrefix(features, []byte("]")) || isAlert(fieldsOf(fieldsOf(features)["properties"])))
	default:
		return problemType.MatchString(kind)
	}
}

// isAlert reports whether a feature's properties have the weather service's type, or else the fields that it takes from CAP.
func isAlert(properties map[string][]byte) bool {
	if stringOf(properties["@type"]) == "wx:Alert" {
		return true
	}
	_, err := time.Parse(time.RFC3339, stringOf(properties["sent"]))
	return stringOf(properties["event"]) != "" && stringOf(properties["areaDesc"]) != "" && err == nil
}

// fieldsOf returns the fields of the JSON object that data starts with. If that is cut short, the last field has all the rest.
func fieldsOf(data []byte) map[string][]byte {
	d := json.NewDecoder(bytes.NewReader(data))
	open, err := d.Token()
	if err != nil || open != json.Delim('{') {
		return nil
	}
	fields := map[string][]byte{}
	for d.More() {
		key, err := d.Token()
		if err != nil {
			break
		}
		name, _ := key.(string)
		fields[name] = bytes.TrimLeft(data[d.InputOffset():], ": \t\r\n")
		var value json.RawMessage
		if d.Decode(&value) != nil {
			break
		}
		fields[name] = value
	}
	return fields
}

// stringOf returns a JSON string's text, and "" for any other value.
func stringOf(value []byte) string {
	var s string
	_ = json.Unmarshal(value, &s)
	return s
}
