package spanish

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// halves are what may follow an hour, by their tokens.
var halves = [][2]string{
	{"de la manana", "a.m."}, {"de la madrugada", "a.m."}, {"de la tarde", "p.m."}, {"de la noche", "p.m."}, {"de el mediodia", "p.m."},
	{"de el dia", "p.m."}, {"a . m", "a.m."}, {"p . m", "p.m."}, {"am", "a.m."}, {"pm", "p.m."},
}

// clock reads a time of day with its article: "las 8 y media de la noche", "8 p. m.", "las 18:00 horas".
func (r *reader) clock(i int) (string, int) {
	at := r.skip(i, "las", "la")
	hour, next := r.integer(at), at+1
	if !isDigit(r.key(at)) {
		hour = int(cardinals[r.key(at)])
	}
	if hour < 1 || hour > 24 || r.is(i, "la") && hour != 1 || r.is(at, "un", "uno") || r.is(at, "una") && at == i {
		return "", 0
	}
	minutes, next := r.minutes(next)
	time := strconv.Itoa(hour) + minutes
	for _, half := range halves {
		end := r.after(next, half[0])
		switch {
		case end == 0:
			continue
		case half[0] == "de la noche" && time == "12":
			return "midnight", end
		case half[0] == "de la noche" && (hour == 12 || hour < 5), half[0] == "de el dia" && hour > 5 && hour < 12:
			return time + " a.m.", end
		case r.is(end-1, "m") && r.is(end, ".") && r.glued(end):
			end++
		}
		return time + " " + half[1], end
	}
	switch {
	case minutes != "" && (at > i || r.is(at+1, ":")):
		return time, r.skip(next, "horas", "hrs", "h")
	case at > i && hour > 12 && hour < 24 && r.is(i-1, "a", "hasta", "desde") && r.is(next, "horas", "hrs", "h"):
		return time + ":00", next + 1
	case at > i && !r.countsAt(next) && (hour > 1 || r.is(i-1, "a", "de", "desde", "hasta", "para")): // "la 1" may be a road
		return time + " o'clock", max(next, r.after(next, "en punto"))
	}
	return "", 0
}

// minutes reads ":30" or "y media".
func (r *reader) minutes(i int) (english string, next int) {
	switch {
	case r.is(i, ":") && r.glued(i+1) && len(r.key(i+1)) == 2 && isDigit(r.key(i+1)):
		return ":" + r.key(i+1), i + 2
	case r.is(i, "y") && r.is(i+1, "media", "treinta"):
		return ":30", i + 2
	case r.is(i, "y") && r.is(i+1, "cuarto", "quince"):
		return ":15", i + 2
	}
	return "", i
}

// countsAt reports whether token i could be what the number before it counts, as in "las 8 familias".
func (r *reader) countsAt(i int) bool {
	return r.is(i, "%") || r.isContent(i) && !r.is(i, "hoy", "manana", "hora", "diariamente") && !r.isMonthOrWeekday(i)
}

func (r *reader) isHour(i int) bool {
	_, next := r.clock(i)
	return next > 0
}

func (r *reader) isDate(i int) bool {
	_, next := r.date(i)
	return next > 0
}

func (r *reader) isMonthOrWeekday(i int) bool {
	_, isWeekday := weekdays[r.key(i)]
	return (isWeekday || months[r.key(i)] > 0) && !isAbbreviation(r.key(i))
}

// date reads a day or a weekday with its article, which stands for "on" where no other word leads to the date.
func (r *reader) date(i int) (string, int) {
	at := r.skip(r.skip(i, "el", "los"), "dia", "dias")
	english, next := r.weekday(at, r.is(i, "los"))
	if day, end := r.day(max(r.skip(next, ","), r.skip(at, "proximo", "pasado"))); end > 0 {
		english, next = strings.TrimPrefix(strings.TrimPrefix(english, "next "), "last "), end
		english = strings.TrimSpace(english + " " + day)
	} else if next > 0 && r.isLoneDay(next) {
		english, next = english+" the "+humanize.Ordinal(r.integer(next)), next+1
	}
	switch {
	case next == 0 && r.is(i, "el") && r.isLoneDay(at):
		return "the " + humanize.Ordinal(r.integer(at)), at + 1
	case next == 0:
		return "", 0
	case !r.is(i, "el", "los") || strings.HasPrefix(english, "next") || strings.HasPrefix(english, "last"):
	case !r.is(i-1, "de", "a", "desde", "hasta", "para", "entre", "y", "o", "tardar", "es", "era", "fue", "sera", "son", "todos", ":"):
		english = "on " + english
	}
	return english, next
}

