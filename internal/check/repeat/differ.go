package repeat

import (
	"slices"
	"strings"

	"factflow/internal/check/quantity"
	"factflow/internal/text"
	"factflow/internal/text/english"
	"factflow/internal/text/language"
)

// differs reports whether code can tell that two reports are not of one rumor. Verifiers are unreliable on these points.
func differs(a, b report) bool {
	return a.asks != b.asks || a.hasFigureBeyond(b) || b.hasFigureBeyond(a) || namesDiffer(a, b) || contrasts(a, b)
}

// hasFigureBeyond reports whether r gives an amount, a date or a number that other does not.
func (r report) hasFigureBeyond(other report) bool {
	for _, f := range r.figures {
		isSame := func(g quantity.Figure) bool { return quantity.Same(f, g) }
		if !slices.ContainsFunc(other.figures, isSame) && !other.hasWordsOf(r, f) && !r.isMere(f) {
			return true
		}
	}
	// A number that is part of a name may be no figure: "I-45".
	for _, w := range r.words {
		if text.HasDigit(w.key) && !r.inFigure(w) && !other.hasNumber(w.key) {
			return true
		}
	}
	return false
}

// present has the figures that say no more than the present tense does, or than an article. contrasts compares the days.
var present = text.NewSet("today tonight one")

func (r report) isMere(f quantity.Figure) bool {
	wording := strings.ToLower(r.english[f.Start:f.End])
	return present[wording] || strings.HasPrefix(wording, "this ") && f.Kind == quantity.Date
}

func (r report) inFigure(w word) bool {
	return slices.ContainsFunc(r.figures, func(f quantity.Figure) bool { return f.Start <= w.Start && w.End <= f.End })
}

// hasWordsOf reports whether r has the numbers or the weekday of a figure of other, where they were not read as a figure.
func (r report) hasWordsOf(other report, f quantity.Figure) bool {
	var own, wanted []string
	for _, w := range r.words {
		if !r.inFigure(w) {
			own = append(own, w.value())
		}
	}
	for _, w := range other.words {
		if f.Start <= w.Start && w.End <= f.End && (text.HasDigit(w.key) || isWeekday(w.key)) {
			wanted = append(wanted, w.value())
		}
	}
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(key string) bool { return !slices.Contains(own, key) })
}

// value is the same for all spellings of a number or a weekday.
func (w word) value() string {
	if day, ok := english.Language.Weekdays[w.key]; ok {
		return day.String()
	}
	return digitsOf(w.key)
}

func (r report) hasNumber(key string) bool {
	return slices.ContainsFunc(r.words, func(w word) bool { return digitsOf(w.key) == digitsOf(key) })
}

func digitsOf(key string) string {
	return strings.TrimFunc(key, func(r rune) bool { return r < '0' || r > '9' })
}

// kinds are the parts of a name that say what it is a name of, and that people leave out. Each goes with its spellings.
var kinds = text.NewTable(map[string]string{
	"street": "street, st, saint", "avenue": "avenue, ave", "road": "road, rd", "drive": "drive, dr", "boulevard": "boulevard, blvd",
	"lane": "lane, ln", "highway": "highway, hwy, route, rt, rte, interstate, freeway, state, us", "county": "county, co, parish",
	"city": "city, town, township, village", "school": "school, schools", "center": "center, centre, ctr",
	"hospital": "hospital, medical, regional, memorial, general", "district": "district, department, dept, authority",
	"zone": "zone", "station": "station", "fire": "fire", "church": "church", "park": "park",
	"bridge": "bridge", "dam": "dam", "river": "river", "lake": "lake", "creek": "creek", "mount": "mount, mt", "plant": "plant",
	"airport": "airport", "storm": "hurricane, tropical, storm", "community": "community",
})

// namesDiffer reports whether one report names something that the other does not, or both give one name different kinds.
func namesDiffer(a, b report) bool {
	own, others := a.namesBeyond(b), b.namesBeyond(a)
	isTelling := func(w word) bool { return kinds[w.key] == "" && !w.isAcronym() && !w.opens }
	return slices.ContainsFunc(own, isTelling) || slices.ContainsFunc(others, isTelling) || len(own) > 0 && len(others) > 0
}

// isAcronym holds for "ICE" and "ID", which the other report may spell out in any words.
func (w word) isAcronym() bool {
	letters := strings.TrimSuffix(w.Text, "s")
	return letters == strings.ToUpper(letters)
}

