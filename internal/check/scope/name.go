package scope

import (
	"regexp"
	"slices"

	"factflow/internal/text"
	"factflow/internal/text/state"
)

// kind is a set of things that a name can stand for.
type kind uint8

const (
	county kind = 1 << iota // or a parish, borough or municipality
	town
	namedStorm
	namedFire

	place = county | town
	event = namedStorm | namedFire
)

// longestName is in words.
const longestName = 4

// name is a run of words that stands for one thing.
type name struct {
	from, to int
	key      string
	kind     kind
	// bare says that only the gazetteer tells its kind.
	bare bool
}

var (
	oneCounty    = text.NewSet("county parish borough municipality")
	manyCounties = text.NewSet("counties parishes boroughs municipalities")
	towns        = text.NewSet("city cities town towns village villages")
	storms       = text.NewSet("hurricane hurricanes typhoon typhoons superstorm")
	fires        = text.NewSet("fire fires")
	conjunctions = text.NewSet("and or")
	particles    = text.NewSet("du de del qui the")
	directions   = text.NewSet("north south east west new upper lower")
	locatives    = text.NewSet("in near outside around at to")
	listOpeners  = text.NewSet("of including include includes are")
	// notEvent and commonEnding tell the rest of a headline from the name of a storm or a fire.
	notEvent = text.NewSet(`season center centre response recovery relief aid help damage debris victims warning warnings watch force
		zone risk safety update category wind winds survivor wildland forest post structure house brush joint eight hunter`)
	commonEnding = regexp.MustCompile(`...(?:tion|ment|ing|ness|ance|ers|ors|ies|ts|ed|cy)$`)
)

// names returns the places and events of a text, in order.
func (g *Gazetteer) names(t wordList) []name {
	var all []name
	for i := 0; i < len(t); {
		list := listAt(t, i)
		if len(list) == 0 {
			i++
			continue
		}
		i = list[len(list)-1].to
		g.classify(t, list)
		for _, n := range list {
			if n.kind == 0 {
				n = g.recall(t, n)
			}
			if n.kind != 0 {
				all = append(all, n)
			}
		}
	}
	return all
}

// listAt reads capitalised names set apart by commas and conjunctions, from word i on.
func listAt(t wordList, i int) []name {
	var list []name
	for inName(t, i) {
		end := i + 1
		for t.joined(end) && (inName(t, end) || particles[t.at(end).raw] && t.joined(end+1) && inName(t, end+1)) {
			end++
		}
		list = append(list, name{from: i, to: end, key: t.phrase(i, end)})
		switch mark := t.mark(end); {
		case conjunctions[t.key(end)] && (mark == "" || mark == ","):
			i = end + 1
		case mark == "," || mark == "&" || mark == ";":
			i = end
		default:
			return list
		}
	}
	return list
}

func inName(t wordList, i int) bool {
	w := t.at(i)
	return w.proper && !neverName(w.key) && !oneCounty[w.key] && !manyCounties[w.key] && hazardOf(w.key) == "" && !storms[w.key] &&
		(!towns[w.key] || t.key(i+1) != "of")
}

// classify gives the names of a list the kind that the words around it announce.
func (g *Gazetteer) classify(t wordList, list []name) {
	start, last := list[0].from, len(list)-1
	end := list[last].to
	after := ""
	if t.joined(end) {
		after = t.key(end)
	}
	before := t.key(start - 1)
	if listOpeners[before] && (before == "of" || manyCounties[t.key(start-2)]) {
		before = t.key(start - 2)
	} else if t.mark(start) != ":" {
		before = ""
	}
	allStates := !slices.ContainsFunc(list, func(n name) bool { return !isState(t, n) })

	switch {
	case stormBefore(t, start):
		g.nameStorms(t, list)
	case oneCounty[after] && (!allStates || t[end].proper):
		if len(list) > 2 && conjunctions[t.key(list[last].from-1)] || t.key(list[last].from-1) == "or" {
			g.label(t, list, county)
		} else {
			g.label(t, list[last:], county)
		}
	case manyCounties[after] && len(list) > 1 && !allStates:
		if isState(t, list[0]) && t.at(start-1).raw == "In" {
			list = list[1:]
		}
		g.label(t, list, county)
	case fires[after]:
		if t[end].raw == "Fire" {
			list = list[last:]
		}
		g.nameFires(t, list, t[end].proper && (!t.joined(end+1) || !t.at(end+1).proper))
	case manyCounties[before] && !allStates:
		g.label(t, list, county)
	case oneCounty[before]:
		g.label(t, list[:1], county)
	case towns[before] && !allStates:
		if t.key(start-2) != "cities" && t.key(start-2) != "towns" {
			list = list[:1]
		}
		g.label(t, list, town)
	case inState(t, list[last]) && isZIP(t.key(end+1)):
		g.label(t, list[last:], town)
	case !isState(t, list[0]) && inState(t, list[0]) && locatives[t.key(start-1)]:
		g.label(t, list[:1], town)
	}
}

