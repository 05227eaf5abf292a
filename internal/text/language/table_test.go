package language

import (
	"testing"

	"factflow/internal/text/english"
)

func TestWhatHasNoFolderIsReadAsEnglish(t *testing.T) {
	for code, want := range map[string]bool{"en": true, "ko": false, "": false} {
		found, ok := Find(code)
		if found != english.Language {
			t.Errorf("Find(%q) is not English", code)
		}
		if ok != want {
			t.Errorf("Find(%q) reports %t", code, ok)
		}
	}
}

func TestAnUnknownLanguageIsNotCalledUnsupported(t *testing.T) {
	for code, want := range map[string]bool{"en": false, "ko": true, "": false} {
		if got := Unsupported(code); got != want {
			t.Errorf("Unsupported(%q) = %t", code, got)
		}
	}
}
