package typed_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"factflow/internal/text/typed"
)

func inChicago(t *testing.T, moment string) time.Time {
	t.Helper()
	zone, err := time.LoadLocation("America/Chicago")
	if err != nil {
		t.Fatal(err)
	}
	at, err := time.ParseInLocation("2006-01-02 15:04", moment, zone)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestAPastMomentIsReadAsPeopleTypeIt(t *testing.T) {
	now := inChicago(t, "2025-03-12 09:30")
	for text, want := range map[string]string{
		"07:00": "2025-03-12 07:00", "7:00": "2025-03-12 07:00", "0700": "2025-03-12 07:00", "7 A.M.": "2025-03-12 07:00",
		"19:00": "2025-03-11 19:00", "1900 hrs": "2025-03-11 19:00", "7pm": "2025-03-11 19:00", "noon": "2025-03-11 12:00",
		"midnight": "2025-03-12 00:00", "today": "2025-03-12 00:00", "Yesterday 07:00": "2025-03-11 07:00",
		"12h": "2025-03-11 21:30", "2 days ago": "2025-03-10 09:30", "90 min": "2025-03-12 08:00", "130h": "2025-03-06 22:30",
		"2025-03-10": "2025-03-10 00:00", "2025-03-10 07:00": "2025-03-10 07:00", "2025-03-10T12:00:00Z": "2025-03-10 07:00",
		"March 10 7 pm": "2025-03-10 19:00", "3/10 07:00": "2025-03-10 07:00", "Monday 07:00": "2025-03-10 07:00",
	} {
		got, err := typed.Past(text, now)
		if err != nil || !got.Equal(inChicago(t, want)) {
			t.Errorf("%q gave %v and %v, want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "12", "soon", "25:00", "-3h", "2025-03-13", "today 19:00", "01/02/2024"} {
		if got, err := typed.Past(text, now); err == nil {
			t.Errorf("%q was taken for %v", text, got)
		}
	}
}

func TestATimeOfDayComesOnceOnTheDaysThatTheClocksChange(t *testing.T) {
	for day, clock := range map[string]typed.Clock{"2025-03-09": "02:30", "2025-11-02": "01:30"} {
		start, seen := inChicago(t, day+" 00:00"), map[int64]bool{}
		for minutes := 0; minutes < 12*60; minutes += 10 {
			if last := clock.Last(start.Add(time.Duration(minutes) * time.Minute)); last.After(start) {
				seen[last.Unix()] = true
			}
		}
		if len(seen) != 1 {
			t.Errorf("on %s it was %s %d times", day, clock, len(seen))
		}
	}
}
