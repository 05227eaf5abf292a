package scope

import (
	"cmp"
	"slices"
	"strings"

	"factflow/internal/text"
)

// The hazards that other rules speak of.
const (
	hurricane = "hurricane"
	fire      = "fire"
	storm     = "storm"
	winter    = "winter storm"
)

var hazards = text.NewTable(map[string]string{
	hurricane:    "hurricane, typhoon, cyclone, huracán, huracanes",
	fire:         "fire, wildfire, blaze, incendio",
	storm:        "storm, thunderstorm, windstorm, derecho, hailstorm, tormenta",
	winter:       "blizzard, snowstorm",
	"flood":      "flood, flooding, flooded, floodwater, inundación, inundaciones",
	"tornado":    "tornado, tornadoes, twister",
	"landslide":  "landslide, mudslide, rockslide, deslizamiento",
	"earthquake": "earthquake, quake, aftershock, terremoto",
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
