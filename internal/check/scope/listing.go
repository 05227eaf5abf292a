package scope

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// Listing is how the places of a claim stand to a list of places.
type Listing struct {
	// Named are the claim's places as it writes them, and Missing those of them that the list leaves out.
	Named, Missing []string
	// Size is how many places the list has.
	Size int
	// Exhaustive is false if the list gives examples, or adds to an earlier one.
	Exhaustive bool
	// Rewritten is the claim with a listed place instead of each missing one.
	Rewritten string
}

var (
	// Words that open a list when they come before it, right after it, and anywhere near it.
	openBefore = regexp.MustCompile(`(?i)\b(?:includ(?:e|es|ing)|such as|like|among|for example|e\.g|` +
		`also|especially|particularly|mostly|mainly|more counties)\b`)
	openAfter  = regexp.MustCompile(`(?i)^(?: counties| parishes| county| parish)?,? (?:(?:and|or|as well as|plus) (?:\w+ )?(?:others?|more|surrounding|neighboring|nearby|elsewhere)|(?:are )?among|etc|(?:are|can|may) also (?:eligible|apply))\b`)
	addition   = regexp.MustCompile(`(?i)\b(?:add(?:s|ed|ing)?|additional (?:\w+ )?(?:counties|parishes|areas|municipalities|boroughs)|in addition to|newly|now (?:eligible|apply|available|approved|designated)|amend\w*|expand(?:s|ed)|joins?)\b`)
	exception  = regexp.MustCompile(`(?i)\b(?:except|excluding|other than|outside)\b`)
	membership = regexp.MustCompile(`(?i)^(?: (?:is|was|are|were)(?: not|n['’]t)?(?: now| still| also)? (?:one of|among|on the list))`)
)

// list is the places that a document enumerates.
type list struct {
	places []listed
	open   bool
}

type listed struct {
	name
	written string
}

// Listing looks for the places of a claim in the list that sentence i holds, opens or belongs to.
func (g *Gazetteer) Listing(claim text.Literal, doc *fact.Document, i int) (Listing, bool) {
	t := g.splitClaim(claim.English)
	asked := g.asked(claim.English, t)
	if len(asked) == 0 {
		return Listing{}, false
	}
	l := g.inline(doc, i)
	if below := g.vertical(doc, i); len(below.places) > len(l.places) {
		l = below
	}
	var kinds kind
	has, named := text.Set{}, text.Set{}
	for _, p := range l.places {
		has[p.key], kinds = true, kinds|p.kind
	}
	if len(has) < 2 {
		return Listing{}, false
	}
	for _, n := range asked {
		named[n.key] = true
	}
	// A town may lie in a listed county, so a list can only leave out its own kind of place.
	if kinds&county != 0 {
		kinds = county
	}
	spare := slices.DeleteFunc(slices.Clone(l.places), func(p listed) bool { return p.kind&kinds == 0 || named[p.key] })
	if len(spare) == 0 {
		spare = l.places
	}

	result := Listing{Size: len(has), Exhaustive: !l.open}
	var edits []text.Edit
	for _, n := range asked {
		start, end := t[n.from].Start, t[n.to-1].End
		if !has[n.key] && (n.kind&kinds == 0 || n.bare && !t.has(manyCounties)) {
			continue
		}
		result.Named = append(result.Named, claim.Quote(start, end))
		if !has[n.key] {
			edits = append(edits, text.Edit{Start: start, End: end, Text: spare[len(edits)%len(spare)].written})
			result.Missing = append(result.Missing, claim.Quote(start, end))
		}
	}
	if len(result.Named) == 0 {
		return Listing{}, false
	}
	result.Rewritten = claim.Edited(edits)
	return result, true
}

// asked returns a claim's places, with any that only "X is one of the counties" shows to be one.
func (g *Gazetteer) asked(claim string, t wordList) []name {
	var asked []name
	subject := listAt(t, 0)
	if len(subject) > 0 && t.has(manyCounties) && membership.MatchString(claim[t[subject[len(subject)-1].to-1].End:]) {
		for _, n := range subject {
			n.kind = county
			asked = append(asked, n)
		}
	}
	for _, n := range g.names(t) {
		if n.kind&place != 0 && (len(asked) == 0 || n.from >= asked[len(asked)-1].to) {
			asked = append(asked, n)
		}
	}
	return asked
}

