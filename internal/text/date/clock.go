package date

import (
	"regexp"
	"slices"
	"strings"
)

const (
	elapsed = `(?:\d+|an?|one|two|three|four|five|ten|a few|several|half an) ?` +
		`(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|weeks?)`
	dayPart = `(?:this|early|late|yesterday|today|tonight|morning|afternoon|evening|night|(?:mon|tues|wednes|thurs|fri|satur|sun)day)`
	// stampWord always speaks of when something was written or looked at. fieldWord does only as a label, since in
	// "The fire was reported at 2:15" the time is what the sentence asserts.
	stampWord = `as of|as at|updated|update|refreshed|checked|verified|modified|generated|retrieved|timestamp|current time|` +
		`actualizad[oa]|actualizaci[oó]n`
	fieldWord = `reported|confirmed|observed|posted|published|revised|edited|measured|recorded|taken|reading taken|reading|report|check`
)

var (
	// clockCues are in any sentence with a clock. Looking for them first spares most sentences the patterns.
	clockCues = strings.Split(":0|:1|:2|:3|:4|:5| ago|just now|hace |refresh|"+stampWord+"|"+fieldWord, "|")
	// relative is a time that counts from the moment of reading.
	relative = regexp.MustCompile(`(?i)\b(?:(?:(?:about|over|under|less than|almost|nearly) )?` + elapsed +
		`(?:,? (?:and )?` + elapsed + `)* ago|(?:moments|seconds) ago|just now|hace (?:\d+|una?) (?:segundo|minuto|hora|día)s?)\b`)
	// stampLabel ends the text before a time at which something was written or looked at.
	stampLabel = regexp.MustCompile(`(?i)(?:\b(?:last_?)?(?:` + stampWord + `)|(?:^|\blast |[;(|*_] ?)(?:` + fieldWord + `))` +
		`(?:[ _](?:on|at|in|time|date|el|a las?|\(\w+\)|` + dayPart + `))*[\s:,(*_–—-]*$`)
	// inWords is a time without a date or an hour, and countdown one that is still to come.
	inWords   = regexp.MustCompile(`(?i)(\b(?:as of|updated:?) )` + dayPart + `(?: ` + dayPart + `)*\b`)
	countdown = regexp.MustCompile(`(?i)(\b(?:update|refresh)\w*:? in )` + elapsed + `\b`)
	// restOfTime goes on with a time that Find has ended.
	restOfTime = regexp.MustCompile(`(?i)^(?:,?(?: on)? ` + dayPart + `\b)+`)
	// aside is what stands before a time that opens its sentence or is in brackets.
	aside = regexp.MustCompile(`(?i)^[\s*_]*(?:at )?$|[(\[]$`)
	// takesEffect marks an "as of" as the time from which something will hold.
	takesEffect = regexp.MustCompile(`(?i)\b(?:effective|starting|beginning) as of\b|` +
		`\b(?:will|shall) (?:be (?:closed|open|shut|lifted|in effect|under)|close|open|reopen|begin|start|end|no longer)\b`)
	// ongoing tells of a state, and onset of a change that has its own time.
	ongoing = regexp.MustCompile(`(?i)\b(?:is|are|remains?|still|continues?)\b`)
	onset   = regexp.MustCompile(`(?i)\b(?:will|shall|must|effective|takes|tomorrow|begins?|starts?|ends|(?:re)?opens|closes|expires)\b`)
)

// WithoutClock returns a key that is equal for two sentences which differ only in when they were written or last confirmed, as
// in "as of 10:35", "Updated: 3/10/2025" or "34 minutes ago". A time that a sentence asserts stays in the key: "Curfew starts at
// 8 p.m.", and also "As of 6 p.m. the road will close".
func WithoutClock(sentence string) string {
	sentence = strings.Join(strings.Fields(sentence), " ")
	lower := strings.ToLower(sentence)
	if !slices.ContainsFunc(clockCues, func(cue string) bool { return strings.Contains(lower, cue) }) {
		return strings.TrimRight(sentence, " .")
	}
	var kept strings.Builder
	end, afterClock := 0, false
	for _, m := range Find(sentence) {
		if m.Start < end {
			continue
		}
		before := sentence[end:m.Start]
		afterClock = afterClock && labelWords(before) == "" || isClock(sentence, m)
		kept.WriteString(before)
		end = m.End
		if afterClock {
			end += len(restOfTime.FindString(sentence[end:]))
		} else {
			kept.WriteString(m.In(sentence))
		}
	}
	kept.WriteString(sentence[end:])
	rest := relative.ReplaceAllString(kept.String(), "")
	rest = countdown.ReplaceAllString(rest, "$1")
	if !takesEffect.MatchString(sentence) {
		rest = inWords.ReplaceAllString(rest, "$1")
	}
	return strings.TrimRight(strings.Join(strings.Fields(rest), " "), " .")
}

// isClock reports whether a time that a sentence mentions is that of the sentence itself.
func isClock(sentence string, m Mention) bool {
	before := sentence[:m.Start]
	label := strings.ToLower(stampLabel.FindString(before))
	switch {
	case strings.HasPrefix(label, "as ") && !strings.Contains(label, ":"):
		return !takesEffect.MatchString(sentence)
	case label != "":
		return true
	}
	hasMinutes := m.HasTime && strings.Contains(m.In(sentence), ":")
	return hasMinutes && aside.MatchString(before) && ongoing.MatchString(sentence) && !onset.MatchString(sentence)
}
