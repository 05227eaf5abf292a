package crawl

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/storage"
)

func webPage(title, body string) string {
	return fmt.Sprintf("<html><head><title>%s</title></head><body><main><h1>%[1]s</h1><p>%s</p></main></body></html>", title, body)
}

var roadsPage = webPage("Road closures", "Elk River County Emergency Management lists the roads that flooding has damaged. "+
	"Quarry Lane is closed at the railway bridge. Drivers should follow the signed detour through Millbrook "+
	"and never cross standing water. Crews inspect each culvert once the creek has fallen.")

// watchedPage is a page that a watch crawls, and whose text a test replaces. A text that starts with a slash is a redirect.
type watchedPage struct {
	crawler
	text *atomic.Pointer[string]
	// source is what the watch calls the page. Any variable holds its URL.
	source string
}

func newWatchedPage(t *testing.T) watchedPage {
	p := watchedPage{text: &atomic.Pointer[string]{}}
	p.crawler = newCrawler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text := *p.text.Load()
		switch {
		case r.URL.Path == "/later":
			fmt.Fprint(w, webPage("Back shortly", "Our engineers are upgrading the system."))
		case r.URL.Path != "/roads":
			http.NotFound(w, r)
		case strings.HasPrefix(text, "/"):
			http.Redirect(w, r, text, http.StatusFound)
		default:
			fmt.Fprint(w, text)
		}
	}))
	p.source = p.URL + "/roads"
	return p
}

func (p watchedPage) getenv(string) string { return p.URL + "/roads" }

// tick serves the text, and crawls it for a watch whose verdict quotes the page.
func (p watchedPage) tick(text string) found {
	p.t.Helper()
	p.text.Store(&text)
	remote, _, err := source.ParseRemote(p.source, source.Filter{}, p.getenv)
	if err != nil {
		p.t.Fatal(err)
	}
	plan := Plan{Options: Options{Delay: new(time.Duration)}, Run: rand.Text(), StartedAt: time.Now(), Watched: true}
	plan.Recheck = []string{remote.Name}
	refs, _, err := StartAll(p.t.Context(), p.store, []source.Remote{remote}, plan)
	if err != nil {
		p.t.Fatal(err)
	}
	return p.finish(refs[0])
}

func (f found) text() (all string) {
	for _, doc := range f.Documents {
		all += doc.Text
	}
	return all
}

func TestAPageThatLostItsTextIsFailingAndItsLastCopyStands(t *testing.T) {
	p := newWatchedPage(t)
	p.tick(roadsPage)
	for name, notice := range map[string]string{
		"maintenance":       webPage("We will be right back", "Planned work is under way. Thanks for bearing with us."),
		"the owner's name":  webPage("Elk River County", "Elk River County Emergency Management is offline. Please call 911."),
		"inside the frame":  webPage("Road closures", "Error establishing a database connection."),
		"plain text":        "SQLSTATE[HY000] [2002] Connection refused",
		"a long default":    webPage("It works", strings.Repeat("Its administrator has yet to configure this server. ", 30)),
		"another language":  webPage("Wartung", "Wir sind bald wieder erreichbar."),
		"nothing":           "",
		"behind a redirect": "/later",
	} {
		f := p.tick(notice)
		if len(f.Failing) != 1 || f.StaleSince.IsZero() {
			t.Errorf("%s: failing are %v, stale since %v", name, f.Failing, f.StaleSince)
		}
		testenv.Holds(t, f.text(), "Quarry Lane is closed")
		back := p.tick(roadsPage)
		if len(back.Failing) > 0 {
			t.Errorf("after %s: failing are %v", name, back.Failing)
		}
	}
	testenv.Holds(t, p.tick("/later").Failing[0].Reason, "lost nearly all of its text", "Our engineers are upgrading")
}

