package statement

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/text"
)

const (
	// feeling judges a thing and takes it for true. Words of doubt and denial must never be among these.
	feeling = `(?:(?:so|just|really|absolutely|totally|very|such|an?) )*(?:crazy|insane|sad|awful|terrible|horrible|ridiculous|outrageous|` +
		`unbelievable|unacceptable|heartbreaking|disgraceful|disgrace|shameful|shame|pathetic|joke|scary|unfair|amazing|awesome|great|` +
		`wonderful|glad|happy|sorry|angry|proud|grateful|thankful|relieved)`
	itIs     = `(?:it|this|that)(?:['’]s| is| was) `
	iAm      = `(?:i['’]m|i am|we['’]re|we are) `
	greeting = `(?:hi|hello|dear|good (?:morning|afternoon|evening))`
)

var (
	// frame gives a feeling, a belief or a plea, and leaves the clause after it as true as it was.
	frame = regexp.MustCompile(`(?i)^(?:(?:` + itIs + `|` + iAm + `)?` + feeling + ` (?:to (?:hear|see) )?(?:that|how) |` +
		`(?:` + itIs + `|` + iAm + `)` + feeling + `,? |` +
		`(?:i |we )?(?:still |just )?can(?:['’]t|not) believe (?:that |how )?|` +
		`(?:i|we) (?:really )?(?:think|believe|hate|love) (?:that |how )?|` +
		`(?:please )?(?:know|note|remember|be (?:aware|advised)|keep in mind|(?:don['’]t|do not) forget)(?: that|[,:])? |` +
		`i hope you (?:all )?(?:know|realize) (?:that )?|` +
		`thank (?:god|goodness),? (?:that )?|(?:in my opinion|sadly|unfortunately|thankfully|honestly),? |` + greeting + `(?: \w+){0,2}, )`)
	please = regexp.MustCompile(`(?i)^please,? `)
	// courtesy opens greetings, thanks, prayers and calls to pass a post on.
	courtesy = regexp.MustCompile(`(?i)^(?:` + greeting + `|thanks?|pray(?:ers?|ing)?|god bless|good luck|(?:stay|be) safe|` +
		`take care|shame on|(?:share|repost) this|what an?|` +
		`(?:best|kind) (?:regards|wishes)|(?:our|my) (?:hearts?|thoughts|prayers)(?: go(?:es)?| are)?)\b`)
	wish = regexp.MustCompile(`(?i)^(?:i|we) (?:really )?(?:hope|wish|pray)\b`)
	// remark judges or questions something that it does not name.
	remark = regexp.MustCompile(`(?i)^(?:(?:` + itIs + `|` + iAm + `|is (?:it|this|that) |how )?(?:` + feeling + `|(?:not )?(?:true|real))|` +
		`(?:i |we )?can(?:['’]t|not) believe (?:it|this|that))\W*$`)
)

// unframed returns what a plain sentence asserts inside an opinion or a plea: "It's crazy that grants are taxed" gives
// "Grants are taxed". A frame stays unless a whole clause follows it.
func unframed(sentence string) string {
	const mostFrames = 3
	for range mostFrames {
		rest := sentence[len(frame.FindString(sentence)):]
		if rest == sentence || !isStatement(strings.Fields(rest)) {
			break
		}
		sentence = text.Capitalize(Plain(rest))
	}
	if rest := please.ReplaceAllString(sentence, ""); rest != sentence {
		return text.Capitalize(rest)
	}
	return sentence
}

// isStatement reports whether words have a subject and something that is said of it.
func isStatement(words []string) bool {
	first, verb := keyAt(words, 0), mainVerb(words)
	if subject, _, contracted := strings.Cut(first, "'"); contracted && pronouns[subject] {
		return true
	}
	return verb > 0 && !prepositions[first] && !subordinators[first] && !hasAny(words[:verb], subordinators)
}

// assertsNothing reports whether a plain sentence is no more than a word, tags, a courtesy, a wish or a remark. When in doubt it
// is checked: a needless not_enough_info costs little, and a rumor that is passed over costs much.
func assertsNothing(sentence string) bool {
	words := strings.Fields(sentence)
	isWord := func(w string) bool {
		return key(w) != "" && !hashtag.MatchString(w) && !mention.MatchString(w) && !link.MatchString(w)
	}
	if len(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !isWord(w) })) < 2 || remark.MatchString(sentence) {
		return true
	}
	if rules := languageOf(sentence).Posts; rules != nil {
		return rules.AssertsNothing(sentence)
	}
	if text.HasDigit(sentence) || hasAny(words[1:], subordinators) || slices.ContainsFunc(words[:len(words)-1], endsClause) {
		return false
	}
	if wish.MatchString(sentence) {
		return !slices.ContainsFunc(words, func(w string) bool { return isPast(key(w)) })
	}
	// A courtesy may name whom it is for, and no more.
	const longestName = 2
	opening := courtesy.FindString(sentence)
	rest := strings.Fields(sentence[len(opening):])
	named := slices.DeleteFunc(slices.Clone(rest), func(w string) bool { return isFunction(key(w)) })
	return opening != "" && mainVerb(rest) < 0 && len(named) <= longestName
}
