package finetune

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/text/language"
	"factflow/internal/text/statement"
	"factflow/storage"
)

// judgedKind marks an example whose label is a language model's stance on one passage, and no verdict on the claim.
const judgedKind = "judged"

// Judged makes examples of a language model's answers: each a statement with one passage, worded as the built-in verifier reads it.
// A pair comes once, however many runs have it, and not at all if they disagree.
func Judged(answers []judge.Answer) dataset.Set {
	labels := map[judgedPair]fact.Verdict{}
	disputed := map[judgedPair]bool{}
	joint := map[string]bool{}
	for _, answer := range answers {
		if !teaches(answer.Opinion) {
			continue
		}
		found, citedJointly := labelPassages(answer.Stances)
		if citedJointly {
			joint[answer.Opinion.Statement] = true
		}
		for premise, label := range found {
			pair := judgedPair{answer.Opinion.Statement, premise}
			disputed[pair] = disputed[pair] || cmp.Or(labels[pair], label) != label
			labels[pair] = label
		}
	}

	set := dataset.Set{Format: dataset.Claims}
	for _, pair := range slices.SortedFunc(maps.Keys(labels), judgedPair.compare) {
		if !disputed[pair] {
			set.Examples = append(set.Examples, pair.example(labels[pair]))
		}
	}
	set.Notes = []string{"The judged pairs are model-labelled. A figure on them tells how far a verifier agrees with the language model."}
	if len(joint) > 0 {
		const note = "Left out, since one of them may not decide alone: the passages that the language model cited together for %s."
		set.Notes = append(set.Notes, fmt.Sprintf(note, english.Plural(len(joint), "statement", "")))
	}
	return set
}

type judgedPair struct{ statement, premise string }

func (p judgedPair) compare(other judgedPair) int {
	return cmp.Or(cmp.Compare(p.statement, other.statement), cmp.Compare(p.premise, other.premise))
}

func (p judgedPair) example(label fact.Verdict) dataset.Example {
	claim := fact.Claim{ID: storage.Digest([]byte(p.statement + "\n" + p.premise)), Text: p.statement}
	return dataset.Example{Claim: claim, Label: label, Kind: judgedKind, Given: []dataset.Quote{{Text: p.premise}}}
}

// teaches reports whether the model was sure enough of a statement that the built-in verifier could be asked about, and saw
// all that the premises have.
func teaches(opinion *judge.Opinion) bool {
	if !opinion.Given() || opinion.Certainty == judge.Low || opinion.Withheld > 0 {
		return false
	}
	openQuestion := opinion.OpenQuestion || statement.IsOpenQuestion(opinion.Statement)
	return !openQuestion && !language.Unsupported(language.OfClaim(opinion.Statement))
}

// labelPassages returns the label of each premise of which the model's answer tells what it says alone. The answer does not tell
// whether several passages on one side each decide, or only together, so those get none, and citedJointly is set.
func labelPassages(stances []judge.Stance) (labels map[string]fact.Verdict, citedJointly bool) {
	// Most passages take no side, and the best ranked of them are the ones that mislead a verifier.
	const mostNeutral = 2
	cited := map[fact.Verdict][]judge.Stance{}
	for _, s := range stances {
		cited[labelOf(s)] = append(cited[labelOf(s)], s)
	}
	needsBackground := slices.ContainsFunc(stances, func(s judge.Stance) bool { return s.Background })
	sided := slices.Concat(cited[fact.Supported], cited[fact.Refuted])

	labels = map[string]fact.Verdict{}
	neutral := 0
	for _, s := range stances {
		label := labelOf(s)
		switch {
		case s.Unread || s.Signals.Premise == "":
		case s.Signals.Lapse != "": // its side depends on the day of the run, which a verifier does not see
		case label == fact.NotEnoughInfo:
			if neutral < mostNeutral && !repeatsAny(s.Signals.Premise, sided) {
				labels[s.Signals.Premise] = label
				neutral++
			}
		case needsBackground || len(cited[label]) > 1:
			citedJointly = true
		default:
			labels[s.Signals.Premise] = label
		}
	}
	return labels, citedJointly
}

func labelOf(s judge.Stance) fact.Verdict {
	switch {
	case s.Odds.Supports >= judge.TakesSide:
		return fact.Supported
	case s.Odds.Refutes >= judge.TakesSide:
		return fact.Refuted
	}
	return fact.NotEnoughInfo
}

// repeatsAny reports whether a premise has nearly all the words of any of the passages. The model cites the sentence that states
// a fact, and not its neighbours or copies, but their premises take that side too.
func repeatsAny(premise string, passages []judge.Stance) bool {
	has := words(premise)
	return slices.ContainsFunc(passages, func(p judge.Stance) bool {
		own := words(strings.TrimPrefix(p.Alone, p.Rumor.Text))
		return 10*shared(has, own) >= 9*len(own)
	})
}

func isJudged(e dataset.Example) bool { return e.Kind == judgedKind }
