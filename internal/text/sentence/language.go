package sentence

import (
	"cmp"

	"factflow/internal/fact"
	"factflow/internal/text/language"
)

// markLanguages notes the sentences of a bilingual document that are not in its own language.
func markLanguages(doc *fact.Document, sentences []fact.Sentence) {
	if language.Unsupported(doc.Language) {
		return
	}
	own := cmp.Or(doc.Language, language.English)
	shown := make([]string, len(sentences))
	// A flyer of a few words has no language of its own.
	mixed := doc.Language == ""
	for i, s := range sentences {
		shown[i] = language.OfSentence(s.In(doc.Text))
		mixed = mixed || shown[i] != "" && shown[i] != own
	}
	if !mixed {
		return
	}
	for i, s := range sentences {
		if shown[i] == own {
			continue
		}
		// OfClaim knows more words, but says English of whatever it cannot tell.
		code := language.OfClaim(s.In(doc.Text))
		if code != own && (language.IsForeign(code) || code == shown[i]) {
			sentences[i].Language = code
		}
	}
}
