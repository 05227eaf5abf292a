package scope

import (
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

var hazards = func() map[string]string {
	all := map[string]string{}
	for hazard, words := range map[string]string{
		hurricane:    "hurricane typhoon cyclone huracán huracanes",
		fire:         "fire wildfire blaze incendio",
		storm:        "storm thunderstorm windstorm derecho hailstorm tormenta",
		winter:       "blizzard snowstorm",
		"flood":      "flood flooding flooded floodwater inundación inundaciones",
		"tornado":    "tornado tornadoes twister",
		"landslide":  "landslide mudslide rockslide deslizamiento",
		"earthquake": "earthquake quake aftershock terremoto",
		"tsunami":    "tsunami",
		"volcano":    "volcano volcanic eruption",
		"drought":    "drought",
		"pandemic":   "pandemic covid coronavirus",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word], all[word+"s"] = hazard, hazard
		}
	}
	return all
}()

// families are the hazards that one disaster may be called by.
var families = []text.Set{
	setOf(hurricane, storm, "flood", "tornado", "landslide"),
	setOf(winter, storm, "flood", "landslide"),
	setOf("earthquake", "tsunami", "volcano", "landslide"),
}

// notHazard are the words after which a hazard is only part of a name: "flood insurance", "fire station".
var notHazard = text.NewSet("insurance policy policies department departments station stations chief marshal truck trucks")

// hazardAt returns the hazard that word i names, or "".
func hazardAt(t wordList, i int) string {
	hazard := hazards[t.key(i)]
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
	for _, family := range families {
		inFamily := func(hazard string) bool { return family[hazard] }
		if slices.ContainsFunc(these, inFamily) && slices.ContainsFunc(those, inFamily) {
			return true
		}
	}
	return false
}
