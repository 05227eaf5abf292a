package statement

import (
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/language"
	"factflow/internal/text/sentence"
)

// languageOf returns the language by whose rules a post is read. Its Posts are nil if they are this package's own.
func languageOf(post string) *text.Language {
	lang, _ := language.Find(language.OfClaim(post))
	return lang
}

// foreignPlain is Plain for a language with rules of its own.
func foreignPlain(post string, lang *text.Language) string {
	words, tags := undecorated(post)
	if len(words) == 0 {
		return post
	}
	words = strings.Fields(lang.Posts.Plain(strings.Join(words, " ")))
	for i, word := range words {
		if agencies[key(word)] {
			words[i] = strings.ToUpper(word)
		}
	}
	line := strings.Join(words, " ")
	return about(line, notIn(line, tags))
}

// foreignParts is Parts for such a language.
func foreignParts(claim string, lang *text.Language) []string {
	var clauses []string
	for _, s := range sentence.Split(fact.Document{Text: claim, Language: lang.Code}) {
		for piece := range strings.SplitSeq(s.In(claim), "; ") {
			found := lang.Posts.Clauses(piece)
			// A later sentence may leave out its subject.
			leans := len(clauses) > 0 && !lang.Posts.HasSubject(piece)
			if found == nil || leans || strings.HasSuffix(piece, "?") {
				return []string{claim}
			}
			clauses = append(clauses, found...)
		}
	}
	if len(clauses) < 2 || len(clauses) > mostParts {
		return []string{claim}
	}
	inEnglish := func(clause string) []string { return strings.Fields(lang.Literal(clause).English) }
	parts := []string{finished(strings.Fields(clauses[0]))}
	for _, clause := range clauses[1:] {
		parts = append(parts, about(finished(strings.Fields(clause)), missing(inEnglish(clauses[0]), inEnglish(clause))))
	}
	return parts
}
