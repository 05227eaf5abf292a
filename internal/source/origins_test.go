package source

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/storage"
)

func copies(digest string, names ...string) (snapshots []Snapshot) {
	for _, name := range names {
		snapshots = append(snapshots, Snapshot{Source: name, Name: name, Content: storage.Ref{Digest: digest}})
	}
	return snapshots
}

func TestADocumentLeadsToItsOwnFileAmongCopies(t *testing.T) {
	origins := NewOrigins(copies("same", "blog/a.csv", "county/a.csv", "county/a.csv.csv"))
	for address, want := range map[string]struct {
		name string
		rank int
	}{
		"blog/a.csv":               {"blog/a.csv", 1},
		"county/a.csv":             {"county/a.csv", 0},
		"blog/a.csv:3":             {"blog/a.csv", 1},
		"county/a.csv.csv#North":   {"county/a.csv.csv", 0},
		"https://example.org/told": {"blog/a.csv", 0},
	} {
		if got := origins.Of("same", address).Name; got != want.name {
			t.Errorf("%s was read from %s, want %s", address, got, want.name)
		}
		if got := origins.Rank([]string{"county"}, "same", address); got != want.rank {
			t.Errorf("%s has the rank %d, want %d", address, got, want.rank)
		}
	}
}

func TestARankMatchesAFileThatHasACopyElsewhere(t *testing.T) {
	snapshots := copies("same", "county/a.txt", "blog/a.txt")
	snapshots[0].Source = "official"
	docs := []fact.Document{{URL: "county/a.txt", Snapshot: "same"}, {URL: "blog/a.txt", Snapshot: "same"}}
	if rank := Unmatched([]string{"official"}, snapshots, docs); rank != "" {
		t.Errorf("%s matches no document", rank)
	}
}

func TestEachOfTwoEditedCopiesKeepsItsEarlierVersion(t *testing.T) {
	both := func(text string) Versions {
		docs := []fact.Document{{URL: "a", Text: text, Snapshot: text}, {URL: "b", Text: text, Snapshot: text}}
		return Versions{docs, copies(text, "a", "b")}
	}
	v := both("The road is closed.").WithEarlier(both("The road is open."))
	origins := NewOrigins(v.Snapshots)
	got := map[string]string{}
	for _, doc := range v.Documents {
		if doc.Replaced {
			got[doc.URL] = origins.Of(doc.Snapshot, doc.URL).Name
		}
	}
	if diff := cmp.Diff(map[string]string{"a": "a", "b": "b"}, got); diff != "" {
		t.Errorf("the files of the earlier versions (-want +got):\n%s", diff)
	}
}
