package scope

import (
	"fmt"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// Tally counts the counties that sentence i lists, in a sentence of its own, if the list is a full one
// and the claim speaks of several. It is for the comparison of figures, and no model is shown it.
func (g *Gazetteer) Tally(claim string, doc *fact.Document, i int) string {
	t := split(claim)
	at := slices.IndexFunc(t, func(w word) bool { return manyCounties[w.key] })
	if at < 0 {
		return ""
	}
	l, counties := g.inline(doc, i), text.Set{}
	for _, p := range l.places {
		if p.kind&county != 0 {
			counties[p.key] = true
		}
	}
	if l.open || len(counties) < 2 {
		return ""
	}
	return fmt.Sprintf(" That is %d %s in all.", len(counties), t[at].key)
}
