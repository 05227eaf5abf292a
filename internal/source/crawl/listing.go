package crawl

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"factflow/internal/source/page"
	"factflow/internal/store"
	"factflow/storage"
)

// memory is what is kept of a listing's page from visit to visit.
//
// New entries push old ones off a page. The page remembers those, so the stored copies of the later
// pages still complete the listing, and need not be asked for. Only when even the page's last entry is
// new may others have gone unseen to the next one.
type memory struct {
	// Entries are all that the page ever listed, newest first.
	Entries storage.Ref `json:"entries,omitzero"`
	// New is how many of them the visit of the run Since added.
	New   int    `json:"new,omitempty"`
	Since string `json:"since,omitempty"`
	// OverflowedAt is when the page last had to be followed by a new copy of the next.
	OverflowedAt time.Time `json:"overflowed_at,omitzero"`
	Fingerprint  string    `json:"print,omitempty"`
}

const entriesFormat store.Format[[]page.Link] = "listing-entries/1"

func splitLinks(links []page.Link) (entries, older []page.Link) {
	for _, link := range links {
		if link.Kind == page.Older {
			older = append(older, link)
		} else {
			entries = append(entries, link)
		}
	}
	return entries, older
}

// fingerprintOf identifies what a page lists and says, whatever its own address and footer.
func fingerprintOf(address string, content page.Content) string {
	var parts []string
	for _, link := range content.Links {
		if link.Kind != page.Older && len(content.Documents) == 0 && !samePath(link.URL, address) {
			parts = append(parts, link.URL)
		}
	}
	for _, doc := range content.Documents {
		parts = append(parts, doc.Text)
	}
	return store.Name(fmt.Sprint(parts))
}

func samePath(a, b string) bool {
	a, _, _ = strings.Cut(a, "?")
	b, _, _ = strings.Cut(b, "?")
	return a == b
}

func urlsOf(links []page.Link) map[string]bool {
	urls := map[string]bool{}
	for _, link := range links {
		urls[link.URL] = true
	}
	return urls
}

// withFormer adds, after a page's current entries, the earlier ones that it no longer lists.
func withFormer(current, earlier []page.Link) []page.Link {
	listed := urlsOf(current)
	return append(current, slices.DeleteFunc(earlier, func(link page.Link) bool { return listed[link.URL] })...)
}

func (v visitor) entries(ctx context.Context, m memory) ([]page.Link, error) {
	if m.Entries.Digest == "" {
		return nil, nil
	}
	return entriesFormat.Get(ctx, v.store, m.Entries)
}

// remember brings a page's memory up to date with what it holds now.
func (v visitor) remember(ctx context.Context, t target, m memory, content page.Content, now time.Time) (memory, error) {
	if len(content.Links) == 0 {
		return memory{}, nil
	}
	earlier, err := v.entries(ctx, m)
	if err != nil {
		return m, err
	}
	current, older := splitLinks(content.Links)
	known := urlsOf(earlier)

	var lastIsNew bool
	m.New, m.Since = 0, v.Run
	for _, link := range current {
		lastIsNew = !known[link.URL] && !v.visited(link.URL)
		if lastIsNew {
			m.New++
		}
	}
	// A page that holds its entries' text cannot remember them, so any change counts.
	before := m.Fingerprint
	m.Fingerprint = fingerprintOf(t.URL, content)
	if lastIsNew || (len(content.Documents) > 0 && m.Fingerprint != before) {
		m.OverflowedAt = now
	}
	if len(older) > 0 || t.Kind == page.Older {
		current = withFormer(current, earlier)
	}
	m.Entries, err = entriesFormat.Put(ctx, v.store, current)
	return m, err
}

// followListing chooses where to go from a page.
func (v visitor) followListing(ctx context.Context, o *outcome, record visit, content page.Content) error {
	if o.Kind == page.Entry || o.Kind == page.Linked || (len(content.Links) == 0 && o.Listing == "") {
		return nil // a source is a listing and what it lists, not the web beyond
	}
	if record.Run == v.Run {
		// A pager that comes round to a page again, under whatever number, has no more to give.
		o.Fingerprint = fingerprintOf(o.URL, content)
		if v.listingOf(o.target).fingerprints[o.Fingerprint] && !v.visited(o.URL) {
			o.Closes, o.Snapshot = true, nil
			return nil
		}
	}
	remembered, err := v.entries(ctx, record.memory)
	if err != nil {
		return err
	}
	current, older := splitLinks(content.Links)
	// Closed by the last entry alone: an old one may be pinned to the top.
	o.Closes = len(older) > 0 && len(current) > 0 && v.TooOld(current[len(current)-1].Date)

	for i, link := range withFormer(current, remembered) {
		if !v.Admits(link) || (link.Kind == page.Linked && !v.FollowLinks) {
			continue
		}
		t := target{Link: link, New: record.Since == v.Run && i < record.New, Former: i >= len(current)}
		if link.Kind == page.Live && samePath(link.URL, o.URL) {
			t.Listing = o.listing() // a further page of an API's answer, or of a listing that grows at its end
		}
		o.Next = append(o.Next, t)
	}
	if !o.Closes && record.Since == v.Run && record.New == len(current) {
		o.Ahead = content.PagesLeft * (len(o.Next) + 1)
	}
	for _, link := range older {
		o.Next = append(o.Next, target{Link: link, Listing: o.listing(), After: record.OverflowedAt})
	}
	return nil
}
