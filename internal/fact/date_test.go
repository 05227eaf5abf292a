package fact_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func TestParseDateReadsEverySpelling(t *testing.T) {
	for _, text := range []string{
		"2024-09-18", " 2024/9/18 ", "2024.09.18", "20240918", "2024‑09‑18", "9/18/2024", "9/18/24", "18.09.2024", "18-09-2024",
		"September 18, 2024", "SEPT. 18, 2024", "Sep\u00a018 2024", "18th of September 2024", "18-Sep-24", "18Sep2024",
		"Wednesday, September 18, 2024 at 5 p.m. CDT", "Wed, 18 Sep 2024 23:30:00 -0600", "9/18/2024 12:00:00 AM",
		"2024-09-18T23:30:00-06:00", "2024-09-18T00:00:00.000Z", "2024-09-18 00:00:00 +0000 UTC",
	} {
		if got, err := fact.ParseDate(text); got != "2024-09-18" || err != nil {
			t.Errorf("ParseDate(%q) = %q, %v", text, got, err)
		}
	}
}

func TestParseDateNamesWhyItRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"01/02/2024":    "month first or day first",
		"1.2.24":        "month first or day first",
		"24-11-18":      "year first or day first",
		"45614":         "count of days",
		"2024-02-30":    "not a date",
		"0001-01-01":    "not a date",
		"2024":          "not a date",
		"November 18":   "not a date",
		"November 2024": "not a date",

		"November 18, 2024 at 5:00 the center closes": "not a date",
	} {
		if got, err := fact.ParseDate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseDate(%q) = %q, %v; want an error with %q", text, got, err, want)
		}
	}
}

func TestAColumnSettlesTheOrderOnlyWhenItAgrees(t *testing.T) {
	for column, want := range map[string]fact.Date{
		"13/02/2024":            "2024-02-01",
		"02/13/2024":            "2024-01-02",
		"13/02/2024 02/13/2024": "",
		"2024-02-13 03/03/2024": "",
	} {
		got, err := fact.DateParser(strings.Fields(column))("01/02/2024")
		if got != want || (err != nil) != (want == "") {
			t.Errorf("beside %s: got %q, %v; want %q", column, got, err, want)
		}
	}
}

func TestParseDateNeverGivesAnotherDay(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		day := time.Date(1990, 1, 1, 23, 0, 0, 0, time.UTC).AddDate(0, 0, rapid.IntRange(0, 25_000).Draw(t, "days"))
		plain := []string{time.DateOnly, time.RFC3339, time.RFC1123, "January 2, 2006", "2 Jan 06", "20060102"}
		for i, layout := range append(plain, "1/2/2006", "2/1/2006", "02.01.06", "06-01-02") {
			if layout == "06-01-02" && day.Year()%100 <= 12 {
				continue
			}
			got, err := fact.ParseDate(day.Format(layout))
			if got != fact.DateOf(day) && (err == nil || i < len(plain)) {
				t.Fatalf("ParseDate(%q) = %q, %v", day.Format(layout), got, err)
			}
		}
	})
}

func TestADateInWordsHasItsWholeMonth(t *testing.T) {
	for date, want := range map[fact.Date]string{"2024-11-08": "November 8, 2024", "": "", "2024-13-01": ""} {
		if got := date.InWords(); got != want {
			t.Errorf("%q gives %q, want %q", date, got, want)
		}
	}
}
