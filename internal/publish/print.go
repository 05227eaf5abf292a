package publish

import (
	"fmt"
	"io"

	plurals "github.com/dustin/go-humanize/english"

	"factflow/internal/host/terminal"
)

// Outcome is what came of publishing to a folder.
type Outcome struct {
	Target
	// Answers counts those that stand, and Rechecking those that new evidence has withdrawn.
	Answers    int `json:"answers"`
	Rechecking int `json:"rechecking"`
	// Kept says that the folder is kept up to date, and Removed that the site was taken out of it.
	Kept    bool `json:"kept_up_to_date"`
	Removed bool `json:"removed,omitempty"`
}

func (o *Outcome) count(site Site) {
	o.Rechecking = site.Rechecking()
	o.Answers = len(site.Items) - o.Rechecking
}

// Rechecking counts the items that are being checked again.
func (s Site) Rechecking() (n int) {
	for _, item := range s.Items {
		if item.Rechecking {
			n++
		}
	}
	return n
}

// PrintOutcome writes what came of publishing, and what the user should know next.
func PrintOutcome(w io.Writer, o Outcome) error {
	if o.Removed {
		return terminal.Lines(w, fmt.Sprintf("Removed the site from %s.", o.Folder))
	}
	written := plurals.Plural(o.Answers, "answer", "")
	if o.Rechecking > 0 {
		written += fmt.Sprintf(", and %d being checked again", o.Rechecking)
	}
	lines := []string{fmt.Sprintf("Wrote %s: %s.", o.Folder.path(IndexName), written)}
	if o.Answers+o.Rechecking == 0 {
		lines = append(lines, "A claim appears once `factflow review` has given it an --answer.")
	}
	if o.Kept {
		lines = append(lines, "Each review and tick now brings the folder up to date.")
	} else {
		lines = append(lines, "The folder is not kept up to date, so new evidence will withdraw none of its answers.")
	}
	if o.Address == "" {
		lines = append(lines, "Feed readers and search engines want full links: give the site's address with --url.")
	}
	return terminal.Lines(w, lines...)
}
