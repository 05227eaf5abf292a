package feed

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv"
)

const capSpace = `"urn:oasis:names:tc:emergency:cap:1.2"`

func atom(entries ...string) page.Input {
	return page.Input{URL: "feed.atom", Data: []byte(`<feed xmlns="http://www.w3.org/2005/Atom" xmlns:w=` + capSpace + `><entry>` +
		strings.Join(entries, "</entry><entry>") + `</entry></feed>`)}
}

// placements has a feed for each way in which an entry can carry an alert.
func placements(status, kind string) map[string]page.Input {
	const title = `<title>Leave Pine Flat now</title>`
	head := `<identifier>2</identifier><sender>eoc</sender><sent>2025-05-09T08:00:00-06:00</sent><status>` + status +
		`</status><msgType>` + kind + `</msgType><references>eoc,1,2025-05-09T07:00:00-06:00</references>`
	const info = `<event>Evacuation Order</event><description>Leave Pine Flat now &amp; stay &lt;5 miles off.</description>`
	whole := `<alert xmlns=` + capSpace + `>` + head + `<info>` + info + `</info></alert>`
	prefixed := func(prefix, xml string) string {
		return strings.NewReplacer("</", "</"+prefix+":", "<", "<"+prefix+":").Replace(xml)
	}
	return map[string]page.Input{
		"content":           atom(title + `<content type="text/xml">` + whole + `</content>`),
		"prefixed content":  atom(title + `<content type="application/xml">` + prefixed("w", `<alert>`+head+`<info>`+info+`</info></alert>`) + `</content>`),
		"escaped":           atom(title + `<content type="text">` + html.EscapeString(`<?xml version="1.0"?>`+whole) + `</content>`),
		"escaped as HTML":   atom(title + `<summary type="html">` + html.EscapeString("<pre>"+html.EscapeString(whole)+"</pre>") + `</summary>`),
		"fields":            atom(title + prefixed("w", head+info)),
		"message_type":      atom(title + prefixed("w", strings.ReplaceAll(head, "msgType", "message_type")+info)),
		"CDATA in RSS":      rss("", `<item>`+title+`<description><![CDATA[`+whole+`]]></description></item>`),
		"a child in RSS":    rss("", `<item>`+title+whole+`</item>`),
		"an unbound prefix": rss("", `<item>`+title+prefixed("cap", head+info)+`</item>`),
	}
}

func TestAnEntrysExpiryThatCannotBeReadIsNamed(t *testing.T) {
	const expires = `<title>Leave now</title><w:expires>tonight</w:expires>`
	content, err := read(t.Context(), atom(expires, expires+`<w:event>Evacuation Order</w:event>`))
	if err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, fmt.Sprint(content.Unread), `entry 1, the field "expires"`, `entry 2, the field "expires"`, "tonight")
}

func TestAnAlertCountsWhereverAnEntryHasIt(t *testing.T) {
	for _, test := range []struct {
		status, kind string
		want         fact.AlertKind
		ends         int
	}{
		{"Actual", "Alert", fact.Warning, 0}, {"Actual", "Update", fact.Warning, 1}, {"Actual", "Cancel", fact.AllClear, 1},
		{"Exercise", "Alert", fact.Drill, 0}, {"Test", "Cancel", fact.Drill, 0}, {"Draft", "Alert", fact.Drill, 0}, {"System", "Update", fact.Drill, 0},
	} {
		for name, in := range placements(test.status, test.kind) {
			t.Run(test.status+" "+test.kind+" in "+name, func(t *testing.T) {
				doc := mustRead(t, in).Documents[0]
				if doc.Alert.Kind != test.want {
					t.Errorf("it is a %q", doc.Alert.Kind)
				}
				if len(doc.Alert.Ends) != test.ends {
					t.Errorf("it ends %v", doc.Alert.Ends)
				}
				if got := doc.When().String(); got != "2025-05-09 08:00 -06:00" {
					t.Errorf("it is of %s", got)
				}
				if test.want == fact.Warning {
					testenv.Holds(t, doc.Text, "now & stay <5 miles off.")
				} else if strings.Contains(doc.Title+doc.Text, "Leave") {
					t.Errorf("it says:\n%s", doc.Text)
				}
			})
		}
	}
}

func TestAnEntryWhoseAlertCannotBeReadIsNamed(t *testing.T) {
	got := mustRead(t, atom(`<title>Open</title>`, `<title>Leave now</title><content><w:alert><w:info/></w:alert></content>`))
	if len(got.Documents) != 1 {
		t.Errorf("got %d documents", len(got.Documents))
	}
	testenv.Holds(t, fmt.Sprint(got.Unread), "entry 2", "no status")
}

func TestAnEntryHasTheTimeOfItsText(t *testing.T) {
	const posted, edited = `<title>A</title><published>2025-05-09T08:00:00-06:00</published>`, `<updated>2025-05-09T21:30:00-06:00</updated>`
	item := func(published, description string) page.Input {
		return rss("", `<item><title>A</title><pubDate>`+published+`</pubDate><description>`+description+`</description></item>`)
	}
	const product = "FLSBOU\nFlood Statement\n900 PM MDT Fri May 9 2025\n\nThe creek is rising."
	for _, test := range []struct {
		name string
		in   page.Input
		want string
	}{
		{"its own offset", item("Fri, 09 May 2025 23:30:00 -0600", ""), "2025-05-09 23:30 -06:00"},
		{"a zone's name", item("Fri, 09 May 2025 23:30:00 MDT", ""), "2025-05-09 23:30 -06:00"},
		{"midnight for a day", item("Fri, 09 May 2025 00:00:00 +0000", ""), "2025-05-09"},
		{"an edit", atom(posted+edited, posted), "2025-05-09 21:30 -06:00"},
		{"a feed that was rebuilt", atom(posted+edited, posted+edited), "2025-05-09 08:00 -06:00"},
		{"a product's stamp", item("Sat, 10 May 2025 03:04:00 GMT", product), "2025-05-09 21:00 -06:00"},
		{"a product sent early", item("Sat, 10 May 2025 02:45:00 GMT", product), "2025-05-09 20:45 -06:00"},
		{"a product alone", item("", product), "2025-05-09 21:00 -06:00"},
		{"an old product", item("Mon, 12 May 2025 15:00:00 GMT", product), "2025-05-12 15:00 UTC"},
		{"a header line", item("", "Issued: May 9, 2025 at 7:15 am MDT\n\nThe gym is open."), "2025-05-09 07:15 -06:00"},
	} {
		if got := mustRead(t, test.in).Documents[0].When().String(); got != test.want {
			t.Errorf("%s gives %s, want %s", test.name, got, test.want)
		}
	}
}

func BenchmarkAFeedOfAlerts(b *testing.B) {
	for _, size := range []int{500, 5000} {
		entries := make([]string, size)
		for i := range entries {
			entries[i] = fmt.Sprintf(`<id>%d</id><title>Flood Warning</title><updated>2025-05-09T08:00:00-06:00</updated>
				<summary>The creek is rising.</summary><w:event>Flood Warning</w:event><w:status>Actual</w:status>`, i)
		}
		in := atom(entries...)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if _, err := read(b.Context(), in); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
