package fact

import (
	"cmp"
	"slices"
)

// Translation is a sentence that says again what was said in another language.
type Translation struct {
	Span
	Original Original `json:"original"`
}

// Original is where and when a translated sentence was first said.
type Original struct {
	URL string `json:"url"`
	When
}

// OriginalOf returns what sentence i translates, or nil.
func (d *Document) OriginalOf(i int) *Original {
	at, found := slices.BinarySearchFunc(d.Translations, d.Sentences[i].Start, func(t Translation, start int) int { return t.Start - start })
	if !found {
		return nil
	}
	return &d.Translations[at].Original
}

// LanguageOf returns the ISO 639-1 code of sentence i, or "" if it is not known.
func (d *Document) LanguageOf(i int) string { return cmp.Or(d.Sentences[i].Language, d.Language) }
