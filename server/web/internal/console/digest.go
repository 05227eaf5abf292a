package console

import (
	"cmp"
	"errors"

	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/server/app"
)

// entriesInDigest is how many of each list the page has. It has no pager, since it is to be printed whole.
const entriesInDigest = 500

type digestData struct {
	// Name is the watch's, and Since is as it was typed.
	Name, Since string
	// Digest is nil if Since was refused.
	Digest *watch.Digest
}

func (v *visit) digestPage() error {
	d := digestData{Name: v.PathValue("name"), Since: cmp.Or(v.field("since"), app.UsualShift)}
	title := "Digest of " + d.Name
	digest, err := v.app.Watches.Digest(v.Context(), d.Name, d.Since)
	if errors.Is(err, fact.ErrNotFound) {
		return err
	}
	if err != nil {
		return v.showAgain(err, "digest", title, d)
	}
	d.Digest = new(digest.Shortened(entriesInDigest))
	return v.show("digest", title, d)
}
