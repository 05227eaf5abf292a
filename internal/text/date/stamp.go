package date

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// longestDate, in bytes, leaves room for a weekday, a time and the name of a zone.
const longestDate = 100

// stamp is a text cut into its parts, any of which may be missing.
type stamp struct {
	// day has the words that remain, with months in English and three letters. shape has a sign for each of them:
	// M for a month, Y for four digits, N for one or two, C for the eight of 20240918 and ? for anything else.
	day   []string
	shape string
	// weekday counts only if hasWeekday.
	weekday    time.Weekday
	hasWeekday bool
	clock      clock
	// zone is in lower case: an offset, an abbreviation or a name.
	zone string
}

// clock is a time of day. One that is given and not valid is out of range, or a "midnight" that may start or end its day.
type clock struct {
	given, valid         bool
	hour, minute, second int
	// spoken marks a time with a.m. or p.m. and no seconds, which is how a person writes it.
	spoken bool
}

const meridiem = `[ap]\.? ?m\b\.?`

var (
	// timeOfDay has the sign before a time in its first group. Its four forms are noon, 7:15, 715 PM and 0715 hours.
	timeOfDay = regexp.MustCompile(`(^|[^\d:+])(?:` +
		`((?:12(?::00)? ?)?(?:noon|midday|mediodía|midnight|medianoche))|` +
		`(\d{1,2}[:h]\d\d(?::\d\d)?)(?:[.,]\d+)?(?: ?(` + meridiem + `)| ?(?:hours|horas|hrs?|h)\b\.?)?|` +
		`(\d{1,2}(?:\.?\d\d)?) ?(` + meridiem + `)|` +
		`(\d{3,4}) ?(?:hours|horas|hrs?|h)\b\.?)`)
	// military is a time that only its place or its zone tells from a year: 1500 UTC, 0300Z, or 0600 after a date.
	military = regexp.MustCompile(`(?:^|[ t])((?:[01]\d|2[0-3])[0-5]\d(?:[0-5]\d)?)(?:z?\b|l\b)`)
)

// cut takes a text apart. A text that is no date gives a stamp whose shape no date has.
func cut(text string) stamp {
	if len(text) > longestDate {
		return stamp{shape: "?"}
	}
	text = respelled.Replace(strings.Join(strings.Fields(strings.Map(plain, text)), " "))
	s, found := cutAtClock(text)
	if found {
		return s
	}
	s.readDay(text)
	if s.isDay() {
		return s
	}
	// In "10 March 2025 0600" and "1500 UTC 10 March 2025" alike, the time is the number without which a date is left.
	var best stamp
	for _, m := range military.FindAllStringSubmatchIndex(text, -1) {
		timed := stamp{clock: readClock(text[m[2]:m[3]], "")}
		zone, after := cutZone(text[m[3]:])
		timed.zone = zone
		timed.readDay(text[:m[2]] + " " + after)
		couldBeYear := strings.HasPrefix(text[m[2]:], "20") || strings.HasPrefix(text[m[2]:], "19")
		if timed.hasYear() && (zone != "" || !best.clock.given || best.zone == "") ||
			!couldBeYear && (timed.isDay() || timed.shape == "" && zone != "") {
			best = timed
		}
	}
	if best.clock.given {
		return best
	}
	return s
}

// plain gives a letter in lower case, and one hyphen for every kind of dash.
func plain(r rune) rune {
	if r > unicode.MaxASCII && (unicode.Is(unicode.Pd, r) || r == '−') {
		return '-'
	}
	return unicode.ToLower(r)
}

