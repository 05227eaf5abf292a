package table

import (
	"slices"
	"strings"
)

// part is one of the tables in a Table. Without a header, its rows are names with their values, or bare values.
type part struct {
	// titles are the titles and notes above the header.
	titles, header []line
	// body has the rows, with the sections' names and the notes that stand among and below them.
	body []line
	// onlyRecords says that it has none of those.
	onlyRecords bool
}

// parts finds the tables that stand one below the other.
func parts(lines []line) (all []part) {
	if !slices.ContainsFunc(lines, func(l line) bool { return l.filled() > 1 }) {
		return []part{list(lines)}
	}
	for len(lines) > 0 {
		var p part
		for len(lines) > 0 && standsAbove(lines) {
			p.titles, lines = append(p.titles, lines[0]), lines[1:]
		}
		if len(lines) > 0 && isHeader(lines) {
			depth := headerDepth(lines)
			p.header, lines = lines[:depth], lines[depth:]
		}
		end := p.end(lines)
		p.body, lines = lines[:end], lines[end:]
		all = append(all, p)
	}
	return all
}

// list reads a table of one column, which is a list under its name or else lines of text.
func list(lines []line) part {
	top := slices.IndexFunc(lines, func(l line) bool { return isTitle(l.first().text) })
	isText := func(l line) bool { return shapeOf(l.first().text) == sentence }
	if top < 0 || top+1 == len(lines) || slices.ContainsFunc(lines[top:], isText) {
		return part{titles: lines}
	}
	if top+2 < len(lines) && (lines[top+1].gap || namesSubject(lines[top+1].first().text)) {
		top++
	}
	if !lines[top].marked() && !isColumnName(lines[top].first().text) {
		return part{titles: lines[:top+1], body: lines[top+1:]}
	}
	return part{titles: lines[:top], header: lines[top : top+1], body: lines[top+1:]}
}

// standsAbove reports whether the first of lines is a title or a remark, where no table has begun yet.
func standsAbove(lines []line) bool {
	l := lines[0]
	if l.filled() == 1 {
		namesGroup := len(lines) > 1 && l.first().columns > 1 && l.start() > lines[1].start() && headerDepth(lines) > 1
		return !namesGroup
	}
	if isHeader(lines) {
		return false
	}
	// A few names with their values may stand between the title and the header.
	const mostRemarks = 8
	for i := 1; i < min(len(lines), mostRemarks); i++ {
		if lines[i].filled() > l.filled() || hasColumnNames(lines[i]) {
			return isHeader(lines[i:])
		}
	}
	return false
}

// end returns how many of the lines below the header are the part's, and not the next table's or its titles.
func (p part) end(lines []line) int {
	for i := 1; i < len(lines); i++ {
		titled := lines[i-1].filled() == 1
		wider := p.header == nil && lines[i].filled() > lines[i-1].filled()
		repeated := p.repeatsHeader(lines[i])
		if repeated && !titled || !repeated && !isNewHeader(lines[i:], lines[i].gap || titled || wider) {
			continue
		}
		end := i
		for end > 1 && lines[end-1].filled() == 1 && (end == i || !lines[end].gap) {
			end--
		}
		return end
	}
	return len(lines)
}

func (p part) repeatsHeader(l line) bool { return slices.ContainsFunc(p.header, l.repeats) }

// kind is what a line of a part's body is.
type kind int

const (
	dataRow kind = iota
	// section names the rows beneath it.
	section
	note
	repeatedHeader
)

// kinds tells the lines of the body apart. A single cell that is not merged may be a row that is not filled in, so it names a
// section only if something sets it off.
func (p part) kinds() []kind {
	kinds := make([]kind, len(p.body))
	if p.onlyRecords {
		return kinds
	}
	isList := !slices.ContainsFunc(p.body, func(l line) bool { return l.filled() > 1 }) && (p.header == nil || p.header[0].filled() == 1)
	opensWithSection, opensShouted := false, false
	for i, l := range p.body {
		if p.repeatsHeader(l) {
			kinds[i] = repeatedHeader
			continue
		}
		if isList || l.filled() > 1 && !isStamp(l) {
			continue
		}
		c := l.first()
		var next line
		if i+1 < len(p.body) {
			next = p.body[i+1]
		}
		merged := c.columns > 1
		shouted := c.text == strings.ToUpper(c.text) && next.text(l.start()) != strings.ToUpper(next.text(l.start()))
		setOff := merged || c.header || l.gap || i == 0 || opensWithSection && !opensShouted || shouted || strings.HasSuffix(c.text, ":")
		rowFollows := next.filled() > 1 || next.filled() == 1 && (merged || shouted) && !hasMerged(next) && !next.gap
		switch {
		case l.filled() > 1 || !isTitle(c.text):
			kinds[i] = note
		case setOff && rowFollows && (merged || l.start() <= next.start()):
			kinds[i] = section
			if i == 0 {
				opensWithSection, opensShouted = true, shouted
			}
		case merged || l.gap || p.header == nil:
			kinds[i] = note
		}
	}
	if p.header != nil && !merges(p.body, kinds) && count(kinds, section) == 1 && opensWithSection && !p.body[0].marked() {
		kinds[0] = dataRow // one group alone needs no name
	}
	return kinds
}

// merges reports whether some section's name is a merged cell.
func merges(lines []line, kinds []kind) bool {
	for i, l := range lines {
		if kinds[i] == section && hasMerged(l) {
			return true
		}
	}
	return false
}

func count(kinds []kind, wanted kind) (n int) {
	for _, k := range kinds {
		if k == wanted {
			n++
		}
	}
	return n
}
