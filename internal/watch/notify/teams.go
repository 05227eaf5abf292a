package notify

import (
	"encoding/json"
	"strings"
)

// object is one of JSON.
type object = map[string]any

// withCard returns a message's JSON with an Adaptive Card added, where a Teams workflow looks for one. The alert's own
// fields stay, for a flow that reads those.
func withCard(m Message) ([]byte, error) {
	var body map[string]json.RawMessage
	if err := json.Unmarshal(m.JSON, &body); err != nil {
		return nil, err
	}
	// Teams posts about 28 KB, counted in UTF-16. A workflow answers 202 before it finds a card too large.
	const mostBytes = 13_000
	for room := mostBytes; ; room = room * 3 / 4 {
		attachments, err := json.Marshal([]object{{
			"contentType": "application/vnd.microsoft.card.adaptive", "contentUrl": nil, "content": card(m.Title, m.text(room, verbatim)),
		}})
		if err != nil {
			return nil, err
		}
		if len(attachments) <= mostBytes {
			body["type"], body["attachments"] = json.RawMessage(`"message"`), attachments
			return json.Marshal(body)
		}
	}
}

// card has each line in a TextRun, since a TextBlock would read it as Markdown.
func card(title, text string) object {
	block := func(line, weight, spacing string) object {
		return object{"type": "RichTextBlock", "spacing": spacing, "inlines": []object{{"type": "TextRun", "text": line, "weight": weight}}}
	}
	blocks := []object{block(title, "Bolder", "None")}
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		spacing := "Medium"
		for line := range strings.SplitSeq(paragraph, "\n") {
			blocks = append(blocks, block(line, "Default", spacing))
			spacing = "Small"
		}
	}
	return object{
		"$schema": "http://adaptivecards.io/schemas/adaptive-card.json", "type": "AdaptiveCard", "version": "1.2",
		"body": blocks, "msteams": object{"width": "Full"},
	}
}
