package date_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/text/date"
)

func zone(t testing.TB, name string) *time.Location {
	t.Helper()
	location, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return location
}

func TestDayReadsEverySpelling(t *testing.T) {
	for _, text := range []string{
		"2024-09-18", " 2024/9/18 ", "2024.09.18", "20240918", "2024‑09‑18", "9/18/2024", "9/18/24", "18.09.2024", "18-09-2024",
		"September 18, 2024", "SEPT. 18, 2024", "Sep\u00a018 2024", "18th of September 2024", "18-Sep-24", "18Sep2024", "2024 Sep 18",
		"Wednesday, September 18, 2024 at 5 p.m. CDT", "Wed, 18 Sep 2024 23:30:00 -0600", "9/18/2024 12:00:00 AM", "18 9 2024",
		"2024-09-18T23:30:00-06:00", "2024-09-18T00:00:00.000Z", "2024-09-18 00:00:00 +0000 UTC", "18 de septiembre del 2024",
		"Sep 18, 2024 - 17:00 (Nepal Time)", "2024-09-18 24:00",
	} {
		got, err := date.Day(text)
		if got != "2024-09-18" || err != nil {
			t.Errorf("Day(%q) = %q, %v", text, got, err)
		}
	}
}

func TestParseKeepsTheTime(t *testing.T) {
	p := date.Parser{Zone: zone(t, "America/Chicago")}
	for text, want := range map[string]string{
		"1000 PM CDT TUE OCT 27 2020":                               "2020-10-27 22:00 -05:00",
		"341 PM EDT Sun Jul 9 2023":                                 "2023-07-09 15:41 -04:00",
		"1200 AM ChST Sat May 27 2023":                              "2023-05-27 00:00 +10:00",
		"0300Z THU SEP 22 2005":                                     "2005-09-22 03:00 UTC",
		"2000 UTC WED AUG 29 2012":                                  "2012-08-29 20:00 UTC",
		"Tuesday, Aug. 25, 2020, 6 p.m.":                            "2020-08-25 18:00 -05:00",
		"6 p.m. Oct. 3, 2020":                                       "2020-10-03 18:00 -05:00",
		"6 p.m. on March 10, 2025 (PT)":                             "2025-03-10 18:00 -07:00",
		"January 5, 2025 at noon":                                   "2025-01-05 12:00 -06:00",
		"January 5, 2025, 12:00 a.m.":                               "2025-01-05 00:00 -06:00",
		"10 March 2025, 0600 hours":                                 "2025-03-10 06:00 -05:00",
		"10 MAR 2025 2015":                                          "2025-03-10 20:15 -05:00",
		"03/13/2025 0600L":                                          "2025-03-13 06:00 -05:00",
		"10 March 2025 7.15pm GMT":                                  "2025-03-10 19:15 UTC",
		"2025-03-08 07:15":                                          "2025-03-08 07:15 -06:00",
		"2025-03-10T07:15:30.123+05:30":                             "2025-03-10 07:15 +05:30",
		"2025-03-10 07:15:00 UTC-5":                                 "2025-03-10 07:15 -05:00",
		"20250310T071500Z":                                          "2025-03-10 07:15 UTC",
		"Mon, 10 Mar 2025 07:15:00 -0400 (EDT)":                     "2025-03-10 07:15 -04:00",
		"Mon Mar 10 07:15:00 HST 2025":                              "2025-03-10 07:15 -10:00",
		"Mon Mar 10 2025 07:15:00 GMT-0400 (Eastern Daylight Time)": "2025-03-10 07:15 -04:00",
		"March 10, 2025 | 7:15\u202fAM AKDT":                        "2025-03-10 07:15 -08:00",
		"March 1, 2025 – 4 p.m. Eastern time":                       "2025-03-01 16:00 -05:00",
		"July 1, 2025 4 PM Mountain Standard Time":                  "2025-07-01 16:00 -07:00",
		"1 July 2025 16:00 AEST":                                    "2025-07-01 16:00 +10:00",
		"10 de marzo de 2025, 7:15 p. m.":                           "2025-03-10 19:15 -05:00",
		"lunes 10 de marzo de 2025 a las 19:15 h, hora del este":    "2025-03-10 19:15 -04:00",
		"3/10/2025 7:15 AM EDT":                                     "2025-03-10 07:15 -04:00",
		"Monday 3/10/2025":                                          "2025-03-10",
		"2025-03-10 00:00:00":                                       "2025-03-10",
		"3/13/2025 12:00 AM":                                        "2025-03-13",
		"March 10, 2025, midnight":                                  "2025-03-10",
		"March 10, 2025 7:15 AM XYZT":                               "2025-03-10",
	} {
		got, err := p.Parse(text)
		if got.String() != want || err != nil {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestTheDocumentSuppliesWhatATextLeavesOut(t *testing.T) {
	near := time.Date(2025, 1, 2, 9, 0, 0, 0, time.FixedZone("", -8*3600))
	p := date.Parser{Zone: zone(t, "America/New_York"), Near: fact.At(near)}
	for text, want := range map[string]string{
		"noon":                        "2025-01-02 12:00 -08:00",
		"0600 hours":                  "2025-01-02 06:00 -08:00",
		"1500 CST":                    "2025-01-02 15:00 -06:00",
		"Monday 4 p.m.":               "2024-12-30 16:00 -08:00",
		"6 p.m. Tuesday, December 31": "2024-12-31 18:00 -08:00",
		"3 Jan":                       "2025-01-03",
		"1/3, 4:15 PM":                "2025-01-03 16:15 -08:00",
		"3/1/2025":                    "2025-01-03",
		"2024-07-04 10:00":            "2024-07-04 10:00 -04:00",
		"5/6/2024":                    "undated",
		"Monday":                      "undated",
		"Sunday, January 2":           "undated",
		"1500":                        "undated",
		"March 2025":                  "undated",
	} {
		got, _ := p.Parse(text)
		if got.String() != want {
			t.Errorf("Parse(%q) = %v, want %s", text, got, want)
		}
	}
}

func TestParseNamesWhyItRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"01/02/2024":           "month first or day first",
		"1.2.24":               "month first or day first",
		"24-11-18":             "year first or day first",
		"45614":                "count of days",
		"2024-02-30":           "not a date",
		"0001-01-01":           "not a date",
		"2024":                 "not a date",
		"November 18":          "not a date",
		"November 2024":        "not a date",
		"6 p.m.":               "not a date",
		"March 10-12, 2025":    "not a date",
		"2025-03-10 07:15 IST": "time zone",
		"2025-03-10 25:00":     "time of day",

		"November 18, 2024 at 5:00 the center closes": "not a date",
	} {
		got, err := date.Parser{Strict: true}.Parse(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, %v; want an error with %q", text, got, err, want)
		}
	}
}

func TestAnAbbreviationWithSeveralMeaningsIsThatOfTheUsersZone(t *testing.T) {
	got, _ := date.Parser{Zone: zone(t, "Asia/Kolkata")}.Parse("2025-03-10 07:15 IST")
	if want := "2025-03-10 07:15 +05:30"; got.String() != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestAColumnSettlesTheOrderOnlyWhenItAgrees(t *testing.T) {
	for column, want := range map[string]string{
		"13/02/2024":            "2024-02-01 07:15 UTC",
		"2/13/2024 9:00 PM":     "2024-01-02 07:15 UTC",
		"13/02/2024;02/13/2024": "undated",
		"2024-02-13;03/03/2024": "undated",
	} {
		got, _ := date.Parser{}.Column(strings.Split(column, ";"))("01/02/2024 7:15 AM")
		if got.String() != want {
			t.Errorf("beside %s: got %v, want %s", column, got, want)
		}
	}
}

func TestParseNeverGivesAnotherDay(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		day := time.Date(1990, 1, 1, 23, 0, 0, 0, time.UTC).AddDate(0, 0, rapid.IntRange(0, 25_000).Draw(t, "days"))
		plain := []string{time.DateOnly, time.RFC3339, time.RFC1123, "January 2, 2006", "2 Jan 06", "20060102", "2006 January 2"}
		for i, layout := range append(plain, "1/2/2006", "2/1/2006", "02.01.06", "06-01-02") {
			if layout == "06-01-02" && day.Year()%100 <= 12 {
				continue
			}
			got, err := date.Day(day.Format(layout))
			if got != fact.DateOf(day) && (err == nil || i < len(plain)) {
				t.Fatalf("Day(%q) = %q, %v", day.Format(layout), got, err)
			}
		}
	})
}

