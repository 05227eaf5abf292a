package date

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // so that "Central time" is known on a machine without the database
)

// offsetDistance is how far from its document a time may be and still take the document's offset.
const offsetDistance = 31 * oneDay

// americanHours and otherHours give the hours east of UTC for an abbreviation. Where one has several meanings it is the
// American or else the British one; IST, which has three common ones, is left out.
var (
	americanHours = index(map[float64]string{
		-3: "adt", -4: "ast edt", -5: "est cdt", -6: "cst mdt", -7: "mst pdt", -8: "pst akdt", -9: "akst hdt hadt",
		-10: "hst hast", -11: "sst", 10: "chst",
	})
	otherHours = index(map[float64]string{
		-3.5: "nst", -3: "brt", -2.5: "ndt", 0: "z zulu ut utc gmt wet", 1: "bst cet west wat", 2: "cest eet sast cat",
		3: "eest msk eat", 5: "pkt", 7: "wib ict", 8: "awst hkt sgt pht", 9: "jst kst", 9.5: "acst", 10: "aest", 10.5: "acdt",
		11: "aedt", 12: "nzst", 13: "nzdt",
	})
)

// regions are the zones that are named without saying whether daylight saving time is in force.
var regions = sync.OnceValue(func() map[string]*time.Location {
	zones := map[string]*time.Location{}
	for name, place := range regionNames {
		zones[name], _ = time.LoadLocation(place) // the database is built in
	}
	return zones
})

var regionNames = index(map[string]string{
	"America/Puerto_Rico": "atlantic atlántico",
	"America/New_York":    "et eastern este",
	"America/Chicago":     "ct central centro",
	"America/Denver":      "mt mountain montaña",
	"America/Phoenix":     "arizona",
	"America/Los_Angeles": "pt pacific pacífico",
	"America/Anchorage":   "akt alaska",
	"Pacific/Honolulu":    "ht hawaii",
	"Pacific/Guam":        "chamorro",
})

const (
	offsetForm = `[+-]\d\d?(?::?\d\d)?\b`
	// nameForm has any short word that ends as abbreviations do, so that an unknown zone is seen to be one.
	nameForm = `(?:hora (?:del|de la) )?(?:atlantic|eastern|central|mountain|pacific|arizona|alaska|hawaii|chamorro|` +
		`atlántico|este|centro|montaña|pacífico)(?: (?:standard|daylight(?: savings?)?))?(?: time)?|` +
		`local(?: time)?|hora local|l|z|zulu|utc|msk|wib|[a-z]{1,3}t`
)

var (
	// zoneAfterTime has a name and an offset in its groups. A program may repeat the zone after its offset.
	zoneAfterTime = regexp.MustCompile(`^,? ?\(?(` + nameForm + `)?\b(?: ?(` + offsetForm + `))?\)?`)
	offsetFirst   = regexp.MustCompile(`^ ?(` + offsetForm + `)(?: (?:utc|[a-z]{1,3}t)\b)?`)
	zoneComment   = regexp.MustCompile(`^ \([a-z ]+\)`)
)

// cutZone takes the zone from the start of the text that follows a time.
func cutZone(text string) (zone, rest string) {
	if text == "" {
		return "", ""
	}
	m := offsetFirst.FindStringSubmatch(text)
	if m != nil {
		return m[1], zoneComment.ReplaceAllString(text[len(m[0]):], "")
	}
	m = zoneAfterTime.FindStringSubmatch(text)
	if m != nil && m[1] != "" && !isDateWord(m[1]) {
		return cmp.Or(m[2], m[1]), zoneComment.ReplaceAllString(text[len(m[0]):], "")
	}
	comment := zoneComment.FindString(text)
	if isDateWord(strings.Trim(comment, " ()")) {
		return "", text
	}
	return strings.Trim(comment, " ()"), text[len(comment):]
}

