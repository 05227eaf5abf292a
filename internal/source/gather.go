package source

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/alert"
	"factflow/internal/source/page"
	"factflow/internal/source/updates"
	"factflow/internal/text/date"
	"factflow/internal/text/language"
	"factflow/storage"
)

// MaxText is the most text in one run, in bytes: about three million sentences.
const MaxText = 512 << 20

// Gathered is what a run's snapshots hold.
type Gathered struct {
	Documents []fact.Document
	Failures  []fact.Failure
	// Unreadable has the names of the snapshots that failed as a whole. PartsUnread counts the failures of a part, such as a sheet.
	Unreadable  map[string]bool
	PartsUnread int
	// Empty names the snapshots without text, and TooOld counts the documents that the filter left out.
	Empty  []string
	TooOld int
	// Endings has what all the alerts end, those that were left out too.
	Endings alert.Endings
}

// Gather reads the snapshots, and returns each document once. A file that the user named must be
// readable; one that was uploaded or found in a folder is only listed if it is not.
func Gather(ctx context.Context, s storage.Store, snapshots []Snapshot, filter Filter) (Gathered, error) {
	followed, files := map[string]bool{}, map[string]bool{}
	for _, snapshot := range snapshots {
		followed[snapshot.Entry] = true
		if !snapshot.Remote {
			files[filepath.Clean(snapshot.Name)] = true
		}
	}

	g := Gathered{Endings: alert.Endings{}, Unreadable: map[string]bool{}}
	entries := map[string]fact.Document{} // those that were followed, by their links
	dates := date.Parser{Zone: filter.Zone.Location()}
	seen, size := map[[3]string]bool{}, 0
	for _, snapshot := range snapshots {
		content, err := Read(ctx, s, snapshot, filter.Zone)
		if fact.IsBadInput(err) && (snapshot.Remote || snapshot.isUpload() || snapshot.Source != snapshot.Name) {
			reason := strings.TrimLeft(strings.TrimPrefix(err.Error(), snapshot.Name), ":, ")
			g.Failures = append(g.Failures, fact.Failure{Source: snapshot.Source, URL: snapshot.Name, Reason: reason})
			g.Unreadable[snapshot.Name] = true
			continue
		}
		if err != nil {
			return g, err
		}
		for _, unread := range content.Unread {
			if files[unread.File] {
				continue
			}
			g.PartsUnread++
			g.Failures = append(g.Failures, fact.Failure{Source: snapshot.Source, URL: snapshot.Name, Reason: unread.Part + ": " + unread.Reason})
		}
		if len(content.Documents) == 0 && len(content.Unread) == 0 {
			g.Empty = append(g.Empty, snapshot.Name)
		}
		g.Endings.Add(content.Documents)
		for _, doc := range content.Documents {
			doc.Snapshot = snapshot.Content.Digest
			doc = snapshot.inPlaceOf(entries[snapshot.Entry], doc)
			undated := updates.Date(&doc, dates, content.Copyright)
			key := [3]string{doc.URL, string(doc.Date), doc.Text}
			switch {
			case seen[key]:
			case len(content.Links) > 0 && snapshot.Entry == "" && followed[doc.URL]:
				entries[doc.URL] = doc
			case filter.TooOld(doc.LatestDate()):
				g.TooOld++
			default:
				if doc.Language == "" {
					doc.Language = language.Detect(doc.Text)
				}
				if undated != nil {
					g.PartsUnread++
					g.Failures = append(g.Failures, fact.Failure{Source: snapshot.Source, URL: snapshot.Name, Reason: undated.Error()})
				}
				seen[key] = true
				size += len(doc.Text)
				g.Documents = append(g.Documents, doc)
			}
		}
		if size > MaxText {
			return g, fact.BadInput("the sources hold more than %d MiB of text, the limit for one run", MaxText>>20)
		}
	}
	g.Endings.Apply(g.Documents)
	return g, nil
}

// Notes tell the user what was odd about the documents.
func (g Gathered) Notes() []string {
	var notes []string
	if len(g.Empty) > 0 {
		notes = append(notes, fmt.Sprintf("There is no document in %s.", Few(g.Empty)))
	}
	if g.TooOld > 0 {
		notes = append(notes, fmt.Sprintf("Documents left out as older than --since: %d.", g.TooOld))
	}
	foreign, counts := 0, map[string]int{}
	for _, doc := range g.Documents {
		if language.Unsupported(doc.Language) {
			foreign++
			counts[doc.Language]++
		}
	}
	if 2*foreign > len(g.Documents) {
		most := slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
		notes = append(notes, fmt.Sprintf("Most of the documents (%d of %d) are in a language that the models do not read, chiefly %s. "+
			"They read %s, so verdicts on these are unreliable.", foreign, len(g.Documents), language.Name(most), language.Names()))
	}
	return notes
}

// Filter narrows the sources. A zero field does not, and what does not tell its date or state passes.
type Filter struct {
	Since fact.Date `json:"since,omitempty"`
	// State is a postal code.
	State string `json:"state,omitempty"`
	// Zone narrows nothing. It is that of the sources' times which name none.
	Zone fact.Zone `json:"time_zone,omitempty"`
}

// TooOld reports whether date is known to be before Since.
func (f Filter) TooOld(date fact.Date) bool { return date != "" && date < f.Since }

// Admits reports whether the link is worth following.
func (f Filter) Admits(link page.Link) bool {
	return !f.TooOld(link.Date) && (f.State == "" || link.State == "" || link.State == f.State)
}
