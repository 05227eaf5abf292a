package claimgen

import "testing"

func TestPromptFillsEachPlaceholderOnce(t *testing.T) {
	got := Prompt("{title}: {sentence}", Seed{Title: "On {sentence}", Sentence: "KENT – The fee is\n$5."})
	if want := "On {sentence}: The fee is $5."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCheckPrompt(t *testing.T) {
	for template, good := range map[string]bool{
		SupportedPrompt: true, RefutedPrompt: true, "{title}. {sentence}": true, "{title}": false, "{sentence} {date}": false,
	} {
		if err := CheckPrompt(template); (err == nil) != good {
			t.Errorf("%q: %v", template, err)
		}
	}
}
