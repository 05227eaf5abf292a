package scope

import (
	"fmt"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// Tally counts the counties that sentence i lists, in a sentence of its own, if the list is a full one
// and the claim speaks of several. Models cannot count.
func (g *Gazetteer) Tally(claim string, doc *fact.Document, i int) string {
	t := split(claim)
	at := slices.IndexFunc(t, func(w word) bool { return manyCounties[w.key] })
	if at < 0 {
		return ""
	}
	l, counties := g.inline(doc, i), set{}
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

// Abridge shortens a long list of counties in text to its first few, its last and those that the claim
// names. A model overlooks one name among forty.
func (g *Gazetteer) Abridge(claim, text string) string {
	const long, kept = 8, 3
	if strings.Count(text, ",") < long {
		return text
	}
	t, asked := split(text), " "+strings.Join(split(claim).keys(0, len(split(claim))), " ")+" "
	names := slices.DeleteFunc(g.names(t), func(n name) bool { return n.kind&county == 0 })
	if len(names) < long {
		return text
	}
	var short strings.Builder
	done := 0
	for j := kept; j < len(names)-1; j++ {
		n := names[j]
		if names[j+1].from == n.to && names[j-1].to == n.from && !strings.Contains(asked, " "+n.key+" ") {
			short.WriteString(text[done:t[n.from].Start])
			done = t[n.to].Start
		}
	}
	return short.String() + text[done:]
}
