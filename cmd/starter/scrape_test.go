package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

// withFEMA returns a user whose fema.gov is the archive on loopback.
func withFEMA(t *testing.T) (user, *testenv.Site) {
	t.Helper()
	site := testenv.Serve(t, testenv.FEMASite(t))
	return newUser(t, "FACTFLOW_FEMA_URL="+site.URL), site
}

func TestAKilledScrapeFetchesNoFinishedPageAgain(t *testing.T) {
	t.Parallel()
	u, site := withFEMA(t)
	killed := u.start("", "scrape", "--source", "fema:all", "--crawl-delay", "5ms")
	testenv.Eventually(t, "half of the crawl", func() bool { return len(site.Requests()) > 130 })
	killed.kill()
	before := site.Asked()

	p := u.run(exitIncomplete, "runs", "resume", u.lastRun().ID).says("Not read: https://www.fema.gov/disaster/4830: the server answered 404")
	for _, address := range site.Asked() {
		if slices.Contains(before[:len(before)-1], address) { // the last one may have been under way
			t.Errorf("%s was fetched again", address)
		}
	}
	docs := printed[fact.Document](p)
	if len(docs) < 19 || slices.ContainsFunc(docs, func(d fact.Document) bool {
		return d.Title == "" || d.Text == "" || !strings.HasPrefix(d.URL, "https://www.fema.gov/")
	}) {
		t.Errorf("got %d documents, or one without title, text or its own address", len(docs))
	}
}

func TestTheUserSeesHowLongACrawlWillTake(t *testing.T) {
	t.Parallel()
	u, site := withFEMA(t)
	p := u.start("", "scrape", "--source", "fema:news")
	p.waitUntilItSays("at one every 15s")
	if asked := site.Asked(); asked[0] != "/robots.txt" {
		t.Errorf("asked for %v", asked)
	}
}

func TestCheckAgainstFEMA(t *testing.T) {
	t.Parallel()
	u, _ := withFEMA(t)
	r := u.run(exitIncomplete, "check", newDeadline, "--source", "fema:4819", "--crawl-delay", "0", "--json").results()[0]
	if r.Verdict != fact.Supported || !strings.Contains(r.Evidence[0].Text, "13") || r.SourcesFailed == 0 || r.Evidence[0].FetchedAt.IsZero() {
		t.Errorf("got %+v", r)
	}

	var rumors []string
	for _, row := range testenv.Rows[struct{ Rumor, Answer, Page string }](t, testenv.Shared(t, "data/disaster/rumors.jsonl")) {
		if strings.Contains(row.Page, "hurricane-rumor-response") && !strings.HasPrefix(row.Answer, "This is a misleading") {
			rumors = append(rumors, row.Rumor)
		}
	}
	got := verdicts(u.start(strings.Join(rumors, "\n"), "check", "--source", "fema:rumors", "--crawl-delay", "0", "--json").exits(exitIncomplete).results())
	refuted := len(slices.DeleteFunc(slices.Clone(got), func(v fact.Verdict) bool { return v != fact.Refuted }))
	if t.Logf("%d of %d false rumors are refuted", refuted, len(rumors)); len(rumors) < 10 || slices.Contains(got, fact.Supported) || 10*refuted < 8*len(rumors) {
		t.Errorf("got %v", got)
	}
}

func TestCredentialsAreUsedAndNeverRecorded(t *testing.T) {
	t.Parallel()
	site := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "s3cret" || r.URL.Query().Get("token") != "s3cret" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, "The bridge is closed.")
	}))
	u, private := newUser(t), strings.Replace(site.URL, "://", "://ann:s3cret@", 1)
	out := filepath.Join(t.TempDir(), "documents.xlsx")
	p := u.run(exitIncomplete, "scrape", "--source", private+"/a?token=s3cret", "--source", private+"/b", "--json", "--out", out).
		prints("The bridge is closed.").says("/b: the server answered 401")
	u.run(0, "scrape", "--source", out).prints("The bridge is closed.")
	u.run(exitFailed, "scrape", "--source", site.URL+"/a").says("no document could be read", "401")

	if strings.Contains(p.stdout.String()+p.stderr.String(), "s3cret") {
		t.Error("the secret was printed")
	}
	err := filepath.WalkDir(u.home, func(path string, _ fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("s3cret")) {
			t.Errorf("the secret is in %s", path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
