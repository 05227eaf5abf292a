package crawl

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/storage"
)

// secretSite answers only under its secret path, and repeats its secrets as real sites do.
func secretSite(w http.ResponseWriter, r *http.Request) {
	name, isUnder := strings.CutPrefix(r.URL.Path, "/feeds/hushhush/")
	_, password, _ := r.BasicAuth()
	switch {
	case !isUnder || name == "gone":
		http.Error(w, "Cannot GET "+r.URL.RequestURI(), http.StatusNotFound)
	case r.URL.Query().Get("code") != "opensesame" || password != "passw0rd":
		w.WriteHeader(http.StatusUnauthorized)
	case name == "rss":
		fmt.Fprintf(w, `<?xml version="1.0"?><rss version="2.0"><channel><link>http://%[1]s%[2]s</link>
			<item><title>Relative</title><link>status.txt?code=opensesame</link></item>
			<item><title>Whole</title><link>http://%[1]s/feeds/hushhush/rows.csv?code=opensesame</link></item>
			<item><title>The road is closed.</title><link>/feeds/hushhush/gone</link></item>
			<item><title>The bridge is open.</title></item></channel></rss>`, r.Host, r.URL.RequestURI())
	case name == "moved":
		http.Redirect(w, r, "status.txt?code=opensesame", http.StatusFound)
	case name == "rows.csv":
		fmt.Fprint(w, "Shelter,Status\nArmory,Open\n")
	default:
		fmt.Fprint(w, "The shelter is open, and takes pets.")
	}
}

// crawlVariable crawls env:FEED, which holds whole.
func (c crawler) crawlVariable(whole string) found {
	c.t.Helper()
	getenv := func(string) string { return whole }
	c.network = NewNetwork(getenv)
	remote, _, err := source.ParseRemote("env:FEED", source.Filter{}, getenv)
	if err != nil {
		c.t.Fatal(err)
	}
	opts := Options{FollowLinks: true, MaxAge: time.Hour, Delay: new(time.Duration)}
	refs, _, err := StartAll(c.t.Context(), c.store, []source.Remote{remote}, Plan{Options: opts, Run: rand.Text(), StartedAt: time.Now()})
	if err != nil {
		c.t.Fatal(err)
	}
	return c.finish(refs[0])
}

func (c crawler) secretURL(name string) string {
	return strings.Replace(c.URL, "://", "://ann:passw0rd@", 1) + "/feeds/hushhush/" + name + "?code=opensesame"
}

// stored returns the names and the bytes of all that the store holds.
func (c crawler) stored() string {
	c.t.Helper()
	objects, err := c.store.Objects(c.t.Context())
	if err != nil {
		c.t.Fatal(err)
	}
	var all strings.Builder
	for _, o := range objects {
		data, err := storage.ReadObject(c.t.Context(), c.store, o.Name)
		if err != nil {
			c.t.Fatal(err)
		}
		fmt.Fprintln(&all, o.Name, string(data))
	}
	return all.String()
}

func TestNoPartOfAVariablesURLIsRecorded(t *testing.T) {
	for name, want := range map[string]struct{ documents, failures int }{
		"status.txt": {1, 0}, "rows.csv": {1, 0}, "moved": {1, 0}, "gone": {0, 1}, "rss": {4, 1},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCrawler(t, http.HandlerFunc(secretSite))
			f := c.crawlVariable(c.secretURL(name))
			if len(f.Documents) != want.documents || len(f.Result.Failures) != want.failures {
				t.Errorf("got the documents %q and the failures %q", f.urls(), f.Result.Failures)
			}
			for _, doc := range f.Documents {
				if !strings.HasPrefix(doc.URL, "env:FEED") || strings.Contains(doc.Title, "~") {
					t.Errorf("a document is shown as %s, with the title %q", doc.URL, doc.Title)
				}
			}
			found := fmt.Sprintf("%+v", f)
			if strings.Contains(found, strings.TrimPrefix(c.URL, "http://")) {
				t.Errorf("the host is in %s", found)
			}
			for _, secret := range []string{"hushhush", "opensesame", "passw0rd"} {
				if strings.Contains(found+c.stored(), secret) {
					t.Errorf("%s is recorded", secret)
				}
			}
		})
	}
}

func TestAVariablesPageIsShownByTheVariable(t *testing.T) {
	c := newCrawler(t, http.HandlerFunc(secretSite))
	if diff := cmp.Diff([]string{"env:FEED"}, c.crawlVariable(c.secretURL("status.txt")).urls()); diff != "" {
		t.Errorf("the documents (-want +got):\n%s", diff)
	}
}

func TestAVariableThatHoldsAnotherURLIsAskedAnew(t *testing.T) {
	c := newCrawler(t, http.HandlerFunc(secretSite))
	c.crawlVariable(c.secretURL("moved"))
	if f := c.crawlVariable(c.secretURL("gone")); len(f.Documents) > 0 {
		t.Errorf("the former URL's page stood for it: %q", f.urls())
	}
}

func TestAFailureDoesNotNameAVariablesHost(t *testing.T) {
	c := newCrawler(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	failures := fmt.Sprint(c.crawlVariable(c.secretURL("rss")).Result.Failures)
	testenv.Holds(t, failures, "env:FEED: it cannot be reached")
	if strings.Contains(failures, "127.0.0.1") {
		t.Errorf("the host is in %s", failures)
	}
}
