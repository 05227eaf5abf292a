package table

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

const (
	// longestRepeat is the most bytes of a name or a merged cell that are repeated on each row. The whole is given once.
	longestRepeat = 300
	// longestStatement, in bytes, leaves a model room for the claim and the context.
	longestStatement = 1000
	// growth is how many times longer than the table its statements may be, and maxOutput how many bytes.
	growth    = 100
	maxOutput = 256 << 20
)

var errTooLong = errors.New("the table is too long once each row has its column names and merged cells; split it")

// output collects statements while they fit its room, in bytes.
type output struct {
	statements []Statement
	room       int
}

func (t Table) room() int {
	size := t.count()
	for _, row := range t {
		for _, c := range row.Cells {
			size += len(c.Text)
		}
	}
	return min(growth*size, maxOutput)
}

func (o *output) add(s Statement) {
	o.room -= len(s.Text)
	o.statements = append(o.statements, s)
}

// write adds the part's statements to out.
func (p part) write(out *output, dates date.Parser) error {
	times := p.times(dates)
	p.writeHead(out, times)
	names, kinds := p.names(), p.kinds()
	var group, subject string
	var latest fact.When
	totals := 0
	rumor, answer, hasRumors := rumorColumns(names)
	for i, l := range p.body {
		switch kinds[i] {
		case section:
			group, subject = strings.TrimRight(l.first().text, ": "), ""
		case note:
			times.read(l)
			out.add(Statement{Text: pairs(l), Row: l.number, When: times.above})
		case dataRow:
			when, unclear := times.of(l)
			if hasRumors && l.at(rumor) != nil {
				for _, text := range rumorAndAnswer(l, names, rumor, answer) {
					out.add(Statement{Text: text, Row: l.number, When: when, Unclear: unclear})
				}
				break
			}
			var fields []string
			if p.header != nil {
				fields = namedFields(l, names)
			} else {
				fields, subject = bareFields(l, subject)
			}
			if when.Compare(latest) > 0 {
				latest = when
			}
			if isTotal(l) {
				when = cmp.Or(when, latest) // a total is as late as the last change to what it adds up
				totals++
				if i == len(p.body)-1 && totals == 1 || strings.HasPrefix(strings.ToLower(l.first().text), "grand") {
					group = "" // it is the total of all sections
				}
			}
			for _, text := range join(group, fields) {
				out.add(Statement{Text: text, Role: fact.TableRow, Row: l.number, When: when, Unclear: unclear})
			}
		}
		if out.room < 0 {
			return errTooLong
		}
	}
	return nil
}

// writeHead adds the titles, and any of the header that no row will give in full.
func (p part) writeHead(out *output, times times) {
	for _, l := range p.titles {
		s := Statement{Text: pairs(l), Row: l.number, When: times.above}
		name := updatedLine.ReplaceAllString(s.Text, "")
		if l.filled() == 1 && name != "" && isTitle(name) && !slices.Contains([]shape{day, clock}, shapeOf(name)) {
			s.Role = fact.Heading
		}
		out.add(s)
	}
	for _, l := range p.header {
		for _, c := range l.cells {
			if l.owns(c) && len(c.text) > longestRepeat {
				out.add(Statement{Text: c.text, Row: l.number})
			}
		}
	}
}

// namedFields puts each cell after the names of the columns that it covers.
func namedFields(l line, names []string) (fields []string) {
	for column, c := range l.cells {
		covered := slices.Clone(names[min(column, len(names)):min(column+c.columns, len(names))])
		covered = slices.DeleteFunc(slices.Compact(covered), func(name string) bool { return name == "" })
		name := clip(strings.Join(covered, " / "))
		if name == "" || fields == nil && isTotal(l) {
			fields = append(fields, l.value(c))
		} else {
			fields = append(fields, name+": "+l.value(c))
		}
	}
	return fields
}

// bareFields lays out a row without a header. Where such rows describe one thing, the row that names it is the subject of the rest.
func bareFields(l line, subject string) (fields []string, nextSubject string) {
	text := pairs(l)
	switch {
	case l.filled() == 2 && namesSubject(l.first().text) && (subject == "" || l.gap || strings.HasPrefix(subject, l.first().text)):
		return []string{text}, clip(text)
	case subject == "":
		return []string{text}, ""
	}
	return []string{subject, text}, subject
}

// pairs lays out cells that have no column names. The first of two names the other, as does a header or one that ends in a colon.
func pairs(l line) string {
	var text strings.Builder
	separator, isPair := "", l.filled() == 2
	for _, c := range l.cells {
		text.WriteString(separator + l.value(c))
		switch {
		case strings.HasSuffix(c.text, ":"):
			separator = " "
		case isPair || c.header && separator != ": ":
			separator = ": "
		default:
			separator = "; "
		}
	}
	return text.String()
}

// value is the text of c as the line gives it.
func (l line) value(c *cell) string {
	if l.owns(c) {
		return c.text
	}
	return clip(c.text)
}

// join strings fields together. If they are too long for one statement, each further one opens with the first field that has words.
func join(group string, fields []string) (texts []string) {
	if group != "" {
		group += ": "
	}
	isWords := func(field string) bool {
		_, value, _ := strings.Cut(field, ": ")
		return shapeOf(cmp.Or(value, field)) == label
	}
	from, size := 0, 0
	opening := group
	for i, field := range fields {
		if size+len(field) > longestStatement && i > from+1 {
			texts = append(texts, opening+strings.Join(fields[from:i], "; "))
			if from == 0 {
				opening = group + clip(fields[max(slices.IndexFunc(fields[:i], isWords), 0)]) + "; "
			}
			from, size = i, 0
		}
		size += len(field) + len("; ")
	}
	return append(texts, opening+strings.Join(fields[from:], "; "))
}

func clip(text string) string {
	if len(text) <= longestRepeat {
		return text
	}
	end := strings.LastIndexByte(text[:longestRepeat], ' ')
	if end <= 0 {
		end = longestRepeat
	}
	return strings.ToValidUTF8(text[:end], "") + " …"
}