func (r report) namesBeyond(other report) (names []word) {
	for _, w := range r.words {
		if w.isName && !r.inFigure(w) && !other.has(w) && !r.translatesInto(w, other) {
			names = append(names, w)
		}
	}
	return names
}

func (r report) has(name word) bool {
	for i, w := range r.words {
		switch {
		case strings.TrimSuffix(w.key, "s") == strings.TrimSuffix(name.key, "s"), kinds[w.key] != "" && kinds[w.key] == kinds[name.key]:
			return true
		case name.key == w.key+text.At(r.words, i+1).key: // "Lakeview" and "Lake View"
			return true
		}
	}
	// A name may have been translated in one report and not in the other.
	if !language.IsForeign(r.code) {
		return false
	}
	for _, equivalents := range language.Equivalents(r.rumor, r.code) {
		if slices.Contains(strings.Fields(strings.ToLower(strings.Join(equivalents, " "))), name.key) {
			return true
		}
	}
	return false
}

// translatesInto reports whether other has the English for a word of one of r's foreign names, such as "Cruz Roja".
func (r report) translatesInto(name word, other report) bool {
	if !language.IsForeign(r.code) {
		return false
	}
	first := slices.Index(r.words, name)
	last := first
	for text.At(r.words, first-1).isName {
		first--
	}
	for text.At(r.words, last+1).isName {
		last++
	}
	isInOther := func(equivalent string) bool {
		return !slices.ContainsFunc(wordsOf(equivalent), func(w word) bool { return !other.has(w) })
	}
	lacksAll := func(equivalents []string) bool { return !slices.ContainsFunc(equivalents, isInOther) }
	return !slices.ContainsFunc(language.Equivalents(r.english[r.words[first].Start:r.words[last].End], r.code), lacksAll)
}

// alternatives has sets of words of which each excludes the others: sides of a place, times that have no date, and what verifiers
// are apt to confuse.
var alternatives = []map[string]string{
	text.NewTable(map[string]string{
		"n": "north, northern, northbound, northside, nb", "s": "south, southern, southbound, southside, sb",
		"e": "east, eastern, eastbound, eastside, eb", "w": "west, western, westbound, westside, wb",
		"ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest", "upper": "upper", "lower": "lower", "downtown": "downtown",
	}),
	text.NewTable(map[string]string{
		"today": "today, tonight, tonite, this evening, this morning, this afternoon", "tomorrow": "tomorrow, tmrw",
		"yesterday": "yesterday, last night", "last week": "last week", "this week": "this week", "next week": "next week",
		"last month": "last month", "this month": "this month", "next month": "next month", "last year": "last year", "next year": "next year",
	}),
	text.NewTable(map[string]string{"morning": "morning", "afternoon": "afternoon", "night": "tonight, tonite, night, evening"}),
	text.NewTable(map[string]string{
		"start": "start, starts, starting, begin, begins, beginning, open, opens", "end": "end, ends, ending, deadline, due, expires, last day",
	}),
	text.NewTable(map[string]string{
		"gift": "give, gives, giving, grant, grants, free", "loan": "lend, lends, lending, loan, loans", "sale": "sell, sells, selling",
	}),
	text.NewTable(map[string]string{"order": "mandatory, order", "warning": "voluntary, warning", "watch": "watch"}),
}

// lettered are the things that go by a letter: "Zone B".
var lettered = text.NewSet("zone zones area areas sector ward district building gate lot route")

func contrasts(a, b report) bool {
	for _, table := range alternatives {
		if excludeEachOther(a.among(table), b.among(table)) {
			return true
		}
	}
	return !slices.Equal(a.letters(), b.letters())
}

func excludeEachOther(these, those []string) bool {
	return len(these) > 0 && len(those) > 0 && !slices.Equal(these, those)
}

// among returns, sorted, what a table has for the report's words and pairs of words.
func (r report) among(table map[string]string) (found []string) {
	for i, w := range r.words {
		for _, phrase := range []string{w.key, w.key + " " + text.At(r.words, i+1).key} {
			if table[phrase] != "" {
				found = append(found, table[phrase])
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// letters returns, sorted, the letters that follow one of lettered: "a" and "c" for "Zones A and C".
func (r report) letters() (found []string) {
	inList := false
	for _, w := range r.words {
		switch {
		case lettered[w.key]:
			inList = true
		case inList && len(w.key) == 1 && !text.HasDigit(w.key):
			found = append(found, w.key)
		case w.key != "and" && w.key != "or":
			inList = false
		}
	}
	slices.Sort(found)
	return found
}
