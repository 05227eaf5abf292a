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

func TestCodeReadsWhatUsersWrite(t *testing.T) {
	for written, want := range map[string]string{"ES": "es", "es-MX": "es", "en_US": "en", "spa": "es", "spanish": "es", "Chinese": "zh", "": "", "und": "", "N/A": ""} {
		if got := Code(written); got != want {
			t.Errorf("Code(%q) = %q, want %q", written, got, want)
		}
	}
}

func TestNameIsInEnglish(t *testing.T) {
	for code, want := range map[string]string{"es": "Spanish", "zh": "Chinese", "fa": "Persian", "xx": "xx", "": ""} {
		if got := Name(code); got != want {
			t.Errorf("Name(%q) = %q, want %q", code, got, want)
		}
	}
}
