package date_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/text/date"
)

func TestHeadFindsTheDocumentsOwnTime(t *testing.T) {
	for head, want := range map[string]string{
		"Flood grants\nMarch 8, 2025":                                                      "2025-03-08",
		"**Date:** March 8, 2025, 8:00 a.m. CST":                                           "2025-03-08 08:00 -06:00",
		"Date: March 8, 2025\nTime: 1430 hours":                                            "2025-03-08 14:30 UTC",
		"Time: 2:30 PM ET\nDate: March 8, 2025":                                            "2025-03-08 14:30 -05:00",
		"Date: March 8, 2025    Time: 2:30 PM":                                             "2025-03-08 14:30 UTC",
		"Date/Time Prepared: 03/18/2025 0600":                                              "2025-03-18 06:00 UTC",
		"Date/Time Issued: Date: 03/18/2025  Time: 0630":                                   "2025-03-18 06:30 UTC",
		"Date: March 8, 2025\nTime: 2015 CST":                                              "2025-03-08 20:15 -06:00",
		"Time: 2025-03-08 14:30":                                                           "2025-03-08 14:30 UTC",
		"Birch County roads, last modified March 8, 2025 at 9 a.m.":                        "2025-03-08 09:00 UTC",
		"FOR IMMEDIATE RELEASE\nMarch 8, 2025\n4:00 p.m.":                                  "2025-03-08 16:00 UTC",
		"Last updated:\nMarch 8, 2025":                                                     "2025-03-08",
		"This page was last updated on 8 March 2025.":                                      "2025-03-08",
		"By Jane Doe | March 8, 2025 3:15 PM":                                              "2025-03-08 15:15 UTC",
		"March 8, 2025 by Jane Doe":                                                        "2025-03-08",
		"Posted by the Water District on March 8, 2025 at 9 a.m.":                          "2025-03-08 09:00 UTC",
		"News · March 8, 2025 · 3 min read":                                                "2025-03-08",
		"Posted March 8, 2025 | Updated March 9, 2025 at 6:05 PM":                          "2025-03-09 18:05 UTC",
		"Published: March 8, 2025 9:00 AM EST\nUpdated: 3:15 PM":                           "2025-03-08 15:15 -05:00",
		"Issued March 8, 2025\nData as of March 1, 2025":                                   "2025-03-08",
		"Update 7 - 6:00 PM Wednesday, August 26, 2020":                                    "2020-08-26 18:00 UTC",
		"Situation Report #5 (26 August 2020, 1800 CDT)":                                   "2020-08-26 18:00 -05:00",
		"Road closures as of 3 p.m. March 8, 2025":                                         "2025-03-08 15:00 UTC",
		"SPRINGFIELD, Ill. (March 8, 2025) — The deadline is May 1, 2025.":                 "2025-03-08",
		"Austin, Texas – March 8, 2025 – The city has opened two shelters.":                "2025-03-08",
		"National Weather Service Amarillo TX\n341 PM CST Sun Jan 15 2017":                 "2017-01-15 15:41 -06:00",
		"1100 PM EDT Sun Oct 25 2020 /1000 PM CDT Sun Oct 25 2020/":                        "2020-10-25 23:00 -04:00",
		"Birch County Emergency Management — March 8, 2025, 6 p.m.":                        "2025-03-08 18:00 UTC",
		"Incident | Flood | Date | March 8, 2025":                                          "2025-03-08",
		"Issued March 8, 2025 at 7:15 a.m. Valid until March 12, 2025.":                    "2025-03-08 07:15 UTC",
		"(Raleigh, N.C.) March 8, 2025 – The state has opened two shelters.":               "2025-03-08",
		"Effective: March 9, 2025":                                                         "2025-03-09",
		"Effective: March 9, 2025\nIssued: March 8, 2025":                                  "2025-03-08",
		"Next update: March 9, 2025, 6 a.m.\nIssued: March 8, 2025":                        "2025-03-08",
		"Issued March 8, 2025 | Expires March 9, 2025":                                     "2025-03-08",
		"Date: 3/10/2025\nOperational period: 3/10/2025 - 3/13/2025":                       "2025-03-10",
		"Actualizado el 10 de marzo de 2025, 7:15 p. m.":                                   "2025-03-10 19:15 UTC",
		"Spring flood 2025\nIssued Monday 10 March at 7:15 EDT":                            "2025-03-10 07:15 -04:00",
		"Issued 10 March at 7:15 EDT\nThe river crested on 9 March 2025 and is falling.":   "2025-03-10 07:15 -04:00",
		"Date: March 8, 2025\nThe shelter opens at\n6 p.m.\nNext update at 9 p.m. tonight": "2025-03-08",
	} {
		got := date.Parser{}.Head(strings.Split(head, "\n"))
		if got.String() != want {
			t.Errorf("Head(%q) = %v, want %s", head, got, want)
		}
	}
}

