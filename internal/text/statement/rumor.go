package statement

import (
	"slices"
	"strings"
	"unicode"

	"factflow/internal/text"
)

// Rumor returns what a report says, in plain form, without who passed it on and without appeals to the reader. "Caller heard that the dam
// broke, get out!" gives "The dam broke." It is for telling whether two reports are of one rumor; a check reads the whole.
func Rumor(report string, lang *text.Language) string {
	const mostLayers = 3
	rumor := strings.Join(strings.Fields(strings.Map(blankEmoji, report)), " ")
	for range mostLayers {
		rumor = withoutHearsay(rumor, lang)
		if rest := lang.Reports.Appeal.ReplaceAllString(rumor, ""); hasSeveralWords(rest) {
			rumor = rest
		}
	}
	rumor = Plain(rumor)
	if IsOpenQuestion(rumor) {
		return rumor
	}
	// Where Plain cannot put a question in order, it reads well enough as a headline: "The mayor resign."
	first, rest, _ := strings.Cut(rumor, " ")
	if strings.HasSuffix(rumor, "?") && dispensable[key(first)] {
		rumor = rest
	}
	return text.Capitalize(strings.Trim(rumor, " ¿¡?!.,")) + "."
}

// dispensable are the auxiliaries without which a statement says as much.
var dispensable = text.NewSet("do does did is are has have")

func withoutHearsay(report string, lang *text.Language) string {
	hearsay := lang.Reports.Hearsay
	found := hearsay.FindStringSubmatch(report)
	if found == nil || lang.Negations(found[0]) > 0 || namesSomething(found[0], lang) {
		return report
	}
	rest := strings.Trim(report[len(found[0]):], `"“” `)
	if group := hearsay.SubexpIndex("question"); group > 0 && found[group] != "" {
		return strings.TrimSpace(found[group]) + " " + strings.TrimRight(rest, ".?") + "?"
	}
	// In "Residents' claims are denied" and "People were told to leave", what follows is no rumor by itself.
	first, _, _ := strings.Cut(rest, " ")
	isPreposition := lang.Sentences.Prepositions[key(first)] && key(first) != "in" && key(first) != "en"
	goesOn := isPreposition || isAuxiliary(first) && !strings.Contains(rest, "?")
	if goesOn && !strings.HasSuffix(found[0], " que ") || !hasSeveralWords(rest) {
		return report
	}
	return rest
}

// platforms are the names that tell nothing of where a rumor is set.
var platforms = text.NewSet("i i'm i've facebook fb nextdoor twitter x tiktok whatsapp instagram reddit youtube")

// namesSomething reports whether hearsay has a name, which may be the rumor's only place: "Marlow residents say".
func namesSomething(hearsay string, lang *text.Language) bool {
	first, rest, _ := strings.Cut(hearsay, " ")
	// The first word has a capital anyway. It may be a name if the hearsay can do without it.
	isKnown := lang.Knows(key(first)) || platforms[key(first)] || strings.ContainsAny(first, "-'’")
	if !isKnown && lang.Reports.Hearsay.FindString(rest) == rest && rest != "" && !lang.Reports.Hearsay.MatchString(first+": ") {
		return true
	}
	isName := func(word string) bool { return isCapital(word) && !platforms[key(word)] }
	return strings.ContainsFunc(rest, unicode.IsLower) && slices.ContainsFunc(strings.Fields(rest), isName)
}

func hasSeveralWords(s string) bool { return len(strings.Fields(s)) >= 2 }
