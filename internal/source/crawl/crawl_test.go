package crawl

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/source/fema"
	"factflow/internal/testenv"
	"factflow/storage"
)

// crawler runs crawls of one mirror into one store.
type crawler struct {
	t     *testing.T
	store storage.Store
	*testenv.Site
	network Network
}

func newCrawler(t *testing.T, site http.Handler) crawler {
	t.Helper()
	c := crawler{t, testenv.Store(t), testenv.Serve(t, site), NewNetwork(nil)}
	var err error
	c.network.Mirrors, err = source.Mirrors(func(string) string { return c.URL })
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func (c crawler) start(name string, opts Options) storage.Ref {
	c.t.Helper()
	remote, _, err := source.ParseRemote(name, opts.Filter, nil)
	if err != nil {
		c.t.Fatal(err)
	}
	opts.MaxTime, opts.Delay = DefaultMaxTime, new(time.Duration)
	refs, _, err := StartAll(c.t.Context(), c.store, []source.Remote{remote}, Plan{Options: opts, Run: rand.Text(), StartedAt: time.Now()})
	if err != nil {
		c.t.Fatal(err)
	}
	return refs[0]
}

// found is a crawl's result with its documents.
type found struct {
	Result
	source.Gathered
}

func (f found) urls() []string {
	var urls []string
	for _, doc := range f.Documents {
		urls = append(urls, doc.URL)
	}
	return urls
}

func (c crawler) finish(ref storage.Ref) (f found) {
	c.t.Helper()
	var err error
	for done := false; !done && err == nil; {
		ref, done, err = Advance(c.t.Context(), c.store, c.network, ref, 25, func(Progress) {})
	}
	if err == nil {
		err = f.Add(c.t.Context(), c.store, ref)
	}
	if err == nil {
		f.Gathered, err = source.Gather(c.t.Context(), c.store, f.Snapshots, source.Filter{})
	}
	if err != nil {
		c.t.Fatal(err)
	}
	return f
}

func (c crawler) crawl(name string, opts Options) found {
	c.t.Helper()
	return c.finish(c.start(name, opts))
}

func isArticle(address string) bool {
	return slices.ContainsFunc([]string{"/press-release/", "/fact-sheet/", "/disaster-federal-register-notice/", "/news-release/"},
		func(part string) bool { return strings.Contains(address, part) })
}

func TestAllOfFEMASurvivesAnInterruption(t *testing.T) {
	testenv.Slow(t)
	c, archive := newCrawler(t, testenv.FEMASite(t)), testenv.FEMAPages(t)
	first := c.start("fema:all", Options{})
	ctx, stop := context.WithCancel(t.Context())
	_, _, err := Advance(ctx, c.store, c.network, first, MostPages, func(p Progress) {
		if p.Pages == 150 {
			stop()
		}
	})
	if stop(); err == nil {
		t.Fatal("the crawl was not interrupted")
	}
	f := c.finish(first)

	asked := c.Asked()
	if sorted := slices.Sorted(slices.Values(asked)); len(slices.Compact(sorted)) != len(asked) {
		t.Error("a page was fetched twice")
	}
	articles := 0
	for _, address := range asked {
		_, archived := archive[address]
		failed := slices.ContainsFunc(f.Result.Failures, func(f fact.Failure) bool { return f.URL == fema.Origin+address })
		if archived == failed || (archived && isArticle(address) && !slices.Contains(f.urls(), fema.Origin+address)) {
			t.Errorf("%s: archived %t, listed as failed %t, and perhaps no document", address, archived, failed)
		}
		if archived && isArticle(address) {
			articles++
		}
	}
	t.Logf("%d requests, %d documents, %d of them articles, %d failures", len(asked), len(f.Documents), articles, len(f.Result.Failures))
	if articles < 19 || !slices.Contains(asked, "/disaster/4830/news-media") {
		t.Errorf("found %d articles, or skipped the listings of a disaster without a page", articles)
	}
}

func TestARepeatCrawlAsksLittle(t *testing.T) {
	testenv.Slow(t)
	for _, name := range []string{"fema:4819", "fema:4796", "fema:4834"} {
		t.Run(name, func(t *testing.T) {
			c := newCrawler(t, testenv.FEMASite(t))
			first := c.crawl(name, Options{})
			c.Asked()
			revalidated := map[string]bool{}
			for range 2 {
				again, asked := c.crawl(name, Options{}), c.Asked()
				if len(asked) > 8 || !slices.Equal(again.urls(), first.urls()) || len(again.Result.Failures) != len(first.Result.Failures) {
					t.Errorf("asked for %v, and got %d documents after %d", asked, len(again.Documents), len(first.Documents))
				}
				for _, address := range asked {
					revalidated[address] = true
				}
			}
			if len(revalidated) <= 8 {
				t.Errorf("old pages do not take turns: %v", revalidated)
			}
			if fresh := c.crawl(name, Options{MaxAge: time.Hour}); len(c.Asked()) > 0 || !slices.Equal(fresh.urls(), first.urls()) {
				t.Error("within MaxAge, the crawl asked for something or lost documents")
			}
		})
	}
}

func TestFiltersAndLimits(t *testing.T) {
	c := newCrawler(t, testenv.FEMASite(t))
	c.crawl("fema:all", Options{Filter: source.Filter{State: "IL", Since: "2024-09-01"}})
	for _, address := range c.Asked() {
		if rest, ok := strings.CutPrefix(address, "/disaster/"); ok && !strings.HasPrefix(rest, "4819") && !strings.HasPrefix(rest, "declarations") {
			t.Errorf("asked for %s", address)
		}
	}
	f := c.crawl("fema:news", Options{MaxPages: 5})
	if asked := c.Asked(); len(asked) != 5 || len(f.Result.Notes) != 1 || !strings.Contains(f.Result.Notes[0], "--max-pages") {
		t.Errorf("asked for %v, and noted %q", asked, f.Result.Notes)
	}
}

// newsroom is a disaster with a listing of releases 1 to count, newest first and five on a page. If it
// loops, its pager never ends, and shows the last page again.
type newsroom struct {
	count atomic.Int32
	loops bool
}

func (n *newsroom) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const frame = `<html lang="en"><div id="block-fema-uswds-content" role="main"><h1 class="page-title">%s</h1>%s</div></html>`
	if number, ok := strings.CutPrefix(r.URL.Path, "/press-release/"); ok {
		fmt.Fprintf(w, frame, "Release "+number, `<div class="field--name-body"><p>Shelter `+number+` is open.</p></div>`)
		return
	}
	if r.URL.Path != "/disaster/1/news-media" {
		http.NotFound(w, r)
		return
	}
	count := int(n.count.Load())
	page, _ := strconv.Atoi(r.URL.Query().Get("page"))
	last, list := (count-1)/5, ""
	for i, top := 0, count-5*min(page, last); i < min(5, top); i++ {
		list += fmt.Sprintf(`<div class="views-row"><div class="views-field-title"><a href="/press-release/%d">Release</a></div></div>`, top-i)
	}
	if page < last || n.loops {
		list += fmt.Sprintf(`<nav class="pager"><ul><li class="is-active"><a href="?page=%d">this</a></li><li><a rel="next" href="?page=%d">next</a></li></ul></nav>`, page, page+1)
	}
	fmt.Fprintf(w, frame, "News", `<div class="view view-feed-on-disaster-pages"><div class="view-filters"></div>`+list+`</div>`)
}

