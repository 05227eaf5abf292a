// Package page is what the readers of all kinds of source have in common: the bytes that go in, and the
// documents and links that come out. A reader does no I/O.
package page

import (
	"bytes"
	"mime"
	"net/url"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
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
}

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
}

// Link is a page that a crawl may go on to.
type Link struct {
	// URL is absolute, http or https, and has no fragment.
	URL  string   `json:"url"`
	Kind LinkKind `json:"kind"`
	// Date and State, a postal code such as "IL", are set when the linking page tells them.
	Date  fact.Date `json:"date,omitempty"`
	State string    `json:"state,omitempty"`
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
