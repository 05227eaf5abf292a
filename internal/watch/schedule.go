package watch

import (
	"strings"
	"time"
	_ "time/tzdata" // so that a zone is known on a machine without the database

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

// check refuses a malformed schedule. Temporal checks a cron expression's fields.
func (s Schedule) check() error {
	fields := strings.Fields(s.Cron)
	switch {
	case (s.Seconds == 0) == (len(fields) == 0):
		return fact.BadInput("say when to check with either --every, such as 30m, or --cron, such as \"0 7 * * *\"")
	case s.Cron != "" && len(fields) != 5 && !(len(fields) == 1 && s.Cron[0] == '@'):
		return fact.BadInput("--cron takes five fields in quotes (minute, hour, day, month, weekday), " +
			"such as \"0 7 * * mon-fri\"; name a zone with --time-zone")
	}
	if _, err := time.LoadLocation(s.Zone); err != nil || s.Zone == "Local" {
		return fact.BadInput("--time-zone %q is not a zone's name, such as America/New_York or UTC", s.Zone)
	}
	return nil
}

// Location is the zone in which the watch's days begin: its own, or else the worker's.
func (s Schedule) Location() *time.Location {
	if zone, err := time.LoadLocation(s.Zone); err == nil && s.Zone != "" {
		return zone
	}
	return time.Local
}

func (s Schedule) String() string {
	if s.Cron != "" {
		return s.Cron + " " + s.Zone
	}
	return "every " + strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(s.Every().String())
}
