package alert

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv"
	"factflow/internal/testenv/readers"
)

var archived = readers.Archive("api").Input

var mustRead = readers.Must(Kind)

// collection has a flood warning for each set of further properties.
func collection(next string, properties ...string) page.Input {
	for i, p := range properties {
		properties[i] = fmt.Sprintf(`{"properties":{"id":"%d","status":"Actual","event":"Flood Warning","areaDesc":"Cook, IL","geocode":{"UGC":["ILC031"]},
			"sent":"2024-07-15T08:00:00-05:00","expires":"2024-07-15T20:00:00-05:00","description":"Move to high ground."%s}}`, i, p)
	}
	return page.Input{URL: "http://127.0.0.1/alerts", Data: fmt.Appendf(nil,
		`{"type":"FeatureCollection","features":[%s],"pagination":{"next":%q}}`, strings.Join(properties, ","), next)}
}

func TestArchivedAlertsTellWhatWhereAndUntilWhen(t *testing.T) {
	for _, test := range []struct {
		name            string
		documents       int
		date            fact.Date
		expires, phrase string
	}{
		{"nws-alert-2010.cap.xml", 1, "2010-08-30", "2010-08-30T12:00:00-06:00", "in Montana from 4:07 AM on Monday, August 30, 2010 until 12:00 PM"},
		{"nws-alerts-2019.geojson", 2, "2019-12-20", "2019-12-22T10:00:00-08:00", "The Flood Watch is in effect for North Oregon Coast"},
		{"nws-alerts-2024.geojson", 2, "2024-07-18", "2024-07-20T20:00:00-07:00", "WHAT: Dangerously hot conditions. Afternoon temperatures 112 to 116 expected."},
		{"usgs-earthquake-2010.cap.xml", 1, "2010-08-31", "2010-09-02T00:09:25-05:00", "An earthquake with magnitude 6.3 occurred near Neiafu, Tonga"},
	} {
		t.Run(test.name, func(t *testing.T) {
			in := archived(t, test.name)
			got := mustRead(t, in)
			if len(got.Documents) != test.documents || len(got.Links) != 0 {
				t.Fatalf("%d documents, links %v", len(got.Documents), got.Links)
			}
			doc := got.Documents[0]
			if doc.Date != test.date || doc.Expires.Format(time.RFC3339) != test.expires {
				t.Errorf("of %s, until %s", doc.Date, doc.Expires)
			}
			testenv.Holds(t, doc.Text, test.phrase)
			in.Data = in.Data[:len(in.Data)*3/4]
			if _, err := Kind.Read(t.Context(), in); !Kind.Matches(in) || err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("a part of it gives %v", err)
			}
		})
	}
}

func TestOnlyARealAlertInForceReadsAsOne(t *testing.T) {
	for properties, want := range map[string]string{
		`,"status":"Test"`:        "is a test, not a real alert",
		`,"status":"Exercise"`:    "is an exercise, not a real alert",
		`,"messageType":"Cancel"`: "is no longer in effect for Cook County in Illinois",
		`,"parameters":{"VTEC":["/O.CAN.KLOT.FL.W.0001.000000T0000Z-240716T0100Z/"]}`: "has been cancelled",
	} {
		doc := mustRead(t, collection("", properties)).Documents[0]
		testenv.Holds(t, doc.Text, want)
		if strings.Contains(doc.Text, "high ground") || strings.Contains(doc.Text, "is in effect") {
			t.Errorf("%s gives:\n%s", properties, doc.Text)
		}
	}
}

func TestAPeriodNeverEndsBeforeItBegins(t *testing.T) {
	testenv.Holds(t, mustRead(t, collection("", `,"onset":"2024-07-16T11:00:00-05:00"`)).Documents[0].Text, "from 11:00 AM on Tuesday, July 16, 2024.")
}

