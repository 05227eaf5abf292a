package spanish

import (
	_ "embed"
	"iter"
	"strings"
	"sync"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// glossaryFile has entries of the form "refugio, albergue = shelter", parted by semicolons or lines. A line that opens with # is a comment.
//
//go:embed glossary.txt
var glossaryFile string

// pairs yields each word or phrase on the left of an entry with each of its equivalents, the usual one first.
func pairs(entries string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(entries) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			for entry := range strings.SplitSeq(strings.TrimSpace(line), "; ") {
				left, right, _ := strings.Cut(entry, " = ")
				for own := range strings.SplitSeq(left, ", ") {
					for other := range strings.SplitSeq(right, ", ") {
						if entry != "" && !yield(own, other) {
							return
						}
					}
				}
			}
		}
	}
}

// The glossaries are made when first needed, which a check in English seldom does.
var (
	toEnglish = sync.OnceValue(func() *text.Glossary {
		g := text.NewGlossary(&text.Language{IsStopWord: isStopWord, Stem: stem})
		for own, other := range pairs(glossaryFile) {
			g.Add(own, other)
		}
		// "casas" is the plural of "casa" before it is a form of "caso".
		for _, formsOf := range []func(string) []string{plural, conjugated, feminine} {
			for own := range pairs(glossaryFile) {
				for _, form := range formsOf(own) {
					g.AddForm(form, own)
				}
			}
		}
		return g
	})
	fromEnglish = sync.OnceValue(func() *text.Glossary {
		g := text.NewGlossary(english.Language)
		for own, other := range pairs(glossaryFile) {
			g.Add(other, own)
		}
		return g
	})
)
