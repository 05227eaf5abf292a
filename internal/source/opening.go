package source

import (
	"strings"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
)

// Opening returns, on one line, the start of what a page's documents say now, apart from the site's banners.
func Opening(docs []fact.Document) string {
	const mostRunes = 200
	for _, doc := range docs {
		if !doc.Banner && !doc.Replaced && strings.TrimSpace(doc.Text) != "" {
			return terminal.Shorten(strings.Join(strings.Fields(doc.Text), " "), mostRunes)
		}
	}
	return ""
}