// cutLastZone takes the zone from the last word of a text.
func cutLastZone(text string) (rest, zone string) {
	space := strings.LastIndexByte(text, ' ')
	if space < 0 {
		return text, ""
	}
	zone, left := cutZone(text[space:])
	if left != "" {
		return text, ""
	}
	return text[:space], zone
}

// isDateWord tells "Oct", "Sat" and "at" from the abbreviation of a zone.
func isDateWord(word string) bool {
	_, isWeekday := weekdays[word]
	return isWeekday || fillers[word] || months[word] != ""
}

// regionOf returns the word that tells the zone in a name such as "hora del centro" or "central daylight time".
func regionOf(name string) string {
	for word := range strings.FieldsSeq(name) {
		if regionNames[word] != "" {
			return word
		}
	}
	return ""
}

func isAmerican(zone string) bool {
	_, listed := americanHours[zone]
	return listed || regionOf(zone) != ""
}

// zoneOf returns the zone that a name has on a day, or nil if that is not known.
func (p Parser) zoneOf(name string, day time.Time) *time.Location {
	if name == "" || name == "l" || strings.Contains(name, "local") {
		return p.localZone(day)
	}
	if name[0] == '+' || name[0] == '-' {
		return offsetZone(name)
	}
	for _, table := range []map[string]float64{americanHours, otherHours} {
		hours, listed := table[name]
		if listed {
			return fixed(int(hours * 3600))
		}
	}
	region := regionOf(name)
	if region == "" {
		return p.ownZone(name, day)
	}
	zone := regions()[region]
	standard := offsetOf(time.Date(day.Year(), time.January, 1, 0, 0, 0, 0, zone))
	switch {
	case strings.Contains(name, "standard"):
		return fixed(standard)
	case strings.Contains(name, "daylight"):
		return fixed(standard + 3600)
	}
	return zone
}

// ownZone returns the parser's zone if it has that abbreviation on that day, or else nil.
func (p Parser) ownZone(abbreviation string, day time.Time) *time.Location {
	zone := cmp.Or(p.Zone, time.UTC)
	own, _ := day.Add(oneDay / 2).In(zone).Zone()
	if !strings.EqualFold(own, abbreviation) {
		return nil
	}
	return zone
}

// localZone returns the zone of a time that names none. The document's offset tells where it was written, unless that
// is UTC, which programs use everywhere. If the parser's zone agrees with it, that also knows when the clocks change.
func (p Parser) localZone(day time.Time) *time.Location {
	zone := cmp.Or(p.Zone, time.UTC)
	near := p.Near.Issued
	if near.IsZero() || near.Sub(day).Abs() > offsetDistance || offsetOf(near) == 0 || offsetOf(near) == offsetOf(near.In(zone)) {
		return zone
	}
	return fixed(offsetOf(near))
}

// offsetZone reads -5, -05, -0500 or -05:00. It returns nil for an offset that no place has.
func offsetZone(offset string) *time.Location {
	digits := strings.ReplaceAll(offset[1:], ":", "")
	n, _ := strconv.Atoi(digits) // there are at most four
	if len(digits) <= 2 {
		n *= 100
	}
	if n > 1400 || n%100 >= 60 {
		return nil
	}
	seconds := n/100*3600 + n%100*60
	if offset[0] == '-' {
		seconds = -seconds
	}
	return fixed(seconds)
}

func fixed(offset int) *time.Location {
	if offset == 0 {
		return time.UTC
	}
	return time.FixedZone("", offset)
}

func offsetOf(t time.Time) int {
	_, offset := t.Zone()
	return offset
}

// ZoneNamed returns the zone that a setting names: "America/Chicago", "CDT", "Central" or "-05:00". A blank one
// names the parser's own. The result is nil for any other text.
func (p Parser) ZoneNamed(name string) *time.Location {
	name = strings.TrimSpace(name)
	zone, rest := cutZone(" " + strings.ToLower(name))
	if strings.TrimSpace(rest) == "" {
		return p.zoneOf(zone, time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)) // any year with today's standard offsets
	}
	location, err := time.LoadLocation(name)
	if err != nil {
		return nil
	}
	return location
}
