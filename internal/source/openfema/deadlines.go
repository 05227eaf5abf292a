package openfema

import (
	"slices"
	"time"

	"factflow/internal/fact"
)

// firstPeriod is the days within which a declaration sets the deadline to apply: 60, and then a weekend and a holiday.
const firstPeriod = 63

// deadlines gives the last day to apply: once if all areas share it, and else for each.
func (t *text) deadlines(d designation, areas []area, name string) {
	const sentence = "deadline to apply for FEMA Individual Assistance for %s is %s."
	open := slices.DeleteFunc(slices.Clone(areas), func(a area) bool { return a.deadline.date() == "" || a.programs[0] == withheld })
	if len(open) > 0 && !slices.ContainsFunc(open, func(a area) bool { return a.deadline != open[0].deadline }) {
		t.sayOn(d.extendedBy(open[0].deadline), "The "+sentence, name, open[0].deadline.words())
		return
	}
	for _, a := range open {
		t.sayOn(d.extendedBy(a.deadline), "In %s, the "+sentence, a.name, name, a.deadline.words())
	}
}

// extendedBy returns the first day by which an extended deadline had surely been set, since the rows do not tell when it was.
// It returns the zero Date for a deadline that the declaration itself can have set.
func (d designation) extendedBy(deadline stamp) fact.Date {
	declared, err := time.Parse(time.DateOnly, string(d.DeclarationDate.date()))
	if err != nil || deadline.date() <= fact.DateOf(declared.AddDate(0, 0, firstPeriod)) {
		return ""
	}
	if d.LastRefresh.date() == "" {
		return deadline.date()
	}
	return min(deadline.date(), d.LastRefresh.date())
}