func TestAMomentComesBackFromEveryLayout(t *testing.T) {
	zones := []*time.Location{time.UTC, zone(t, "America/Chicago"), zone(t, "Pacific/Honolulu"), zone(t, "Europe/Berlin")}
	testenv.Property(t, func(t *rapid.T) {
		minutes := time.Duration(rapid.IntRange(0, 20_000_000).Draw(t, "minutes")) * time.Minute
		moment := time.Date(1995, 1, 1, 0, 0, 0, 0, time.UTC).Add(minutes).In(rapid.SampledFrom(zones).Draw(t, "zone"))
		for _, layout := range []string{
			time.RFC3339, time.RFC1123, time.RFC1123Z, time.RFC850, time.UnixDate, time.RubyDate, "304 PM MST Mon Jan 2 2006",
			"Monday, January 2, 2006 at 3:04 pm MST", "1504 MST 2 Jan 2006", "2 Jan 2006 1504 MST", "2006-01-02 15:04:05 -0700 MST",
		} {
			got, err := date.Parser{}.Parse(moment.Format(layout))
			if !got.Issued.Equal(moment) {
				t.Fatalf("Parse(%q) = %v, %v", moment.Format(layout), got, err)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, text := range []string{"2025-03-10", "2025-03-10 07:15:00", "3/13/2025 7:15 AM", "Tuesday, Aug. 25, 2020, 6 p.m. CDT", "Open"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				_, _ = date.Parser{}.Parse(text)
			}
		})
	}
}