// inline reads the places that sentence i itself announces as such.
func (g *Gazetteer) inline(doc *fact.Document, i int) list {
	const farthest = 8 // sentences back to what announces a bare list
	s := doc.Sentences[i]
	said := Undated(standing(doc, i, s.Span))
	t := split(said)
	var l list
	for _, n := range g.names(t) {
		if n.kind&place != 0 && !n.bare {
			l.places = append(l.places, listed{n, said[t[n.from].Start:t[n.to-1].End]})
		}
	}
	// Places that a sentence merely mentions stand far apart.
	together := false
	for j := 1; j < len(l.places); j++ {
		together = together || l.places[j].from-l.places[j-1].to <= 2
	}
	if !together {
		return list{}
	}
	before, after := said[:t[l.places[0].from].Start], said[t[l.places[len(l.places)-1].to-1].End:]
	if exception.MatchString(said[:len(said)-len(after)]) {
		return list{}
	}
	cut := i+1 < len(doc.Sentences) && doc.Sentences[i+1].Paragraph == s.Paragraph && !strings.ContainsAny(after, ".!?")
	l.open = cut || openBefore.MatchString(before) || openAfter.MatchString(after) || addition.MatchString(said)
	// A long list may be dealt over several sentences that start alike, as an alert's is.
	for _, j := range []int{i - 1, i + 1} {
		beside := inEnglish(doc, text.At(doc.Sentences, j).In(doc.Text))
		l.open = l.open || before != "" && strings.HasPrefix(beside, before)
	}
	if before == "" || !s.Intro.Empty() {
		l.open = l.open || openBefore.MatchString(inEnglish(doc, s.Intro.In(doc.Text)))
		for _, earlier := range doc.Sentences[max(0, i-farthest):i] {
			text := inEnglish(doc, earlier.In(doc.Text))
			l.open = l.open || strings.Contains(text, "following") && addition.MatchString(text)
		}
	}
	return l
}

// vertical reads a list with a place on each line.
func (g *Gazetteer) vertical(doc *fact.Document, i int) list {
	all := doc.Sentences
	at := i
	if i+1 < len(all) && opener(all[i+1]) == all[i].Span {
		at++
	}
	intro := opener(all[at])
	said := inEnglish(doc, intro.In(doc.Text))
	if intro.Empty() || exception.MatchString(said) {
		return list{}
	}
	for at > 0 && opener(all[at-1]) == intro {
		at--
	}
	var implied kind
	if t := split(said); t.has(manyCounties) || len(t) > 0 && oneCounty[t[0].key] {
		implied = county
	} else if t.has(towns) {
		implied = town
	}
	l := list{open: openBefore.MatchString(said) || addition.MatchString(said)}
	lines := 0
	for ; at < len(all) && opener(all[at]) == intro; at++ {
		lines++
		item := standing(doc, at, all[at].Span)
		t := split(item)
		names := listAt(t, 0)
		if len(names) > 0 {
			g.classify(t, names)
		}
		before := len(l.places)
		for _, n := range names {
			if n.kind == 0 && !t.joined(n.to) && n.to-n.from <= longestName {
				n.kind = implied
			}
			if n.kind&place != 0 {
				l.places = append(l.places, listed{n, item[t[n.from].Start:t[n.to-1].End]})
			}
		}
		// A line that is not understood may hold the very place that is asked for.
		l.open = l.open || len(l.places) == before
	}
	if 2*len(l.places) <= lines {
		return list{}
	}
	return l
}

// opener returns what announces the list that a sentence is in.
func opener(s fact.Sentence) fact.Span {
	if s.Intro.Empty() && s.Role == fact.ListItem {
		return s.Heading
	}
	return s.Intro
}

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