// cutAtClock takes apart a text whose time is marked as one, by a colon or a word.
func cutAtClock(text string) (s stamp, found bool) {
	if !strings.ContainsAny(text, ":mhn") {
		return s, false
	}
	m := timeOfDay.FindStringSubmatch(text)
	if m == nil {
		return s, false
	}
	before, after, _ := strings.Cut(text, m[0])
	word, digits, half := m[2], m[3]+m[5]+m[7], m[4]+m[6]
	switch {
	case strings.HasSuffix(word, "midnight"), strings.HasSuffix(word, "medianoche"):
		s.clock = clock{given: true}
	case word != "":
		s.clock = clock{given: true, valid: true, hour: 12}
	default:
		s.clock = readClock(digits, half)
	}
	s.zone, after = cutZone(after)
	if s.zone == "" {
		after, s.zone = cutLastZone(after) // as in "6 p.m. March 10 CDT"
	}
	s.readDay(before + m[1] + " " + after)
	return s, true
}

// readClock reads digits such as 7, 715, 7:15 or 07:15:30. half is empty, or starts with the a or p of a.m. or p.m.
func readClock(digits, half string) clock {
	digits = strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, digits)
	n, _ := strconv.Atoi(digits) // there are at most six
	c := clock{given: true, spoken: half != "" && len(digits) <= 4}
	switch {
	case len(digits) <= 2:
		c.hour = n
	case len(digits) <= 4:
		c.hour, c.minute = n/100, n%100
	default:
		c.hour, c.minute, c.second = n/10000, n/100%100, n%100
	}
	switch {
	case strings.HasPrefix(half, "p") && c.hour < 12:
		c.hour += 12
	case strings.HasPrefix(half, "a") && c.hour == 12:
		c.hour = 0
	}
	c.valid = c.hour < 24 && c.minute < 60 && c.second < 60
	return c
}

// readDay sorts the words that are left once the time and the zone are gone.
func (s *stamp) readDay(text string) {
	for _, word := range words(text) {
		weekday, isWeekday := weekdays[word]
		sign := "?"
		switch {
		case fillers[word]:
			continue
		case isWeekday && !s.hasWeekday:
			s.weekday, s.hasWeekday = weekday, true
			continue
		case months[word] != "":
			word, sign = months[word], "M"
		case isDigit(word[0]) && len(word) <= 8:
			sign = " NN?Y???C"[len(word):][:1]
		}
		s.day = append(s.day, word)
		s.shape += sign
	}
	// The first "mar" of "mar, 11 mar 2025" is the Spanish Tuesday.
	if s.shape == "MNMY" && s.day[0] == "mar" && !s.hasWeekday {
		s.day, s.shape, s.weekday, s.hasWeekday = s.day[1:], s.shape[1:], time.Tuesday, true
	}
}

// words returns the runs of digits, the runs of letters and the other signs of a text, without those that join a date's parts.
func words(text string) []string {
	var found []string
	start, last := 0, ' '
	for i, r := range text + " " {
		kind := '?'
		switch {
		case '0' <= r && r <= '9':
			kind = '0'
		case unicode.IsLetter(r):
			kind = 'a'
		case strings.ContainsRune(" ,.;/-|@·•()", r):
			kind = ' '
		}
		if kind == last {
			continue
		}
		if last != ' ' {
			found = append(found, text[start:i])
		}
		start, last = i, kind
	}
	return found
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// hasYear reports whether the stamp has the shape of a whole date.
func (s stamp) hasYear() bool {
	switch s.shape {
	case "C", "YNN", "YMN", "MNY", "NMY", "NMN", "NNY", "NNN":
		return true
	}
	return false
}

// isDay reports whether the stamp has the shape of a day and a month, with or without a year.
func (s stamp) isDay() bool {
	return s.hasYear() || s.shape == "MN" || s.shape == "NM" || s.shape == "NN"
}

// isPlaceholder reports whether the time is the midnight that a spreadsheet or a database adds to a day.
func (s stamp) isPlaceholder() bool {
	midnight := s.clock.valid && s.clock.hour == 0 && s.clock.minute == 0 && s.clock.second == 0
	inWords := s.clock.spoken && (s.shape == "" || strings.Contains(s.shape, "M"))
	return midnight && s.zone == "" && !inWords
}
