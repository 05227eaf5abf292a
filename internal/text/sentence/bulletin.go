package sentence

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/vtec"
)

// A bulletin is a text product of the National Weather Service or its hurricane center. Its layout is fixed (NWS Instructions
// 10-1701 to 10-1703), and misleads the rules for other text: codes look like headings, capitals say nothing, and three dots
// stand for a comma or a colon.
var (
	// wmoHeading, such as "WWUS41 KOKX 021452", opens every bulletin.
	wmoHeading = regexp.MustCompile(`^[A-Z]{4}\d\d [A-Z]{4} (?:\d{6}|DDHHMM)(?: [A-Z]{3})?$`)
	// zoneCodes, such as "NYZ072>075-022300-", open a segment, which is what the bulletin says about those zones.
	zoneCodes = regexp.MustCompile(`^[A-Z]{2}[CZ](?:\d{3}|ALL)[A-Z\d>-]*-$`)
	// machineLine has more zone codes, an event's code or the corners of a map's polygon.
	machineLine = regexp.MustCompile(`^(?:\d{3}[A-Z\d>-]*-|/[A-Z\d.-]{30,}/|(?:LAT\.\.\.LON|TIME\.\.\.MOT\.\.\.LOC).*|\d{4} [\d ]+|NNNN)$`)
	// issueTime, such as "952 AM EST MON FEB 2 2015", closes the head of a bulletin or a segment.
	issueTime = regexp.MustCompile(`^\d{3,4} (?:[AP]M )?[A-Za-z]{3,4} [A-Za-z]{3} [A-Za-z]{3} +\d{1,2} \d{4}(?:$| +[/(])`)
)

const dots = "..."

// bulletinWidth is the narrowest that the forecasters' editors wrap at. The limit is 69 columns.
const bulletinWidth = 62

// IsBulletin reports whether a text is a weather bulletin.
func IsBulletin(content string) bool {
	const head = 120 // bytes
	d := document{text: content[:min(len(content), head)]}
	return len(d.bulletinBody(d.splitLines())) > 0
}

// bulletinBody returns a bulletin's lines without its routing codes, or none if the text is no bulletin.
func (d document) bulletinBody(lines []line) []line {
	const deepest, longestID = 5, 6
	at := slices.IndexFunc(lines[:min(len(lines), deepest)], func(l line) bool { return wmoHeading.MatchString(l.In(d.text)) })
	if at < 0 {
		return nil
	}
	isCode := func(l line) bool {
		return strings.HasPrefix(l.In(d.text), "ZCZC") || !strings.ContainsFunc(l.In(d.text), unicode.IsLetter)
	}
	note := slices.DeleteFunc(slices.Clone(lines[:at]), isCode) // of whoever passed it on
	body := lines[at+1:]
	if len(body) > 0 && len(body[0].In(d.text)) <= longestID {
		body = body[1:]
	}
	return slices.Concat(note, []line{{}}, body)
}

// bulletin returns the paragraphs of a bulletin's body. The names of a segment's zones are its heading, so that each
// sentence is read with the places that it is about.
func (d document) bulletin(body []line) []paragraph {
	overview := &segment{}
	s := scanner{document: d, width: bulletinWidth, lines: body, segment: overview}
	var allCodes []vtec.Code
	for s.at < len(s.lines) {
		switch content := s.peek(0); {
		case !hasContent(content):
			s.gap = true
			s.at++
		case zoneCodes.MatchString(content):
			codes := s.segmentCodes()
			s.segment = &segment{expires: expiryOf(codes)}
			s.segmentNames()
			allCodes = append(allCodes, codes...)
		case machineLine.MatchString(content), issueTime.MatchString(content):
			s.at++
		default:
			s.bulletinParagraph()
		}
	}
	overview.expires = expiryOf(allCodes)
	d.linkBullets(s.paragraphs)
	return s.paragraphs
}

// segmentCodes passes over the lines of codes that open a segment, and returns those of its hazards.
func (s *scanner) segmentCodes() (codes []vtec.Code) {
	for zoneCodes.MatchString(s.peek(0)) || machineLine.MatchString(s.peek(0)) {
		codes = append(codes, vtec.Find(s.peek(0))...)
		s.at++
	}
	return codes
}

// segmentNames keeps the names of a segment's zones, and passes over the time below them.
func (s *scanner) segmentNames() {
	const mostLines = 60
	first := s.at
	for s.at-first < mostLines && hasContent(s.peek(0)) && !issueTime.MatchString(s.peek(0)) {
		s.at++
	}
	if !issueTime.MatchString(s.peek(0)) { // these were no names
		s.at = first
		return
	}
	if s.at > first {
		s.add(paragraph{Span: fact.Span{Start: s.lines[first].Start, End: s.lines[s.at-1].End}, role: fact.Heading, intro: noIntro})
	}
	s.at++
}

func (s *scanner) bulletinParagraph() {
	first := s.lines[s.at]
	p := paragraph{Span: first.Span, intro: noIntro, indent: first.indent}
	if isBullet(s.peek(0)) {
		p.role = fact.ListItem
		p.Start += len("* ")
	}
	for s.at++; s.runsOnInBulletin(p); s.at++ {
		p.End = s.lines[s.at].End
	}
	if p.End == first.End && isUnderline(s.peek(0)) {
		p.role = fact.Heading
	}
	s.add(p)
}

// runsOnInBulletin reports whether the next line belongs to p. Short lines stand alone, as those of a storm's summary do.
func (s *scanner) runsOnInBulletin(p paragraph) bool {
	content := s.peek(0)
	opens := isBullet(content) || strings.HasPrefix(content, dots)
	if opens || !hasContent(content) || zoneCodes.MatchString(content) || machineLine.MatchString(content) || issueTime.MatchString(content) {
		return false
	}
	above, l := s.lines[s.at-1], s.lines[s.at]
	inHeadline := strings.HasPrefix(p.In(s.text), dots) && !strings.HasSuffix(p.In(s.text), dots)
	wrapped := s.reach(above, l) > s.width || s.breaksOff(s.peek(-1), content)
	return inHeadline || wrapped || p.role == fact.ListItem || l.indent > p.indent+1
}

func isBullet(content string) bool {
	return strings.HasPrefix(content, "* ") || strings.HasPrefix(content, "- ")
}

// linkBullets gives each bullet the line that leads into its list, or else the headline of its segment.
func (d document) linkBullets(paragraphs []paragraph) {
	headline, intro := noIntro, noIntro
	for i := range paragraphs {
		p := &paragraphs[i]
		content, next := p.In(d.text), text.At(paragraphs, i+1)
		if opensSegment(paragraphs, i) || p.role == fact.Heading {
			headline, intro = noIntro, noIntro
		}
		switch {
		case p.role == fact.Heading:
		case p.role == fact.ListItem:
			p.intro = intro
			// After "… has issued a", the first bullet says what, and the others are about that.
			if i > 0 && intro == i-1 && d.Determiners[strings.ToLower(lastWord(paragraphs[intro].In(d.text)))] {
				intro = i
			}
		case strings.HasPrefix(content, dots):
			headline, intro = i, i
		case p.indent > 0 && intro != noIntro: // a further paragraph of the bullet above
			p.intro = intro
		case next.role == fact.ListItem && (!next.gap || !isClosed(content) || announces(content) || strings.HasSuffix(content, dots)):
			intro = i
		default:
			intro = headline
		}
	}
}
