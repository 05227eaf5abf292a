package source

import (
	"cmp"
	"path"
	"strings"

	"factflow/internal/source/fetch"
	"factflow/internal/source/page"
)

// address returns what a reader takes for the snapshot's URL or path.
func (s Snapshot) address() string { return cmp.Or(s.StandIn, s.Name) }

// showStandIns names the pages of a secret URL as people see them. The links keep their stand-ins, which a crawl follows.
func (s Snapshot) showStandIns(content *page.Content) {
	if !s.Remote {
		return
	}
	file := path.Base(s.StandIn)
	for i := range content.Documents {
		doc := &content.Documents[i]
		doc.URL = fetch.Shown(doc.URL)
		if s.StandIn != "" && strings.HasPrefix(file, "~") && strings.HasPrefix(doc.Title, "~") { // it was made of the stand-in
			doc.Title = s.Name
		}
	}
	for i := range content.Unread {
		content.Unread[i].Reason = fetch.Shown(content.Unread[i].Reason)
	}
}
