package alert

import (
	"fmt"
	"html"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv"
)

const orderInfo = `<info><event>Evacuation Order</event><expires>2025-05-09T23:00:00-06:00</expires>
	<description>Leave Pine Flat now.</description><area><areaDesc>Pine Flat</areaDesc></area></info>`

// capXML is a message of May 9, sent at the hour.
func capXML(sender, identifier string, hour int, status, kind, references, infos string) string {
	return fmt.Sprintf(`<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2"><identifier>%s</identifier><sender>%s</sender>
		<sent>2025-05-09T%02d:00:00-06:00</sent><status>%s</status><msgType>%s</msgType><references>%s</references>%s</alert>`,
		identifier, sender, hour, status, kind, references, infos)
}

func readText(t *testing.T, text string) []fact.Document {
	t.Helper()
	return mustRead(t, page.Input{URL: "a.xml", Data: []byte(text)}).Documents
}

func TestAnExpiryThatCannotBeReadIsNamed(t *testing.T) {
	for _, expires := range []string{"tonight", "2025-05-09", "2025-05-09T25:00:00-06:00"} {
		info := strings.Replace(orderInfo, "2025-05-09T23:00:00-06:00", expires, 1)
		content := mustRead(t, page.Input{URL: "a.xml", Data: []byte(capXML("eoc", "7", 8, "Actual", "Alert", "", info))})
		testenv.Holds(t, fmt.Sprint(content.Unread), `"expires" of the alert 7`, expires)
		testenv.Holds(t, content.Documents[0].Text, "Leave Pine Flat now.")
	}
}

