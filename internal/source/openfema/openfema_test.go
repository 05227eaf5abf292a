package openfema

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv"
	"factflow/internal/testenv/readers"
)

var archived = readers.Archive("api").Input

var mustRead = readers.Must(Kind)

// rowsFrom answers the request for address with a row for each county of one disaster.
func rowsFrom(address string, skip, count int, counties ...string) page.Input {
	for i, name := range counties {
		counties[i] = fmt.Sprintf(`{"disasterNumber":4819,"state":"IL","declarationType":"DR","declarationTitle":"FLOODING","designatedArea":"%s (County)",
			"ihProgramDeclared":true,"iaProgramDeclared":false,"paProgramDeclared":false,"hmProgramDeclared":true}`, name)
	}
	return page.Input{URL: address, Data: fmt.Appendf(nil, `{"metadata":{"skip":%d,"top":2,"count":%d,"orderby":"disasterNumber DESC",
		"entityname":"DisasterDeclarationsSummaries"},"DisasterDeclarationsSummaries":[%s]}`, skip, count, strings.Join(counties, ","))}
}

func TestArchivedRowsBecomeSentencesWithTheNotice(t *testing.T) {
	for _, test := range []struct {
		name                string
		documents, disaster int
		date                fact.Date
		phrases             []string
	}{
		{"openfema-declarations-v2-count.json", 2, 4766, "2024-03-20", []string{
			"A major disaster declaration was made for Rhode Island on March 20, 2024", "began on January 9, 2024 and ended on January 13, 2024.",
			"(DR-4766-RI) is May 20, 2024.", "Newport County in Rhode Island is not designated for Individual Assistance under DR-4766-RI.",
		}},
		{"openfema-declarations-v2-top1000.json", 480, 5444, "2022-07-19", []string{
			"for Texas on July 19, 2022 for Chalk Mountain Fire", "Hood County in Texas is designated for Public Assistance",
		}},
		// The other 470 rows have no figure.
		{"openfema-web-disaster-summaries.json", 3001, 4673, "2022-10-28", []string{
			"As of October 28, 2022, FEMA has approved 322,386 Individual Assistance applications for disaster 4673.",
			"$661,589,366.16 (about $661.6 million) in total under the Individuals and Households Program",
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			in := archived(t, test.name)
			docs := mustRead(t, in).Documents
			i := slices.IndexFunc(docs, func(d fact.Document) bool { return d.Disasters[0] == test.disaster })
			if len(docs) != test.documents || i < 0 || docs[i].Date != test.date {
				t.Fatalf("%d documents, the disaster at %d", len(docs), i)
			}
			testenv.Holds(t, docs[i].Text, test.phrases...)
			for _, d := range docs {
				if !strings.Contains(d.Notice, "not endorsed by FEMA") || strings.Contains(d.Text, "%!") {
					t.Fatalf("got %+v", d)
				}
			}
			in.Data = in.Data[:len(in.Data)/2]
			if _, err := Kind.Read(t.Context(), in); !Kind.Matches(in) || err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("half of it gives %v", err)
			}
		})
	}
}

func TestNoRowsIsEmptyAndARefusalIsAnError(t *testing.T) {
	if got := mustRead(t, archived(t, "openfema-declarations-v2-empty.json")); len(got.Documents)+len(got.Links) != 0 {
		t.Errorf("got %+v", got)
	}
	for cause, in := range map[string]page.Input{
		`Field "nosuchfield" not found`:      archived(t, "openfema-error-400.json"),
		"only DisasterDeclarationsSummaries": {Data: []byte(`{"metadata":{"entityname":"FemaRegions"},"FemaRegions":[]}`)},
		"lacks disasterNumber":               {Data: []byte(`{"DisasterDeclarationsSummaries":[{"state":"IL"}]}`)},
	} {
		if _, err := Kind.Read(t.Context(), in); !Kind.Matches(in) || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestPagesFollowInAnOrderWithoutTies(t *testing.T) {
	const api = "http://127.0.0.1/rows"
	for _, test := range []struct {
		in   page.Input
		next string
		left int
	}{
		{rowsFrom(api+"?$orderby=id", 0, 5, "Cook", "Will"), api + "?$orderby=id&$skip=2&$top=2", 2},
		{rowsFrom(api+"?$orderby=id", 0, 0, "Cook", "Will"), api + "?$orderby=id&$skip=2&$top=2", 0},
		{rowsFrom(api, 0, 4, "Cook", "Will"), api + "?$orderby=disasterNumber%20desc,id&$skip=0&$top=2", 2},
		{rowsFrom(api+"?$orderby=id&$skip=2", 2, 4, "Cook", "Will"), "", 0},
		{rowsFrom(api+"?$orderby=id&$skip=2", 0, 9, "Cook", "Will"), "", 0},
		{rowsFrom("saved.json", 0, 5, "Cook", "Will"), "", 0},
	} {
		got, next := mustRead(t, test.in), ""
		for _, link := range got.Links {
			next += link.URL
		}
		if next != test.next || got.PagesLeft != test.left {
			t.Errorf("%s leads to %q with %d left", test.in.URL, next, got.PagesLeft)
		}
	}
}

func TestOnlyAWholeListRulesAreasOut(t *testing.T) {
	testenv.Holds(t, mustRead(t, rowsFrom("a.json", 0, 2, "Will", "Cook")).Documents[0].Text,
		"The 2 areas designated for Individual Assistance under Illinois Flooding (DR-4819-IL) are Cook County and Will County.",
		"No area is designated for Public Assistance")
	if text := mustRead(t, rowsFrom("a.json", 0, 7, "Will", "Cook")).Documents[0].Text; strings.Contains(text, "areas") || strings.Contains(text, "No area") {
		t.Errorf("two rows of seven give:\n%s", text)
	}
}

func TestQueriesFilterOnWhatTheRowsTell(t *testing.T) {
	all, _ := seeds("declarations", "il", "2024-09-01")
	one, _ := seeds("4819", "il", "2024-09-01")
	for got, want := range map[string]string{
		all[0].URL: "/v2/DisasterDeclarationsSummaries?$count=true&$filter=state%20eq%20%27IL%27%20and%20declarationDate%20ge%20%272024-09-01T",
		one[0].URL: "/v2/DisasterDeclarationsSummaries?$count=true&$filter=disasterNumber%20eq%204819&",
		one[1].URL: "/v1/FemaWebDisasterSummaries?$count=true&$filter=disasterNumber%20eq%204819&",
	} {
		if !strings.HasPrefix(got, origin+want) {
			t.Errorf("got %s", got)
		}
	}
}

func TestOtherFilesDoNotMatch(t *testing.T) {
	for _, text := range []string{
		"", "<html>", `{"text":"DisasterDeclarationsSummaries"}`, `{"metadata":{"entityname":"Cook"},"text":"A flood."}`,
		`{"metadata":{},"text":"A"}` + "\n" + `{"entityname":"B"}`, `{"error":[{"code":"E1"}]}`,
	} {
		if Kind.Matches(page.Input{Data: []byte(text)}) {
			t.Errorf("%q matches", text)
		}
	}
}
