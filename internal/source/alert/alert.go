// Package alert reads public alerts: the National Weather Service's GeoJSON, and the XML of the
// Common Alerting Protocol (CAP) 1.1 and 1.2, alone or inside a list, an envelope or a feed.
package alert

import (
	"bytes"
	"context"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/text/state"
)

const origin = "https://api.weather.gov"

// Kind is alerts, and the weather service's API as the source nws:.
var Kind = page.Kind{
	Extensions: []string{".cap", ".geojson", ".json", ".xml"},
	Matches:    func(in page.Input) bool { return isGeoJSON(page.TrimStart(in.Data)) || isCAP(page.TrimStart(in.Data)) },
	Read:       read,
	Site: &page.Site{
		Scheme: "nws", Forms: "nws:STATE (such as nws:IL), nws:COUNTY (such as nws:ILC031) and nws:active",
		Seeds: seeds, Gap: gap,
		Origin: origin, MirrorVariable: "FACTFLOW_NWS_URL", API: true, Public: true,
	},
}

var (
	zoneCode   = regexp.MustCompile(`^[A-Z]{2}[CZ]\d{3}$`)
	marineArea = regexp.MustCompile(`^(?:AM|AN|GM|L[CEHMOS]|P[HKMSZ]|SL)$`)
)

// seeds returns the page of active alerts for a state ("IL"), a marine area, a zone ("ILZ014"), a county
// ("ILC031") or the whole country.
func seeds(name, onlyState string, _ fact.Date) (links []page.Link, byState bool) {
	area := strings.ToUpper(name)
	code, isState := state.Code(name)
	switch {
	case area == "ACTIVE", area == "ALL", area == "ALERTS":
		area, byState = onlyState, true
	case isState:
		area = code
	case !marineArea.MatchString(area) && !zoneCode.MatchString(area):
		return nil, false
	}
	address := origin + "/alerts/active"
	if zoneCode.MatchString(area) {
		address += "?zone=" + area
	} else if area != "" {
		address += "?area=" + url.QueryEscape(strings.ToUpper(area))
	}
	return []page.Link{{URL: address, Kind: page.Live}}, byState
}

// gap finds fault with a forecast zone on land. The service maps a zone's alerts to its counties, but not a county's to
// its zones, and does not tell which counties a zone has.
func gap(name string) error {
	zone := strings.ToUpper(name)
	if !zoneCode.MatchString(zone) || zone[2] != 'Z' || marineArea.MatchString(zone[:2]) {
		return nil
	}
	return fact.BadInput("nws:%s is a forecast zone, for which the weather service leaves out the warnings that it issues by county, "+
		"tornado and flood warnings among them. Name the county, which has its zones' alerts too: nws:%[2]sC and the last three "+
		"digits of its FIPS code (Cook County, Illinois, is nws:ILC031). Or name the state, nws:%[2]s", zone, zone[:2])
}

// read gives a document for each alert, and for each language that it is written in.
func read(_ context.Context, in page.Input) (page.Content, error) {
	in.Data = page.TrimStart(in.Data)
	if bytes.HasPrefix(in.Data, []byte("<")) {
		return readCAP(in)
	}
	return readGeoJSON(in)
}

// distinguish numbers the documents whose URL an earlier one has taken.
func distinguish(docs []fact.Document) {
	seen := make(map[string]bool, len(docs))
	for i := range docs {
		for seen[docs[i].URL] {
			docs[i].URL += "#" + strconv.Itoa(i+1)
		}
		seen[docs[i].URL] = true
	}
}
