package source

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
)

// Rank returns the place of the first of ranks that the snapshot's document at address falls under, or
// else len(ranks). A rank is a source as it was named, a file or folder, a host, or the start of a URL.
func (s Snapshot) Rank(ranks []string, address string) int {
	u, err := url.Parse(address)
	for i, rank := range ranks {
		onHost := err == nil && u.Host != "" && strings.HasSuffix("."+strings.ToLower(u.Hostname()), "."+strings.ToLower(rank))
		inFolder := !s.Remote && page.Under(filepath.ToSlash(filepath.Clean(s.Name)), filepath.ToSlash(filepath.Clean(rank)))
		if onHost || inFolder || strings.EqualFold(rank, s.Source) || page.Under(address, strings.TrimRight(rank, "/")) {
			return i
		}
	}
	return len(ranks)
}

// Unmatched returns the first of ranks that no document falls under, or "".
func Unmatched(ranks []string, snapshots []Snapshot, docs []fact.Document) string {
	byDigest := map[string]Snapshot{}
	for _, s := range snapshots {
		byDigest[s.Content.Digest] = s
	}
	for _, rank := range ranks {
		if !slices.ContainsFunc(docs, func(d fact.Document) bool { return byDigest[d.Snapshot].Rank([]string{rank}, d.URL) == 0 }) {
			return rank
		}
	}
	return ""
}
