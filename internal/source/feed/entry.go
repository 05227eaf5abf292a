package feed

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"html"
	"net/url"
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

// alertIn returns the alert that an entry's CAP elements describe.
func alertIn(item *gofeed.Item) (alert.Message, bool) {
	field := func(name string) string { return capField(item, name) }
	m := alert.Message{
		Status: field("status"), Type: field("msgType"), Event: field("event"), Severity: field("severity"),
		Areas: field("areaDesc"), Zones: capValues(item, "geocode", "UGC"),
		VTEC: strings.Join(capValues(item, "parameter", "VTEC"), " "),
		Sent: cmp.Or(field("sent"), item.Published, item.Updated), Effective: field("effective"), Onset: field("onset"),
		Expires: field("expires"), Ends: cmp.Or(capValues(item, "parameter", "eventEndingTime")...),
	}
	// The weather service names itself only at the end of the title.
	if _, office, ok := strings.Cut(item.Title, " by NWS"); ok {
		m.Sender = "NWS" + office
	}
	return m, m.Event != "" || m.Status != ""
}

func capField(item *gofeed.Item, name string) string {
	if elements := item.Extensions["cap"][name]; len(elements) > 0 {
		return strings.TrimSpace(elements[0].Value)
	}
	return ""
}

// capValues allows for several pairs of name and value in one element, as older feeds have them.
func capValues(item *gofeed.Item, element, name string) []string {
	var found []string
	for _, e := range item.Extensions["cap"][element] {
		values := e.Children["value"]
		for i, n := range e.Children["valueName"] {
			if n.Value == name && i < len(values) {
				found = append(found, values[i].Value)
			}
		}
	}
	return found
}

var (
	quakeTitle = regexp.MustCompile(`^M (-?\d+(?:\.\d+)?) - (?:(\d+) ?km ([NESW]{1,3}) of )?(.+)$`)
	quakeTime  = regexp.MustCompile(`(\d{4}-\d\d-\d\d \d\d:\d\d):\d\d UTC`)
	quakeDepth = regexp.MustCompile(`Depth\W+?(-?[\d.]+ km)`)
	otherCause = regexp.MustCompile(`(?i)blast|explosion|collapse|quake|landslide`)
	compass    = strings.NewReplacer("NE", "northeast-", "NW", "northwest-", "SE", "southeast-", "SW", "southwest-",
		"N", "north-", "E", "east-", "S", "south-", "W", "west-")
)

// earthquake words an entry of the US Geological Survey, which is all figures and never says
// "earthquake". It returns "" for any other entry.
func earthquake(title, body string) string {
	m, at := quakeTitle.FindStringSubmatch(title), quakeTime.FindStringSubmatch(body)
	if m == nil || at == nil || otherCause.MatchString(m[4]) {
		return ""
	}
	when, err := time.Parse("2006-01-02 15:04", at[1])
	if err != nil {
		return ""
	}
	where := "in the area of " + m[4]
	if m[2] != "" {
		where = fmt.Sprintf("%s km %s of %s", m[2], strings.TrimSuffix(compass.Replace(m[3]), "-"), m[4])
	}
	sentence := fmt.Sprintf("A magnitude %s earthquake occurred %s on %s UTC", m[1], where, when.Format("January 2, 2006 at 15:04"))
	if depth := quakeDepth.FindStringSubmatch(body); depth != nil {
		sentence += ", at a depth of " + depth[1]
	}
	return sentence + "."
}

var slashDate = regexp.MustCompile(`(^|[\s(])(\d\d?/\d\d?/\d{4})\b( \d\d?:\d\d(?::\d\d)? [AP]M)?`)

// spellDates writes out the dates of GDACS, whose 02/01/2020 a model would read as February 1. Its
// feeds write the month first before a time in AM or PM, and otherwise the day first. Other feeds do
// not tell their order, so their dates are left alone.
func spellDates(text string, feed *gofeed.Feed) string {
	if u, err := url.Parse(feed.Link); err != nil || strings.TrimPrefix(u.Host, "www.") != "gdacs.org" {
		return text
	}
	return slashDate.ReplaceAllStringFunc(text, func(match string) string {
		m, layout := slashDate.FindStringSubmatch(match), "02/01/2006"
		if m[3] != "" {
			layout = "1/2/2006"
		}
		t, err := time.Parse(layout, m[2])
		if err != nil {
			return match
		}
		return m[1] + fact.DateOf(t).InWords() + m[3]
	})
}