func TestPagingStaysWithTheServiceAndEnds(t *testing.T) {
	for _, test := range []struct {
		in   page.Input
		want string
	}{
		{collection("?cursor=2", ""), "http://127.0.0.1/alerts?cursor=2"},
		{collection(origin+"/alerts?cursor=2", ""), origin + "/alerts?cursor=2"},
		{collection("http://example.org/alerts", ""), ""},
		{collection("/alerts", ""), ""},
		{collection("?cursor=2"), ""},
	} {
		got := ""
		for _, link := range mustRead(t, test.in).Links {
			got += link.URL
		}
		if got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestAProblemReportIsAnError(t *testing.T) {
	data := []byte(`{"title":"Bad Request","type":"https://api.weather.gov/problems/BadRequest","status":400,"detail":"No such area"}`)
	if _, err := Kind.Read(t.Context(), page.Input{Data: data}); !Kind.Matches(page.Input{Data: data}) || err == nil || !strings.Contains(err.Error(), "400: No such area") {
		t.Errorf("got %v", err)
	}
}

func TestCAPGivesADocumentALanguage(t *testing.T) {
	docs := mustRead(t, page.Input{URL: "a.xml", Data: []byte(`<c:alert xmlns:c="urn:oasis:names:tc:emergency:cap:1.2"><c:status>Actual</c:status>
		<c:info><c:event>Flood</c:event></c:info><c:info><c:language>es-US</c:language><c:event>Inundación</c:event></c:info></c:alert>`)}).Documents
	if len(docs) != 2 || docs[0].Language != "en" || docs[1].Language != "es" || docs[0].URL == docs[1].URL {
		t.Errorf("got %+v", docs)
	}
}

func TestSeedsAskByZoneOrArea(t *testing.T) {
	for area, query := range map[string]string{"active": "", "il": "?area=IL", "ilc031": "?zone=ILC031"} {
		links, _ := seeds(area, "", "")
		if got := links[0].URL; got != origin+"/alerts/active"+query {
			t.Errorf("%q gives %s", area, got)
		}
	}
}

func TestUnwrapGivesAParagraphALine(t *testing.T) {
	got := Unwrap("FFWLOT\n\n...FLOOD WARNING IN EFFECT...\n\n* WHAT...Flooding caused by excessive rainfall is expected along the\nFox River.\n* WHERE...Cook.\n\n$$")
	if want := "FLOOD WARNING IN EFFECT.\n* WHAT: Flooding caused by excessive rainfall is expected along the Fox River.\n* WHERE: Cook."; got != want {
		t.Errorf("got %q", got)
	}
}

func TestOtherFilesDoNotMatch(t *testing.T) {
	for _, text := range []string{
		"", `<html><alert>`, `<alert>Flood</alert>`, `[{"type":"Feature","properties":{"areaDesc":"Cook"}}]`,
		`{"type":"Feature","url":"https://api.weather.gov/alerts/1","body":"A flood."}`,
		`{"type":"Feature","properties":{"areaDesc":"Cook"},"text":"A flood."}`,
		`{"body":"A","source":{"type":"FeatureCollection","features":[]}}`,
		`{"body":"A"}` + "\n" + `{"type":"Feature","properties":{"areaDesc":"Cook"}}`,
		`{"type":"FeatureCollection","features":[{"properties":{"mag":4.7}}]}`,
		`{"type":"FeatureCollection","features":[{"properties":{"areaDesc":"Gum Gully","status":"Contained"}}]}`,
		`{"type":"FeatureCollection","features":[{"properties":{"areaDesc":"Gum Gully","event":"Fire","sent":1741600000000}}]}`,
		`{"type":"FeatureCollection","features":[{"properties":{"name":"Gym","near":{"@type":"wx:Alert"}}}]}`,
		`{"type":"FeatureCollection","properties":[],"features":[{"properties":{"name":"Gym"}}]}`,
		`{"type":"Feature","properties":[]}`,
	} {
		if Kind.Matches(page.Input{Data: []byte(text)}) {
			t.Errorf("%q matches", text)
		}
	}
}

func TestACollectionWithoutFeaturesIsRightlyEmpty(t *testing.T) {
	if got := mustRead(t, collection("")); len(got.Documents) != 0 {
		t.Errorf("got %+v", got)
	}
}
