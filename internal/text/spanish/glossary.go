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

// The glossaries are made when first needed.
var (
	// "casas" is the plural of "casa" before it is a form of "caso".
	toEnglish = sync.OnceValue(func() *text.Glossary {
		return text.NewGlossary(&text.Language{IsStopWord: isStopWord, Stem: stem}, pairs(glossaryFile), plural, conjugated, feminine)
	})
	fromEnglish = sync.OnceValue(func() *text.Glossary {
		return text.NewGlossary(english.Language, func(yield func(string, string) bool) {
			for own, other := range pairs(glossaryFile) {
				if !yield(other, own) {
					return
				}
			}
		})
	})
)
