package scope

import (
	"maps"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// Gazetteer knows the events and local places of a corpus. It is safe for concurrent use.
type Gazetteer struct {
	known map[string]entry
	// ordinary are the words that the corpus often writes in lower case.
	ordinary set
	// numbered has the state and the events of each disaster number.
	numbered  map[int]Scope
	described map[int]description
}

type entry struct {
	kind             kind
	asStorm, asPlace int
	winter           bool
	// placeIn and eventIn are the states that the name occurs with.
	placeIn, eventIn []string
}

// NewGazetteer learns from documents, which need not have been split.
func NewGazetteer(docs []fact.Document) *Gazetteer {
	g := &Gazetteer{ordinary: ordinaryWords(docs), numbered: map[int]Scope{}, described: map[int]description{}}
	// With nothing known yet, only names that their surroundings announce are learnt.
	known := map[string]entry{}
	for i := range docs {
		g.learn(&docs[i], known)
	}
	g.known = known
	for key, e := range known {
		// A long name seen once, and ending in a known one, has other words run into it.
		words := strings.Fields(key)
		if last := len(words) - 1; last >= 2 && e.asPlace == 1 && known[words[last]].asPlace > 1 && !directions[words[0]] {
			delete(known, key)
		}
	}
	return g
}

func ordinaryWords(docs []fact.Document) set {
	const capitalsPerLower = 10
	lean := map[string]int{}
	for _, doc := range docs {
		for field := range strings.FieldsSeq(doc.Text) {
			field = strings.TrimRight(field, ".,;:")
			if lower := strings.ToLower(field); lower == field {
				lean[lower] += capitalsPerLower
			} else {
				lean[lower]--
			}
		}
	}
	ordinary := set{}
	for key, n := range lean {
		if n > 0 {
			ordinary[key] = true
		}
	}
	return ordinary
}

func (g *Gazetteer) learn(doc *fact.Document, known map[string]entry) {
	const mostEvents = 20 // of one number
	head := g.readHead(doc)
	for _, key := range head.Events {
		e := known[key]
		e.eventIn = union(e.eventIn, head.States)
		known[key] = e
	}
	if len(head.Disasters) == 1 && len(head.States) == 1 {
		number, head := head.Disasters[0], head
		s := g.numbered[number]
		s.States = union(s.States, head.States)
		if cause := g.describe(number, doc); len(head.Events) == 0 {
			head = g.read(split(cause))
		}
		// Fires share a declaration, but of several storms only one is this number's.
		if len(head.Events) == 1 || !slices.Contains(head.Hazards, hurricane) {
			s.Events = union(s.Events[:min(len(s.Events), mostEvents)], head.Events)
		}
		g.numbered[number] = s
	}
	for line := range strings.Lines(doc.Title + "\n" + doc.Text) {
		line = Undated(line)
		t := split(line)
		m := g.read(t)
		around := first(m.States, head.States)
		for _, n := range m.names {
			if n.kind&place != 0 && n.to-n.from > 1 && t.opens(n.from) && g.ordinary[t.key(n.from)] {
				continue // probably "Many Cook", of "Many Cook County residents"
			}
			e := known[n.key]
			e.kind |= n.kind
			if n.kind&event != 0 {
				e.eventIn = union(e.eventIn, around)
			}
			if n.kind == namedStorm {
				e.asStorm++
				e.winter = e.winter || t.key(n.from-2) == "winter"
			}
			if n.kind&place != 0 {
				e.asPlace++
				if code, _ := stateAt(t, n.to); inState(t, n) {
					e.placeIn = union(e.placeIn, []string{code})
				} else {
					e.placeIn = union(e.placeIn, around)
				}
			}
			known[n.key] = e
		}
	}
}

// distinctive reports whether a known name can be told without its capital or "County". Many short
// county names are words that a corpus happens not to use.
func (g *Gazetteer) distinctive(key string) bool {
	const long = 7
	return !g.ordinary[key] && (g.known[key].kind&^county != 0 || len(key) >= long)
}

var comparing = fields("than versus vs")

// OfText returns the scope of a claim, whatever its case.
func (g *Gazetteer) OfText(claim string) Scope {
	t := g.splitClaim(claim)
	m := g.read(t)
	s := m.Scope
	s.Years, s.Reach = union(m.dating), g.reach(s.Events)
	s.States = first(union(s.States, m.passing), g.implied(s))
	if len(s.States) > 0 && t.has(comparing) { // the other side of a comparison may lie in another state
		for _, key := range s.Places {
			s.States = union(s.States, g.known[key].placeIn)
		}
	}
	return s
}

// implied returns the states of a claim's places, if each has only one. County names repeat, so a state
// that the claim's storm never reached is taken for a namesake's.
func (g *Gazetteer) implied(s Scope) []string {
	states := set{}
	for _, key := range s.Places {
		in := g.known[key].placeIn
		if len(in) != 1 || relate(in, s.Reach) == Other {
			return nil
		}
		states[in[0]] = true
	}
	return slices.Sorted(maps.Keys(states))
}

func (g *Gazetteer) reach(events []string) []string {
	var states []string
	for _, key := range events {
		if len(g.known[key].eventIn) == 0 {
			return nil
		}
		states = union(states, g.known[key].eventIn)
	}
	return states
}

// splitClaim marks as proper the names that a claim writes without their capitals.
func (g *Gazetteer) splitClaim(claim string) text {
	t := split(claim)
	for i := range t {
		for to := i + 1; to <= min(len(t), i+longestName) && (to == i+1 || t.joined(to-1)); to++ {
			key, next := t.phrase(i, to), t.key(to)
			known := g.known[key].kind
			announced := known&county != 0 && (oneCounty[next] || manyCounties[next]) || known&namedFire != 0 && fires[next] ||
				to == i+1 && !g.ordinary[key] && !isState(t, name{from: i, to: to}) && (oneCounty[next] || known&namedStorm != 0)
			if announced || known != 0 && g.distinctive(key) {
				for j := i; j < to; j++ {
					t[j].proper = true
				}
			}
		}
	}
	return t
}
