// Package english has the months, weekdays, number words, negations, stems and sentence rules of English.
package english

import (
	"regexp"
	"strings"
	"time"

	snowball "github.com/kljensen/snowball/english"

	"factflow/internal/text"
)

// Language is English.
var Language = &text.Language{
	Code:        "en",
	CommonWords: commonWords,
	Knows:       func(word string) bool { return commonWords[word] || sentenceRules.IsCommon(word) },

	Months: text.Numbered(time.January, `january/jan february/feb march/mar april/apr may june/jun july/jul august/aug
		september/sep/sept october/oct november/nov december/dec`),
	Weekdays: text.Numbered(time.Sunday, `sunday/sundays/sun monday/mondays/mon tuesday/tuesdays/tue/tues wednesday/wednesdays/wed
		thursday/thursdays/thu/thur/thurs friday/fridays/fri saturday/saturdays/sat`),

	Cardinals: map[string]float64{
		"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
		"eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18,
		"nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
	},
	Scales: map[string]float64{
		"dozen": 12, "hundred": 100, "thousand": 1e3, "grand": 1e3, "lakh": 1e5, "million": 1e6, "millions": 1e6, "mil": 1e6, "mn": 1e6,
		"crore": 1e7, "crores": 1e7, "billion": 1e9, "billions": 1e9, "bn": 1e9, "bil": 1e9, "trillion": 1e12,
	},
	Ordinals: text.Numbered(1.0, "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"),
	Denominators: text.Numbered(2.0, `half third/thirds quarter/quarters/fourth/fourths fifth/fifths sixth/sixths seventh/sevenths
		eighth/eighths ninth/ninths tenth/tenths`),

	IsNegation: isNegation,
	IsStopWord: snowball.IsStopWord,
	Stem:       func(word string) string { return snowball.Stem(word, true) },

	Sentences: sentenceRules,
	Reports:   reportRules,
}

// IsMonthOrWeekday reports whether a word is the full name of one. An abbreviation is often something
// else, as in "Del Mar" or "Sun Prairie".
func IsMonthOrWeekday(word string) bool {
	if month, ok := Language.Months[word]; ok {
		return strings.EqualFold(word, month.String())
	}
	day, ok := Language.Weekdays[word]
	return ok && strings.EqualFold(word, day.String())
}

// commonWords has the shorthand of posts too, and the words of disasters that newspapers seldom print.
var commonWords = text.NewSet(`the of and to is are was were be been being for that this with from by at it its it's you your they their we
	our my she not will can can't cannot don't doesn't won't isn't aren't didn't have had if or but who what when where why how which there after until
	only all any must should would than does did get gets got just now still out up off about into over them his her near
	dont doesnt cant wont isnt arent didnt aint ain't im i'm ur ppl gonna wanna gotta yall y'all lol lmao omg smh wtf idk tbh btw fyi pls plz rn bc cuz
	thru til tmrw tonite nah yeah yep bruh dude gov govt evac evacs curfew shelter shelters flooded flooding outage wildfire county closed open`)

var negations = text.NewSet("no not nor never cannot nobody none nothing neither")

func isNegation(word string) bool {
	beforeApostrophe, _, _ := strings.Cut(word, "'") // "nobody's"
	return negations[beforeApostrophe] || strings.HasSuffix(word, "n't")
}

// Unnegated has the negations that go with a verb, each with what is left when the denial is taken out.
// People who post often drop the apostrophe.
var Unnegated = map[string]string{
	"not": "", "never": "", "cannot": "can", "can't": "can", "cant": "can", "won't": "will", "wont": "will",
	"isn't": "is", "isnt": "is", "aren't": "are", "wasn't": "was", "weren't": "were", "hasn't": "has", "hasnt": "has",
	"haven't": "have", "hadn't": "had", "didn't": "did", "didnt": "did", "doesn't": "does", "doesnt": "does", "don't": "do", "dont": "do",
}

// SpelledCount matches the counts from thirteen to ninety-nine that Synonyms does not have.
var SpelledCount = regexp.MustCompile(`(?i)\b(?:\w+ty[- ](?:one|two|three|four|five|six|seven|eight|nine)|\w+teen|(?:for|fif|seven|eigh)ty)\b`)

// Synonyms has, on each line, words that a search for disaster relief takes as one. People and agencies seldom choose the same.
const Synonyms = `assistance aid help relief support
	funding funds money grant award payout
	apply application register registration signup
	deadline cutoff
	close shut closure cease
	survivor victim resident household individual family people
	renter tenant
	home house residence
	eligible qualify eligibility designated
	debris cleanup wreckage
	unemployment jobless
	repair fix rebuild
	repay repaid
	power electricity outage
	tax taxable irs
	hire hiring job recruit
	official officer coordinator
	church worship
	troops soldier military
	begin began start
	extend extension
	free cost charge fee
	phone call telephone helpline hotline
	january jan
	february feb
	august aug
	september sep sept
	october oct
	november nov
	december dec
	monday mon
	tuesday tue tues
	thursday thu thurs
	friday fri
	2 two
	3 three
	4 four
	5 five
	6 six
	7 seven
	8 eight
	9 nine
	10 ten
	11 eleven
	12 twelve dozen
	20 twenty
	30 thirty
	60 sixty
	90 ninety`
