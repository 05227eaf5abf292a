package spanish

import (
	"strings"

	"factflow/internal/text"
)

// The functions of this file give the regular forms of an entry of the glossary. Its stem would miss those of a short word, and
// would take some for another word's.

func plural(word string) []string {
	switch {
	case strings.Contains(word, " "), strings.HasSuffix(word, "s"):
		return nil
	case strings.HasSuffix(word, "z"):
		return []string{strings.TrimSuffix(word, "z") + "ces"}
	case strings.ContainsAny(word[len(word)-1:], "aeiou"):
		return []string{word + "s"}
	}
	return []string{word + "es"}
}

func feminine(word string) []string {
	root, ok := strings.CutSuffix(word, "o")
	if !ok || strings.Contains(word, " ") {
		return nil
	}
	return []string{root + "a", root + "as"}
}

// The endings that notices and posts use, without accents, by that of the infinitive. The finite ones are of the third person.
var (
	finiteEndings = map[string]string{
		"ar": "a an aron aba aban ara aran aria", "er": "e en io ieron ia ian era eran eria", "ir": "e en io ieron ia ian ira iran iria",
	}
	otherEndings = map[string]string{
		"ar": "as o aras e en ado ada ados adas ando arse arte arle arlo arla arlos arlas",
		"er": "es eras a an ido ida idos idas iendo erse erte erle erlo erla erlos erlas",
		"ir": "es iras a an ido ida idos idas iendo irse irte irle irlo irla irlos irlas",
	}
)

func finite(word string) []string { return withEndings(word, finiteEndings) }

func conjugated(word string) []string {
	return append(finite(word), withEndings(word, otherEndings)...)
}

func withEndings(infinitive string, endings map[string]string) (forms []string) {
	const shortestRoot = 2
	end := len(infinitive) - len("ar")
	if end < shortestRoot || strings.Contains(infinitive, " ") {
		return nil
	}
	for ending := range strings.FieldsSeq(endings[infinitive[end:]]) {
		forms = append(forms, infinitive[:end]+ending)
	}
	return forms
}

// entriesFor returns the words of which word could be a regular form.
func entriesFor(word string) []string {
	word = text.Unaccented(word)
	singular := strings.TrimSuffix(word, "s")
	entries := []string{singular}
	if root, ok := strings.CutSuffix(singular, "a"); ok {
		entries = append(entries, root+"o")
	}
	if root, ok := strings.CutSuffix(word, "es"); ok {
		entries = append(entries, root)
	}
	for infinitive, endings := range finiteEndings {
		for ending := range strings.FieldsSeq(endings + " " + otherEndings[infinitive]) {
			if root, ok := strings.CutSuffix(word, ending); ok {
				entries = append(entries, root+infinitive)
			}
		}
	}
	return entries
}
