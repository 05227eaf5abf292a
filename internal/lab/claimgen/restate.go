package claimgen

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/text"
)

// rewrite replaces each match of a pattern.
type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

func rewriting(pattern, with string) rewrite { return rewrite{regexp.MustCompile(pattern), with} }

// trimmings are what surrounds a statement without being part of it.
var trimmings = []rewrite{
	// A dateline.
	rewriting(`^\p{Lu}[\p{Lu}. ]{3,}(, [\pL. ]{2,20}?)? ?(--|[–—]|- ) ?`, ""),
	// Any other label may take back what follows it, as "False:" does.
	rewriting(`^(?i:fact|note|summary|update|dates?|supplementary information): `, ""),
	rewriting(`^[“"]([^“”"]+),[”"] (said [^“”"]+|[^“”"]+ said\.)$`, "$1."),
	rewriting(`^(Notice is hereby given|Please note) that `, ""),
	rewriting(`^(Additionally|Also|In addition|Further|Furthermore|Moreover|Finally|Lastly|`+
		`Specifically|However|Meanwhile|Similarly|As a result), `, ""),
	rewriting(` also( |,)`, "$1"),
}

// plain is the sentence without dateline, attribution or link to the sentence before.
func plain(sentence string) string {
	s := tidy(sentence)
	for _, r := range trimmings {
		s = r.pattern.ReplaceAllString(s, r.with)
	}
	return text.Capitalize(s)
}

// rewordings change the words and never the meaning, under a negation too.
var rewordings = []rewrite{
	rewriting(`\bthe Federal Emergency Management Agency \(FEMA\)`, "FEMA"),
	rewriting(` \(\p{Lu}[\p{Lu}\d&-]+s?\)`, ""),
	rewriting(`\b(Mr|Ms|Mrs)\. `, ""),
	rewriting(`\b(President|Governor|Secretary|Administrator) \p{Lu}\p{Ll}+ \p{Lu}\. (\p{Lu}\p{Ll}+)(,? [JS]r\.)?`, "$1 $2"),
	rewriting(`\bin order to\b`, "to"),
	rewriting(`\bas a result of\b`, "because of"),
	rewriting(`\bprior to\b`, "before"),
	rewriting(`\bapproximately\b`, "about"),
	rewriting(`\b([Ff]ederal|disaster|financial) assistance\b`, "$1 aid"),
	rewriting(`\b([Ff]ederal) funding (is|was)\b`, "$1 money $2"),
	rewriting(`\bindividuals\b`, "people"),
	rewriting(`\bcertain (private|eligible|local)\b`, "some $1"),
	rewriting(`\bbeen increased to\b`, "been raised to"),
	rewriting(`\bwill be provided (at|to|for)\b`, "will be given $1"),
	rewriting(`\b(is|are) available to\b`, "$1 offered to"),
	rewriting(`\b(\d+) percent\b`, "$1%"),
	rewriting(`\bimpacted\b`, "affected"),
	rewriting(`\bbeginning on\b`, "starting on"),
	rewriting(`\b(has|have) been appointed\b`, "$1 been chosen"),
}

// restatements returns sentences that follow from the given one. Some may be copies of it.
func restatements(sentence string, chance uint64) []string {
	s := plain(sentence)
	// Each rewording is made three times in four, so that the claims do not all sound alike.
	for i, r := range rewordings {
		if chance>>(2*i)&3 != 0 {
			s = r.pattern.ReplaceAllString(s, r.with)
		}
	}
	texts := []string{s}
	// Under a negation or a condition, dropping words can claim more than the source does.
	if words := wordsOf(s); denials(words) == 0 && !hasAny(words, conditions) {
		// A rule that does not apply gives "", which is not well formed.
		for _, shorten := range []func(string) string{withoutOpening, withoutTitles, withoutAside} {
			if short := shorten(s); wellFormed(short) {
				s = short
			}
		}
		texts = append(oneClause(s), s)
		for _, s := range texts {
			texts = append(texts, withoutPurpose(s), oneOfList(s, chance))
		}
	}
	return slices.DeleteFunc(texts, func(s string) bool { return !wellFormed(s) })
}

// conditions limit what a sentence says.
var conditions = text.NewSet("if unless whether only except until without")

func wellFormed(s string) bool {
	words := wordsOf(s)
	return len(words) >= 6 && isClause(s) && !dangles(s) && !leansOnContext(words)
}

var opening = regexp.MustCompile(`^(?:(?:Today|Yesterday|Earlier today|Currently|This (?:morning|afternoon|week)),?|` +
	`(?:According to|At the direction of|As part of|To \pL+ |Under [^,]* today)[^,]*,) (.*)`)

