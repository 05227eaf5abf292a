package source

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/text/sentence"
)

// deskFile is what a desk's expected.json says of one file.
type deskFile struct {
	File          string
	Issued        time.Time
	Date          fact.Date
	Unread, Stray bool
	Says          []struct {
		Words  []string
		Issued time.Time
	}
	Never []string
}

// saying is a sentence or a row as it would be shown in evidence, on one line.
type saying struct {
	text string
	when fact.When
}

func sayings(docs []fact.Document) (all []saying) {
	for _, doc := range docs {
		doc.Sentences = sentence.Split(doc)
		for i, s := range doc.Sentences {
			text := cmp.Or(doc.EntryAt(s.Start).Statement, s.In(doc.Text))
			all = append(all, saying{text: strings.Join(strings.Fields(text), " "), when: doc.WhenSaid(i)})
		}
	}
	return all
}

func saysAll(words ...string) func(saying) bool {
	return func(s saying) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(s.text, word) })
	}
}

func TestADesksFolderIsReadAsExpected(t *testing.T) {
	desk := filepath.Join(testenv.Root(t), "cmd", "starter", "testdata", "desk")
	data, err := os.ReadFile(filepath.Join(desk, "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var files []deskFile
	if err := json.Unmarshal(data, &files); err != nil {
		t.Fatal(err)
	}
	var local Local
	if err := local.Add(filepath.Join(desk, "sources")); err != nil {
		t.Fatal(err)
	}
	s := testenv.Store(t)
	if err := local.Store(t.Context(), s); err != nil {
		t.Fatal(err)
	}
	found, err := Gather(t.Context(), s, local.Files, Filter{Zone: "America/Denver"})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range files {
		t.Run(want.File, func(t *testing.T) {
			path := filepath.Join(desk, "sources", filepath.FromSlash(want.File))
			at := slices.IndexFunc(local.Files, func(s Snapshot) bool { return s.Name == path })
			if isStray := at < 0; isStray != want.Stray {
				t.Errorf("passed over as a stray: got %v, want %v", isStray, want.Stray)
			}
			failures := slices.DeleteFunc(slices.Clone(found.Failures), func(f fact.Failure) bool { return f.URL != path })
			if isUnread := len(failures) > 0; isUnread != want.Unread {
				t.Errorf("got the failures %v, want unread to be %v", failures, want.Unread)
			}
			isOther := func(d fact.Document) bool { return at < 0 || d.Snapshot != local.Files[at].Content.Digest }
			docs := slices.DeleteFunc(slices.Clone(found.Documents), isOther)
			want.checkTime(t, docs)
			want.checkSayings(t, sayings(docs))
		})
	}
}

// checkTime goes by the file's first document. A drill has none.
func (want deskFile) checkTime(t *testing.T, docs []fact.Document) {
	t.Helper()
	if len(docs) == 0 && len(want.Says) == 0 {
		return
	}
	var got fact.When
	if len(docs) > 0 {
		got = docs[0].When()
	}
	if !want.Issued.IsZero() && !got.Issued.Equal(want.Issued) {
		t.Errorf("file's time: got %s, want %s", got, fact.At(want.Issued))
	}
	if want.Date != "" && got.Date != want.Date {
		t.Errorf("file's day: got %s, want %s", got, want.Date)
	}
}

func (want deskFile) checkSayings(t *testing.T, got []saying) {
	t.Helper()
	for _, s := range want.Says {
		at := slices.IndexFunc(got, saysAll(s.Words...))
		switch {
		case at < 0:
			t.Errorf("no statement has %q", s.Words)
		case !s.Issued.IsZero() && !got[at].when.Issued.Equal(s.Issued):
			t.Errorf("time of %q: got %s, want %s", got[at].text, got[at].when, fact.At(s.Issued))
		}
	}
	for _, words := range want.Never {
		if at := slices.IndexFunc(got, saysAll(words)); at >= 0 {
			t.Errorf("%q is evidence", got[at].text)
		}
	}
	if t.Failed() {
		for _, s := range got {
			t.Logf("%s  %s", s.when, s.text)
		}
	}
}
