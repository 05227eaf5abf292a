// Package feed reads RSS and Atom feeds: a document for each entry, and the entries' links.
package feed

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mmcdole/gofeed"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"

	"factflow/internal/source/alert"
	"factflow/internal/source/page"
)

// Kind is RSS and Atom feeds.
var Kind = page.Kind{
	Extensions: []string{".atom", ".rss", ".xml"},
	Matches:    func(in page.Input) bool { return rootOf(in.Data) != "" },
	Read:       read,
}

// rootOf returns the name of a feed's outermost element as it is written, or "" for other data.
func rootOf(data []byte) string {
	const room = 16 << 10
	head := page.TrimStart(data[:min(len(data), room)])
	if !bytes.HasPrefix(head, []byte("<")) {
		return ""
	}
	d := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8(head, nil)))
	d.Strict = false
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // the names are ASCII
	for {
		token, err := d.RawToken()
		if err != nil {
			return ""
		}
		if e, ok := token.(xml.StartElement); ok {
			name := strings.ToLower(e.Name.Local)
			if name == "rss" || name == "feed" || name == "rdf" && bytes.Contains(head, []byte("purl.org/rss/")) {
				return strings.TrimPrefix(e.Name.Space+":"+e.Name.Local, ":")
			}
			return ""
		}
	}
}

// read gives a document for each entry that says anything. Its URL is the entry's link, with a
// fragment added where entries share one.
func read(_ context.Context, in page.Input) (page.Content, error) {
	entries, err := parse(in)
	if err != nil {
		return page.Content{}, err
	}
	links, uses := make([]string, len(entries)), map[string]int{}
	for i, e := range entries {
		links[i] = linkOf(e.Item, in.URL, e.feed.Link)
		uses[links[i]]++
	}

	var content page.Content
	linked, taken := map[string]bool{"": true}, map[string]bool{}
	for i, e := range entries {
		if e.cap.Err != nil {
			content.Unread = append(content.Unread, page.Unread{Part: "entry " + strconv.Itoa(i+1), Reason: e.cap.Err.Error()})
			continue // its title may be that of a drill
		}
		docs := e.documents()
		for _, unread := range e.unreadTimes() {
			unread.Part = fmt.Sprintf("entry %d, %s", i+1, unread.Part)
			content.Unread = append(content.Unread, unread)
		}
		if !linked[links[i]] {
			linked[links[i]] = true
			content.Links = append(content.Links, page.Link{URL: links[i], Kind: page.Linked, Date: docs[0].Date, Issued: docs[0].Issued})
		}
		address := links[i]
		if address == "" || uses[address] > 1 {
			address = cmp.Or(address, in.URL) + "#entry-" + e.fingerprint()
		}
		if taken[address] {
			address += "-" + strconv.Itoa(i+1)
		}
		for n, doc := range docs {
			doc.URL = address
			if n > 0 {
				doc.URL += "#" + strconv.Itoa(n+1)
			}
			if doc.Text != "" {
				taken[address] = true
				content.Documents = append(content.Documents, doc)
			}
		}
	}
	return content, nil
}

var emptyRoot = regexp.MustCompile(`^(?:<[?!][^<>]*>\s*)*<[^<>]*/>\s*$`)

func parse(in page.Input) ([]entry, error) {
	// The parser forgives much, and half a feed must not pass for the whole.
	data := page.TrimStart(in.Data)
	if !bytes.Contains(data, []byte("</"+rootOf(in.Data))) && !emptyRoot.Match(data) {
		return nil, errors.New("the feed is cut short")
	}
	data = asDeclared(data, in.ContentType)
	feed, err := gofeed.NewParser().Parse(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the feed is cut short or is not valid XML: %w", err)
	}
	alerts, err := alert.InFeed(data)
	if err != nil {
		return nil, fmt.Errorf("the feed's alerts cannot be read: %w", err)
	}
	if alerts != nil && len(alerts) != len(feed.Items) {
		return nil, errors.New("the feed is not valid XML, so its alerts cannot be matched with its entries")
	}

	entries, rebuilt := make([]entry, len(feed.Items)), isRebuilt(feed.Items)
	for i, item := range feed.Items {
		entries[i] = entry{Item: item, feed: feed, dates: in.Dates()}
		entries[i].dates.Near = whenSaid(item, rebuilt, in.Dates())
		if alerts != nil {
			entries[i].cap = alerts[i]
		}
	}
	return entries, nil
}

// linkOf returns an entry's address if it is on the web. In a saved feed, a relative one starts from
// the site that the feed names.
func linkOf(item *gofeed.Item, bases ...string) string {
	link := strings.TrimSpace(item.Link)
	if link == "" && strings.HasPrefix(item.GUID, "http") {
		link = item.GUID
	}
	if link == "" {
		return ""
	}
	for _, base := range append(bases, "") {
		from, err := url.Parse(base)
		if err != nil {
			continue
		}
		if u, err := from.Parse(link); err == nil && page.IsWeb(u) {
			u.User, u.Fragment = nil, ""
			return u.String()
		}
	}
	return ""
}

var declaration = regexp.MustCompile(`^<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// asDeclared mends a feed that the parser would take for UTF-8 and that is not: it is in the
// header's character set, or else has the stray bytes of text pasted on Windows.
func asDeclared(data []byte, contentType string) []byte {
	if m := declaration.FindSubmatch(data); utf8.Valid(data) || m != nil && !bytes.EqualFold(m[1], []byte("utf-8")) {
		return data
	}
	_, params, _ := mime.ParseMediaType(contentType)
	if enc, name := charset.Lookup(params["charset"]); enc != nil && name != "utf-8" {
		if decoded, err := enc.NewDecoder().Bytes(data); err == nil {
			return decoded
		}
	}
	mended := make([]byte, 0, len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		mended, data = utf8.AppendRune(mended, r), data[size:]
	}
	return mended
}
