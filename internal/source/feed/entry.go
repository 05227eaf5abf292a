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
	"factflow/internal/source/page"
	"factflow/internal/source/web"
	"factflow/internal/text/date"
)

// entry is one item of a feed.
type entry struct {
	*gofeed.Item
	feed *gofeed.Feed
	cap  alert.Entry
	// dates has the entry's own time as Near.
	dates date.Parser
}

// documents gives one document, or one for each alert and language that the entry holds. It leaves the URLs to the caller.
func (e entry) documents() []fact.Document {
	title, body := e.oneLine(e.Title), e.plain(e.Content)
	if body.Text == "" {
		body = e.plain(e.Description)
	}
	if len(e.cap.Messages) == 0 {
		return []fact.Document{e.article(title, body)}
	}
	docs := make([]fact.Document, len(e.cap.Messages))
	for i, m := range e.cap.Messages {
		if !e.cap.Embedded {
			m = e.complete(m, title, body.Text)
		}
		docs[i] = m.Document(e.dates)
		if docs[i].Date == "" {
			docs[i].SetWhen(e.dates.Near)
		}
	}
	return docs
}

// unreadTimes names the entry's CAP times that cannot be read.
func (e entry) unreadTimes() (unread []page.Unread) {
	messages := e.cap.Messages
	if len(messages) == 0 {
		messages = []alert.Message{{Expires: e.cap.Expires}}
	}
	for _, m := range messages {
		unread = append(unread, m.UnreadTimes(e.dates)...)
	}
	return unread
}

// complete fills in what an entry's CAP fields leave to the feed's own.
func (e entry) complete(m alert.Message, title, body string) alert.Message {
	m.Headline, m.Description = cmp.Or(m.Headline, title), cmp.Or(m.Description, body)
	m.Language = cmp.Or(m.Language, e.language())
	// The weather service's ids are addresses that end in the identifier.
	m.ID.Identifier = cmp.Or(m.ID.Identifier, strings.TrimPrefix(e.GUID, alert.Kind.Site.Origin+"/alerts/"))
	if sent := e.dates.Near.Issued; m.Sent == "" && !sent.IsZero() {
		m.Sent = sent.Format(time.RFC3339)
	}
	// The weather service names its office only at the end of the title.
	if _, office, ok := strings.Cut(title, " by NWS"); ok {
		m.Sender = "NWS" + office
	}
	return m
}

// article is the document of an entry that is no alert.
func (e entry) article(title string, body fact.Document) fact.Document {
	// A title is often the entry's chief statement, and only the text can be quoted.
	first := cmp.Or(earthquake(title, body.Text), title)
	text := body.Text
	if !strings.HasPrefix(text, first) {
		text = first + "\n" + text
	}
	expires, _ := e.dates.Parse(e.cap.Expires) // unreadTimes reports what cannot be read
	doc := fact.Document{
		Title:    cmp.Or(title, e.oneLine(e.feed.Title), "Feed entry"),
		Text:     strings.TrimSpace(spellDates(text, e.feed)),
		Language: e.language(),
		Expires:  expires.Issued,
	}
	doc.SetWhen(e.dates.Near)
	if doc.Date == "" {
		doc.SetWhen(e.dates.Head(strings.Split(doc.Text, "\n")))
	}
	if before, isIntact := strings.CutSuffix(doc.Text, body.Text); isIntact {
		for _, part := range body.Entries {
			part.Start, part.End = part.Start+len(before), part.End+len(before)
			doc.Entries = append(doc.Entries, part)
		}
	}
	return doc
}

func (e entry) language() string {
	language, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(e.feed.Language)), "-")
	if len(language) != 2 {
		return ""
	}
	return language
}

// fingerprint tells entries apart by something that stays the same when the feed moves on.
func (e entry) fingerprint() string {
	sum := sha256.Sum256([]byte(cmp.Or(e.GUID, e.Published) + "\n" + e.Title))
	return fmt.Sprintf("%x", sum[:4])
}

var (
	tag       = regexp.MustCompile(`</?[A-Za-z][A-Za-z\d:]*(?:\s[^<>]*)?/?>|<!--`)
	lineBreak = regexp.MustCompile(`(?i)\s*<br\s*/?>[ \t]*\r?\n?`)
)

// plain returns what a field says, which may be HTML or not whatever the feed declares.
func (e entry) plain(field string) fact.Document {
	// Bulletins come with a <br> at the end of each wrapped line, and no other markup.
	if text := lineBreak.ReplaceAllString(field, "\n"); !tag.MatchString(text) {
		return fact.Document{Text: alert.Unwrap(html.UnescapeString(text))}
	}
	return web.Fragment(field, e.dates)
}

func (e entry) oneLine(field string) string {
	return strings.Join(strings.Fields(e.plain(field).Text), " ")
}
