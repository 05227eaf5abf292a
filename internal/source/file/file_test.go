package file

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/testenv"
)

func wantDocuments(t *testing.T, name, data string, want ...fact.Document) {
	t.Helper()
	if got, err := Read(name, []byte(data)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s, %.80q:\n got %+v, %v\nwant %+v", name, data, got, err, want)
	}
}

func TestTextKeepsItsBytesAndGivesTitleAndDate(t *testing.T) {
	for _, c := range []struct {
		name, text, title string
		date              fact.Date
	}{
		{"a.txt", "Help opens\r\nNov. 18, 2024\r\n\r\nApply now.\r\n", "Help opens", "2024-11-18"},
		{"a.txt", "Date:11/18/2024\nSubject: Help opens\nApply now.", "Help opens", "2024-11-18"},
		{"a.txt", "Help opens\n=====\nRelease date:\nNovember 18, 2024\nApply now.", "Help opens", "2024-11-18"},
		{"a.txt", "Help opens\n\nSurvivors must apply by\nDecember 13, 2024.", "Help opens", ""},
		{"a.txt", "Help opens\nLast day:\n12/01/2024\nPublished: 2024-11-18", "Help opens", "2024-11-18"},
		{"wind warning.txt", "000\nWWUS74 KXYZ 111500\nNPWXYZ\n\nWinds are strong.", "wind warning", ""},
		{"old/St. Clair_2024-11-18.TXT", "Apply now.", "St. Clair 2024 11 18", "2024-11-18"},
		{"a.md", "# Help opens\n\n**Date:** 18 November 2024\n", "Help opens", "2024-11-18"},
		{"a.md", "---\nTitle: Help opens\ndate: 2024-11-18\n---\n# Other\n", "Help opens", "2024-11-18"},
		{"a.md", "\r---\rtitle: \"Help opens\"\rdate: 2024-11-18\r---\rApply now.", "Help opens", "2024-11-18"},
		{"a.md", "---\ntitle: FEMA: help opens\ndate: 2024-11-18\n---\nApply now.", "FEMA: help opens", "2024-11-18"},
	} {
		wantDocuments(t, c.name, c.text, fact.Document{URL: c.name, Title: c.title, Date: c.date, Text: c.text, Markdown: c.name == "a.md"})
	}
}

func TestEveryKindOfRecordGivesTheSameDocument(t *testing.T) {
	want := fact.Document{URL: "https://example.org/a", Title: "Help", Date: "2024-11-18", Text: "Apply now.", Language: "en"}
	for name, data := range map[string]string{
		"a.jsonl": `{"url":"https://example.org/a","title":"Help","date":"2024-11-18","text":"Apply now.","lang":"en"}` + "\n" + `{"text":" "}`,
		"a.json":  `[{"link":"https://example.org/a","headline":"Help","publishedAt":"2024-11-18","body":"Apply now.","language":"en-US"}]`,
		"a.csv":   "Releases;;\r\n\r\nURL;Title;Release Date;Text;Language\r\nhttps://example.org/a;Help;18.11.2024;Apply now.;English\r\n",
		"a.tsv":   "text\turl\ttitle\tdate\tlang\nApply now.\thttps://example.org/a\tHelp\tNov 18, 2024\tEN\n",
	} {
		wantDocuments(t, name, data, want)
	}
}

func TestDisFactRowsGiveEachArticleOnceAndNoClaim(t *testing.T) {
	wantDocuments(t, "a.csv", "Claim,Evidence Sentence,Article Text,Article Title,Date,Label\n"+
		"Renters can.,Renters may.,Renters may. Call us.,Renters,11/18/2024,Supported\n"+
		"Renters cannot.,Renters may.,Renters may.\u00a0Call us.,Renters,11/18/2024,Refuted\n"+
		"It is shut.,It is open.,It is open.,Shelter,11/05/2024,Refuted\n",
		fact.Document{URL: "a.csv:2", Title: "Renters", Date: "2024-11-18", Text: "Renters may. Call us."},
		fact.Document{URL: "a.csv:4", Title: "Shelter", Date: "2024-11-05", Text: "It is open."})
}

func TestExpiryIsAMomentOrTheEndOfADay(t *testing.T) {
	for value, want := range map[string]time.Time{
		"2024-11-18T17:00:00-06:00": time.Date(2024, 11, 18, 23, 0, 0, 0, time.UTC),
		"Nov 18 2024":               time.Date(2024, 11, 18, 23, 59, 59, 0, time.UTC),
		"N/A":                       {},
	} {
		docs, err := Read("a.csv", []byte("text,expires\nFlood.,"+value))
		if err != nil || len(docs) != 1 || !docs[0].Expires.Equal(want) {
			t.Errorf("%s: got %+v, %v", value, docs, err)
		}
	}
}

func TestUnclearFilesAreRefused(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.txt", "Help\n\nDate: 11/05/24\n", "a.txt, line 3: the date"},
		{"a.md", "---\ntitle: Help\ndate: 11/05/2024\n---\nApply.", "a.md, line 3: date: the date"},
		{"a.md", "---\r\ntitle: Help\r\n---\r\n11/05/2024", "a.md, line 4: the date"},
		{"a.csv", "text,date\nApply.,soon\n", `a.csv, line 2: date: "soon" is not a date`},
		{"a.csv", "text,expires\nFlood.,5:00\n", "a.csv, line 2: expires:"},
		{"a.csv", "claim\nIt is shut.\n", `there is no column "text"`},
		{"a.jsonl", `{"claim":"It is shut."}`, `there is no "text" field`},
		{"a.ods", "", "save the table as .xlsx"},
		{"a.docx", "", strings.Join(extensions, ", ")},
	} {
		_, err := Read(c.name, []byte(c.data))
		if _, ok := errors.AsType[*fact.InputError](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want bad input with %q", c.name, err, c.want)
		}
	}
}

func TestRealArticlesAreReadAsTheyAre(t *testing.T) {
	path := testenv.Shared(t, "data/disaster/articles.jsonl.gz")
	data, err := textfile.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := testenv.Rows[fact.Document](t, path)
	got, err := Read(path, data)
	if err != nil || len(got) != len(want) {
		t.Fatalf("got %d documents, %v; want %d", len(got), err, len(want))
	}
	for i := range want {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Errorf("%s differs", want[i].URL)
		}
	}
}
