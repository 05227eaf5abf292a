package spanish

import "strings"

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

// conjugations have the endings that notices and posts use, by that of the infinitive. They are without accents.
var conjugations = map[string][]string{
	"ar": strings.Fields("a an as o aron aba aban ara aran aras aria e en ado ada ados adas ando arse arte arle arlo arla arlos arlas"),
	"er": strings.Fields("e en es io ieron ia ian era eran eras eria a an ido ida idos idas iendo erse erte erle erlo erla erlos erlas"),
	"ir": strings.Fields("e en es io ieron ia ian ira iran iras iria a an ido ida idos idas iendo irse irte irle irlo irla irlos irlas"),
}

func conjugated(word string) (forms []string) {
	const shortestRoot = 2
	end := len(word) - len("ar")
	if end < shortestRoot || strings.Contains(word, " ") {
		return nil
	}
	for _, ending := range conjugations[word[end:]] {
		forms = append(forms, word[:end]+ending)
	}
	return forms
}