func TestAQuotedPageWithASecretURLIsHeldToItsCopyToo(t *testing.T) {
	p := newWatchedPage(t)
	p.source, p.network = "env:ROADS", NewNetwork(p.getenv)
	p.tick(roadsPage)
	f := p.tick(webPage("It works", strings.Repeat("Its administrator has yet to configure this server. ", 30)))
	testenv.Holds(t, f.text(), "Quarry Lane is closed")
}

func TestADamagedCopyDoesNotKeepAPagesNewTextOut(t *testing.T) {
	const news = "Leave Summit Pass at once."
	for _, next := range []string{webPage("Wildfire", news), "<html><body><main><p>" + news} {
		p := newWatchedPage(t)
		p.tick(roadsPage)
		artifacts, err := p.store.List(t.Context(), "artifacts/")
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range artifacts {
			if err := storage.Replace(t.Context(), p.store, name, strings.NewReader("x"), 1); err != nil {
				t.Fatal(err)
			}
		}
		testenv.Holds(t, p.tick(next).text(), news)
	}
}

func TestAPageWhoseCopyIsLostIsAskedForWhole(t *testing.T) {
	p := newWatchedPage(t)
	p.crawler = newCrawler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/roads" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("ETag", `"same"`)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(roadsPage))
	}))
	p.source = p.URL + "/roads"
	p.tick("")
	digest := storage.Digest([]byte(roadsPage))
	name, err := storage.ArtifactName(digest)
	if err != nil {
		t.Fatal(err)
	}
	if err := storage.Delete(t.Context(), p.store, name); err != nil {
		t.Fatal(err)
	}
	p.tick("")
	if _, err := storage.Find(t.Context(), p.store, digest); err != nil {
		t.Errorf("the page was not stored again: %v", err)
	}
}

func TestAPageThatSaysSomethingElseIsNoOutage(t *testing.T) {
	long := strings.Repeat("A landslide blocks Summit Pass and geologists expect more rock to move overnight. ", 6) + "Keep away."
	for want, title := range map[string]string{
		"Quarry Lane has reopened.":  "Good news",
		"All roads have reopened.":   "Road closures",
		"There are no closures now.": "Road closures",
		long:                         "Road closures",
	} {
		p := newWatchedPage(t)
		p.tick(roadsPage)
		testenv.Holds(t, p.tick(webPage(title, want)).text(), want)
	}
}

func TestAFeedMayEmpty(t *testing.T) {
	const feed = `<rss version="2.0"><channel><title>Alerts</title>%s</channel></rss>`
	p := newWatchedPage(t)
	p.tick(fmt.Sprintf(feed, "<item><title>Flood</title><description>Quarry Lane is under water by the old bridge.</description></item>"))
	f := p.tick(fmt.Sprintf(feed, ""))
	if len(f.Failing) > 0 || len(f.Documents) > 0 {
		t.Errorf("failing are %v, and the text is %q", f.Failing, f.text())
	}
}

func TestACheckReadsALostPageAsItIsAndLeavesAWatchItsCopy(t *testing.T) {
	p := newWatchedPage(t)
	p.tick(roadsPage)
	notice := webPage("Back shortly", "Planned work is under way.")
	p.text.Store(&notice)
	testenv.Holds(t, p.crawl(p.URL+"/roads", Options{}).text(), "Planned work")
	testenv.Holds(t, p.tick(notice).text(), "Quarry Lane is closed")
}

func TestAfterADayOtherTextOnALostPageIsItsOwn(t *testing.T) {
	p := newWatchedPage(t)
	p.tick(roadsPage)
	quiet := webPage("Notices", "Nothing is active at present.")
	p.tick(quiet)
	record, _, err := visitLog.Last(t.Context(), p.store, p.URL+"/roads")
	if err != nil {
		t.Fatal(err)
	}
	record.Lost.At = record.Lost.At.Add(-settledAfter)
	if err := visitLog.Append(t.Context(), p.store, p.URL+"/roads", record); err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, p.tick(quiet).text(), "Quarry Lane is closed")
	testenv.Holds(t, p.tick(webPage("Wildfire", "Leave Summit Pass at once.")).text(), "Leave Summit Pass")
}
