package web

import (
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// longestByline, in bytes, tells a line that gives a time from a paragraph that has one.
const longestByline = 160

var (
	relativeTime = regexp.MustCompile(`(?i)\bago\b|^hace\b|\b(?:just now|now|today|yesterday|last night|this morning|hoy|` +
		`ayer)\b|^\d+ ?[mhd]$`)
	eventName = anyWord(`events?|calendar|start|end|start-date|end-date|dtstart|dtend|deadline|expires|expiry`)
	// postingLabel may stand inside a line, as in "The bridge is closed. Updated March 10 at 4 p.m."
	postingLabel = regexp.MustCompile(`(?:^|[.!|•·(–—-] ?)((?i:(?:last )?updated?|posted|issued|published|as of|` +
		`actualizado)\b[^!]{4,80})$`)
)

func isTime(n *html.Node) bool { return n.DataAtom == atom.Time || datetimeOf(n) != "" }

// datetimeOf returns the time that an element has for programs.
func datetimeOf(n *html.Node) string {
	switch {
	case n.DataAtom == atom.Ins || isBlock(n) || n.DataAtom == atom.Meta:
		return ""
	case n.DataAtom == atom.Abbr && hasClass(n, "timeago", "published"):
		return attribute(n, "title")
	case strings.HasPrefix(attribute(n, "itemprop"), "date") || strings.HasPrefix(attribute(n, "property"), "dc:date"):
		return strings.TrimSpace(attribute(n, "datetime") + attribute(n, "content"))
	}
	return strings.TrimSpace(attribute(n, "datetime"))
}

// hiddenTime reads a time that is written for programs. One of exactly midnight is a day, which the program has padded.
func hiddenTime(value string, dates date.Parser) fact.When {
	when, _ := date.Parser{Zone: dates.Zone}.Parse(value) // a value that is no time dates nothing
	if hour, minute, second := when.Issued.Clock(); hour+minute+second == 0 {
		return fact.When{Date: when.Date}
	}
	return when
}

// sharpened adds to the day that a page shows the moment that its markup has, if that is on the same day.
func sharpened(shown, hidden fact.When, dates date.Parser) fact.When {
	_, offset := hidden.Issued.Zone()
	padded := offset == 0 && hidden.Issued.Format(time.TimeOnly) == "12:00:00" // as Drupal writes a day
	switch {
	case !shown.Issued.IsZero() || hidden.Issued.IsZero() || padded:
		return shown
	case hidden.Date == shown.Date:
		return hidden
	case dates.Zone != nil && fact.DateOf(hidden.Issued.In(dates.Zone)) == shown.Date:
		_, offset = hidden.Issued.In(dates.Zone).Zone()
		return fact.At(hidden.Issued.In(time.FixedZone("", offset)))
	}
	return shown
}

// TimeOf returns the time that the first element of sel shows, made exact by its markup. The markup alone serves for
// words that are no date, such as "2 hours ago" or those of an unknown language.
func TimeOf(sel *goquery.Selection, dates date.Parser) fact.When {
	lines := Lines(sel.First())
	if len(lines) == 0 {
		return fact.When{}
	}
	return timeOf(Join(lines, " "), lines[0].stamp, dates)
}

func timeOf(words string, stamp *html.Node, dates date.Parser) fact.When {
	var hidden fact.When
	if stamp != nil {
		hidden = hiddenTime(datetimeOf(stamp), dates)
	}
	if hidden.Date != "" {
		dates.Near = near(hidden)
	}
	shown, err := dates.Parse(words)
	switch {
	case hidden.Date == "":
		return shown
	case err != nil || shown.Date == "" || relativeTime.MatchString(words):
		return hidden
	case !hidden.Issued.IsZero() && !shown.Issued.IsZero() && isSameButForZone(shown.Issued, hidden.Issued):
		return hidden
	}
	return sharpened(shown, hidden, dates)
}

// isSameButForZone reports whether two moments may be one, of which a page shows the local time without its zone.
func isSameButForZone(a, b time.Time) bool {
	const farthestZone = 14 * time.Hour
	gap := a.Sub(b.Truncate(time.Minute)).Abs()
	return gap <= farthestZone && gap%(30*time.Minute) == 0
}

// near is what a hidden time tells of the times that a page shows. Programs write UTC wherever their site is.
func near(hidden fact.When) fact.When {
	if _, offset := hidden.Issued.Zone(); offset == 0 {
		return fact.When{Date: hidden.Date}
	}
	return hidden
}

// markedTime returns the time of a line's time element, if it tells when something was posted. In "The shelter is
// open until <time>" it does not.
func markedTime(l Line, dates date.Parser) fact.When {
	if l.stamp == nil || isOfEvent(l.stamp) {
		return fact.When{}
	}
	words := phraseOf(l.stamp)
	if l.stamp.FirstChild == nil {
		words = datetimeOf(l.stamp)
	}
	before, after, found := strings.Cut(l.Text, words)
	if !found || !strings.ContainsFunc(words, unicode.IsDigit) && !relativeTime.MatchString(words) {
		return fact.When{}
	}
	// Whether the words around a time make it that of the posting is the same for any time.
	const anyDay = "March 10, 2025"
	next, _ := utf8.DecodeRuneInString(strings.TrimSpace(after))
	opens := strings.TrimSpace(before) == "" && !unicode.IsLower(next) && next != ','
	titled := l.Role == fact.Heading && !hasWords(after) && !endsInSmallWord.MatchString(before)
	if !opens && !titled && statedTime(before+anyDay+after, date.Parser{}).Date == "" {
		return fact.When{}
	}
	return timeOf(words, l.stamp, dates)
}

var endsInSmallWord = regexp.MustCompile(`(?i)(?:\b(?:on|by|until|through|from|for|to|at|before|after|since|is|due|\w*opens|` +
	`closes|ends|starts)|:)\s*$`)

func isOfEvent(stamp *html.Node) bool {
	const levels = 4
	n := stamp
	for i := 0; i < levels && n != nil && n.DataAtom != atom.Body; i++ {
		property := attribute(n, "itemprop")
		if property == "startDate" || property == "endDate" || eventName.MatchString(namesOf(n)) {
			return true
		}
		n = n.Parent
	}
	return false
}

// statedTime returns the time that a line gives as that of its posting, be it the whole line or its end.
func statedTime(line string, dates date.Parser) fact.When {
	if m := postingLabel.FindStringSubmatch(line[max(len(line)-longestByline, 0):]); m != nil {
		if when := dates.Head([]string{m[1]}); when.Date != "" {
			return when
		}
	}
	return dates.Head([]string{line})
}

// latest returns the latest of some times, or the zero When. Of a day and a moment on that day it takes the moment.
func latest(times ...fact.When) fact.When {
	var last fact.When
	for _, when := range times {
		if when.Compare(last) > 0 || when.Date == last.Date && last.Issued.IsZero() {
			last = when
		}
	}
	return last
}

// timeIn returns the time that a few lines, such as those of a byline or a banner, give for themselves.
func timeIn(lines []Line, dates date.Parser) fact.When {
	var texts []string
	var marked fact.When
	for _, l := range lines {
		when := markedTime(l, dates)
		marked = latest(marked, when)
		if when.Date == "" && (l.stamp == nil || !isOfEvent(l.stamp)) {
			texts = append(texts, strings.Split(l.Text, "\n")...)
		} else if when.Date != "" && len(date.Find(l.Text)) > 1 { // "Posted <time>, updated March 12"
			marked = latest(marked, date.Parser{Zone: dates.Zone, Near: near(when)}.Head([]string{l.Text}))
		}
	}
	if marked.Date != "" {
		dates.Near = near(marked)
	}
	return latest(marked, dates.Head(texts))
}
