package scope

import (
	"factflow/internal/fact"
	"factflow/internal/text"
)

// Gazetteer knows the events and local places of a corpus. It is safe for concurrent use, and is stored as JSON.
type Gazetteer struct {
	Known map[string]entry `json:"known"`
	// Ordinary are the words that the corpus often writes in lower case.
	Ordinary text.Set `json:"ordinary,omitempty"`
	// Numbered has the state and the events of each disaster number.
	Numbered  map[int]Scope       `json:"numbered"`
	Described map[int]description `json:"described"`
}

type entry struct {
	Kind    kind `json:"kind,omitempty"`
	AsStorm int  `json:"as_storm,omitempty"`
	AsPlace int  `json:"as_place,omitempty"`
	Winter  bool `json:"winter,omitempty"`
	// PlaceIn and EventIn are the states that the name occurs with.
	PlaceIn []string `json:"place_in,omitempty"`
	EventIn []string `json:"event_in,omitempty"`
}

// distinctive reports whether a known name can be told without its capital or "County". Many short
// county names are words that a corpus happens not to use.
func (g *Gazetteer) distinctive(key string) bool {
	const long = 7
	return !g.Ordinary[key] && (g.Known[key].Kind&^county != 0 || len(key) >= long)
}

var comparing = text.NewSet("than versus vs")

// OfText returns the scope of a claim, whatever its case.
func (g *Gazetteer) OfText(claim string) Scope {
	t := g.splitClaim(claim)
	m := g.read(t)
	s := m.Scope
	s.Years, s.Reach = union(m.dating), g.reach(s.Events)
	s.States = first(union(s.States, m.passing), g.implied(s))
	if len(s.States) > 0 && t.has(comparing) { // the other side of a comparison may lie in another state
		for _, key := range s.Places {
			s.States = union(s.States, g.Known[key].PlaceIn)
		}
	}
	return s
}

// Description says what the one disaster of a scope was, as far as was known on the day asOf. An
// amendment to a declaration gives only its number.
func (g *Gazetteer) Description(s Scope, asOf fact.Date) string {
	if len(s.Disasters) == 1 {
		if d, ok := g.Described[s.Disasters[0]]; ok && d.Date <= asOf {
			return d.Text
		}
	}
	return ""
}

// implied returns the states of a claim's places, if each has only one. County names repeat, so a state
// that the claim's storm never reached is taken for a namesake's.
func (g *Gazetteer) implied(s Scope) []string {
	var states []string
	for _, key := range s.Places {
		in := g.Known[key].PlaceIn
		if len(in) != 1 || relate(in, s.Reach) == Other {
			return nil
		}
		states = union(states, in)
	}
	return states
}

func (g *Gazetteer) reach(events []string) []string {
	var states []string
	for _, key := range events {
		if len(g.Known[key].EventIn) == 0 {
			return nil
		}
		states = union(states, g.Known[key].EventIn)
	}
	return states
}

// splitClaim marks as proper the names that a claim writes without their capitals.
func (g *Gazetteer) splitClaim(claim string) wordList {
	t := split(claim)
	for i := range t {
		for to := i + 1; to <= min(len(t), i+longestName) && (to == i+1 || t.joined(to-1)); to++ {
			key, next := t.phrase(i, to), t.key(to)
			known := g.Known[key].Kind
			announced := known&county != 0 && (oneCounty[next] || manyCounties[next]) || known&namedFire != 0 && fires[next] ||
				to == i+1 && !g.Ordinary[key] && !isState(t, name{from: i, to: to}) && (oneCounty[next] || known&namedStorm != 0)
			if announced || known != 0 && g.distinctive(key) {
				for j := i; j < to; j++ {
					t[j].proper = true
				}
			}
		}
	}
	return t
}
