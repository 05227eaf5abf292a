package table

import (
	"cmp"
	"slices"
	"strings"
)

// The words of a column that says when its row was written, best first, and those that may stand beside them. Any other word makes
// it another time, as in "Next update" or "Updated deadline".
var updatedWords = []string{
	" updated update lastupdated lastupdate modified edited edit revised changed refreshed actualizado ",
	" as asof timestamp stamp checked verified confirmed ",
	" reported report observed pub pubdate published posted taken measured recorded ",
}

const (
	besideWords = " last latest most recent date day time datetime dt at on of when status info data record local reading measurement observation "
	zoneWords   = " utc gmt et est edt ct cst cdt mt mst mdt pt pst pdt akst akdt hst ast "
	// logWords name a column that makes a table a log, whose plain "Date" and "Time" are those of its entries.
	logWords = " update message entry report status condition reading stage level "
)

// updatedRank returns the place of a column's name in updatedWords, or -1.
func updatedRank(name string) int {
	rank := -1
	for _, word := range words(name[:min(len(name), longestLabel)]) {
		own := slices.IndexFunc(updatedWords, func(list string) bool { return strings.Contains(list, " "+word+" ") })
		switch {
		case own >= 0:
			rank = own
		case !listed(besideWords+zoneWords, word):
			return -1
		}
	}
	return rank
}

// timeColumns finds the columns that date the rows.
func (p part) timeColumns() (found []timeColumn) {
	const most = 4
	names := p.timeNames()
	for rank := range updatedWords {
		for column, name := range names {
			if len(found) < most && updatedRank(name) == rank && p.holdsTimes(column, name) {
				found = append(found, timeColumn{columns: p.dayAndTime(column, names)})
			}
		}
	}
	if found == nil {
		found = logColumns(names)
	}
	for i, c := range found {
		for _, column := range c.columns {
			found[i].zone = cmp.Or(zoneIn(names[column]), found[i].zone)
		}
	}
	return found
}

// timeNames is names, but a column such as "Last updated" goes without the name of the group above it. A bare "Update" keeps
// that name, which may be "Next".
func (p part) timeNames() []string {
	names := p.names()
	for column, name := range names {
		own := p.header[len(p.header)-1].text(column)
		if updatedRank(name) < 0 && updatedRank(own) == 0 && !isNamed(own, "update") {
			names[column] = own
		}
	}
	return names
}

// holdsTimes tells times from the prose under "Update" and the counts under "Reported".
func (p part) holdsTimes(column int, name string) bool {
	switch {
	case isNamed(name, "update"):
		return p.holds(column, day, clock)
	case updatedRank(name) > 0:
		return p.holds(column, day, clock, coded)
	}
	return true
}

// dayAndTime returns a column with the neighbour that completes it, if there is one, the day first.
func (p part) dayAndTime(column int, names []string) []int {
	for _, other := range []int{column + 1, column - 1} {
		if other < 0 || other == len(names) {
			continue
		}
		related := updatedRank(names[other]) == updatedRank(names[column]) || isNamed(names[other], "time") || isNamed(names[other], "date")
		switch {
		case !related:
		case p.holdsOnlyDays(column) && p.holds(other, clock, number, year, coded):
			return []int{column, other}
		case p.holdsOnlyDays(other) && p.holds(column, clock, number, year, coded):
			return []int{other, column}
		}
	}
	return []int{column}
}

// logColumns finds the plain "Date" and "Time" of a log. In any other table they are more likely those of an event.
func logColumns(names []string) []timeColumn {
	isLog := slices.ContainsFunc(names, func(name string) bool { return listed(logWords, strings.ToLower(name)) })
	hasUpdates := slices.ContainsFunc(names, func(name string) bool { return isNamed(name, "update") })
	for column, name := range names {
		switch {
		case isLog && isNamed(name, "date") && column+1 < len(names) && isNamed(names[column+1], "time"):
			return []timeColumn{{columns: []int{column, column + 1}, strict: true}}
		case hasUpdates && (isNamed(name, "date") || isNamed(name, "time")):
			return []timeColumn{{columns: []int{column}, strict: true}}
		}
	}
	return nil
}

// isNamed reports whether a column's name is the one word, with at most a zone beside it.
func isNamed(name, word string) bool {
	own := slices.DeleteFunc(words(name), func(word string) bool { return listed(zoneWords, word) })
	return len(own) == 1 && own[0] == word
}

func zoneIn(name string) string {
	for _, word := range words(name) {
		if listed(zoneWords, word) {
			return strings.ToUpper(word)
		}
	}
	return ""
}

// holds reports whether some cell of a column has one of the shapes.
func (p part) holds(column int, shapes ...shape) bool {
	return slices.ContainsFunc(p.body, func(l line) bool { return l.at(column) != nil && slices.Contains(shapes, shapeOf(l.time(column))) })
}

// holdsOnlyDays reports whether a column has days, and no time of day with any.
func (p part) holdsOnlyDays(column int) bool {
	return p.holds(column, day) && !slices.ContainsFunc(p.body, func(l line) bool { return strings.Contains(l.time(column), ":") })
}
