package tokenize

import (
	"iter"
	"strings"
	"unicode"

	"github.com/sugarme/tokenizer"
	"github.com/sugarme/tokenizer/pretrained"
	"golang.org/x/text/unicode/norm"
)

// wordPiece is BERT's tokenizer.
type wordPiece struct {
	model                               tokenizer.Model
	lowerCase, stripAccents, ideographs bool
}

func newWordPiece(config *tokenizer.Config) (wordPiece, error) {
	model, err := pretrained.CreateModel(config)
	normalizer := config.Normalizer
	w := wordPiece{model: model, lowerCase: normalizer["lowercase"] == true, ideographs: normalizer["handle_chinese_chars"] != false}
	w.stripAccents = normalizer["strip_accents"] == true || (normalizer["strip_accents"] == nil && w.lowerCase)
	return w, err
}

func (w wordPiece) pieces(word string) ([]tokenizer.Token, error) { return w.model.Tokenize(word) }

func (w wordPiece) words(text string) iter.Seq[string] {
	if w.stripAccents {
		text = norm.NFD.String(text)
	}
	var clean strings.Builder
	for _, r := range text {
		w.clean(&clean, r)
	}
	return strings.FieldsSeq(clean.String())
}

// clean writes what r becomes, with spaces around it if it is a word by itself.
func (w wordPiece) clean(out *strings.Builder, r rune) {
	switch {
	case r == '\t' || r == '\n' || r == '\r':
		out.WriteByte(' ')
	case r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
	case w.stripAccents && unicode.Is(unicode.Mn, r):
	case isPunctuation(r) || (w.ideographs && isIdeograph(r)):
		out.WriteString(" " + string(r) + " ")
	case w.lowerCase:
		out.WriteRune(unicode.ToLower(r))
	default:
		out.WriteRune(r)
	}
}

// isPunctuation counts ASCII's symbols too, such as $ and +, as BERT does.
func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || (r <= unicode.MaxASCII && unicode.IsSymbol(r))
}

func isIdeograph(r rune) bool { return r >= 0x3400 && unicode.Is(unicode.Han, r) }
