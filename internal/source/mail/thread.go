package mail

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// A letter is what one person wrote at one time.
type letter struct {
	subject string
	when    fact.When
	lines   []line
}

// thread deals out a mail's lines to its own letter and to those that it quotes, and returns them all in the order in which
// they begin. A quotation without a time stays undated: it is older than the mail, by who knows how much.
func thread(own *letter, lines []line, dates date.Parser) []*letter {
	const deepest = 100
	letters := []*letter{own}
	writers := []*letter{own} // of each level of quotation; an answer may stand between two parts of one
	level := func(i int) int { return min(lines[min(i, len(lines)-1)].level, deepest) }
	begin := func(level int, l *letter) {
		for len(writers) < level {
			writers = append(writers, nil)
		}
		writers, letters = append(writers[:level], l), append(letters, l)
	}
	current := own
	for i := 0; i < len(lines); i++ {
		var writer *letter
		if level(i) < len(writers) {
			writer = writers[level(i)]
		}
		header := quoteHeaderAt(lines[i:])
		switch {
		case header.length > 0:
			quoting := cmp.Or(writer, current)
			if i > 0 && level(i) > level(i-1) { // Apple Mail puts the header inside the quotation
				quoting = current
			}
			current = &letter{subject: cmp.Or(header.subject, quoting.subject), when: header.when(dates, quoting.when)}
			next := i + header.length
			begin(max(level(i), level(next+blanksAt(lines[next:]))), current)
			i = next - 1
		case writer != nil:
			writer.lines = append(writer.lines, lines[i])
			current = writer
		case lines[i].says():
			current = &letter{subject: current.subject, lines: []line{lines[i]}}
			begin(level(i), current)
		}
	}
	return letters
}

// forwardMark opens the subject of a forward. A gateway may put its tag before it.
var forwardMark = regexp.MustCompile(`(?i)^(?:\[[^\]]*\]:? ?)?(?:fwd?|rv|tr|wg) ?:`)

// documents returns a document for each letter that says anything. The first is the mail's own.
func documents(address string, letters []*letter) []fact.Document {
	var docs []fact.Document
	for i, l := range letters {
		first := slices.IndexFunc(l.lines, line.says)
		if first < 0 {
			continue
		}
		lines := l.lines[first:]
		for !lines[len(lines)-1].says() {
			lines = lines[:len(lines)-1]
		}
		doc := write(lines)
		doc.URL, doc.Title = address, l.subject
		if i > 0 {
			doc.URL = fmt.Sprintf("%s#quoted-%d", address, i)
		}
		doc.SetWhen(l.when)
		for e, entry := range doc.Entries {
			// A quoted row's "9 a.m." was placed on the day of the whole mail, which may be after its own letter.
			if i > 0 && l.when.Date != "" && entry.Compare(l.when) > 0 {
				doc.Entries[e].When = fact.When{}
			}
		}
		if !l.when.Before.IsZero() && doc.Entries == nil { // which only an entry can hold
			doc.Entries = []fact.Entry{{Span: fact.Span{End: len(doc.Text)}, When: l.when}}
		}
		docs = append(docs, doc)
	}
	return docs
}

// origin returns the time of the letter that the attachments came with. A reply drops those of the letter before it, but a
// forward carries them on.
func origin(letters []*letter) fact.When {
	for len(letters) > 1 && forwardMark.MatchString(letters[0].subject) && letters[1].when.Date != "" {
		letters = letters[1:]
	}
	return letters[0].when
}
