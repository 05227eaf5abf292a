package date

import (
	"regexp"
	"slices"
	"strings"
)

// role is what a date in a document's head is to that document. A higher one is the better sign of the document's time.
type role int

const (
	unrelated role = iota
	// effective is the day on which an order takes effect.
	effective
	// titled is a date at the end of a title, or among the other parts of a line.
	titled
	// issued has a label, stands on a line of its own, or is in a byline or a dateline.
	issued
	// updated is that of the last change.
	updated
)

const (
	// subject is what a label may say that it speaks of.
	subject = `(?:(?:this |the )?(?:web ?)?(?:page|article|story|post|notice|report|information|info|data|content|document|list|status)` +
		` (?:was |is )?)?`
	preposition = `(?: (?:on|at|as of|el|a las?))?$`
)

// The labels are matched against text in lower case with only single spaces between its words.
var (
	updatedLabel = regexp.MustCompile(`^` + subject + `(?:date |time )?(?:last |latest |most recent(?:ly)? )?` +
		`(?:updated?|revised|revision|modified|edited|reviewed and updated|(?:current |accurate |correct |valid )?as (?:of|at)|` +
		`actualizad[oa](?: por [uú]ltima vez)?|revisad[oa]|(?:fecha de (?:la )?)?(?:[uú]ltima )?(?:actualizaci|modificaci|revisi)[oó]n)` +
		`(?: date| time)?(?: by .{1,60}?)?` + preposition)
	issuedLabel = regexp.MustCompile(`^` + subject + `(?:` +
		`(?:(?:release|issue|issuance|publication|publish|post|posting|report|sitrep) )?(?:date(?: and)? time|date|time)` +
		`(?: (?:of )?(?:this )?(?:issued?|released?|published|publication|posted|prepared|report|sent))?(?: date)?|` +
		`(?:originally |first )?(?:dated|issued|published|posted|released|sent|prepared)(?: (?:by|in) .{1,60}?)?(?: date| time)?|` +
		`(?:(?:news|press|media) release )?for (?:immediate )?release|(?:immediate|news|press|media) release|` +
		`fecha(?: y hora)?(?: de (?:publicaci[oó]n|emisi[oó]n))?|hora|publicad[oa]|emitid[oa]|` +
		`para (?:su )?(?:publicaci|difusi|divulgaci)[oó]n inmediata|comunicado de prensa)` + preposition)
	effectiveLabel = regexp.MustCompile(`^(?:effective|declared)(?: date| time)?` + preposition)
	// labelAtEnd finds a label that follows other words, as in "Road closures, updated" or "Release No. 12 Date:".
	labelAtEnd = regexp.MustCompile(`(?i)(?:\b(?:last )?updated|\blast (?:edited|modified|revised)|\bas of|` +
		`\b(?:issued|posted|published|actualizad[oa]|publicad[oa])|\d\s+date)(?: on| at| el)?[\s:(]*$`)
	// reportTitle ends with the kind of paper and its number.
	reportTitle = regexp.MustCompile(`\b(?:updates?|report|sitrep|advisory|bulletin|briefing|brief|release|statement|summary|notice|` +
		`alert|newsletter|memo|actualizaci[oó]n|bolet[ií]n|comunicado|informe|aviso|alerta)` +
		`(?: (?:no|number|núm))?(?: \d+[a-z]?)?(?: for)?$`)
	// publisher has a word for the kind of paper or for who issues one, and then a sign that sets off the date.
	publisher = regexp.MustCompile(`(?i)\b(?:updates?|report|advisory|bulletin|release|notice|alert|order|office|department|management|eoc|` +
		`agency|authority|district|writer|reporter)\b.*(?:[,|(–—]| -)\s*$|[•·]\s*$|\s{3}$`)
	// otherTime marks the words before a date as speaking of something else than the document, or as a sentence.
	otherTime = regexp.MustCompile(`\b(?:next|previous|prior|deadline|due|expires?|expired|expiry|expiration|until|through|thru|ends?|` +
		`starts?|started|begins?|began|closes|opens|scheduled|meeting|hearing|event|clinic|drive|workshop|when|period|` +
		`supersedes|replaces|printed|retrieved|` +
		`is|are|was|were|will|be|has|have|had|próxim[oa]|hasta|vence|l[ií]mite|plazo|reuni[oó]n|desde|abre|cierra)\b`)
	// otherLabel is a line that labels the date below it as that of something else.
	otherLabel = regexp.MustCompile(`deadline$|^(?:next \w+|due|expires|expiration|expiry|starts?|ends?|opens|closes|when)(?: date)?$|` +
		`^(?:event|meeting|hearing|closing|opening) date$|^(?:fecha l[ií]mite|plazo|vence|pr[oó]xima \pL+)$`)
	byline = regexp.MustCompile(`^(?:(?i:written |story )?(?:By|BY|by|Por):? )\p{Lu}`)
	// place opens a dateline, and dash closes it.
	place = regexp.MustCompile(`^(?:\p{Lu}{3}[\pL.,' ]{0,40}?|\p{Lu}[\pL.' ]{2,25}, \p{Lu}[\pL. ]{1,15}?)(?:, | ?\(| ?[-–—]+ ?\(?)$|` +
		`^\(\p{Lu}[\pL.,' ]{2,40}\) $`)
	dash = regexp.MustCompile(`^\)?\s?(?:[-–—]|/\pL+/)`)
	// datelineAfter follows a date that opens its dateline.
	datelineAfter = regexp.MustCompile(`^,? \(?\p{Lu}{3}[\pL.,' ]{0,40}\)? ?[-–—]`)
	// leadIn ends a line whose sentence goes on in the next.
	leadIn     = regexp.MustCompile(`(?i)(?::|\b(?:by|until|through|before|after|from|since|on|of|to|is|was|hasta|desde|del?|el))$`)
	fieldBreak = regexp.MustCompile(`[|•·;\t]`)
	// nextField starts another part of a header line.
	nextField = regexp.MustCompile(`^(?:[|•·/;(\t]|[-–—] |(?i:by|por|next|valid|expires|supersedes) |in \p{Lu}|\p{Lu}[\pL. ]{1,25}[:#])`)
)

