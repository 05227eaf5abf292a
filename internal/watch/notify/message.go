package notify

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Message is one alert, as JSON for a program and as plain lines for people.
type Message struct {
	ID, Title string
	// JSON is an object.
	JSON []byte
	// Events has the lines of each event: its headline, and then its details with the latest word last.
	Events [][]string
	// More says where to find all of it, and is added if something is left out. Footer always ends the text.
	More, Footer string
}

// An escaper keeps the text of claims and sources from being read as a service's markup.
type escaper func(string) string

func verbatim(text string) string { return text }

var (
	slackMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@\u200b")
	// otherMarkup breaks the links, tags and mentions of Markdown and HTML with a space of no width.
	otherMarkup = strings.NewReplacer("](", "]\u200b(", "<", "<\u200b", "@", "@\u200b")
	// discordMarkup is what Discord would strike out, hide or stress.
	discordMarkup = strings.NewReplacer(`\`, `\\`, "*", `\*`, "~~", `\~\~`, "||", `\|\|`, "__", `\_\_`, "`", "\\`")
)

// text returns the message in at most room bytes. Services count characters or UTF-16 units, of which there are never more.
// Headlines have the first right to the room, and then the details of the first events, from the last line back.
func (m Message) text(room int, escape escaper) string {
	const longestLine = 4000
	events := make([][]string, len(m.Events))
	for i, lines := range m.Events {
		for _, line := range lines {
			events[i] = append(events[i], clip(escape(oneLine(line)), min(room/2, longestLine)))
		}
	}
	if whole := paragraphs(events, m.Footer); len(whole) <= room {
		return whole
	}

	room -= len(m.shortenedEnd(len(events)))
	var kept [][]string
	for _, lines := range events {
		size := len(lines[0]) + len("\n\n")
		if size > room {
			break
		}
		room -= size
		kept = append(kept, lines[:1])
	}
	for i := range kept {
		from := len(events[i])
		for from > 1 && len(events[i][from-1]) < room {
			from--
			room -= len(events[i][from]) + len("\n")
		}
		kept[i] = slices.Concat(kept[i], events[i][from:])
	}
	return paragraphs(kept, m.shortenedEnd(len(events)-len(kept)))
}

// shortenedEnd ends a text that lacks some details, and that many events.
func (m Message) shortenedEnd(leftOut int) string {
	if leftOut == 0 {
		return fmt.Sprintf("Shortened: %s\n%s", m.More, m.Footer)
	}
	return fmt.Sprintf("And %d more: %s\n%s", leftOut, m.More, m.Footer)
}

// titledText is text under the title, for a service that has no field for one.
func (m Message) titledText(room int, escape escaper) string {
	title := m.Title + "\n"
	return title + m.text(room-len(title), escape)
}

func paragraphs(events [][]string, end string) string {
	var b strings.Builder
	for _, lines := range events {
		b.WriteString(strings.Join(lines, "\n") + "\n\n")
	}
	return b.String() + end
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// clip takes the middle out of a line of more than most bytes, since its end has the verdict or the source.
func clip(line string, most int) string {
	const gap = " […] "
	if len(line) <= most {
		return line
	}
	half := (most - len(gap)) / 2
	return strings.ToValidUTF8(line[:half], "") + gap + strings.ToValidUTF8(line[len(line)-half:], "")
}
