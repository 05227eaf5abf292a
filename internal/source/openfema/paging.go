package openfema

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"factflow/internal/source/page"
)

type metadata struct {
	// Count is 0 unless the request asked for it.
	Skip, Top, Count int
	// These are strings, but older answers have an object for the order.
	Filter, OrderBy any
}

// A window is the part of a query's rows that one page holds.
type window struct {
	metadata
	rows    int
	known   bool     // the answer had metadata
	address *url.URL // nil for a file
	// repeated says that the server ignored $skip and gave its first page again, as a plain file server does.
	repeated bool
}

func windowOf(address string, m *metadata, rows int) window {
	w := window{rows: rows}
	var skip, top int
	if u, err := url.Parse(address); err == nil && page.IsWeb(u) {
		w.address = u
		skip, _ = strconv.Atoi(u.Query().Get("$skip"))
		top, _ = strconv.Atoi(u.Query().Get("$top"))
	}
	if m == nil {
		w.Skip, w.Top = skip, top // with $metadata=off there are still pages
		return w
	}
	w.metadata, w.known = *m, true
	w.repeated = m.Skip == 0 && skip > 0
	w.Top = cmp.Or(w.Top, top, pageSize)
	return w
}

// more reports whether rows may follow this page.
func (w window) more() bool {
	if w.Count > 0 {
		return w.rows > 0 && w.Skip+w.rows < w.Count
	}
	return w.Top > 0 && w.rows == w.Top
}

var orderedByID = regexp.MustCompile(`(?:^|,)\s*id\b`)

func (w window) next() []page.Link {
	if w.address == nil || !w.more() {
		return nil
	}
	u, query := *w.address, w.address.Query()
	skip := w.Skip + w.rows
	if !w.stable() {
		// Pages overlap and leave gaps unless the order has no ties. The new order may move rows out of
		// this page, so it is asked for again.
		query.Set("$orderby", cmp.Or(query.Get("$orderby"), "disasterNumber desc")+",id")
		skip = w.Skip
	}
	query.Set("$skip", strconv.Itoa(skip))
	query.Set("$top", strconv.Itoa(w.Top))
	u.RawQuery, u.Fragment = encode(query), ""
	return []page.Link{{URL: u.String(), Kind: page.Live}}
}

func (w window) stable() bool { return orderedByID.MatchString(w.address.Query().Get("$orderby")) }

func (w window) pagesLeft() int {
	if w.address == nil || w.Count <= 0 || !w.more() {
		return 0
	}
	left := (w.Count - w.Skip - 1) / w.rows
	if !w.stable() {
		left++
	}
	return left
}

var (
	// These fields are the same in all of a disaster's rows, so a filter on them drops no area.
	disasterTerm = regexp.MustCompile(`(?i)\b(?:disasterNumber|femaDeclarationString|state|declarationDate|declarationType|fyDeclared)` +
		` (?:eq|ne|ge|gt|le|lt) (?:'[^']*'|\d+)|\b(?:and|or)\b|[() ]`)
	byDisaster = regexp.MustCompile(`(?i)^(?:declarationDate(?: \w+)?,\s*)?disasterNumber\b`)
)

// whole reports whether the page is sure to hold all rows of a disaster, given whether that disaster
// has the page's first row and its last.
func (w window) whole(first, last bool) bool {
	filter, _ := w.Filter.(string)
	order, _ := w.OrderBy.(string)
	if !w.known || disasterTerm.ReplaceAllString(filter, "") != "" {
		return false
	}
	if !byDisaster.MatchString(strings.TrimSpace(order)) {
		first, last = true, true
	}
	return (!first || w.Skip == 0) && (!last || !w.more())
}
