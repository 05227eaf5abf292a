package mail

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// A quoteHeader is the lines that a mail program puts above a message which it quotes or forwards.
type quoteHeader struct {
	// length is how many lines it has. It is 0 if there is none.
	length        int
	sent, subject string
}

// longestHeaderLine, in bytes, is how much of a header's line is read.
const longestHeaderLine = 400

var (
	separator = regexp.MustCompile(`(?i)^(?:-{2,} ?(?:original message|forwarded message(?: from .*?)?|mensaje (?:original|reenviado)|` +
		`message (?:d.origine|transféré)|ursprüngliche nachricht|weitergeleitete nachricht) ?-{2,}|` +
		`begin forwarded message:|inicio del mensaje reenviado:)$`)
	fieldLine = regexp.MustCompile(`^\*?(\pL[\pL -]{0,14}?) ?:\*?(?: (.*)|$)`)
	// attribution matches "On Monday, ..., Ann Lee wrote:" and the like.
	attribution = regexp.MustCompile(`^(?:-+ )?(?:On|El|Le|Am) (.+?) ?(?:wrote|escribió|a écrit|schrieb .+) ?(?::|-{2,})$`)
	clock       = regexp.MustCompile(`\d:\d\d`)
)

// fieldNames gives each name of a header's field its English one.
var fieldNames = map[string]string{
	"from": "from", "de": "from", "von": "from",
	"sent": "sent", "date": "sent", "enviado": "sent", "enviado el": "sent",
	"fecha": "sent", "envoyé": "sent", "gesendet": "sent", "datum": "sent",
	"subject": "subject", "asunto": "subject", "objet": "subject", "betreff": "subject",
	"to": "to", "para": "to", "à": "to", "an": "to", "cc": "cc", "bcc": "bcc", "reply-to": "reply-to", "responder a": "reply-to",
	"importance": "importance", "importancia": "importance", "attachments": "attachments", "organization": "organization",
	"sensitivity": "sensitivity", "resent-from": "resent-from", "message-id": "message-id",
}

// tidy returns the start of a header's line, with single spaces.
func tidy(s string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(s[:min(len(s), longestHeaderLine)], "")), " ")
}

// quoteHeaderAt returns the header with which lines start, if they do.
func quoteHeaderAt(lines []line) quoteHeader {
	if separator.MatchString(tidy(lines[0].text)) {
		blank := blanksAt(lines[1:])
		fields, length := fieldsAt(lines[1+blank:])
		return quoteHeader{length: 1 + blank + length, sent: fields["sent"], subject: fields["subject"]}
	}
	// A notice may say from where to where a road is closed, and a memo has a day but no time.
	fields, length := fieldsAt(lines)
	if fields["from"] != "" && clock.MatchString(fields["sent"]) && (fields["subject"] != "" || strings.Contains(fields["from"], "@")) {
		return quoteHeader{length: length, sent: fields["sent"], subject: fields["subject"]}
	}
	return attributionAt(lines)
}

// blanksAt counts the lines without words at the start, up to a few.
func blanksAt(lines []line) int {
	const most = 4
	n := 0
	for n < min(len(lines), most) && !lines[n].says() {
		n++
	}
	return n
}

// field returns the English name of the field that a line holds, or "", and its value.
func (l line) field() (name, value string) {
	m := fieldLine.FindStringSubmatch(tidy(l.text))
	if m == nil {
		return "", ""
	}
	return fieldNames[strings.ToLower(m[1])], m[2]
}

// fieldsAt reads the header fields with which lines start, and counts their lines.
func fieldsAt(lines []line) (fields map[string]string, length int) {
	const longest = 200 // lines, with a long list of recipients
	fields = map[string]string{}
	isNew := func(i int) bool {
		if i >= len(lines) {
			return false
		}
		name, _ := lines[i].field()
		_, seen := fields[name]
		return name != "" && !seen
	}
	last := ""
	for i := 0; i < min(len(lines), longest); i++ {
		l := lines[i]
		mayWrap := last != "" && l.block == nil && l.says() && length == i
		switch {
		case isNew(i):
			name, value := l.field()
			fields[name], last = value, name
		case last != "" && !l.says() && isNew(i+1):
			continue
		case mayWrap && (last == "to" || last == "cc") && strings.ContainsAny(l.text, "@;"):
		case mayWrap && isNew(i+1):
			fields[last] += " " + tidy(l.text)
		default:
			return fields, length
		}
		length = i + 1
	}
	return fields, length
}

// attributionAt reads a line that says who wrote what follows, and when. Plain text may have it wrapped.
func attributionAt(lines []line) quoteHeader {
	const most = 3
	joined := ""
	for i, l := range lines[:min(len(lines), most)] {
		if tidy(l.text) == "" || i > 0 && l.block != nil {
			break
		}
		joined = strings.TrimSpace(joined + " " + tidy(l.text))
		rest := lines[i+1:]
		rest = rest[blanksAt(rest):]
		opensQuotation := len(rest) > 0 && rest[0].level > l.level
		m := attribution.FindStringSubmatch(joined)
		switch {
		case i > 0 && attribution.MatchString(tidy(l.text)): // the lines above were a sentence that starts with "On"
			return quoteHeader{}
		case m != nil && (opensQuotation || clock.MatchString(joined)):
			return quoteHeader{length: i + 1, sent: m[1]}
		case i == 0 && opensQuotation && strings.HasSuffix(joined, " wrote:"):
			return quoteHeader{length: 1, sent: joined}
		}
	}
	return quoteHeader{}
}

// when returns the quoted message's time, given that of the message which quotes it. It is zero if the header tells none.
func (h quoteHeader) when(dates date.Parser, quoting fact.When) fact.When {
	if quoting.Date != "" {
		dates.Near = quoting
	}
	mentions := date.Find(h.sent)
	if len(mentions) == 0 {
		return fact.When{}
	}
	when, err := dates.Parse(mentions[0].In(h.sent))
	if err != nil {
		return fact.When{}
	}
	// Such a time was written in another zone than it seems, and only its day can be trusted.
	if dates.Near.Date != "" && when.Compare(dates.Near) > 0 {
		when = fact.When{Date: min(when.Date, dates.Near.Date)}
	}
	if when.Issued.IsZero() && when.Date == dates.Near.Date {
		when.Before = dates.Near.Issued
	}
	return when
}
