package table

import (
	"regexp"
	"slices"
	"strings"
)

var (
	rumorName  = regexp.MustCompile(`(?i)^(?:the )?(myth|mito|false claim|falsehood|fiction|misconception|rumou?r)s?$`)
	answerName = regexp.MustCompile(`(?i)^(?:the |our |official )?(?:facts?|truth|reality|answer|response|correction|hechos?|realidad)$`)
)

// AnswersRumors reports whether a header has a column of rumors and one of answers, so that no rumor becomes a statement.
func AnswersRumors(names []string) bool {
	_, _, found := rumorColumns(names)
	return found
}

// rumorColumns finds the columns of a table that quotes rumors in order to answer them.
func rumorColumns(names []string) (rumor, answer int, found bool) {
	rumor, answer = slices.IndexFunc(names, rumorName.MatchString), slices.IndexFunc(names, answerName.MatchString)
	return rumor, answer, rumor >= 0 && answer >= 0
}

// rumorAndAnswer lays out a row as two paragraphs, "Rumor: …" and its answer, as a page would have them. In one statement the
// rumor would pass for the source's word. A rumor that has no answer yet gives none, lest the next row be taken for that.
func rumorAndAnswer(l line, names []string, rumor, answer int) []string {
	if l.at(answer) == nil || l.at(answer) == l.at(rumor) {
		return nil
	}
	quoted := rumorName.FindStringSubmatch(names[rumor])[1] + ": " + l.value(l.at(rumor))
	reply := names[answer] + ": " + l.value(l.at(answer))
	rest := l
	rest.places = slices.Clone(l.places)
	rest.places[rumor], rest.places[answer] = nil, nil
	if others := namedFields(rest, names); others != nil {
		reply += " (" + strings.Join(others, "; ") + ")"
	}
	return []string{quoted, reply}
}
