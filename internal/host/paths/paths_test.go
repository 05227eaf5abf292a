//go:build unix

package paths

import (
	"encoding/base64"
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
)

func TestAKnownPathIsShownByItsName(t *testing.T) {
	n := New()
	n.Set("/srv/our county/docs/", "bulletins")
	n.Name("/srv/our county/docs/inner")
	n.Name("/home/ann/notes")
	n.Name("/home/bob/notes")
	for text, want := range map[string]string{
		"/srv/our county/docs/a.md":                     "bulletins/a.md",
		"/srv/our county/docs/inner/a.md":               "inner/a.md",
		"read (/home/ann/notes), /home/bob/notes/b.txt": "read (notes), notes (2)/b.txt",
		"https://example.org/home/ann/notes":            "https://example.org/home/ann/notes",
		"/home/ann/notes-old":                           "/home/ann/notes-old",
	} {
		if got := n.Text(text); got != want {
			t.Errorf("%q is shown as %q, want %q", text, got, want)
		}
	}
}

type failure struct{ Source, URL, Reason string }

type record struct {
	failure
	Text, Link string
	Others     []*failure
	Partly     map[string]bool
	Settings   json.RawMessage
	Any        any
}

func newRecord() record {
	return record{
		failure:  failure{"/srv/docs", "/srv/docs/2024/a.eml#map/1", "it is a link to /mnt/share/a.eml, which is gone"},
		Text:     "Copy it to /srv/docs/out.",
		Link:     "/runs/1",
		Others:   []*failure{{URL: "/old/place/b.csv:4"}},
		Partly:   map[string]bool{"/srv/docs": true},
		Settings: json.RawMessage(`{"corpus": ["/data/sets/wiki"], "seed": 1}`),
		Any:      []string{"Sources: /srv/docs, /data/sets/wiki"},
	}
}

func TestAValueIsShownWithoutItsPathsAndStaysAsItWas(t *testing.T) {
	given := newRecord()
	want := record{
		failure:  failure{"docs", "docs/2024/a.eml#map/1", "it is a link to a.eml, which is gone"},
		Text:     "Copy it to /srv/docs/out.",
		Link:     "/runs/1",
		Others:   []*failure{{URL: "b.csv:4"}},
		Partly:   map[string]bool{"docs": true},
		Settings: json.RawMessage(`{"corpus": ["wiki"], "seed": 1}`),
		Any:      []string{"Sources: docs, wiki"},
	}
	if diff := cmp.Diff(want, Hide(New(), given), cmp.AllowUnexported(record{})); diff != "" {
		t.Errorf("what is shown (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(newRecord(), given, cmp.AllowUnexported(record{})); diff != "" {
		t.Errorf("the value itself (-before +after):\n%s", diff)
	}
}

func TestAnAddressThatADocumentGivesItselfIsNotTakenForAPath(t *testing.T) {
	evidence := func(url, from string) fact.Evidence {
		return fact.Evidence{URL: url, Provenance: fact.Provenance{Origin: fact.HandedIn, From: from}}
	}
	given := []fact.Evidence{
		evidence("/news/flood", "/srv/a.md"), evidence("/srv/b.md", "/srv/b.md"), evidence("/srv/c.csv:4", "/srv/c.csv"), {URL: "/srv/d.md"},
	}
	want := []fact.Evidence{evidence("/news/flood", "a.md"), evidence("b.md", "b.md"), evidence("c.csv:4", "c.csv"), {URL: "d.md"}}
	if diff := cmp.Diff(want, Hide(New(), given)); diff != "" {
		t.Errorf("what is shown (-want +got):\n%s", diff)
	}
	givenJSON, _ := json.Marshal(given) // evidence cannot fail
	wantJSON, _ := json.Marshal(want)
	if diff := cmp.Diff(string(wantJSON), string(New().JSON(givenJSON))); diff != "" {
		t.Errorf("its JSON (-want +got):\n%s", diff)
	}
}

func TestJSONIsChangedOnlyWhereItHasAPath(t *testing.T) {
	history := func(payload string) string {
		return `{"data": "` + base64.StdEncoding.EncodeToString([]byte(payload)) + `"}`
	}
	for data, want := range map[string]string{
		`{"sources":["/srv/R\u0026D/docs"],"text":"/srv/R&D/docs"}`: `{"sources":["docs"],"text":"/srv/R&D/docs"}`,
		`{"title" : "a \"b\": \u003c", "url":"a/b"}`:                `{"title" : "a \"b\": \u003c", "url":"a/b"}`,
		history(`{"sources":["/srv/docs"]}`):                        history(`{"sources":["docs"]}`),
	} {
		if got := string(New().JSON([]byte(data))); got != want {
			t.Errorf("%s is shown as %s, want %s", data, got, want)
		}
	}
}
