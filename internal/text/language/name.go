package language

import (
	"strings"

	"github.com/RadhiFadlillah/whatlanggo"
	"golang.org/x/text/language"
)

// chinese is the usual name for what the library calls Mandarin.
const chinese = "Chinese"

// Name returns a language's name in English, or the code itself if it is unknown.
func Name(code string) string {
	switch code {
	case "":
		return ""
	case "zh":
		return chinese
	}
	for lang, name := range whatlanggo.Langs {
		if isoCode(lang) == code {
			return name
		}
	}
	return code
}

// Code returns the ISO 639-1 code for what a user wrote, such as "ES", "es-MX", "spa" or "Spanish", or
// "" if that is no language.
func Code(written string) string {
	for lang, name := range whatlanggo.Langs {
		if strings.EqualFold(written, name) || lang == whatlanggo.Cmn && strings.EqualFold(written, chinese) {
			return isoCode(lang)
		}
	}
	base, confidence := language.Make(written).Base()
	if code := base.String(); confidence == language.Exact && len(code) == 2 {
		return code
	}
	return ""
}

func isoCode(lang whatlanggo.Lang) string {
	if lang == whatlanggo.Pes {
		return "fa" // the library has no code for it
	}
	return lang.Iso6391()
}