// labelWords puts text in the form that the labels are matched against.
func labelWords(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return strings.ContainsRune(" \t\r\n\u00a0:,./&#()[]|•·;-–—", r)
	}), " ")
}

// roleOfLabel returns the role that words give to a date if they are a label and nothing else.
func roleOfLabel(words string) role {
	switch {
	case words == "":
		return unrelated
	case issuedLabel.MatchString(words):
		return issued
	case updatedLabel.MatchString(words):
		return updated
	case effectiveLabel.MatchString(words):
		return effective
	}
	return unrelated
}

// setting is the text around a date.
type setting struct {
	// above is the line before. before and after reach to the line's ends, or to the dates on either side.
	above, before, after string
	// first and last say that the line has no date on that side.
	first, last bool
}

// role returns what the date is to its document, and whether the text before it is only a label.
func (s setting) role() (r role, labelled bool) {
	if s.first && (place.MatchString(s.before) && dash.MatchString(s.after) || s.before == "" && datelineAfter.MatchString(s.after)) {
		return issued, false
	}
	if !s.endsField() {
		return unrelated, false
	}
	whole := labelWords(s.before)
	if whole == "" {
		return s.roleAlone()
	}
	r = roleOfLabel(whole)
	if r != unrelated {
		return r, true
	}
	// A line may have several fields. The date's own decides, or else the one before it.
	fields := slices.DeleteFunc(fieldBreak.Split(s.before, -1), func(field string) bool { return labelWords(field) == "" })
	field := fields[len(fields)-1]
	words := labelWords(field)
	label := labelAtEnd.FindString(field)
	switch {
	case roleOfLabel(words) != unrelated:
		return roleOfLabel(words), false
	case otherTime.MatchString(words):
		return unrelated, false
	case label != "":
		return max(titled, roleOfLabel(labelWords(label))), false
	case byline.MatchString(s.before):
		return issued, false
	case reportTitle.MatchString(words), publisher.MatchString(s.before):
		return titled, false
	}
	return unrelated, false
}

// endsField reports whether the date is the last thing in its line or field, and so in no sentence.
func (s setting) endsField() bool {
	after := strings.TrimLeft(s.after, " \u00a0.,)]")
	words := labelWords(after)
	switch {
	case words == "":
		return s.last || !strings.ContainsAny(after, "-–—") // two dates with a dash between them are a range
	case words == "update", !s.last && roleOfLabel(words) != unrelated:
		return true
	case strings.IndexAny(after, "-–—") == 0 && (len(words) > longestDate/2 || otherTime.MatchString(words)):
		return false
	}
	return nextField.MatchString(after)
}

// roleAlone returns the role of a date that has no words before it in its line.
func (s setting) roleAlone() (r role, labelled bool) {
	if !s.first {
		return unrelated, false
	}
	above := labelWords(s.above)
	r = roleOfLabel(above)
	switch {
	case r != unrelated:
		return r, true
	case leadIn.MatchString(s.above), otherLabel.MatchString(above):
		return unrelated, false
	case labelWords(s.after) != "" && !strings.HasPrefix(strings.TrimSpace(s.after), "/"):
		return titled, false
	}
	return issued, true
}
