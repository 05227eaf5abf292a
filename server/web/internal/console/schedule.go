package console

import (
	"math"
	"net/url"
	"slices"
	"strconv"

	"factflow/internal/fact"
	"factflow/internal/watch"
)

// usualSeconds is the interval that the form of a new watch starts with.
const usualSeconds = 30 * 60

// unit is one in which the form takes an interval.
type unit struct {
	Name    string
	seconds int
}

func units() []unit { return []unit{{"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"seconds", 1}} }

// setSchedule writes a schedule's interval or cron expression into a form, and empties the other.
func setSchedule(values url.Values, s watch.Schedule) {
	values.Set("cron", s.Cron)
	values.Set("every", "")
	values.Set("unit", "minutes")
	if s.Seconds > 0 {
		u := units()[slices.IndexFunc(units(), func(u unit) bool { return s.Seconds%u.seconds == 0 })]
		values.Set("every", strconv.Itoa(s.Seconds/u.seconds))
		values.Set("unit", u.Name)
	}
}

// schedule reads that of a form which started with was. Where it has both an interval and a cron expression, the one
// that was typed replaces the one that was there.
func (v *visit) schedule(was watch.Schedule) (watch.Schedule, error) {
	seconds, err := v.interval()
	if err != nil {
		return watch.Schedule{}, err
	}
	s := watch.Schedule{Seconds: seconds, Cron: oneLine(v.field("cron")), Zone: v.field("time_zone")}
	switch {
	case s.Seconds == 0 && s.Cron == "":
		return s, fact.BadInput("say how often to check, such as every 30 minutes")
	case s.Seconds == 0 || s.Cron == "":
	case s.Seconds == was.Seconds:
		s.Seconds = 0
	case s.Cron == was.Cron:
		s.Cron = ""
	default:
		return s, fact.BadInput("both an interval and a cron expression were typed; empty one of them")
	}
	return s, nil
}

// interval returns the seconds between two ticks, or 0 if the field is empty.
func (v *visit) interval() (int, error) {
	if v.field("every") == "" {
		return 0, nil
	}
	every, err := v.number("every", "the time between two ticks", 0, 1_000_000)
	if err != nil {
		return 0, err
	}
	i := slices.IndexFunc(units(), func(u unit) bool { return u.Name == v.field("unit") })
	if i < 0 {
		return 0, fact.BadInput("choose the unit of the time between two ticks")
	}
	seconds := int(math.Round(every * float64(units()[i].seconds)))
	if seconds == 0 {
		return 0, fact.BadInput("the time between two ticks must be at least a second")
	}
	return seconds, nil
}