func TestAMessageEndsWhatItReferences(t *testing.T) {
	const one, two = "eoc,1,2025-05-09T08:00:00-06:00", "eoc,2,2025-05-09T10:00:00-06:00"
	message := func(identifier string, hour int, kind, references string) string {
		return capXML("eoc", identifier, hour, "Actual", kind, references, orderInfo)
	}
	for _, test := range []struct {
		name  string
		later []string
		// want has the hour at which each message expires, the first alert first.
		want string
	}{
		{"a cancellation", []string{message("2", 10, "Cancel", one)}, "10 23"},
		{"one without info", []string{capXML("eoc", "2", 10, "Actual", "Cancel", one, "")}, "10 0"},
		{"a chain", []string{message("3", 12, "Cancel", two), message("2", 10, "Update", one)}, "10 23 12"},
		{"the first of two", []string{message("3", 12, "Cancel", one+"\n"+two), message("2", 10, "Update", one)}, "10 23 12"},
		{"an identifier alone", []string{message("2", 10, "Cancel", "1")}, "10 23"},
		{"spaces after the commas", []string{message("2", 10, "Cancel", strings.ReplaceAll(one, ",", ", "))}, "10 23"},
		{"an update under the same identifier", []string{message("1", 10, "Update", one)}, "10 23"},
		{"an identifier used again", []string{message("2", 10, "Cancel", one), message("1", 12, "Alert", "")}, "10 23 23"},
		{"not an acknowledgement", []string{message("2", 10, "Ack", one)}, "23 23"},
		{"not an error", []string{message("2", 10, "Error", one)}, "23 23"},
		{"not a new alert", []string{message("2", 10, "Alert", one)}, "23 23"},
		{"not an exercise", []string{capXML("eoc", "2", 10, "Exercise", "Cancel", one, orderInfo)}, "23 23"},
		{"not another sender's", []string{capXML("port", "2", 10, "Actual", "Cancel", "port,1,2025-05-09T08:00:00-06:00", orderInfo)}, "23 23"},
	} {
		t.Run(test.name, func(t *testing.T) {
			docs := readText(t, message("1", 8, "Alert", ""))
			for _, text := range test.later {
				docs = append(docs, readText(t, text)...)
			}
			if got := expiryHours(docs); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func expiryHours(docs []fact.Document) string {
	endings := Endings{}
	endings.Add(docs)
	endings.Apply(docs)
	var hours []string
	for _, doc := range docs {
		hours = append(hours, fmt.Sprint(doc.Expires.Hour()))
	}
	return strings.Join(hours, " ")
}

func TestTheWeatherServiceEndsAlertsInSeveralWays(t *testing.T) {
	const later = `,"sent":"2024-07-15T09:00:00-05:00",`
	for name, properties := range map[string]string{
		"an update":            `"messageType":"Update","references":[{"identifier":"0"}]`,
		"a tracking code":      `"references":[{"identifier":"0"}],"parameters":{"VTEC":["/O.EXP.KLOT.FL.W.0001.000000T0000Z-240715T1400Z/"]}`,
		"an expired reference": `"messageType":"Cancel","parameters":{"expiredReferences":["nws,0,2024-07-15T08:00:00-05:00"]}`,
	} {
		if got := expiryHours(mustRead(t, collection("", "", later+properties)).Documents); got != "9 20" {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestACancellationKeepsNoWordsOfAWarning(t *testing.T) {
	for description, want := range map[string]string{
		"Leave now. Stay away until this order is lifted.":                                     "",
		"Leave now.\n\nThe order has been lifted.\n\nYou may go home.":                         "The order has been lifted.|You may go home.",
		"This message is cancelled.\n\nAn order is in effect for Pine Flat.":                   "This message is cancelled.",
		"The order is no longer in effect.":                                                    "The order is no longer in effect.",
		"The warning expires at noon. Cancel all travel. Tolls are suspended and not amended.": "",
	} {
		if got := strings.Join(farewell(description), "|"); got != want {
			t.Errorf("%q gives %q", description, got)
		}
	}
}

func TestADrillIsKnownInAListOrAnEnvelope(t *testing.T) {
	actual, drill := capXML("eoc", "1", 8, "Actual", "Alert", "", orderInfo), capXML("eoc", "2", 8, "Exercise", "Alert", "", orderInfo)
	envelope := func(status, content string) string {
		return `<EDXLDistribution xmlns="urn:oasis:names:tc:emergency:EDXL:DE:1.0"><distributionStatus>` + status +
			`</distributionStatus><contentObject><xmlContent><embeddedXMLContent>` + content +
			`</embeddedXMLContent></xmlContent></contentObject></EDXLDistribution>`
	}
	for _, test := range []struct{ name, text, want string }{
		{"a list", `<n:alerts xmlns:n="` + ipawsList + `">` + actual + drill + `</n:alerts>`, "[warning drill]"},
		{"an empty list", `<n:alerts xmlns:n="` + ipawsList + `"/>`, "[]"},
		{"an envelope", envelope("Actual", actual+drill), "[warning drill]"},
		{"an envelope of text", envelope("Actual", html.EscapeString(actual+drill)), "[warning drill]"},
		{"the envelope of a test", envelope("Test", actual), "[drill]"},
	} {
		var kinds []fact.AlertKind
		for _, doc := range readText(t, test.text) {
			kinds = append(kinds, doc.Alert.Kind)
		}
		if got := fmt.Sprint(kinds); got != test.want {
			t.Errorf("%s gives %s", test.name, got)
		}
	}
}

func TestABadAlertInAListIsNamedAndTheRestAreRead(t *testing.T) {
	list := `<alerts>` + capXML("eoc", "1", 8, "", "Alert", "", orderInfo) + capXML("eoc", "2", 8, "Actual", "Alert", "", orderInfo) + `</alerts>`
	got := mustRead(t, page.Input{Data: []byte(list)})
	if len(got.Documents) != 1 || len(got.Unread) != 1 {
		t.Errorf("got %d documents, and %v", len(got.Documents), got.Unread)
	}
}

func TestTheTimeOfRenewalIsNotTheEnd(t *testing.T) {
	order := func(more string) page.Input {
		return page.Input{Data: []byte(capXML("eoc", "1", 8, "Actual", "Alert", "", strings.Replace(orderInfo, "<info>", "<info>"+more, 1)))}
	}
	parameter := func(name, value string) string {
		return "<parameter><valueName>" + name + "</valueName><value>" + value + "</value></parameter>"
	}
	const tracked = "/O.CON.KBOU.FL.W.0001.000000T0000Z-"
	for _, test := range []struct {
		name            string
		in              page.Input
		phrase, expires string
	}{
		{"no end", collection("", `,"ends":null`), "in effect for Cook County in Illinois.", "2024-07-15T20:00:00-05:00"},
		{"an end", collection("", `,"ends":"2024-07-17T06:00:00-05:00"`), "until 6:00 AM on Wednesday", "2024-07-17T06:00:00-05:00"},
		{"a code without one", order(parameter("VTEC", tracked+"000000T0000Z/")), "in effect for Pine Flat.", "2025-05-09T23:00:00-06:00"},
		{"a code with one", order(parameter("VTEC", tracked+"250511T1200Z/")), "until 6:00 AM on Sunday", "2025-05-11T06:00:00-06:00"},
		{"a parameter", order(parameter("eventEndingTime", "2025-05-11T06:00:00-06:00")), "until 6:00 AM", "2025-05-11T06:00:00-06:00"},
		{"further notice", order("<headline>Out until further notice</headline>"), "in effect for Pine Flat.", "2025-05-09T23:00:00-06:00"},
		{"another sender's expiry", order(""), "until 11:00 PM", "2025-05-09T23:00:00-06:00"},
	} {
		t.Run(test.name, func(t *testing.T) {
			doc := mustRead(t, test.in).Documents[0]
			testenv.Holds(t, doc.Text, test.phrase)
			if got := doc.Expires.Format(time.RFC3339); got != test.expires {
				t.Errorf("it expires at %s", got)
			}
		})
	}
}

func TestAnAlertKeepsItsSendersClock(t *testing.T) {
	if got := readText(t, capXML("eoc", "1", 21, "Actual", "Alert", "", orderInfo))[0].When(); got.Date != "2025-05-09" || got.String() != "2025-05-09 21:00 -06:00" {
		t.Errorf("got %+v", got)
	}
}

func TestXMLPastTheLimitsIsRefused(t *testing.T) {
	for cause, info := range map[string]string{
		"max depth": strings.Repeat("<a>", 20_000) + strings.Repeat("</a>", 20_000),
		"tags":      strings.Repeat("<a/>", mostTags),
	} {
		_, err := Kind.Read(t.Context(), page.Input{Data: []byte(capXML("eoc", "1", 8, "Actual", "Alert", "", info))})
		testenv.Holds(t, fmt.Sprint(err), cause)
	}
}

func TestOnlyAForecastZoneOnLandHasAGap(t *testing.T) {
	testenv.Holds(t, fmt.Sprint(gap("txz213")), "tornado", "nws:TXC")
	for _, name := range []string{"TXC201", "GMZ335", "TX", "active"} {
		if err := gap(name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func BenchmarkAListOfUpdates(b *testing.B) {
	for _, size := range []int{500, 5000} {
		list := []byte("<alerts>")
		for i := range size {
			list = append(list, capXML("eoc", fmt.Sprint(i+1), 8, "Actual", "Update", fmt.Sprint(i), orderInfo)...)
		}
		in := page.Input{Data: append(list, "</alerts>"...)}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				content, err := read(b.Context(), in)
				if err != nil {
					b.Fatal(err)
				}
				expiryHours(content.Documents)
			}
		})
	}
}