// withoutOpening drops "Today," or "According to the county,".
func withoutOpening(s string) string {
	m := opening.FindStringSubmatch(s)
	if m == nil {
		return ""
	}
	// The comma may have been one of a list or a date, and the rest is then no sentence.
	words := wordsOf(m[1])
	first := text.At(words, 0)
	subject := m[1][:text.At(words, mainVerb(words)).Start]
	if !first.capitalized() && !determiners[first.lower] || strings.Contains(subject, ",") && !strings.HasPrefix(s, "Under") {
		return ""
	}
	return text.Capitalize(m[1])
}

var titles = regexp.MustCompile(`^(\p{Lu}\p{Ll}+(?: \p{Lu}\.)? \p{Lu}\p{Ll}+), (?:\p{Lu}[\pL()]*,? |of |the |for )+$`)

// withoutTitles drops the offices that stand between a person's name and the verb.
func withoutTitles(s string) string {
	words := wordsOf(s)
	verb := text.At(words, mainVerb(words)).Start
	m := titles.FindStringSubmatch(s[:verb])
	if m == nil || !strings.HasSuffix(m[0], ", ") || isFunctionWord(words[0]) {
		return ""
	}
	return m[1] + " " + s[verb:]
}

var (
	innerAside = regexp.MustCompile(`, (?:including|such as|which) [^,]+,? (is|are|was|were|has|have|will|can|to|at) `)
	finalAside = regexp.MustCompile(`, (?:including|such as|which|according to|as well as|and continuing)\b`)
)

// withoutAside drops a side clause, from the subject or from the end.
func withoutAside(s string) string {
	if at := innerAside.FindStringSubmatchIndex(s); at != nil && !isClause(s[:at[0]]) {
		if !auxiliaries[s[at[2]:at[3]]] || strings.HasPrefix(s[at[0]:], ", which") && s[at[2]-2] != ',' {
			return ""
		}
		return s[:at[0]] + " " + s[at[2]:]
	}
	if at := finalAside.FindStringIndex(s); at != nil && isClause(s[:at[0]]) {
		return fullStop(s[:at[0]])
	}
	return ""
}

var longName = regexp.MustCompile(`\b(by|of|from|in|for) (the )?\p{Lu}\p{Ll}+ \p{Lu}`)

// oneClause returns the halves of "X did this and did that".
func oneClause(s string) []string {
	words := wordsOf(s)
	verb := mainVerb(words)
	if verb < 0 || verbForms[words[verb].lower].do != "did" {
		return nil
	}
	for i := verb + 3; i+2 < len(words); i++ {
		second := words[i+1]
		secondPast := words[i].Text == "and" && verbForms[second.Text].do == "did"
		if !secondPast || prepositions[words[i+2].lower] || strings.HasSuffix(words[i-1].Text, "ed") {
			continue
		}
		first := s[:words[i].Start]
		if strings.Contains(first[words[verb].End:], ", ") {
			return nil
		}
		halves := []string{fullStop(first)}
		// Without a name the second half no longer says which event it is about.
		if longName.MatchString(s[second.Start:]) {
			halves = append(halves, s[:words[verb].Start]+s[second.Start:])
		}
		return halves
	}
	return nil
}

var purpose = regexp.MustCompile(` (?:to (?:help|ensure|support|assist|supplement|address|protect)|` +
	`by \pL+ing|because of|as a result of|due to|in response to) `)

// withoutPurpose drops the why or how at the end of a sentence.
func withoutPurpose(s string) string {
	for _, at := range purpose.FindAllStringIndex(s, -1) {
		head := s[:at[0]]
		words := wordsOf(head)
		verb, last := mainVerb(words), text.At(words, len(words)-1)
		// What is left must end in a noun, well after the verb: "is working to help" cannot lose its end.
		noun := last.capitalized() || strings.HasSuffix(last.Text, "s") && verbForms[last.Text] == verbForm{}
		if verb > 0 && len(words)-verb > 4 && noun && !hasAny(words[verb:], subordinators) {
			return fullStop(head)
		}
	}
	return ""
}

const properName = `\p{Lu}[\pL.'’]*(?: \p{Lu}[\pL.'’]*)*`

var (
	placeList  = regexp.MustCompile(`\b(in|for) the (counties|parishes) of (` + properName + `(?:(?:,? and |, )` + properName + `)+)\.$`)
	listBreaks = regexp.MustCompile(`,? and |, `)
)

// oneOfList keeps one member of a closing list of counties.
func oneOfList(s string, chance uint64) string {
	m := placeList.FindStringSubmatch(s)
	// A second "and" may belong to a name.
	if m == nil || strings.Count(m[3], " and ") != 1 {
		return ""
	}
	names := listBreaks.Split(m[3], -1)
	kind := map[string]string{"counties": " County.", "parishes": " Parish."}[m[2]]
	return strings.TrimSuffix(s, m[0]) + m[1] + " " + oneOf(names, chance) + kind
}

func fullStop(s string) string { return strings.TrimRight(s, " ,.") + "." }

// oneOf chooses by a random number.
func oneOf[T any](choices []T, chance uint64) T { return choices[chance%uint64(len(choices))] }
