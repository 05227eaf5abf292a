package dataset

import "strings"

// escapes are the Penn Treebank's, which FEVER has in its text and in its page ids.
var escapes = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}", "-COLON-", ":")

// detokenize turns Penn Treebank tokens back into prose, which is what the models and the rules for
// numbers and dates expect.
func detokenize(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	opens := true // no space follows
	for token := range strings.FieldsSeq(escapes.Replace(text)) {
		joined := opens
		opens = false
		switch token {
		case "``":
			token, opens = `"`, true
		case "`":
			token, opens = "'", true
		case "''":
			token, joined = `"`, true
		case "--":
			token = "–"
		case "(", "[", "{", "“", "$", "US$", "£", "€", "#":
			opens = true
		case ".", ",", ";", ":", "!", "?", "%", ")", "]", "}", "”", "...", "'", "'s", "’s", "'re", "'ve", "'ll", "'d", "'m", "n't":
			joined = true
		}
		if !joined {
			out.WriteByte(' ')
		}
		out.WriteString(token)
	}
	return out.String()
}
