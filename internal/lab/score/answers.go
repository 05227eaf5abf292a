package score

import (
	"slices"
	"strings"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

func answers(all []outcome) *Answers {
	if !slices.ContainsFunc(all, func(o outcome) bool { return o.Answer != "" }) || !slices.ContainsFunc(all, outcome.hasGold) {
		return nil
	}
	all = where(all, func(o outcome) bool { return len(goldAnswers(o.example)) > 0 })
	if len(all) == 0 {
		return nil
	}
	var exact int
	var f1 float64
	for _, o := range all {
		same, overlap := Answer(o.example, o.Answer)
		f1 += overlap
		if same {
			exact++
		}
	}
	return &Answers{len(all), ratio(exact, len(all)), ratio(f1, len(all))}
}

// Answer scores a span against the gold answer that is most like it.
func Answer(e *dataset.Example, span string) (exact bool, f1 float64) {
	words := squadWords(span)
	for _, gold := range goldAnswers(e) {
		exact = exact || slices.Equal(gold, words)
		f1 = max(f1, overlap(gold, words))
	}
	return exact, f1
}

// goldAnswers returns the words of each gold sentence and each whole gold set. The one right answer to
// an undecidable claim is none, and a claim whose gold text is unknown cannot be scored.
func goldAnswers(e *dataset.Example) (golds [][]string) {
	for _, set := range e.Gold {
		var whole []string
		for _, q := range set {
			if words := squadWords(q.Text); len(words) > 0 {
				golds = append(golds, words)
				whole = append(whole, words...)
			}
		}
		if len(set) > 1 && len(whole) > 0 {
			golds = append(golds, whole)
		}
	}
	if len(e.Gold) == 0 && e.Label == fact.NotEnoughInfo {
		return [][]string{nil}
	}
	return golds
}

// squadWords normalises as SQuAD does: lower case, without ASCII punctuation or articles.
func squadWords(text string) []string {
	text = strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (unicode.IsPunct(r) || unicode.IsSymbol(r)) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	return slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == "a" || word == "an" || word == "the" })
}

// overlap is the F1 of two bags of words.
func overlap(gold, answer []string) float64 {
	if len(gold) == 0 && len(answer) == 0 {
		return 1
	}
	left := map[string]int{}
	for _, word := range gold {
		left[word]++
	}
	common := 0
	for _, word := range answer {
		if left[word] > 0 {
			left[word]--
			common++
		}
	}
	return prf(ratio(common, len(answer)), ratio(common, len(gold))).F1
}
