package nli

import (
	"context"
	"slices"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
)

// Bilingual gives English beside English to one judge, and every other pair to a multilingual one.
type Bilingual struct{ English, Multilingual judge.Judge }

// Judge reads an English statement's English passages as if there were no others, and then those of the others that
// could add something. If the multilingual judge fails, as it does where it cannot be downloaded, the English answer stands.
func (b Bilingual) Judge(ctx context.Context, s fact.Statement, passages []judge.Passage) (judge.Answer, error) {
	if s.Language != "" {
		return b.readMultilingual(ctx, s, passages)
	}
	english := slices.DeleteFunc(slices.Clone(passages), func(p judge.Passage) bool { return p.Foreign })
	answer, err := b.English.Judge(ctx, s, english)
	if err != nil {
		return answer, err
	}
	read := reader{stances: answer.Stances}
	foreign := slices.DeleteFunc(slices.Clone(passages), func(p judge.Passage) bool { return !p.Foreign || !read.leavesRoomFor(p) })
	if len(foreign) == 0 {
		return answer, nil
	}
	more, err := b.readMultilingual(ctx, s, foreign)
	if err != nil && ctx.Err() == nil && !fact.IsBadInput(err) {
		answer.ForeignFault = err.Error()
		return answer, nil
	}
	answer.Stances = merge(answer.Stances, more.Stances)
	return answer, err
}

func (b Bilingual) readMultilingual(ctx context.Context, s fact.Statement, passages []judge.Passage) (judge.Answer, error) {
	answer, err := b.Multilingual.Judge(ctx, s, passages)
	for i := range answer.Stances {
		answer.Stances[i].Multilingual = true
	}
	return answer, err
}

// leavesRoomFor reports whether a passage could change what has been read. One that is older than a support cannot, unless
// its source outranks that.
func (r *reader) leavesRoomFor(p judge.Passage) bool {
	if p.Signals.Fit.Elsewhere() {
		return false
	}
	return p.Ranked || !slices.ContainsFunc(r.sided(judge.For), func(support judge.Passage) bool { return support.When.Follows(p.When) })
}

// merge puts each foreign stance that takes a side at its place by relevance. The others come last, where they change no verdict.
func merge(stances, foreign []judge.Stance) []judge.Stance {
	var neutral []judge.Stance
	for _, s := range foreign {
		if !s.Corrected(s.Signals).Sided() {
			neutral = append(neutral, s)
			continue
		}
		at := slices.IndexFunc(stances, func(other judge.Stance) bool { return other.Relevance < s.Relevance })
		if at < 0 {
			at = len(stances)
		}
		stances = slices.Insert(stances, at, s)
	}
	return append(stances, neutral...)
}
