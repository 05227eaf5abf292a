package file

import (
	"testing"

	"factflow/internal/source/page"
)

func TestFeaturesAndRecordsAreRows(t *testing.T) {
	for name, c := range map[string]struct {
		data string
		want []string
	}{
		"fires.geojson": {`{"type":"FeatureCollection","features":[
			{"type":"Feature","id":4,"geometry":{"type":"Point","coordinates":[1,2]},"properties":{"OBJECTID":4,"size":310,"name":"Elm Ridge",
			 "text":"Out of control<br>Leave now","towns":["Lyle","Dale"],"last_updated":1741968900000}},
			{"type":"Feature","properties":null},
			{"type":"Feature","properties":{"name":"Oak Flat"}},
			{"type":"Feature","properties":{"name":"Ash Hill","crew":{"engines":2},"started":1741968900000}}]}`, []string{
			"fires, undated",
			"1 name: Elm Ridge; size: 310; text: Out of control; Leave now; towns: Lyle, Dale; last updated: 2025-03-14 10:15 CST" +
				" @2025-03-14 10:15 -06:00",
			"3 name: Oak Flat", "4 name: Ash Hill; crew engines: 2; started: 2025-03-14 10:15 CST"}},
		"layer.json": {`{"exceededTransferLimit":true,
			"fields":[{"name":"STAT","alias":"Status","domain":{"codedValues":[{"code":2,"name":"Full"}]}}],
			"features":[{"attributes":{"ZONE_ID":"E-19","STAT":2,"Shape__Area":1.5,"Phone":2255550100},"geometry":{"x":1}}]}`, []string{
			"layer, undated", "1 ZONE ID: E-19; Status: Full; Phone: 2255550100", "unread: the features after number 1"}},
		"flat.json": {`[{"road":"Elm Way","open":false,"detour":null}]`, []string{"flat, undated", "1 road: Elm Way; open: false"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.want[0] = name + ", " + c.want[0]
			wantOutline(t, readCentral(t, name, []byte(c.data)), c.want...)
		})
	}
}

func TestFeaturesAreReadHoweverTheyAreServed(t *testing.T) {
	const address = "https://example.org/FeatureServer/0/query?f=json"
	for _, contentType := range []string{"application/geo+json", "application/json", "text/plain; charset=utf-8"} {
		in := page.Input{URL: address, Remote: true, ContentType: contentType, Data: []byte(`{"features":[{"attributes":{"Road":"Elm"}}]}`)}
		content, err := Kind.Read(t.Context(), in)
		if err != nil {
			t.Fatal(err)
		}
		wantOutline(t, content, address+", query, undated", "1 Road: Elm")
	}
}

func TestMapWithoutFeaturesIsRightlyEmpty(t *testing.T) {
	wantOutline(t, readCentral(t, "a.geojson", []byte(`{"type":"FeatureCollection","features":[]}`)))
}
