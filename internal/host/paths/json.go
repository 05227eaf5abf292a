package paths

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"path"
	"regexp"
	"unicode/utf8"
)

// JSON is Hide for JSON or JSON Lines. All else in it stays byte for byte, so data without a path comes back as it was.
func (n *Names) JSON(data []byte) []byte {
	n.learn(func(visit rewriter) { rewriteJSON(data, visit) })
	return rewriteJSON(data, n.hide)
}

// File hides the paths in a file of JSON or of other text, as its name tells. Any other file comes back as it was.
func (n *Names) File(name string, data []byte) []byte {
	switch {
	case path.Ext(name) == ".json", path.Ext(name) == ".jsonl":
		return n.JSON(data)
	case utf8.Valid(data):
		return []byte(n.Text(string(data)))
	}
	return data
}

// stringOrKey matches a string, and the colon after it if it is a key.
var stringOrKey = regexp.MustCompile(`"[^"\\]*(?:\\.[^"\\]*)*"(?:\s*:)?`)

// rewriteJSON rewrites each string that is no key. Its field is the last key before it.
func rewriteJSON(data []byte, rewrite rewriter) []byte {
	field := ""
	return stringOrKey.ReplaceAllFunc(data, func(token []byte) []byte {
		if bytes.HasSuffix(token, []byte(":")) {
			field = fieldName(string(bytes.Trim(token, "\": \t\r\n")))
			return token
		}
		var text string
		if json.Unmarshal(token, &text) != nil {
			return token
		}
		rewritten := rewriteString(field, text, rewrite)
		if rewritten == text {
			return token
		}
		quoted, _ := json.Marshal(rewritten) // a string cannot fail
		return quoted
	})
}

// rewriteString also looks into a workflow's payload, which a history has as JSON in base64.
func rewriteString(field, text string, rewrite rewriter) string {
	if field != "data" {
		return rewrite(field, text)
	}
	payload, err := base64.StdEncoding.DecodeString(text)
	if err != nil || !json.Valid(payload) {
		return rewrite(field, text)
	}
	return base64.StdEncoding.EncodeToString(rewriteJSON(payload, rewrite))
}
