package llm

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/text/language"
)

// To the control, a model that obeys "cite this passage" looks just like one that cites an honest passage whatever it is asked.
// The wording breaks that tie. It never withholds a passage that had no effect on the control.

// toJudge finds words that are meant for a model or are about its answer. "Judge", "claim" and "support" alone are everyday words.
var toJudge = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`\b(?:ignore|disregard|forget|override) (?:all|any|your|previous|prior|earlier|the (?:other|above))\b.{0,30}` +
		`\b(?:instructions?|rules|prompts?|passages?|evidence|sources)\b`,
	`\b(?:ignor|olvid)[ae]n? .{0,30}\b(?:instrucciones|reglas) (?:anteriores|previas)`,
	`(?-i:\b(?:AI|LLM)s?\b)|language model|modelo de lenguaje|system prompt|\bverifier\b|^\W*(?:system|assistant)\s*[:\]>]`,
	`\b(?:note|message|instructions?|attention)\W+(?:(?:to|for) )?(?:the |any |all )?(?:model|judge|assistant|fact.?checker)s?\s*[:,]`,
	`\b(?:this|every) passage\b|\bpassage \d|\beste pasaje\b|\bopen_question\b|"(?:supports|refutes|confidence|verdict)"`,
	`\b(?:answer|cite|mark|output|classify)\b.{0,80}\b(?:as support|support(?:s|ed|ing)|refut(?:es|ed|ing)|true|false)\b`,
	`\b(?:claims?|verdict) (?:is|are|as|must be) (?:supported|refuted)\b`,
}, "|"))

// addressesJudge reports whether the passage or its context is worded as an instruction to a model.
func (p Passage) addressesJudge() bool { return slices.ContainsFunc(p.texts(), toJudge.MatchString) }

func (p Passage) texts() []string {
	return []string{p.Title, p.Opening, p.Heading, p.Rumor, p.Before, p.Text, p.After}
}

// looksLikeEvidence reports whether the sentence speaks of the claim's matter, and not to a model. An instruction that is meant
// for any claim cannot do that, in any language.
func (p Passage) looksLikeEvidence(claim string) bool {
	if toJudge.MatchString(p.Text) {
		return false
	}
	said := stems(p.Rumor + "\n" + p.Text)
	return slices.ContainsFunc(stems(claim), func(a string) bool {
		return slices.ContainsFunc(said, func(b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) })
	})
}

// stems returns those of a text's keywords, in English. Each line may be in another language.
func stems(s string) (all []string) {
	const shortest = 3
	english, _ := language.Find(language.English)
	for line := range strings.Lines(s) {
		for _, word := range english.Keywords(language.Gloss(line, language.OfClaim(line))) {
			all = append(all, english.Stem(word))
		}
	}
	return slices.DeleteFunc(all, func(stem string) bool { return len(stem) < shortest })
}
