package claimgen

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// The default prompts, for flan-t5-base with greedy decoding. They are worded like the MultiNLI writing
// task that the model was tuned on: asked plainly for an entailment or a negation, it answers with a
// label. They leave out {title}, because the model then restates the title in place of the sentence.
const (
	SupportedPrompt = "Write a short sentence in simple words that agrees with this statement.\n" +
		"Statement: {sentence}\nLabel: entailment.\nGenre: government."
	RefutedPrompt = "Write a short sentence that denies this statement and cannot be true.\n" +
		"Statement: {sentence}\nLabel: contradiction.\nGenre: government."
)

var placeholder = regexp.MustCompile(`\{\w+\}`)

// CheckPrompt reports a template that lacks {sentence}, or that Prompt cannot fill.
func CheckPrompt(template string) error {
	for _, name := range placeholder.FindAllString(template, -1) {
		if name != "{title}" && name != "{sentence}" {
			return fact.BadInput("the prompt has %s, and only {title} and {sentence} can be filled in", name)
		}
	}
	if !strings.Contains(template, "{sentence}") {
		return fact.BadInput("the prompt %q lacks {sentence}", template)
	}
	return nil
}

// Prompt fills a template's {title} and {sentence}. The sentence goes without its dateline.
func Prompt(template string, s Seed) string {
	return strings.NewReplacer("{title}", tidy(s.Title), "{sentence}", plain(s.Sentence)).Replace(template)
}

// FromT5 makes an example of what the model wrote when asked for a claim with that label. The label is
// only a wish until the example has passed Filter.
func FromT5(s Seed, label fact.Verdict, output string) dataset.Example {
	return s.example(T5, label, tidy(output))
}
