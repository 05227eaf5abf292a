package date

import "testing"

func TestOnlyAClockIsLeftOutOfASentence(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"As of 9:55 a.m., Elm Road is closed.", "As of 12:25 p.m., Elm Road is closed.", true},
		{"Elm Road is closed as of 10:05.", "Elm Road is closed as of 10:35.", true},
		{"Elm Road is closed as of 11 p.m. Monday.", "Elm Road is closed as of 1 a.m. Tuesday.", true},
		{"As of Monday evening, Elm Road is closed.", "As of Tuesday morning, Elm Road is closed.", true},
		{"As of March 10, 2025 at 7:15 p.m. CDT, it is shut.", "As of March 11, 2025 at 6:00 a.m. CDT, it is shut.", true},
		{"As of 9:55, Elm Road is closed and will stay so.", "As of 10:25, Elm Road is closed and will stay so.", true},
		{"The gym is open (updated 34 minutes ago).", "The gym is open (updated about an hour ago).", true},
		{"The gym is open, checked just now.", "The gym is open, checked 1 hr 5 min ago.", true},
		{"Gym: Open; Updated: 2025-03-10T09:00:00-05:00", "Gym: Open; Updated: 2025-03-10T09:05:00-05:00", true},
		{"Gauge: Mill; Reading taken: 3/10/2025 9:00; Feet: 12", "Gauge: Mill; Reading taken: 3/10/2025 9:15; Feet: 12", true},
		{"**Last updated:** March 10, 2025 | 9:00 AM", "**Last updated:** March 11, 2025 | 9:30 AM", true},
		{"10:05 AM: Elm Road remains closed.", "10:35 AM: Elm Road remains closed.", true},
		{"Elm Road is closed (10:05).", "Elm Road is closed (10:35).", true},
		{"Next update in 12 minutes.", "Next update in 7 minutes.", true},

		{"Curfew starts at 8:00 p.m.", "Curfew starts at 6:00 p.m.", false},
		{"8:00 p.m.: Curfew begins", "6:00 p.m.: Curfew begins", false},
		{"As of 10:05, curfew starts at 8 p.m.", "As of 10:35, curfew starts at 6 p.m.", false},
		{"As of 6 p.m., Elm Road will be closed.", "As of 4 p.m., Elm Road will be closed.", false},
		{"As of 10:05, 40 beds are free.", "As of 10:35, 12 beds are free.", false},
		{"As of 10:05, Elm Road is closed.", "As of 10:35, Elm Road is open.", false},
		{"The gym is open until 5:00 p.m.", "The gym is open until 3:00 p.m.", false},
		{"The fire was reported at 2:15 p.m.", "The fire was reported at 3:15 p.m.", false},
		{"Site: Gym; Opens: 9:00; Updated: 3/10/2025", "Site: Gym; Opens: 11:00; Updated: 3/11/2025", false},
		{"Updated deadline: March 10, 2025", "Updated deadline: April 10, 2025", false},
		{"The deadline was updated to March 10.", "The deadline was updated to April 10.", false},
	} {
		a, b := WithoutClock(c.a), WithoutClock(c.b)
		if (a == b) != c.same {
			t.Errorf("%q gives %q, and %q gives %q", c.a, a, c.b, b)
		}
	}
}
