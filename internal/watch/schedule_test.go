package watch_test

import (
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

// tuesday is 1 October 2024, at 09:10 UTC.
func tuesday() time.Time { return time.Date(2024, time.October, 1, 9, 10, 0, 0, time.UTC) }

func TestAScheduleIsDueWhenCronWouldBe(t *testing.T) {
	for expression, want := range map[string]string{
		"0 7 13 * fri":             "10-04 07:00, 10-11 07:00, 10-13 07:00, 10-18 07:00", // either day
		"0 7 31 2 mon":             "02-03 07:00, 02-10 07:00",
		"0 7 */2 * mon":            "10-07 07:00, 10-21 07:00", // both, after a star
		"0 7 13 * *":               "10-13 07:00, 11-13 07:00",
		"0 7 * * 6-7":              "10-05 07:00, 10-06 07:00, 10-12 07:00",
		"0 7 * November Sunday,tu": "11-03 07:00, 11-05 07:00",
		"20/30 9-11/2 * * *":       "10-01 09:20, 10-01 09:50, 10-01 11:20",
		"@weekly":                  "10-06 00:00, 10-13 00:00",
	} {
		var got []string
		at := tuesday()
		for range strings.SplitSeq(want, ",") {
			at = watch.Schedule{Cron: expression, Zone: "UTC"}.Next(at)
			got = append(got, at.Format("01-02 15:04"))
		}
		equal(t, expression, strings.Join(got, ", "), want)
	}
	equal(t, "in a zone", watch.Schedule{Cron: "0 7 * * *", Zone: "America/Chicago"}.Next(tuesday()), tuesday().Add(170*time.Minute))
	equal(t, "at an interval", watch.Schedule{Seconds: 1800}.Next(tuesday()), tuesday().Add(20*time.Minute))
}

func TestACronExpressionThatCannotWorkIsRefused(t *testing.T) {
	for expression, want := range map[string]string{
		"0 25 * * *":      "the hour must be from 0 to 23",
		"0 7 0 * *":       "the day of the month must be from 1 to 31",
		"0 7 * ma *":      "the month must be",
		"0 7 * * 8":       "the weekday must be",
		"0 7 ? * mon":     "the day of the month must be",
		"0,,5 7 * * *":    "the minute must be",
		"*/0 7 * * *":     "the step",
		"0 7 * * fri-mon": "ends before it starts",
		"0 7 31 2 *":      "never due",
		"@often":          "five fields",
	} {
		w := watch.Watch{ClaimCount: 1, Sources: []string{"fema:news"}, FailAfter: 1, Schedule: watch.Schedule{Cron: expression}}
		refused(t, w.Check(), want)
	}
}

func TestATickIsOverdueWhenItsGraceIsOver(t *testing.T) {
	ten := tuesday().Add(50 * time.Minute)
	quick := watch.Tick{StartedAt: tuesday(), FinishedAt: tuesday()}
	slow := watch.Tick{StartedAt: tuesday().Add(-10 * time.Minute), FinishedAt: tuesday()}
	for name, c := range map[string]struct {
		seconds int
		last    watch.Tick
		due     time.Time
		grace   time.Duration
	}{
		"half an hour at most":        {3600, quick, ten, 30 * time.Minute},
		"one interval":                {600, quick, tuesday().Add(10 * time.Minute), 10 * time.Minute},
		"two minutes at least":        {5, quick, tuesday().Add(5 * time.Second), 2 * time.Minute},
		"longer after a slow tick":    {3600, slow, ten, 40 * time.Minute},
		"the first, from its request": {3600, watch.Tick{}, tuesday().Add(-time.Hour), 30 * time.Minute},
	} {
		w := watch.Watch{Schedule: watch.Schedule{Seconds: c.seconds}, FirstDue: tuesday().Add(-time.Hour)}
		equal(t, name+", within the grace", w.OverdueAt(c.due.Add(c.grace), c.last), time.Time{})
		equal(t, name+", after it", w.OverdueAt(c.due.Add(c.grace+time.Second), c.last), c.due)
		w.Paused = true
		equal(t, name+", while paused", w.OverdueAt(c.due.AddDate(1, 0, 0), c.last), time.Time{})
	}
}

func TestOnlyANewScheduleOrAResumePutsOffADueTick(t *testing.T) {
	hourly, ten, now := watch.Schedule{Seconds: 3600}, tuesday().Add(50*time.Minute), tuesday().AddDate(0, 0, 1)
	for name, c := range map[string]struct {
		old  watch.Watch
		want time.Time
	}{
		"a new watch":       {watch.Watch{}, now},
		"another change":    {watch.Watch{SavedAt: now, Schedule: hourly, FirstDue: tuesday()}, tuesday()},
		"an older record":   {watch.Watch{SavedAt: tuesday(), Schedule: hourly}, ten},
		"a resume":          {watch.Watch{SavedAt: tuesday(), Schedule: hourly, Paused: true}, ten.AddDate(0, 0, 1)},
		"a change of times": {watch.Watch{SavedAt: tuesday(), Schedule: watch.Schedule{Seconds: 60}}, ten.AddDate(0, 0, 1)},
	} {
		equal(t, name, watch.Watch{Schedule: hourly}.FirstDueAfter(c.old, now), c.want)
	}
}

func TestAnOverdueWatchSaysSoInItsOwnZone(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	equal(t, "overdue before its first tick is due", f.view().Overdue, false)

	f.watch.FirstDue, f.watch.Schedule.Zone = f.now, "America/Chicago"
	v := f.view()
	v.Serving = true
	equal(t, "state", watch.StateWords(v), "overdue, stale")
	equal(t, "since", v.OverdueSince, f.now.Add(time.Hour))
	var shown strings.Builder
	must(0, watch.Print(&shown, v))
	testenv.Holds(t, shown.String(), "2024-09-30 21:00:00 CDT", "at 2024-09-30 20:01:00 CDT", "2024-09-30 20:01:00 CDT, tick 1")
}
