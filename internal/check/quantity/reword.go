package quantity

import (
	"fmt"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// reword puts the source's wording in the place of the claim's figure c.
func reword(claim, source *reading, c Figure, p pair) []text.Edit {
	e := p.given
	// Another spelling would not help the model with these, and could change what they name.
	if p.relation == Agrees && c.negation == 0 && (c.names && !e.names || c.Kind == Identifier && c.Unit != "phone" || c.Kind == Weekday && e.Kind == Weekday) {
		return nil
	}
	var bound string
	if c.temporal() {
		bound = timeBound(claim, source, c, e)
	} else {
		bound = amountBound(claim, source, c, p)
	}
	words := strings.TrimSpace(bound + " " + fit(claim, c, e))
	if c.negation == 0 && c.origin.Language == nil && strings.EqualFold(words, claim.source[c.Start:c.End]) {
		return nil
	}
	if lang := c.origin.Language; lang != nil && lang == e.origin.Language {
		words = strings.TrimSpace(c.worded(bound) + " " + e.quoted())
	} else {
		words = c.worded(words)
	}
	if c.first == 0 {
		words = text.Capitalize(words)
	}
	figure := text.Edit{Start: c.Start, End: c.End, Text: words}
	if c.negation == 0 {
		return []text.Edit{figure}
	}
	at := c.negation - 1
	rest := strings.TrimLeft(c.worded(english.Unnegated[claim.word(at)])+" ", " ")
	next := min(claim.skip(at+1, "yet", "even"), c.first)
	return []text.Edit{{Start: claim.tokens[at].start, End: claim.tokens[next].start, Text: rest}, figure}
}

// worded puts English words that go with a figure into the language of the text that has f.
func (f Figure) worded(words string) string {
	if f.origin.Language == nil {
		return words
	}
	return f.origin.Language.WordFigure(words)
}

// quoted returns a figure's value as its text has it.
func (f Figure) quoted() string {
	at := strings.Index(f.origin.English[f.Start:], f.wording)
	if at < 0 { // the end of a range, which has been given its month
		return f.worded(f.wording)
	}
	return f.origin.Quote(f.Start+at, f.Start+at+len(f.wording))
}

// fit gives the source's value the form that the claim's has: "a 90-day pause", but "for 90 days".
func fit(claim *reading, c, e Figure) string {
	words := e.wording
	if isLetter(words) && !e.temporal() && e.Kind != Identifier || e.relative {
		words = strings.ToLower(words)
	}
	if c.Kind != Duration && c.Kind != Measure || e.ends != nil {
		return words
	}
	at := strings.LastIndexAny(words, "- ")
	if at < 0 {
		return words
	}
	value, unit := words[:at], words[at+1:]
	switch describes := claim.is(c.next-2, "-"); {
	case describes && words[at] == ' ':
		return value + "-" + strings.TrimSuffix(strings.NewReplacer("feet", "foot", "inches", "inch").Replace(unit), "s")
	case !describes && words[at] == '-' && e.Low != e.size && units[unit+"s"].kind != 0:
		return value + " " + unit + "s"
	}
	return words
}

func amountBound(claim, source *reading, c Figure, p pair) string {
	e := p.given
	own, given := claim.between(c.first, c.core), strings.ToLower(source.between(e.first, e.core))
	if e.verb != "" || e.negation > 0 || e.Bound == UpTo {
		given = boundWords[e.Bound]
	}
	switch {
	case claim.is(c.first, "within"), given == "within" && isCeiling(c.Bound), p.relation == Agrees && c.Bound == Exactly && e.Bound == Exactly:
		return own
	case given == "within" || determiners[claim.word(c.first-1)] || strings.HasSuffix(claim.word(c.first-1), "'s"):
		given = ""
	}
	return strings.TrimSpace(c.verb + " " + given)
}

// timeBound chooses the preposition that goes with the source's date or time.
func timeBound(claim, source *reading, c, e Figure) string {
	own, given := claim.between(c.first, c.core), strings.ToLower(source.between(e.first, e.core))
	switch {
	case own == "" || c.names:
		return own
	case e.Bound == Before || e.Bound == After:
		return given
	case c.Bound == Until && claim.is(c.first, "into"), c.Bound == After && e.role == closing && claim.is(c.first, "past", "beyond"):
		return "until"
	case c.Bound == Until, c.Bound == Since, c.Bound == AsOf, c.Bound == By && (e.role == closing || e.Bound != Exactly):
		return own
	case e.Bound != Exactly && c.role == 0 && !e.deadline, e.ends != nil && given != "":
		return given
	case e.deadline && !claim.is(c.first-1, "is", "was", "be", "fell", "falls") && claim.follows(c.core, cueReach, filings):
		return "by"
	case e.relative, e.Kind == Weekday && e.ends != nil:
		return ""
	case e.ends != nil && (e.Kind == Clock || !strings.ContainsAny(e.wording, "-–")):
		return "from"
	case e.Kind == Clock:
		return "at"
	case e.Kind == Date && e.High-e.Low > 6:
		return "in"
	}
	return "on"
}

var boundWords = map[Bound]string{
	About: "about", Nearly: "nearly", MoreThan: "more than", AtLeast: "at least", LessThan: "less than", AtMost: "at most", UpTo: "up to",
	Not: "not", Before: "before", After: "after", By: "no later than",
}

// stated gives a figure with its bound in plain words.
func (f Figure) stated() string {
	if f.first == f.core && f.negation == 0 {
		return f.quoted()
	}
	words := strings.TrimSpace(f.worded(boundWords[f.Bound]) + " " + f.quoted())
	if f.origin.Language == nil {
		return words
	}
	return f.origin.Language.Fit("", "", words, "")
}

// reason puts a pair into a clause for users.
func reason(c Figure, p pair) string {
	e := p.given
	if e.Bound == By {
		e.Bound = Exactly
	}
	if c.Bound == By && e.deadline {
		c.Bound = Exactly
	}
	claimed, given := c.stated(), "“"+e.stated()+"”"
	if e.relative {
		day, _ := e.Days()
		given += fmt.Sprintf(" (%s)", day)
	}
	switch {
	case p.relation == Open:
		return fmt.Sprintf("the source gives %s, which does not settle “%s”", given, claimed)
	case p.relation == Differs && c.Kind == Weekday && e.Kind == Date && e.weekdays == 0:
		return fmt.Sprintf("the source gives %s, a %s, not “%s”", given, timeOf(e.Low).Weekday(), claimed)
	case p.relation == Differs && c.Bound == Not:
		return "the source does give " + given
	case p.relation == Differs:
		return fmt.Sprintf("the source gives %s, not “%s”", given, claimed)
	case c.names || c.Bound == e.Bound && c.span() == e.span() && c.size == e.size && c.Kind != Weekday, strings.EqualFold(claimed, e.stated()):
		return ""
	case c.Bound == MoreThan && e.Bound == MoreThan:
		return fmt.Sprintf("“%s” is %s", e.quoted(), claimed)
	case claimed != c.quoted():
		return fmt.Sprintf("%s is %s", given, claimed)
	}
	return fmt.Sprintf("%s agrees with “%s”", given, claimed)
}
