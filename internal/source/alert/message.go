package alert

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/text/state"
)

// Message is an alert in one language. Its fields are CAP's, as the source wrote them, and any may be
// empty. Feeds carry the same fields in their entries.
type Message struct {
	Status, Type, Sender, Language     string
	Event, Severity                    string
	Responses                          []string
	Headline, Description, Instruction string
	// Areas are separated by semicolons. Zones are the weather service's codes for them, as ILZ014.
	Areas string
	Zones []string
	// VTEC is the weather service's tracking code, as /O.CAN.KLOT.FF.W.0001.…/.
	VTEC string
	// The times are in RFC 3339. Expires is when the message is due for renewal, and Ends when the
	// hazard is over, which may be days later.
	Sent, Effective, Onset, Expires, Ends string

	replaced string // when a later message took its place
}

var (
	vtecCode = regexp.MustCompile(`/([OTEX])\.([A-Z]{3})\.`)
	endings  = map[string]string{"CAN": "has been cancelled", "UPG": "has been replaced", "EXP": "is ending"}
	saysOver = regexp.MustCompile(`(?i)cancel|expire|no longer|\bended|lifted|replaced|all.clear`)
)

// Document words the message. It leaves the URL to the caller.
func (m Message) Document() fact.Document {
	sent := parseTime(cmp.Or(m.Sent, m.Effective))
	// CAP's default language is English.
	language, _, _ := strings.Cut(strings.ToLower(cmp.Or(oneLine(m.Language), "en")), "-")
	doc := fact.Document{Expires: m.end(), Language: language}
	if !sent.IsZero() {
		doc.Date = fact.DateOf(sent)
	}
	sender := cmp.Or(senderName(m.Sender), "The issuing agency")
	event, where := cmp.Or(oneLine(m.Event), "alert"), locate(m.Areas, m.Zones)
	subject := event + prefixed(" for ", where.short)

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
		// Some senders repeat the text of the alert that they withdraw.
		if saysOver.MatchString(m.Description) {
			lines = append(lines, Unwrap(m.Description))
		}
	case language != "en":
		doc.Title = cmp.Or(oneLine(m.Headline), event)
		lines = []string{oneLine(m.Headline), event + prefixed(": ", oneLine(m.Areas)), Unwrap(m.Description), Unwrap(m.Instruction)}
	default:
		doc.Title = subject
		lines = append(m.validity(sender, event, where, sent), oneLine(m.Headline), Unwrap(m.Description), Unwrap(m.Instruction))
	}
	doc.Text = strings.Join(slices.DeleteFunc(lines, func(l string) bool { return l == "" }), "\n")
	return doc
}

// validity says who issued what, and where and when it holds.
func (m Message) validity(sender, event string, where place, sent time.Time) []string {
	verb := "issued"
	if is(m.Type, "Update") {
		verb = "updated"
	}
	if !namesAlert.MatchString(event) {
		event += " alert"
	}
	subject := event + prefixed(" for ", where.short)
	lines := []string{fmt.Sprintf("%s %s the %s%s.", sender, verb, subject, prefixed(" at ", moment(sent, sent)))}
	from, until := parseTime(cmp.Or(m.Onset, m.Effective)), parseTime(cmp.Or(m.Ends, m.Expires))
	if until.Before(from) {
		until = time.Time{} // a watch can be due for renewal before its hazard begins
	}
	period := prefixed(" from ", moment(from, sent)) + prefixed(" until ", moment(until, sent))
	for _, areas := range where.groups {
		lines = append(lines, fmt.Sprintf("The %s is in effect for %s%s.", event, areas, period))
	}
	if len(where.groups) == 0 && period != "" {
		lines = append(lines, fmt.Sprintf("The %s is in effect%s.", event, period))
	}
	if at := moment(parseTime(m.replaced), sent); at != "" {
		lines = append(lines, fmt.Sprintf("A later message replaced this %s at %s.", event, at))
	}
	if severity := strings.ToLower(oneLine(m.Severity)); severity != "" && severity != "unknown" {
		lines = append(lines, fmt.Sprintf("The severity of the %s is rated %s.", event, severity))
	}
	return lines
}

var namesAlert = regexp.MustCompile(`(?i)alert|warning|watch|advisory|statement|emergency|outlook|forecast|message|order`)

