package scope

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/state"
)

var (
	// namedAfter are the words that make a state's name that of something else.
	namedAfter   = text.NewSet("river city valley street st avenue ave road blvd times post dc")
	beforeNamed  = text.NewSet("george fort mount port lake")
	regions      = text.NewSet("in across western eastern northern southern central")
	declarations = text.NewSet("dr em fm")
)

// mentions is what one piece of text says by itself.
type mentions struct {
	Scope
	names []name
	// stated has a state for each time that one is named, and passing those that are named only in an
	// address or as where help came from.
	stated, passing []string
	// dating has the years that pick out a disaster.
	dating []int
}

func (g *Gazetteer) read(t wordList) mentions {
	m := mentions{names: g.names(t)}
	taken := make([]bool, len(t))
	for _, n := range m.names {
		switch {
		case n.kind&place != 0:
			m.Places = append(m.Places, n.key)
		case n.kind == namedStorm && t.key(n.from-2) != "winter" && !g.Known[n.key].Winter:
			m.Events, m.Hazards = append(m.Events, n.key), append(m.Hazards, hurricane)
		default:
			m.Events = append(m.Events, n.key)
		}
		for i := n.from; i < n.to; i++ {
			taken[i] = true
		}
	}
	for i := 0; i < len(t); i++ {
		if hazard := hazardAt(t, i); hazard != "" {
			m.Hazards = append(m.Hazards, hazard)
		}
		if number, ok := disasterAt(t, i); ok {
			m.Disasters = append(m.Disasters, number)
		} else if year, ok := yearOf(t[i].key); ok {
			m.Years = append(m.Years, year)
			if t.joined(i+1) && (hazardAt(t, i+1) != "" || hazardAt(t, i+2) != "" && !neverName(t.key(i+1))) {
				m.dating = append(m.dating, year)
			}
		}
		if code, words := stateAt(t, i); code != "" && !taken[i] {
			if t.key(i-1) == "from" || isZIP(t.key(i+words)) {
				m.passing = append(m.passing, code)
			} else {
				m.stated = append(m.stated, code)
			}
			i += words - 1
		}
	}
	m.States, m.Events, m.Places, m.Hazards = union(m.stated), union(m.Events), union(m.Places), union(m.Hazards)
	m.Years, m.Disasters = union(m.Years), union(m.Disasters)
	return m
}

// stateAt returns the state that is named from word i on, and in how many words.
func stateAt(t wordList, i int) (code string, words int) {
	if i >= len(t) {
		return "", 0
	}
	end := i + 1
	for end < i+state.LongestName && t.joined(end) {
		end++
	}
	code, words = state.Opening(t.keys(i, end))
	if words > 0 {
		next := t.key(i + words)
		other := namedAfter[next] && (t.joined(i+words) && t.at(i+words).proper || next == "dc") && code != "NY"
		if other || code == "DC" && t.key(i) == "washington" || t[i].raw == "WASHINGTON" && t.opens(i) || t.joined(i) && beforeNamed[t.key(i-1)] {
			return "", 0
		}
		return code, words
	}

	raw := t[i].raw
	if state.Distinct(raw) {
		return strings.ToUpper(raw), 1
	}
	code, ok := state.Abbreviated(raw)
	if !ok || code == "DC" {
		return "", 0
	}
	afterTown := t.mark(i) == "," && t.at(i-1).raw != t.key(i-1)
	switch dotted := strings.HasPrefix(t.at(i+1).gap, ".") || i == len(t)-1; {
	case strings.Contains(raw, ".") && (state.Distinct(code) || afterTown),
		raw != code && dotted && (afterTown || regions[t.key(i-1)]),
		raw == code && (afterTown && (isZIP(t.key(i+1)) || !t.joined(i+1) && t.at(i-1).proper) || declarations[t.key(i-1)]):
		return code, 1
	}
	return "", 0
}

// disasterAt reads a number written as "DR-1234", "1234-DR", "disaster/1234" or "disaster number 1234".
func disasterAt(t wordList, i int) (int, bool) {
	if len(t[i].key) != 4 {
		return 0, false
	}
	number, err := strconv.Atoi(t[i].key)
	return number, err == nil && (declarations[t.key(i-1)] && t.joined(i) || declarations[t.key(i+1)] && t.mark(i+1) == "-" ||
		t.key(i-1) == "disaster" && (t.mark(i) == "/" || t.mark(i) == "#") || t.key(i-2) == "disaster" && t.key(i-1) == "number")
}

func yearOf(key string) (int, bool) {
	if len(key) != 4 || key < "1900" || key > "2099" {
		return 0, false
	}
	year, err := strconv.Atoi(key)
	return year, err == nil
}

func isZIP(key string) bool { return len(key) == 5 && strings.Trim(key, "0123456789") == "" }

// The hazards that other rules speak of.
const (
	hurricane = "hurricane"
	fire      = "fire"
	storm     = "storm"
	winter    = "winter storm"
)

var hazards = text.NewTable(map[string]string{
	hurricane:    "hurricane, typhoon, cyclone",
	fire:         "fire, wildfire, blaze",
	storm:        "storm, thunderstorm, windstorm, derecho, hailstorm",
	winter:       "blizzard, snowstorm",
	"flood":      "flood, flooding, flooded, floodwater",
	"tornado":    "tornado, tornadoes, twister",
	"landslide":  "landslide, mudslide, rockslide",
	"earthquake": "earthquake, quake, aftershock",
	"tsunami":    "tsunami",
	"volcano":    "volcano, volcanic, eruption",
	"drought":    "drought",
	"pandemic":   "pandemic, covid, coronavirus",
})

// hazardOf returns the hazard that a word or its plural names, or "".
func hazardOf(key string) string { return cmp.Or(hazards[key], hazards[strings.TrimSuffix(key, "s")]) }

// families are the hazards that one disaster may be called by.
var families = [][]string{
	{hurricane, storm, "flood", "tornado", "landslide"},
	{winter, storm, "flood", "landslide"},
	{"earthquake", "tsunami", "volcano", "landslide"},
}

// notHazard are the words after which a hazard is only part of a name: "flood insurance", "fire station".
var notHazard = text.NewSet("insurance policy policies department departments station stations chief marshal truck trucks")

// hazardAt returns the hazard that word i names, or "".
func hazardAt(t wordList, i int) string {
	hazard := hazardOf(t.key(i))
	switch {
	case notHazard[t.key(i+1)]:
		return ""
	case hazard == storm && t.key(i-1) == "tropical":
		return hurricane
	case hazard == storm && (t.key(i-1) == "winter" || t.key(i-1) == "ice" || t.key(i-1) == "snow"):
		return winter
	}
	return hazard
}

func comeTogether(these, those []string) bool {
	return slices.ContainsFunc(families, func(family []string) bool {
		inFamily := func(hazard string) bool { return slices.Contains(family, hazard) }
		return slices.ContainsFunc(these, inFamily) && slices.ContainsFunc(those, inFamily)
	})
}
