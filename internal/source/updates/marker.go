package updates

import (
	"regexp"
	"strings"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/date"
)

// longestMarker is how many bytes at the start of a line may hold its label and time.
const longestMarker = 160

// label is what the words beside a time say of it.
type label int

const (
	// unlabelled may be the time of an update or that of an event.
	unlabelled label = iota
	// posted is when something was written: "Posted", "Issued", "As of".
	posted
	// revised is when a text was last changed: "Updated".
	revised
	// added opens what was added to an earlier text: "Update", "Correction".
	added
	// original opens the text that the updates were added to, with or without a time.
	original
)

// marker is the start of a line or a sentence that may open an update.
type marker struct {
	date.Mention
	written string
	label   label
	// alone says that the update's text starts below the marker, and not in its line.
	alone bool
	// sentence is the index of the sentence that it opens.
	sentence int
	when     fact.When
}

const joiners = `[\s:,.#()\[\]|–—-]*`

var (
	emphasis = strings.NewReplacer("*", "", "_", "", "\u00a0", " ", "\u202f", " ")
	// labelWords are those that a label can start with.
	labelWords = text.NewSet(`update updated updates correction edit posted published issued as date last latest new final morning afternoon
		evening status original originally previous previously earlier actualización actualizado corrección publicado`)
	addedLabel = regexp.MustCompile(`(?i)^[\s(\[]*(?:\pL+ ){0,2}(?:update|correction|edit|actualización|corrección)` +
		`(?: ?(?:#|no\.? ?)?\d{1,3})?` + joiners + `(?:(?:as of|for|at|on|posted|issued)\b)?` + joiners + `$`)
	revisedLabel  = regexp.MustCompile(`(?i)^[\s(\[]*(?:(?:last )?updated|actualizado)(?: on| at| as of| el)?` + joiners + `$`)
	postedLabel   = regexp.MustCompile(`(?i)^[\s(\[]*(?:posted|published|issued|publicado|(?:status )?as of)(?: on| at| el)?` + joiners + `$`)
	noLabel       = regexp.MustCompile(`(?i)^[\s(\[]*(?:date:\s*)?$`)
	originalLabel = regexp.MustCompile(`(?i)^[\s(\[]*(?:originally (?:posted|published|issued)|(?:original|previous|earlier)` +
		`(?: (?:news|press))?(?: (?:post|story|article|release|notice|message|alert|advisory|statement|report|text|coverage))?|previously)` +
		`(?: (?:follows|below|from|on|posted))?(?:` + joiners + `$|\s*[:–—])`)
	// laterWord makes an update one that is yet to come or already gone: "Next update".
	laterWord = regexp.MustCompile(`(?i)\b(?:next|previous|prior|an|no|próxima)\b`)
	// titleBefore is a heading's own words, set off from the date that ends it.
	titleBefore = regexp.MustCompile(`(?i)(?:[:,(|–—-]|\bas of|\bupdates?(?: for)?)\s*$`)
	// afterTime has in its groups a label that follows the time, and the sign that parts both from the text.
	afterTime = regexp.MustCompile(`(?i)^[ .)\]]*(?:[,:–—-]? ?(update(?: ?#?\d{1,3})?)\b[ .)\]]*)?([:|•·–—-]*)\s*`)
	byline    = regexp.MustCompile(`^[Bb]y \p{Lu}`)
	// inlineWord starts a marker that may stand in the middle of a paragraph.
	inlineWord = []string{"Update", "UPDATE", "Correction", "CORRECTION", "Actualización", "ACTUALIZACIÓN"}
)

// mayHaveUpdates is a quick look, which most documents fail: it wants the word Update before a time, or two lines that
// have a marker.
func mayHaveUpdates(doc *fact.Document) bool {
	for _, word := range inlineWord {
		for rest := doc.Text; strings.Contains(rest, word); {
			rest = rest[strings.Index(rest, word):]
			m, ok := markerOf(rest, false)
			if ok && m.label == added {
				return true
			}
			rest = rest[len(word):]
		}
	}
	found, offset := 0, 0
	for line := range strings.Lines(strings.ReplaceAll(doc.Text, "\r", "\n")) {
		inRow := isRow(doc.EntryAt(offset))
		offset += len(line)
		if inRow {
			continue
		}
		line = strings.TrimLeft(line, "#>-+•◦▪* \t\uFEFF")
		m, ok := markerOf(line, len(line) < longestMarker && !strings.HasSuffix(line, ".\n"))
		if ok && (found > 0 || m.label == added || m.label == revised && !m.alone) {
			return true
		}
		if ok {
			found++
		}
	}
	return false
}

// findMarkers looks at every sentence that opens a line, and at any other for the word Update.
func (r *reading) findMarkers() {
	for i, s := range r.sentences {
		around := r.EntryAt(s.Start)
		if s.Role == fact.TableRow || isRow(around) {
			continue
		}
		m, ok := markerOf(r.Text[s.Start:s.Paragraph.End], s.Role == fact.Heading)
		opensLine := i == 0 || s.Start == s.Paragraph.Start || strings.ContainsAny(r.Text[r.sentences[i-1].End:s.Start], "\r\n")
		// A post that its page's markup has dated needs no marker.
		repeats := around.Date != "" && m.HasDay && m.label < added && m.alone
		if ok && !repeats && (opensLine || m.label == added || m.label == revised && !m.alone) {
			m.sentence = i
			r.markers = append(r.markers, &m)
		}
	}
}

// markerOf reads the start of a text. In a heading, the time may also come last.
func markerOf(line string, heading bool) (m marker, ok bool) {
	line = line[:min(len(line), longestMarker)]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	opening := strings.TrimLeft(line, "*_([ ")
	firstWord := opening[:len(opening)-len(strings.TrimLeftFunc(opening, unicode.IsLetter))]
	if !heading && !date.MayOpen(opening) && !labelWords[strings.ToLower(firstWord)] {
		return m, false
	}
	line = emphasis.Replace(line)
	mentions := date.Find(line)
	if len(mentions) == 0 {
		return marker{label: original, alone: true}, labelWords[strings.ToLower(firstWord)] && originalLabel.MatchString(line)
	}
	m = marker{Mention: mentions[0], written: mentions[0].In(line)}
	before := line[:m.Start]
	after := afterTime.FindStringSubmatch(line[m.End:])
	rest, parted := line[m.End+len(after[0]):], after[2] != ""
	m.alone = heading || rest == "" || byline.MatchString(rest)
	isRange := len(mentions) > 1 && mentions[1].Start == len(line)-len(rest) && strings.ContainsAny(after[2], "-–—")
	switch {
	case originalLabel.MatchString(before):
		m.label, m.alone = original, true
	case isRange, laterWord.MatchString(before):
		return m, false
	case addedLabel.MatchString(before), after[1] != "" && noLabel.MatchString(before):
		m.label = added
	case revisedLabel.MatchString(before):
		m.label = revised
	case postedLabel.MatchString(before):
		m.label = posted
	case noLabel.MatchString(before):
	case !heading || rest != "" || !titleBefore.MatchString(before) || scheduleWord.MatchString(before):
		return m, false
	}
	// Without a sign after it, only a time that is plainly a stamp is no part of the sentence.
	if m.label == added && strings.HasPrefix(rest, ", ") && strings.Contains(strings.ToLower(before), "as of") {
		return m, true
	}
	stamped := m.HasTime && (m.HasDay || m.label == added) || strings.ContainsAny(after[0], ")]")
	return m, rest == "" || parted || byline.MatchString(rest) || stamped && text.IsCapitalized(rest)
}
