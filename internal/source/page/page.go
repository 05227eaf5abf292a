// Package page is what the readers of all kinds of source have in common: the bytes that go in, and the
// documents and links that come out. A reader does no I/O.
package page

import (
	"bytes"
	"context"
	"mime"
	"net/url"
	"regexp"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
)

// Input is a response or a file.
type Input struct {
	// URL is the page's address, without credentials; for a local file it is the path.
	URL string
	// ContentType is the response's header, and empty for a file.
	ContentType string
	// Data is not compressed.
	Data []byte
	// Remote tells a response from a file.
	Remote bool
	// Zone is that of the times which name none. Nil means UTC.
	Zone *time.Location
}

// Dates returns the parser for the input's dates and times.
func (in Input) Dates() date.Parser { return date.Parser{Zone: in.Zone} }

// Extension returns a file's extension in lower case, and "" for a response.
func (in Input) Extension() string {
	if in.Remote {
		return ""
	}
	return textfile.Extension(in.URL)
}

// MediaType returns a Content-Type header without its parameters, or "" if it cannot be read.
func MediaType(contentType string) string {
	mediaType, _, _ := mime.ParseMediaType(contentType)
	return mediaType
}

// TrimStart drops the byte order mark and the white space that may stand before a format's first sign.
func TrimStart(data []byte) []byte { return bytes.TrimLeft(data, "\uFEFF \t\r\n") }

// IsWeb reports whether u is an absolute http or https URL.
func IsWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" }

// Under reports whether address is origin or lies below it.
func Under(address, origin string) bool {
	return address == origin || strings.HasPrefix(address, origin+"/")
}

// Content is what a reader found. A page that is rightly empty, such as a feed without entries, has no
// documents and no error. A page that is not what it should be is an error, worded for the user and
// without the URL.
type Content struct {
	Documents []fact.Document `json:"documents,omitempty"`
	// Links are in the page's order.
	Links []Link `json:"links,omitempty"`
	// PagesLeft is how many pages of a listing follow this one, if the page tells.
	PagesLeft int `json:"pages_left,omitempty"`
	// Copyright is the year of a notice that the documents' text leaves out, such as one in a page's footer.
	Copyright int `json:"copyright,omitempty"`
	// Unread are the parts that could not be read, though the rest could.
	Unread []Unread `json:"unread,omitempty"`
}

// Unread is a part of a page or file that may say something and could not be read.
type Unread struct {
	// Part names it within its file, such as `sheet "Notes"`, "page 3" or "attachment map.dwg".
	Part string `json:"part"`
	// Reason is worded for the user.
	Reason string `json:"reason"`
	// File is the path of the file that holds the part, if a saved page keeps it apart. A run that has that file misses nothing.
	File string `json:"file,omitempty"`
}

// Link is a page that a crawl may go on to.
type Link struct {
	// URL is absolute, http or https, and has no fragment.
	URL  string   `json:"url"`
	Kind LinkKind `json:"kind"`
	// Date, its moment Issued, and State, a postal code such as "IL", are set when the linking page tells them.
	Date   fact.Date `json:"date,omitempty"`
	Issued time.Time `json:"issued,omitzero"`
	State  string    `json:"state,omitempty"`
}

// LinkKind tells a repeat crawl whether it has to ask for a page again.
type LinkKind string

// The kinds of link.
const (
	// Live is a page that changes, such as the first of a listing or any page of an API's answer.
	Live LinkKind = "live"
	// Entry is an item of a listing, which seldom changes.
	Entry LinkKind = "entry"
	// Older is a further page of the same newest-first listing.
	Older LinkKind = "older"
	// Linked is the page behind an entry that the feed itself sums up. It is fetched only on request.
	Linked LinkKind = "linked"
)

// Kind is all that package source knows of a kind of source. Each reader's package has one.
type Kind struct {
	// Extensions, such as ".rss", say which files are taken from a folder or as an upload.
	Extensions []string
	// Matches reports whether a page or file is of this kind. It should not need the data to be whole,
	// so that Read can say when it is not.
	Matches func(Input) bool
	Read    func(context.Context, Input) (Content, error)
	// Site is nil unless the kind has a publisher that users name by a scheme, as in nws:IL.
	Site *Site
}

// Site is a publisher with a scheme of its own.
type Site struct {
	// Scheme is in lower case, and Forms lists the names under it for someone who has mistyped one.
	Scheme, Forms string
	// Seeds returns the pages at which a crawl starts, or none if what follows the colon names nothing.
	// state, a postal code, and since may be empty. byState says that a state narrows this source.
	Seeds func(name, state string, since fact.Date) (seeds []Link, byState bool)
	// Gap, if set, returns an error for a name whose seeds miss part of what its user would expect of them.
	Gap func(name string) error
	// Origin is the URL under which all its pages lie. Alias, if set, matches other ways to write that,
	// and has the slash that follows as its first group.
	Origin string
	Alias  *regexp.Regexp
	// MirrorVariable is the environment variable that may name a stand-in for Origin.
	MirrorVariable string
	// API says that the site is made for programs. Its robots.txt does not apply, and every answer goes to
	// the kind's reader whatever it looks like, so that a proxy's notice is never taken for a document.
	API bool
	// Public lets a caller on the web name the scheme. Its seeds are then fetched without the guard against
	// private addresses, so no name may lead outside Origin.
	Public bool
}
