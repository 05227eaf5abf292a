package spanish

import (
	_ "embed"
	"strings"
	"sync"

	"factflow/internal/text"
	"factflow/internal/text/state"
)

// fixedPhrases has the words that the rules for figures, places and tenses look for, in just the form that those expect.
// Its entries are written as the glossary's are, but every word counts, and in no other form.
//
//go:embed phrases.txt
var fixedPhrases string

// phrases has the English of each fixed phrase, month and weekday, by its tokens with and without accents.
var phrases = sync.OnceValue(func() map[string]string {
	table := map[string]string{}
	for own, english := range pairs(fixedPhrases) {
		var words []string
		for _, t := range tokenize(own) {
			words = append(words, t.lower)
		}
		written := strings.Join(words, " ")
		table[written] = english
		if table[text.Unaccented(written)] == "" {
			table[text.Unaccented(written)] = english
		}
	}
	for name, month := range months {
		if !isAbbreviation(name) {
			table[name] = month.String()
		}
	}
	for name, day := range weekdays {
		if !isAbbreviation(name) {
			table[name] = day.String()
		}
	}
	return table
})

// phraseOpenings has what a longer phrase opens with, followed by a space.
var phraseOpenings = sync.OnceValue(func() text.Set {
	openings := text.Set{}
	for phrase := range phrases() {
		for i, r := range phrase {
			if r == ' ' {
				openings[phrase[:i+1]] = true
			}
		}
	}
	return openings
})

func isAbbreviation(name string) bool {
	return name != "mayo" && len(text.Unaccented(name)) <= len("sept")
}

func isState(key string) bool {
	_, n := state.Opening([]string{key})
	return n > 0
}