func TestNewEntriesAreFoundAndOldOnesKept(t *testing.T) {
	site := &newsroom{}
	c := newCrawler(t, site)
	before := 0
	for _, count := range []int{40, 42, 42, 45, 57, 58} {
		site.count.Store(int32(count))
		f, asked := c.crawl("fema:1", Options{}), c.Asked()
		if added := count - before; len(f.Documents) != count || (before > 0 && len(asked) > 8+added+added/5) {
			t.Errorf("with %d releases, got %d documents from %d requests: %v", count, len(f.Documents), len(asked), asked)
		}
		before = count
	}
}

func TestAPagerThatLoopsEnds(t *testing.T) {
	site := &newsroom{loops: true}
	site.count.Store(12)
	c := newCrawler(t, site)
	for range 2 {
		if f, asked := c.crawl("fema:1", Options{MaxPages: 200}), c.Asked(); len(f.Documents) != 12 || len(asked) > 22 || len(f.Result.Notes) > 0 {
			t.Errorf("got %d documents from %d requests; %q", len(f.Documents), len(asked), f.Result.Notes)
		}
	}
}

func TestARefusalIsNeverADocument(t *testing.T) {
	for want, answer := range map[string]http.HandlerFunc{
		"403": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "Shelters are open.", http.StatusForbidden)
		},
		"check for robots": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `<html><title>Just a moment...</title><body>Enable JavaScript and cookies to continue</body></html>`)
		},
		"not found": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `<html><title>Page not found</title><body><h1>Page not found</h1><p>Try the search box.</p></body></html>`)
		},
		"image/png": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "\x89PNG\r\n\x1a\n") },
	} {
		t.Run(want, func(t *testing.T) {
			c := newCrawler(t, answer)
			f := c.crawl(c.URL+"/news", Options{})
			if len(f.Documents) > 0 || len(f.Result.Failures) != 1 || !strings.Contains(strings.ToLower(f.Result.Failures[0].Reason), want) {
				t.Errorf("got %v and %+v", f.urls(), f.Result.Failures)
			}
		})
	}
}

