package dataset

import (
	"iter"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// longestName is the most words in a title that a claim is searched for.
const longestName = 12

// openers have their capital only from opening a claim.
var openers = text.NewSet("A An The There In On At As Of For One No All Some")

// words keeps case, without which nearly every word of a claim would be some page's title.
func words(s string) (all []string) {
	for word := range text.Words(norm.NFC.String(s)) {
		all = append(all, word.Text)
	}
	return all
}

// phrases yields the runs of words that could be a title, the longer first where they start together.
// With each comes the number of the claim's words up to its last.
func phrases(claim string) iter.Seq2[string, int] {
	all := words(claim)
	return func(yield func(string, int) bool) {
		for from, first := range all {
			if unicode.IsLower([]rune(first)[0]) {
				continue // Wikipedia's titles open with a capital
			}
			for to := min(len(all), from+longestName); to > from; to-- {
				if to == 1 && openers[first] {
					continue
				}
				if !yield(strings.Join(all[from:to], " "), to) {
					return
				}
			}
		}
	}
}

// pageName is a title as a claim would have it, without the "(film)" that tells it from others.
func pageName(title string) string {
	if i := strings.LastIndex(title, " ("); i > 0 && strings.HasSuffix(title, ")") {
		title = title[:i]
	}
	return strings.Join(words(title), " ")
}

func pagesByName(corpus []fact.Document) map[string][]string {
	pages := map[string][]string{}
	for _, doc := range corpus {
		name := pageName(doc.Title)
		pages[name] = append(pages[name], doc.URL)
	}
	return pages
}

// namedPages leaves out a title that is only part of a longer one, as York is in New York.
func namedPages(claim string, pages map[string][]string) []string {
	var named Example
	covered := 0
	for phrase, end := range phrases(claim) {
		if urls := pages[phrase]; len(urls) > 0 && end > covered {
			covered = end
			for _, url := range urls {
				named.own(url)
			}
		}
	}
	return named.Own
}