// isLoneDay reports whether token i could be a day of a month that is not named.
func (r *reader) isLoneDay(i int) bool {
	return r.integer(i) >= 1 && r.integer(i) <= 31 && !r.countsAt(i+1) && !r.is(i+1, "por", "/", "-", "de", ":") && !r.isHour(i)
}

func (r *reader) weekday(i int, habit bool) (english string, next int) {
	at := r.skip(i, "proximo", "pasado")
	day, ok := weekdays[r.key(at)]
	switch {
	case !ok || isAbbreviation(r.key(at)) || r.is(at-1, "santo"):
		return "", 0
	case habit:
		return day.String() + "s", at + 1
	case r.is(i, "proximo") || r.is(at+1, "proximo") || r.after(at+1, "que viene") > 0:
		return "next " + day.String(), max(r.skip(at+1, "proximo"), r.after(at+1, "que viene"))
	case r.is(i, "pasado") || r.is(at+1, "pasado"):
		return "last " + day.String(), r.skip(at+1, "pasado")
	}
	return day.String(), at + 1
}

// day reads "13 de diciembre de 2024", "1.º de mayo" or "13/12". The first day of "del 13 al 16 de julio" gets the month too.
func (r *reader) day(i int) (string, int) {
	if day, month := r.integer(i), r.integer(i+2); r.is(i+1, "/") && !r.is(i-1, "/") && !r.is(i+3, "/") && r.is(i-1, "el") {
		if day > 12 && day <= 31 && month >= 1 && month <= 12 {
			return fmt.Sprintf("%d/%d", month, day), i + 3
		}
	}
	day, next := r.dayOfMonth(i)
	if next == 0 {
		return "", 0
	}
	if month, end := r.month(next); end > 0 {
		return strconv.Itoa(day) + " " + month, end
	}
	if !r.is(next, "a", "hasta", "y", "-", "–") {
		return "", 0
	}
	last, end := r.dayOfMonth(r.skip(next+1, "el"))
	if month, _ := r.month(end); last > day && month != "" {
		return strconv.Itoa(day) + " " + strings.Fields(month)[0], next
	}
	return "", 0
}

func (r *reader) dayOfMonth(i int) (day, next int) {
	day, next = r.belowThousand(i)
	switch {
	case r.is(i, "primero"):
		day, next = 1, i+1
	case isDigit(r.key(i)):
		day, next = r.integer(i), i+1
		if at := r.skip(next, "."); r.glued(at) && r.is(at, "º", "°", "o", "ro", "ero") {
			next = at + 1
		}
	}
	if day < 1 || day > 31 || r.is(i, "un", "una") {
		return 0, 0
	}
	return day, next
}

// month reads what follows the number of a day: "de diciembre", "dic. 2024".
func (r *reader) month(i int) (english string, next int) {
	at := r.skip(i, "de")
	month := months[r.key(at)]
	if month == 0 {
		return "", 0
	}
	next = at + 1
	if isAbbreviation(r.key(at)) && r.is(next, ".") && r.key(next+1) != "" && !r.capital(next+1) {
		next++
	}
	year := r.skip(r.skip(next, "de", ","), "el")
	if len(r.key(year)) == 4 && r.integer(year) > 1600 && r.integer(year) <= 2100 && (r.is(next, "de") || !r.isContent(year+1)) {
		return month.String() + " " + r.key(year), year + 1
	}
	return month.String(), next
}