func TestAFeedsLinksAreFollowedOnRequest(t *testing.T) {
	c := newCrawler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/feed":
			fmt.Fprint(w, `<rss version="2.0"><channel><title>County</title>
				<item><title>Shelter</title><link>/shelter</link><description>A shelter opens.</description><pubDate>Mon, 18 Nov 2024 10:00:00 -0600</pubDate></item>
				<item><title>Road</title><link>/gone</link><description>The road is closed.</description></item></channel></rss>`)
		case "/shelter":
			fmt.Fprint(w, `<html><title>Shelter</title><main><p>The shelter at the high school opens at noon and takes pets.</p></main></html>`)
		default:
			http.NotFound(w, r)
		}
	}))
	if f := c.crawl(c.URL+"/feed", Options{}); len(f.Documents) != 2 || slices.Contains(c.Asked(), "/shelter") {
		t.Errorf("the entries alone gave %v", f.urls())
	}
	f := c.crawl(c.URL+"/feed", Options{FollowLinks: true})
	if !slices.Equal(f.urls(), []string{c.URL + "/gone", c.URL + "/shelter"}) || len(f.Result.Failures) != 1 {
		t.Fatalf("got %v and %+v", f.urls(), f.Result.Failures)
	}
	if page := f.Documents[1]; !strings.Contains(page.Text, "takes pets") || page.Date != "2024-11-18" {
		t.Errorf("the page did not replace its entry, or lost its date: %+v", page)
	}
}

func TestAPIsArePagedThroughTheirMirror(t *testing.T) {
	files := map[string]string{
		"/api/open/v2/DisasterDeclarationsSummaries":      "openfema-declarations-v2-top1000.json",
		"/api/open/v2/DisasterDeclarationsSummaries next": "openfema-declarations-v2-empty.json",
		"/api/open/v1/FemaWebDisasterSummaries":           "openfema-error-400.json",
		"/alerts/active":                                  "nws-alerts-2024.geojson",
	}
	dir := testenv.Shared(t, "data/disaster/api")
	c := newCrawler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := r.URL.Path
		if skip := r.URL.Query().Get("$skip"); skip != "" && skip != "0" {
			key += " next"
		}
		data, err := os.ReadFile(dir + "/" + files[key])
		if err != nil {
			http.NotFound(w, r)
		} else if strings.Contains(files[key], "400") {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = w.Write(data)
	}))

	f := c.crawl("openfema:declarations", Options{})
	if asked := c.Asked(); len(asked) != 2 || len(f.Documents) < 50 || f.Documents[0].Notice == "" || len(f.Result.Failures) > 0 {
		t.Errorf("asked for %v; got %d documents and %+v", asked, len(f.Documents), f.Result.Failures)
	}
	if f := c.crawl("openfema:totals", Options{}); len(f.Result.Failures) != 1 || !strings.Contains(f.Result.Failures[0].Reason, "400 Bad Request: ") {
		t.Errorf("an error answer gave %+v", f.Result.Failures)
	}
	if f := c.crawl("nws:Illinois", Options{}); len(f.Documents) == 0 || f.Documents[0].Expires.IsZero() || !slices.Contains(c.Asked(), "/alerts/active?area=IL") {
		t.Errorf("the alerts gave %+v", f)
	}
}
