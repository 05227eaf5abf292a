package llm

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/check/quantity"
	"factflow/internal/fact"
	"factflow/internal/text/language"
)

// Key is Digest, but stays the same from one day to the next as long as the day has no bearing on the answer: while it lies on the
// same side of every time that the claim and the passages name.
func (q Question) Key() string {
	today := dayIn(q.AsOf)
	if q.AsOf != timeText(fact.When{Date: today}) || language.Unsupported(language.OfClaim(q.Claim)) {
		return q.Digest()
	}
	named := periods(q.Claim, today)
	for _, p := range q.Passages {
		for _, s := range p.texts() {
			named = append(named, periods(s, dayIn(p.Said))...)
		}
	}
	var sides []string
	for _, p := range named {
		if p.last == "" || p.first <= today && today <= p.last {
			return q.Digest()
		}
		sides = append(sides, fmt.Sprint(p, today < p.first))
	}
	q.AsOf = strings.Join(sides, " ")
	return q.Digest()
}

// period is the days that some words may mean. last is zero if they are unknown.
type period struct{ first, last fact.Date }

var (
	isoDay = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	// vagueTime has the times that are no figure.
	vagueTime = regexp.MustCompile(`(?i)\b(?:(?:this|next|last|the) (?:morning|afternoon|evening|night|week|weekend|month)|overnight)\b`)
)

func dayIn(s string) fact.Date { return fact.Date(isoDay.FindString(s)) }

// periods returns the times that a text of some day names.
func periods(s string, written fact.Date) (named []period) {
	lasting := func(days float64) period {
		start, err := time.Parse(time.DateOnly, string(written))
		if err != nil {
			return period{}
		}
		return period{written, fact.DateOf(start.AddDate(0, 0, int(math.Ceil(min(days, 1e5)))))}
	}
	english := language.InEnglish(s)
	for _, words := range vagueTime.FindAllString(english, -1) {
		days := 14.0
		if strings.HasSuffix(strings.ToLower(words), "month") {
			days = 62
		}
		named = append(named, lasting(days))
	}
	for _, f := range quantity.Find(english, written) {
		switch f.Kind {
		case quantity.Date:
			first, last := f.Days()
			named = append(named, period{first, last})
		case quantity.Duration:
			named = append(named, lasting(f.High))
		case quantity.Weekday:
			named = append(named, lasting(7))
		case quantity.Clock:
			named = append(named, lasting(1))
		}
	}
	return slices.Compact(named)
}
