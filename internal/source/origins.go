package source

import (
	"slices"
	"strings"
)

// Origins leads from a document back to the page or file that it was read from. The digest that a document carries
// is not enough for that, since several pages or files may have the same bytes.
type Origins map[string][]Snapshot

// NewOrigins takes snapshots in the order in which they were read.
func NewOrigins(snapshots []Snapshot) Origins {
	o := Origins{}
	for _, s := range snapshots {
		o[s.Content.Digest] = append(o[s.Content.Digest], s)
	}
	return o
}

// Of returns the snapshot of the document that has that digest and address, or the zero Snapshot. A document that
// states an address of its own is taken once, from the first of the copies.
func (o Origins) Of(digest, address string) Snapshot {
	holders := o.holders(digest, address)
	if len(holders) == 0 {
		return Snapshot{}
	}
	return holders[0]
}

// Rank is Snapshot.Rank for a document, which is trusted as far as the most trusted page or file that holds it.
func (o Origins) Rank(ranks []string, digest, address string) int {
	best := o.Of(digest, address).Rank(ranks, address)
	for _, s := range o.holders(digest, address) {
		best = min(best, s.Rank(ranks, address))
	}
	return best
}

// holders returns the snapshot with those bytes that the address names, or else all of them.
func (o Origins) holders(digest, address string) []Snapshot {
	copies := o[digest]
	at := slices.IndexFunc(copies, func(s Snapshot) bool { return s.Name == address })
	if at < 0 { // a sheet, a line or a message has the file's address and its own place in it
		at = slices.IndexFunc(copies, func(s Snapshot) bool {
			return strings.HasPrefix(address, s.Name+"#") || strings.HasPrefix(address, s.Name+":")
		})
	}
	if at < 0 {
		return copies
	}
	return copies[at : at+1]
}
