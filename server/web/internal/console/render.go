package console

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/host/auth"
	"factflow/internal/host/paths"
	"factflow/internal/host/terminal"
	"factflow/internal/lab"
	"factflow/internal/lab/compare"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/web/internal/problem"
)

// parsePages returns each page by its name, with the layout and the parts that pages share, which are under parts/.
// The files are built in, so a fault in them is the program's, and panics.
func parsePages() map[string]*template.Template {
	pages := map[string]*template.Template{}
	names, _ := fs.Glob(files, "pages/*.html") // only a malformed pattern fails
	for _, name := range names {
		page := template.Must(template.New("layout.html").Funcs(functions()).ParseFS(files, "parts/*.html", name))
		pages[strings.TrimSuffix(path.Base(name), ".html")] = page
	}
	return pages
}

var (
	verdictSigns = map[fact.Verdict]string{
		fact.Supported: "✓", fact.Refuted: "✕", fact.Outdated: "↻", fact.Conflicting: "⇄",
		fact.Answered: "→", fact.NotEnoughInfo: "?", fact.Unchecked: "–",
	}
	// sections gives the entry of the menu for the first part of a path.
	sections = map[string]string{
		"": "check", "checks": "check", "ask": "check",
		"runs": "runs", "compare": "runs", "watches": "watches", "new-watch": "watches",
	}
)

func functions() template.FuncMap {
	return template.FuncMap{
		"words":      func(v any) string { return strings.ReplaceAll(fmt.Sprint(v), "_", " ") },
		"plural":     func(n int, thing string) string { return english.Plural(n, thing, "") },
		"percent":    func(share float64) string { return fmt.Sprintf("%.0f %%", 100*share) },
		"points":     func(share float64) string { return fmt.Sprintf("%.1f", 100*share) },
		"utc":        func(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") },
		"iso":        func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
		"sign":       func(v fact.Verdict) string { return verdictSigns[v] },
		"clip":       func(text string) string { return terminal.Shorten(text, fact.MaxClaimLength) },
		"checkStage": func() string { return run.CheckStage },
		"shorten":    terminal.Shorten,
		"list":       func(items ...string) []string { return items },

		"verdicts": fact.Verdicts, "join": strings.Join, "describe": lab.Describe, "state": watch.StateWords, "origin": audit.Origin,
		"trainedCaption": compare.TrainedCaption, "fingerprint": audit.Fingerprint, "inFields": inFields, "reported": watch.Reported,
	}
}

// page is what every template gets.
type page struct {
	Title, Section string
	Who            auth.Token
	// Fault is why a form is shown again, or the page not at all.
	Fault string
	Data  any
}

func (v *visit) show(name, title string, data any) error {
	v.showWith(&problem.Problem{Status: http.StatusOK}, name, title, data)
	return nil
}

// showAgain answers a form that was refused with that form, so that nothing typed is lost.
func (v *visit) showAgain(err error, name, title string, data any) error {
	p := v.problemOf(err)
	if len(v.files) > 0 {
		p.Detail += " Choose your files again: a browser does not keep them."
	}
	v.showWith(p, name, title, data)
	return nil
}

func (v *visit) showWith(p *problem.Problem, name, title string, data any) {
	first, _, _ := strings.Cut(strings.TrimPrefix(v.URL.Path, "/"), "/")
	names := v.pathNames()
	data = paths.Hide(names, data)
	var b bytes.Buffer
	if err := v.pages[name].Execute(&b, page{title, sections[first], v.who, names.Text(p.Detail), data}); err != nil {
		v.log.Error("a page cannot be shown", "page", name, "error", err)
		http.Error(v.w, "This page cannot be shown. The server's log has the cause.", http.StatusInternalServerError)
		return
	}
	maps.Copy(v.w.Header(), problem.Headers(p.Status))
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(p.Status)
	_, _ = b.WriteTo(v.w) // the caller may have gone
}

// pager has the links to the pages before and after, where there are any.
type pager struct {
	Page, Pages    int
	Previous, Next string
}

// offset returns the place of the first item on the page that is asked for.
func (v *visit) offset(size int) int {
	number, _ := strconv.ParseInt(v.FormValue("page"), 10, 24) // anything else is the first page
	return (max(int(number), 1) - 1) * size
}

func newPager(page, pages int, link func(page int) string) pager {
	p := pager{Page: page, Pages: pages}
	if page > 1 {
		p.Previous = link(min(page-1, pages))
	}
	if page < pages {
		p.Next = link(page + 1)
	}
	return p
}

func (v *visit) pager(size, total int) pager {
	return newPager(v.offset(size)/size+1, (total+size-1)/size, func(page int) string { return v.linkWith("page", strconv.Itoa(page)) })
}

func pageOf[T any](v *visit, size int, all []T) ([]T, pager) {
	from := min(v.offset(size), len(all))
	return all[from:min(from+size, len(all))], v.pager(size, len(all))
}

// linkWith returns the page's own address with one parameter changed.
func (v *visit) linkWith(name, value string) string {
	query := v.URL.Query()
	query.Set(name, value)
	return (&url.URL{Path: v.URL.Path, RawQuery: query.Encode()}).String()
}
