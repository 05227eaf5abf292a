package feed

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"html"
	"regexp"
	"strings"
	"time"

	"github.com/mmcdole/gofeed"

	"factflow/internal/fact"
	"factflow/internal/source/alert"
	"factflow/internal/source/web"
)

func document(feed *gofeed.Feed, item *gofeed.Item) fact.Document {
	title := strings.Join(strings.Fields(plain(item.Title)), " ")
	body := cmp.Or(plain(item.Content), plain(item.Description))
	language, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(feed.Language)), "-")
	if len(language) != 2 {
		language = ""
	}
	date := cmp.Or(dateOf(item.Published, item.PublishedParsed), dateOf(item.Updated, item.UpdatedParsed))

	if m, ok := alertIn(item); ok {
		m.Headline, m.Description, m.Language = title, body, language
		doc := m.Document()
		doc.Date = cmp.Or(doc.Date, date)
		return doc
	}
	// A title is often the entry's chief statement, and only the text can be quoted.
	lines := []string{title, body}
	if strings.HasPrefix(body, title) {
		lines = lines[1:]
	}
	if sentence := earthquake(title, body); sentence != "" {
		lines = []string{sentence, body}
	}
	expires, _ := time.Parse(time.RFC3339, capField(item, "expires"))
	return fact.Document{
		Title:    cmp.Or(title, strings.Join(strings.Fields(plain(feed.Title)), " "), "Feed entry"),
		Date:     date,
		Text:     strings.TrimSpace(spellDates(strings.Join(lines, "\n"), feed)),
		Language: language,
		Expires:  expires,
	}
}

// fingerprint tells entries apart by something that stays the same when the feed moves on.
func fingerprint(item *gofeed.Item) string {
	sum := sha256.Sum256([]byte(cmp.Or(item.GUID, item.Published) + "\n" + item.Title))
	return fmt.Sprintf("%x", sum[:4])
}

var (
	tag       = regexp.MustCompile(`</?[A-Za-z][A-Za-z\d:]*(?:\s[^<>]*)?/?>|<!--`)
	lineBreak = regexp.MustCompile(`(?i)\s*<br\s*/?>[ \t]*\r?\n?`)
)

// plain returns the text of a field, which may be HTML or not whatever the feed declares.
func plain(field string) string {
	// Bulletins come with a <br> at the end of each wrapped line, and no other markup.
	if text := lineBreak.ReplaceAllString(field, "\n"); !tag.MatchString(text) {
		return alert.Unwrap(html.UnescapeString(text))
	}
	return web.Text(field)
}
