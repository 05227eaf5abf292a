package watch

import (
	"strings"
	"time"

	"factflow/internal/fact"
)

// Schedule says when a watch ticks: at an interval, or by a cron expression in a time zone.
type Schedule struct {
	Seconds int    `json:"every_seconds,omitempty"`
	Cron    string `json:"cron,omitempty"`
	Zone    string `json:"time_zone,omitempty"`
}

// Every returns the interval.
func (s Schedule) Every() time.Duration { return time.Duration(s.Seconds) * time.Second }

// Next returns the first time after t at which a tick is due, or the zero time if there is none.
func (s Schedule) Next(t time.Time) (next time.Time) {
	if every := int64(s.Seconds); every > 0 { // counted from 1970, as Temporal does
		return time.Unix((t.Unix()/every+1)*every, 0).UTC()
	}
	calendars, _ := s.Calendars() // a malformed expression has none
	zone := fact.Zone(s.Zone).Location()
	for _, c := range calendars {
		due := c.next(t, zone)
		if next.IsZero() || (!due.IsZero() && due.Before(next)) {
			next = due
		}
	}
	return next.UTC()
}

// check refuses a schedule that is malformed, or never due.
func (s Schedule) check() error {
	if s.Seconds < 0 || (s.Seconds == 0) == (s.Cron == "") {
		return fact.BadInput("say when to check with either --every, such as 30m, or --cron, such as \"0 7 * * *\"")
	}
	if _, err := fact.ParseZone(s.Zone); err != nil {
		return err
	}
	if _, err := s.Calendars(); err != nil {
		return err
	}
	if s.Next(time.Now()).IsZero() {
		return fact.BadInput("the schedule %q is never due", s)
	}
	return nil
}

func (s Schedule) String() string {
	if s.Cron != "" {
		return s.Cron + " " + s.Zone
	}
	return "every " + strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(s.Every().String())
}
