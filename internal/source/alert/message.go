package alert

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// Message is an alert in one language. Its fields are CAP's, as the source wrote them, and any may be
// empty. Feeds carry the same fields in their entries.
type Message struct {
	ID fact.AlertID
	// References are the earlier messages that it names.
	References []fact.AlertID

	Status, Type, Sender, Language     string
	Event, Severity                    string
	Responses                          []string
	Headline, Description, Instruction string
	// Areas are separated by semicolons. Zones are the weather service's codes for them, as ILZ014.
	Areas string
	Zones []string
	// VTEC is the weather service's tracking code, as /O.CAN.KLOT.FF.W.0001.…/.
	VTEC string
	// Expires is when the message is due for renewal, and Ends when the hazard is over, which may be days later.
	Sent, Effective, Onset, Expires, Ends string

	fromAPI bool // it is the weather service's GeoJSON
}

// Document words the message. It leaves the URL to the caller.
func (m Message) Document(dates date.Parser) fact.Document {
	when, _ := dates.Parse(cmp.Or(m.Sent, m.Effective)) // an alert without a time that can be read is undated
	dates.Near = when
	sent, period := when.Issued, m.period(dates)
	// CAP's default language is English.
	language, _, _ := strings.Cut(strings.ToLower(cmp.Or(oneLine(m.Language), "en")), "-")
	doc := fact.Document{Expires: period.expires, Language: language, Alert: m.ties()}
	doc.SetWhen(when)
	sender := cmp.Or(senderName(m.Sender), "The issuing agency")
	event, where := cmp.Or(oneLine(m.Event), "alert"), locate(m.Areas, m.Zones)
	subject := event + prefixed(" for ", where.short)
	if subject == "alert" {
		subject += prefixed(" ", m.referenced())
	}

	var lines []string
	switch unreal, over := m.unreal(), m.over(); {
	case unreal != "":
		// A drill's own words read exactly like the real thing, so none of them is kept.
		doc.Title, doc.Language = "Not a real alert: "+unreal, "en"
		lines = []string{fmt.Sprintf("The message that %s sent%s is %s, not a real alert.", sender, prefixed(" on ", day(sent)), unreal)}
	case over != "":
		doc.Title = fmt.Sprintf("The %s %s", subject, over)
		lines = []string{fmt.Sprintf("%s announced%s that the %s %s.", sender, prefixed(" at ", moment(sent, sent)), subject, over)}
		for _, areas := range where.groups {
			lines = append(lines, fmt.Sprintf("The %s is no longer in effect for %s.", event, areas))
		}
		lines = append(lines, farewell(m.Description)...)
	case language != "en":
		doc.Title = cmp.Or(oneLine(m.Headline), event)
		lines = []string{oneLine(m.Headline), event + prefixed(": ", oneLine(m.Areas)), Unwrap(m.Description), Unwrap(m.Instruction)}
	default:
		doc.Title = subject
		lines = append(m.validity(sender, event, where, sent, period), oneLine(m.Headline), Unwrap(m.Description), Unwrap(m.Instruction))
	}
	doc.Text = strings.Join(slices.DeleteFunc(lines, func(l string) bool { return l == "" }), "\n")
	return doc
}

// validity says who issued what, and where and when it holds.
func (m Message) validity(sender, event string, where place, sent time.Time, p period) []string {
	verb := "issued"
	if is(m.Type, "Update") {
		verb = "updated"
	}
	if !namesAlert.MatchString(event) {
		event += " alert"
	}
	subject := event + prefixed(" for ", where.short)
	lines := []string{fmt.Sprintf("%s %s the %s%s.", sender, verb, subject, prefixed(" at ", moment(sent, sent)))}
	period := prefixed(" from ", moment(p.from, sent)) + prefixed(" until ", moment(p.until, sent))
	for _, areas := range where.groups {
		lines = append(lines, fmt.Sprintf("The %s is in effect for %s%s.", event, areas, period))
	}
	if len(where.groups) == 0 && period != "" {
		lines = append(lines, fmt.Sprintf("The %s is in effect%s.", event, period))
	}
	if severity := strings.ToLower(oneLine(m.Severity)); severity != "" && severity != "unknown" {
		lines = append(lines, fmt.Sprintf("The severity of the %s is rated %s.", event, severity))
	}
	return lines
}

var namesAlert = regexp.MustCompile(`(?i)alert|warning|watch|advisory|statement|emergency|outlook|forecast|message|order`)

// referenced lists the identifiers of the messages that m names, for when it tells nothing else of them.
func (m Message) referenced() string {
	var identifiers []string
	for _, id := range m.References {
		identifiers = append(identifiers, id.Identifier)
	}
	return list(identifiers)
}

func is(value, word string) bool { return strings.EqualFold(strings.TrimSpace(value), word) }

func prefixed(prefix, s string) string {
	if s == "" {
		return ""
	}
	return prefix + s
}

func senderName(name string) string {
	name = oneLine(name)
	if name == "NWS" || strings.HasPrefix(name, "NWS ") {
		return "The National Weather Service" + name[len("NWS"):]
	}
	return name
}

func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format("Monday, January 2, 2006")
}

// moment words t on the sender's clock. An offset does not tell a zone's name, so only UTC is named.
func moment(t, sent time.Time) string {
	if t.IsZero() {
		return ""
	}
	if _, offset := t.Zone(); offset == 0 {
		t = t.In(sent.Location())
		if t.Format("-0700") == "+0000" {
			return t.Format("3:04 PM") + " UTC on " + day(t)
		}
	}
	return t.Format("3:04 PM") + " on " + day(t)
}
