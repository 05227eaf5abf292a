package feed

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/mmcdole/gofeed"

	"factflow/internal/fact"
)

var (
	quakeTitle = regexp.MustCompile(`^M (-?\d+(?:\.\d+)?) - (?:(\d+) ?km ([NESW]{1,3}) of )?(.+)$`)
	quakeTime  = regexp.MustCompile(`(\d{4}-\d\d-\d\d \d\d:\d\d):\d\d UTC`)
	quakeDepth = regexp.MustCompile(`Depth\W+?(-?[\d.]+ km)`)
	otherCause = regexp.MustCompile(`(?i)blast|explosion|collapse|quake|landslide`)
	compass    = strings.NewReplacer("NE", "northeast-", "NW", "northwest-", "SE", "southeast-", "SW", "southwest-",
		"N", "north-", "E", "east-", "S", "south-", "W", "west-")
)

// earthquake words an entry of the US Geological Survey, which is all figures and never says
// "earthquake". It returns "" for any other entry.
func earthquake(title, body string) string {
	m, at := quakeTitle.FindStringSubmatch(title), quakeTime.FindStringSubmatch(body)
	if m == nil || at == nil || otherCause.MatchString(m[4]) {
		return ""
	}
	when, err := time.Parse("2006-01-02 15:04", at[1])
	if err != nil {
		return ""
	}
	where := "in the area of " + m[4]
	if m[2] != "" {
		where = fmt.Sprintf("%s km %s of %s", m[2], strings.TrimSuffix(compass.Replace(m[3]), "-"), m[4])
	}
	sentence := fmt.Sprintf("A magnitude %s earthquake occurred %s on %s UTC", m[1], where, when.Format("January 2, 2006 at 15:04"))
	if depth := quakeDepth.FindStringSubmatch(body); depth != nil {
		sentence += ", at a depth of " + depth[1]
	}
	return sentence + "."
}

var slashDate = regexp.MustCompile(`(^|[\s(])(\d\d?/\d\d?/\d{4})\b( \d\d?:\d\d(?::\d\d)? [AP]M)?`)

// spellDates writes out the dates of GDACS, whose 02/01/2020 a model would read as February 1. Its
// feeds write the month first before a time in AM or PM, and otherwise the day first. Other feeds do
// not tell their order, so their dates are left alone.
func spellDates(text string, feed *gofeed.Feed) string {
	if u, err := url.Parse(feed.Link); err != nil || strings.TrimPrefix(u.Host, "www.") != "gdacs.org" {
		return text
	}
	return slashDate.ReplaceAllStringFunc(text, func(match string) string {
		m, layout := slashDate.FindStringSubmatch(match), "02/01/2006"
		if m[3] != "" {
			layout = "1/2/2006"
		}
		t, err := time.Parse(layout, m[2])
		if err != nil {
			return match
		}
		return m[1] + fact.DateOf(t).InWords() + m[3]
	})
}
