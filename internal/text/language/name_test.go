package language

import "testing"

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