func TestHeadTakesNoOtherDate(t *testing.T) {
	for _, head := range []string{
		"Deadline: March 8, 2025", "Application deadline\nMarch 8, 2025", "Apply by\nMarch 8, 2025", "By March 8, 2025",
		"Next update: March 8, 2025, 6 p.m.", "Next update\nMarch 8, 2025", "Expires | March 8, 2025", "Start date: March 8, 2025",
		"The river crested on March 8, 2025.", "March 8, 2025 was the wettest day on record.", "Town meeting - March 8, 2025",
		"The order was issued on March 8, 2025.", "March 8, 2025 - March 10, 2025", "Main Library | March 8, 2025 | Open",
		"As of March 8, 2025, 400 homes have no power.", "Date: 01/02/2024", "Issued 10 March at 7:15 EDT",
		strings.Repeat("It rained for days, ", 20) + "from March 1 to\nMarch 8, 2025.", "Fire Department Blood Drive – March 8, 2025",
		"The flood of 2024\nIssued Monday 10 March", "Issued 10 March\nThe dam was built on 1 August 1952 and has held.",
	} {
		got := date.Parser{}.Head(strings.Split(head, "\n"))
		if got.Date != "" {
			t.Errorf("Head(%q) = %v, want none", head, got)
		}
	}
}

func TestHeadTakesTheYearFromTheSurroundings(t *testing.T) {
	got := date.Parser{Near: fact.When{Date: "2025-03-11"}}.Head([]string{"Issued 10 March at 7:15 EDT"})
	if want := "2025-03-10 07:15 -04:00"; got.String() != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestAHeaderLineSaysNothingButTheTime(t *testing.T) {
	for line, want := range map[string]bool{
		"Date: March 8, 2025":                       true,
		"**Issued** 10 March at 7:15 EDT":           true,
		"Posted March 8, 2025 | Updated 4 p.m.":     true,
		"March 8, 2025":                             true,
		"Effective: March 8, 2025":                  false,
		"Deadline: March 8, 2025":                   false,
		"Updated March 8, 2025 - The road is open.": false,
		"Road closures as of March 8, 2025":         false,
	} {
		if got := date.IsHeader(line); got != want {
			t.Errorf("IsHeader(%q) = %v", line, got)
		}
	}
}

func TestMentionsLieInOrderInsideTheirLine(t *testing.T) {
	parts := []string{
		"March", "10", "2025", "7:15", "p.m.", "EDT", " ", " ", ", ", "-", "–", "/", "(", ")", "noon", "İ", "Updated", "\xff", "#",
	}
	testenv.Property(t, func(t *rapid.T) {
		line := strings.Join(rapid.SliceOf(rapid.SampledFrom(parts)).Draw(t, "parts"), "")
		date.Parser{}.Head([]string{line})
		end := 0
		for _, m := range date.Find(line) {
			if m.Start < end || m.Empty() || m.End > len(line) {
				t.Fatalf("Find(%q) gives %v after offset %d", line, m.Span, end)
			}
			end = m.End
		}
	})
}

func BenchmarkHead(b *testing.B) {
	lines := []string{
		"# Flood update 4", "Date: August 26, 2020, 1:00 p.m. CDT", "Route 9 is closed until 6 p.m. on August 28.",
		strings.Repeat("Crews are at work in 3 towns. ", 20), "Call 555-0100 for help.", "Shelters take pets.",
	}
	for b.Loop() {
		date.Parser{}.Head(lines)
	}
}

func TestAFilesNameMayTellItsTime(t *testing.T) {
	for name, want := range map[string]string{
		"2025-03-10-deadline":           "2025-03-10",
		"2025-03-10update":              "2025-03-10",
		"update_2025_03_10_2":           "2025-03-10",
		"2025-03-10-101":                "2025-03-10",
		"update-2025-03-10-0715":        "2025-03-10 07:15 UTC",
		"20250310_191530":               "2025-03-10 19:15 UTC",
		"202503101915":                  "2025-03-10 19:15 UTC",
		"2025-03-10T07-15-00_CDT":       "2025-03-10 07:15 -05:00",
		"2025-03-10 6pm update":         "2025-03-10 18:00 UTC",
		"Notes 2025-03-10 at 7.15 PM":   "2025-03-10 19:15 UTC",
		"sitrep_10-March-2025_1800_EDT": "2025-03-10 18:00 -04:00",
		"Update 3 04-15-2026 0700":      "2026-04-15 07:00 UTC",
		"update_3_04_15_2026_1015":      "2026-04-15 10:15 UTC",
		"b 04-15-2026":                  "2026-04-15",
		"c 4.15.26":                     "2026-04-15",
		"c_4_15_26_7am":                 "2026-04-15 07:00 UTC",
		"15.04.2026":                    "2026-04-15",
		"Wed 04-08-2026":                "2026-04-08",
		"04-08-2026 0700 CDT":           "2026-04-08 07:00 -05:00",
		"zone-4-15-2025-03-10":          "2025-03-10",
		"04-08-2026":                    "undated",
		"04-08-2026_1015":               "undated",
		"26-04-15":                      "undated",
		"plan v1.2.3":                   "undated",
		"plan v4.15.26":                 "undated",
		"plan version 4.15.26":          "undated",
		"plan 2.2.10":                   "undated",
		"10.4.15.26":                    "undated",
		"4.15.26.1":                     "undated",
		"order-20251345":                "undated",
		"update-7-march-10":             "undated",
	} {
		if got := (date.Parser{}).InName(name); got.String() != want {
			t.Errorf("InName(%q) = %v, want %s", name, got, want)
		}
	}
}
