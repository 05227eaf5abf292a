package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/storage"
)

func TestTheLaterOfTwoUpdatesOnOneDayDecides(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	dir := testenv.Folder(t, map[string]string{
		"morning.txt": "Road update\nIssued: March 10, 2025, 7:15 a.m.\n\nThe Mill Road bridge is open.\n",
		"evening.txt": "Road update\nIssued: March 10, 2025, 6:30 p.m.\n\nThe Mill Road bridge is closed.\n",
	})
	checkAsOf := func(asOf string) *process {
		return u.run(0, "check", "The Mill Road bridge is open", "--source", dir, "--json", "--time-zone", "America/Chicago", "--as-of", asOf)
	}

	noon := checkAsOf("2025-03-10 12:00")
	noon.prints(`"verdict":"supported"`, `"as_of":"2025-03-10"`, `"as_of_time":"2025-03-10T12:00:00-05:00"`)
	noon.prints(`"issued":"2025-03-10T07:15:00-05:00"`)
	if strings.Contains(noon.stdout.String(), "evening.txt") {
		t.Error("the evening's update is evidence at noon")
	}

	wholeDay := checkAsOf("2025-03-10").prints(`"verdict":"outdated"`).results()[0]
	if got, want := wholeDay.Evidence[0].When().String(), "2025-03-10 18:30 -05:00"; got != want {
		t.Errorf("the deciding evidence is of %s, want %s", got, want)
	}
	if !wholeDay.AsOfTime.IsZero() {
		t.Errorf("a check as of a day has the moment %s", wholeDay.AsOfTime)
	}
}

func TestAScrapeGivesEachOfACountysFilesItsTime(t *testing.T) {
	t.Parallel()
	u, dir := newUser(t), testenv.Shared(t, "data/county/sources")
	want := map[string]string{
		"boil-water-lifted-marlow.md": "08-27 17:00", "boil-water-notice.md": "08-26 22:30", "evacuation-order.md": "08-25 14:00",
		"fw-school-closure.eml": "08-27 15:12", "nhc-laura-advisory-20.rss": "08-24 15:44", "road-closures.csv": "08-27 17:30",
		"shelters.xlsx": "08-27 18:00", "sitrep-05.docx": "08-27 18:00",
		"update-01.md": "08-25 08:00", "update-02.md": "08-25 18:00", "update-03.md": "08-26 07:00", "update-04.md": "08-26 13:00",
		"update-05.md": "08-26 21:00", "update-06.md": "08-27 06:00", "update-07.md": "08-27 12:00", "update-08.md": "08-27 19:00",
		"fema-rumor-response.html": "10-11 09:48", "volante-es.md": "no moment",
	}
	first := map[string]fact.Document{} // by snapshot
	for _, doc := range printed[fact.Document](u.run(0, "scrape", "--source", dir, "--time-zone", "America/Chicago")) {
		if _, seen := first[doc.Snapshot]; !seen {
			first[doc.Snapshot] = doc
		}
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			t.Fatal(err)
		}
		doc, isRead := first[storage.Digest(data)]
		switch {
		case !isRead:
		case doc.Issued.IsZero():
			got[file.Name()] = "no moment"
		default:
			got[file.Name()] = doc.Issued.In(time.FixedZone("CDT", -5*60*60)).Format("01-02 15:04")
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("each file's first document (-want +got):\n%s", diff)
	}
}

func TestAScrapeGivesEveryRealUpdateItsMoment(t *testing.T) {
	t.Parallel()
	docs := printed[fact.Document](newUser(t).run(0, "scrape", "--source", testenv.Shared(t, "data/local/articles.jsonl.gz")))
	if len(docs) != 75 {
		t.Errorf("got %d documents, want 75", len(docs))
	}
	for _, doc := range docs {
		if doc.Issued.IsZero() {
			t.Errorf("%s has no moment", doc.URL)
		}
	}
}
