package fact

import (
	"net/url"
	"strings"
)

// Origin says how Factflow came by the bytes that evidence quotes. Results of version 0.1.0 have none.
type Origin string

// The origins.
const (
	// Fetched bytes are what a site answered to Factflow's own request.
	Fetched Origin = "fetched"
	// HandedIn bytes are an upload or a file. Whatever address they bear, nothing shows that the site said so.
	HandedIn Origin = "handed_in"
)

// Provenance says where a quotation's bytes came from, which the bytes themselves cannot be trusted to tell.
type Provenance struct {
	Origin Origin `json:"origin,omitempty" enum:"fetched,handed_in"`
	// From is the page that was fetched, or the file that was handed in.
	From       string `json:"from,omitempty"`
	HandedInBy string `json:"handed_in_by,omitempty"`
	// StatedURL is the address that an upload gives as its own.
	StatedURL string `json:"stated_url,omitempty"`
}

// Link returns the web address that may be offered as the quotation's source, or "". That is never one of a site from which
// the words were not fetched.
func (e Evidence) Link() string {
	switch {
	case e.Origin != Fetched || siteOf(e.From) == "":
		return ""
	case siteOf(e.URL) == siteOf(e.From):
		return e.URL
	}
	return e.From
}

// OriginText words the provenance, such as "handed in by ann". It is empty if none was recorded.
func (e Evidence) OriginText() string {
	switch {
	case e.Origin == Fetched:
		return "fetched from " + e.From
	case e.Origin != HandedIn:
		return ""
	}
	text := "handed in by " + e.HandedInBy
	if !strings.HasPrefix(e.URL, e.From) {
		text += " as " + e.From
	}
	switch {
	case e.StatedURL != "":
		text += ", which gives " + e.StatedURL + " as its address but was not fetched from there"
	case siteOf(e.URL) != "":
		text += ", and not fetched from that address"
	}
	return text
}

// mayMislead reports whether the address alone would tell a reader less than, or other than, where the words came from.
func (e Evidence) mayMislead() bool {
	isUpload := e.Origin == HandedIn && strings.HasPrefix(e.From, "upload:")
	return isUpload || e.Origin != "" && siteOf(e.URL) != siteOf(e.From)
}

// siteOf returns the host of a web address, without "www.", and "" for anything else.
func siteOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(u.Host), "www.")
}
