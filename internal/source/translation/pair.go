package translation

import (
	"slices"
	"time"
)

// pair is a foreign sentence with the one or two English ones that it is most like.
type pair struct {
	foreign, english []*said
	likeness         float64
}

func newPair(foreign *said, english []*said) pair {
	p := pair{foreign: []*said{foreign}, english: english}
	var words, found float64
	for _, e := range english {
		words += float64(len(e.words))
		found += float64(len(e.words)) * share(e, p.foreign)
	}
	own := float64(len(foreign.words))
	p.likeness = (found + own*share(foreign, english)) / (words + own)
	return p
}

// foreignFirst reports whether the English is known to be the translation.
func (p pair) foreignFirst() bool {
	foreign, english := p.foreign[0].when, p.english[0].when
	return english.Follows(foreign) && (foreign.Date != "" || english.Date == "")
}

// inOrder returns the side that was said first, and then the other.
func (p pair) inOrder() (original, translated []*said) {
	if p.foreignFirst() {
		return p.foreign, p.english
	}
	return p.english, p.foreign
}

// within reports whether the later side came soon enough to be a translation. A dated text may be any time after an undated one.
func (p pair) within(delay time.Duration) bool {
	original, translated := p.inOrder()
	last, err := time.Parse(time.DateOnly, string(translated[0].when.Date))
	if err != nil { // it has no date to lose
		return true
	}
	first, err := time.Parse(time.DateOnly, string(original[0].when.Date))
	return err == nil && last.Sub(first).Abs() <= delay
}

// share returns how many of a sentence's words the others have, from 0 to 1.
func share(s *said, others []*said) float64 {
	found := 0
	for _, w := range s.words {
		if slices.ContainsFunc(w, func(key string) bool { return hasKey(others, key) }) {
			found++
		}
	}
	return float64(found) / float64(len(s.words))
}

func hasKey(sentences []*said, key string) bool {
	return slices.ContainsFunc(sentences, func(s *said) bool { return s.keys[key] })
}

// differs reports whether either side has a state or a detail that the other lacks, or the later one adds a name. Part of a
// longer English sentence need not have all of that one's details.
func (p pair) differs() bool {
	const part = 0.6
	isPart := float64(len(p.foreign[0].words)) < part*float64(len(p.english[0].words))
	original, translated := p.inOrder()
	return addsState(p.foreign, p.english) || addsState(p.english, p.foreign) ||
		addsDetail(p.foreign, p.english) || !isPart && addsDetail(p.english, p.foreign) ||
		addsName(translated, original)
}

// namesOther reports whether each side has a name that the other lacks.
func (p pair) namesOther() bool {
	return addsName(p.foreign, p.english) && addsName(p.english, p.foreign)
}

func addsState(sentences, to []*said) bool {
	return slices.ContainsFunc(sentences, func(s *said) bool { return lacksAny(to, s.states) })
}

func addsDetail(sentences, to []*said) bool {
	return slices.ContainsFunc(sentences, func(s *said) bool { return lacksAny(to, s.details) })
}

func addsName(sentences, to []*said) bool {
	return slices.ContainsFunc(sentences, func(s *said) bool {
		return slices.ContainsFunc(s.names, func(name string) bool { return !hasKey(to, name) })
	})
}

// lacksAny reports whether one of some details or states is in no reading of the sentences.
func lacksAny(sentences []*said, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(one string) bool {
		return !slices.ContainsFunc(sentences, func(s *said) bool { return s.possible[one] })
	})
}