func (g *Gazetteer) label(t wordList, list []name, k kind) {
	for i := range list {
		n := &list[i]
		// At the start of a sentence or in a headline, other words run into the name.
		if g.Known[n.key].Kind&k == 0 && (t.opens(n.from) || n.to-n.from > 2) {
			for from := max(n.from+1, n.to-longestName); from < n.to && !directions[t.key(from-1)]; from++ {
				if key := t.phrase(from, n.to); g.Known[key].Kind&k != 0 {
					n.from, n.key = from, key
					break
				}
			}
		}
		if n.to-n.from <= longestName {
			n.kind = k
		}
	}
}

func stormBefore(t wordList, i int) bool {
	switch t.key(i - 1) {
	case "storm", "storms", "depression", "cyclone":
		return t.joined(i) && (t.key(i-2) == "tropical" || t.key(i-2) == "winter")
	}
	return t.joined(i) && storms[t.key(i-1)]
}

// nameStorms takes the first word of each name, since a headline goes on in capitals.
func (g *Gazetteer) nameStorms(t wordList, list []name) {
	marker := t.key(list[0].from - 1)
	if marker[len(marker)-1] != 's' {
		list = list[:1]
	}
	for i, n := range list {
		key := t.key(n.from)
		if g.Known[key].Kind&namedStorm != 0 || !g.Ordinary[key] && !notEvent[key] && !commonEnding.MatchString(key) && !isState(t, n) {
			list[i] = name{from: n.from, to: n.from + 1, key: key, kind: namedStorm}
		}
	}
}

// nameFires accepts an unknown name only if it is written in full and is not that of a "Fire Department".
func (g *Gazetteer) nameFires(t wordList, list []name, full bool) {
	g.label(t, list, namedFire)
	for i, n := range list {
		if g.Known[n.key].Kind&namedFire == 0 && (!full || t.opens(n.from) || isState(t, n) || notEvent[t.key(n.to-1)]) {
			list[i].kind = 0
		}
	}
}

// recall looks up a name that nothing announces. It must be the whole name, or people would be taken
// for storms and counties; only a state or a common word may come with it ("Ohio Zelda Relief").
func (g *Gazetteer) recall(t wordList, n name) name {
	if isState(t, n) {
		return n
	}
	if g.Known[n.key].Kind == 0 {
		if _, words := stateAt(t, n.from); words > 0 && n.from+words < n.to {
			n.from += words
		} else if n.to-n.from > 1 && t.opens(n.from) && g.Ordinary[t.key(n.from)] {
			n.from++
		}
		for n.to-n.from > 1 && notEvent[t.key(n.to-1)] {
			n.to--
		}
		n.key = t.phrase(n.from, n.to)
	}
	if !g.distinctive(n.key) && (t.opens(n.from) || !t.joined(n.from) || !locatives[t.key(n.from-1)]) {
		return n
	}
	known := g.Known[n.key]
	n.kind, n.bare = known.Kind&place, true
	if known.AsStorm > known.AsPlace {
		n.kind = namedStorm
	}
	return n
}

func isState(t wordList, n name) bool {
	_, words := state.Opening(t.keys(n.from, min(n.to, n.from+state.LongestName)))
	return words == n.to-n.from
}

// inState reports whether a comma and a state follow a name.
func inState(t wordList, n name) bool {
	code, _ := stateAt(t, n.to)
	return t.mark(n.to) == "," && code != ""
}