// unreal says what the message is if it is not meant for the public to act on.
func (m Message) unreal() string {
	switch code := vtecCode.FindStringSubmatch(m.VTEC); {
	case is(m.Status, "Test"), code != nil && code[1] == "T":
		return "a test"
	case is(m.Status, "Exercise"):
		return "an exercise"
	case is(m.Status, "Draft"):
		return "a draft"
	case !is(m.Status, "Actual") && m.Status != "", is(m.Type, "Ack"), is(m.Type, "Error"):
		return "a system message"
	}
	return ""
}

// over says how the alert ended, if that is what the message announces.
func (m Message) over() string {
	if is(m.Type, "Cancel") {
		return "has been cancelled"
	}
	// The weather service also sends endings as ordinary alerts, and tells them only in the tracking
	// code. An upgrade has two codes, of which one goes on.
	how := ""
	for _, code := range vtecCode.FindAllStringSubmatch(m.VTEC, -1) {
		how = endings[code[2]]
		if how == "" {
			return ""
		}
	}
	if how == "" && slices.ContainsFunc(m.Responses, func(r string) bool { return is(r, "AllClear") }) {
		return "has ended"
	}
	return how
}

// end is when the message stops being in force.
func (m Message) end() time.Time {
	end := parseTime(cmp.Or(m.Ends, m.Expires))
	if replaced := parseTime(m.replaced); !replaced.IsZero() && (end.IsZero() || replaced.Before(end)) {
		return replaced
	}
	return end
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

// parseTime gives the zero time for anything but RFC 3339.
func parseTime(s string) time.Time {
	t, _ := time.ParseInLocation(time.RFC3339, strings.TrimSpace(s), time.UTC)
	return t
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

// A place is where an alert holds, in words.
type place struct {
	// short fits a title.
	short string
	// groups name every area, a few at a time, so that each sentence stays within a model's reach.
	groups []string
}

const areasInSentence = 6

var (
	withState = regexp.MustCompile(`^(.+), ([A-Z]{2})$`)
	hasKind   = regexp.MustCompile(`(?i)\b(?:county|parish|borough|city|area|district|island)\b`)
)

// locate adds the states, which the weather service's names for areas mostly leave out.
func locate(description string, zones []string) place {
	var states []string
	counties := true
	for code := range strings.FieldsSeq(strings.Join(zones, " ")) {
		if !zoneCode.MatchString(code) {
			continue
		}
		counties = counties && code[2] == 'C'
		if name := state.Name(code[:2]); name != "" && !slices.Contains(states, name) {
			states = append(states, name)
		}
	}
	counties = counties && len(states) > 0

	var areas []string
	for area := range strings.SplitSeq(description, ";") {
		area = oneLine(area)
		if area == "" {
			continue
		}
		in := ""
		if m := withState.FindStringSubmatch(area); m != nil && state.Name(m[2]) != "" {
			area, in = m[1], state.Name(m[2])
		} else if len(states) == 1 {
			in = states[0]
		}
		if counties && !hasKind.MatchString(area) {
			area += countyWord(in)
		}
		if len(states) != 1 {
			area += prefixed(", ", in)
		}
		areas = append(areas, area)
	}

	var p place
	for group := range slices.Chunk(areas, areasInSentence) {
		p.groups = append(p.groups, list(group)+prefixed(" in ", list(states)))
	}
	const longestShort = 100
	switch {
	case len(areas) == 0:
		p.short = list(states)
	case len(p.groups) == 1 && len(p.groups[0]) <= longestShort, len(areas) == 1:
		p.short = p.groups[0]
	case len(states) > 0:
		p.short = "parts of " + list(states)
	default:
		p.short = areas[0] + " and other areas"
	}
	return p
}

func countyWord(stateName string) string {
	switch code, _ := state.Code(stateName); code {
	case "LA":
		return " Parish"
	case "", "AK", "AS", "DC", "GU", "MP", "PR", "VI":
		return ""
	}
	return " County"
}

// list joins items with commas, or with semicolons if they have commas of their own.
func list(items []string) string {
	if last := len(items) - 1; last > 0 && strings.Contains(strings.Join(items, ""), ",") {
		return strings.Join(items[:last], "; ") + " and " + items[last]
	}
	return english.WordSeries(items, "and")
}
