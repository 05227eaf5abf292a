package finetune

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
)

// Example is one thing that a model is to learn.
type Example struct {
	ID    string `json:"id"`
	Claim string `json:"claim"`
	// Text is the context for QA, the premise for Verifier, and the prompt for Generator.
	Text string `json:"text"`
	// Title and Answers are for QA. A question without answers is unanswerable.
	Title   string      `json:"title,omitempty"`
	Answers []fact.Span `json:"answers,omitempty"`
	// Stance is for Verifier.
	Stance fact.Stance `json:"stance,omitempty"`
}

// Plan is the data of a training. Its three parts share no claim.
type Plan struct {
	// TrainingSets has the examples that each of Job.Parts learns from.
	TrainingSets [][]Example
	// Test is what the models are compared on, and Calibration what a verifier's decision layer is fitted to.
	Test, Calibration dataset.Set
	// Notes say what was left out or made up.
	Notes []string
}

const leftOut = "Left out for want of a label or of evidence, or as conflicting: %s."

var errNoEvidence = fact.BadInput("the data to learn from or to test on has no claim with both a label and the text of its evidence; " +
	`give that in an "evidence" column, or, where the evidence only points to a sentence, ` +
	"name FEVER's pages or SciFact's abstracts with --corpus, or your documents with --source")

// note adds a note on a number of claims, unless that is 0.
func (p *Plan) note(claims int, format string) {
	if claims > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf(format, english.Plural(claims, "claim", "")))
	}
}

// Prepare divides the data, and makes the training sets. Without examples in test, it holds some of the data out.
// searched is Outcome.Searched. An export has every claim as a question, and holds nothing out.
func (s *Spec) Prepare(data, test dataset.Set, searched bool) (p Plan, err error) {
	all := len(data.Examples) + len(test.Examples)
	given := len(test.Examples) > 0
	data.Examples, test.Examples = usable(data.Examples, searched), usable(test.Examples, searched)
	p.note(all-len(data.Examples)-len(test.Examples), leftOut)
	if len(data.Examples) == 0 || given && len(test.Examples) == 0 {
		return p, errNoEvidence
	}
	related := relate(slices.Concat(data.Examples, test.Examples), s.Seed)
	if s.Export {
		p.TrainingSets = [][]Example{p.questions(related, data.Sample(s.Limit, s.Seed))}
		return p, nil
	}
	if !given {
		test, data = s.holdOut(data, s.TestLimit, searched)
	}
	p.Test = test.Sample(s.TestLimit, s.Seed)
	if s.Job == Verifier {
		p.Calibration, data = s.holdOut(without(data, test), s.TestLimit/2+1, searched)
		p.Calibration = p.Calibration.Sample(s.TestLimit/2+1, s.Seed)
	}
	data = without(without(data, test), p.Calibration).Sample(s.Limit, s.Seed)
	switch {
	case len(p.Test.Examples) == 0:
		return p, fact.BadInput("there is too little data to hold a fifth of it out, " +
			"since claims that share a document or a sentence of evidence stay together; " +
			"add claims with other evidence, or name some to test on with --test")
	case len(data.Examples) == 0:
		return p, fact.BadInput("every claim of the data is also in --test, and none that is tested on is learnt from; " +
			"leave --test out, and some are held out for it")
	}

	switch s.Job {
	case QA:
		p.Test, _ = related.withContexts(p.Test)
		p.TrainingSets = [][]Example{p.questions(related, data)}
	case Generator:
		p.TrainingSets = p.prompts(data)
	case Verifier:
		if !searched {
			p.Test, p.Calibration = related.withPremises(p.Test), related.withPremises(p.Calibration)
			p.Notes = append(p.Notes, "The figures are on the claims' own evidence. A check also reads near misses, "+
				"so try the model with `factflow eval claims` on your sources before you rely on it.")
		}
		p.TrainingSets = [][]Example{p.pairs(related.withPremises(data))}
		if searched {
			p.TrainingSets[0] = append(p.TrainingSets[0], p.nearMisses(data)...)
		}
	}
	for i, part := range s.Job.Parts() {
		if len(p.TrainingSets[i]) == 0 {
			return p, fact.BadInput("there is too little data: no %s is left to learn from. %s",
				strings.TrimSpace(part+" claim"), strings.Join(p.Notes, " "))
		}
	}
	if s.Job == Verifier {
		p.warnOfThinData()
	}
	return p, nil
}

func (p *Plan) warnOfThinData() {
	const fewToCalibrate = 50
	for _, label := range []fact.Verdict{fact.Supported, fact.Refuted} {
		if !slices.ContainsFunc(p.TrainingSets[0], func(e Example) bool { return e.Stance == stances[label] }) {
			p.Notes = append(p.Notes, fmt.Sprintf("No %s claim was learnt from, so the model may stop giving that verdict.", label))
		}
	}
	if n := len(p.Calibration.Examples); n == 0 {
		p.Notes = append(p.Notes, "Too few claims are left to refit the decision layer, so the model's confidence is uncalibrated.")
	} else if n < fewToCalibrate {
		p.note(n, "The decision layer was refitted to only %s, so the model's confidence is rough.")
	}
}

// usable has the claims that can teach something. A model sees no dates, so to it an outdated claim is refuted,
// and only a search finds the earlier evidence that tells the two apart.
func usable(examples []dataset.Example, searched bool) (kept []dataset.Example) {
	if !slices.ContainsFunc(examples, func(e dataset.Example) bool { return len(e.Given) > 0 }) {
		return nil
	}
	for _, e := range examples {
		if e.Label == fact.Outdated && !searched {
			e.Label = fact.Refuted
		}
		if e.Fault() == "" && (e.Label == fact.NotEnoughInfo || len(e.Given) > 0 && stances[e.Label] != "") {
			kept = append(kept, e)
		}
	}
	return kept
}

// holdOut takes whole articles, up to a fifth of the claims or about most. A set that is already split stays so.
// Where claims are searched for, judged pairs are not taken: their labels are not what a search should find.
func (s *Spec) holdOut(set dataset.Set, most int, searched bool) (held, rest dataset.Set) {
	var kept []dataset.Example
	if searched {
		kept = set.Without(func(e dataset.Example) bool { return !isJudged(e) }).Examples
		set = set.Without(isJudged)
	}
	isTest := func(e dataset.Example) bool { return e.Split == claimgen.Test }
	unsplit := slices.ContainsFunc(set.Examples, func(e dataset.Example) bool { return e.Split == "" })
	if unsplit || !slices.ContainsFunc(set.Examples, isTest) {
		set.Examples = split(set.Examples, min(0.2, float64(most)/float64(len(set.Examples))), s.Seed)
	}
	held, rest = set.Without(func(e dataset.Example) bool { return !isTest(e) }), set.Without(isTest)
	rest.Examples = append(rest.Examples, kept...)
	return held, rest
}

// split is claimgen.Split, except that judged pairs go by their statement. The passages that they share would tie all together.
func split(examples []dataset.Example, share float64, seed uint64) []dataset.Example {
	sided := slices.Clone(examples)
	for i, e := range sided {
		if isJudged(e) {
			sided[i].Given = nil
		}
	}
	sided = claimgen.Split(sided, share, seed)
	for i, e := range examples {
		sided[i].Given = e.Given
	}
	return sided
}

// without drops the claims that other has too, since data sets repeat a claim with other evidence.
func without(set, other dataset.Set) dataset.Set {
	seen := map[string]bool{}
	for _, e := range other.Examples {
		seen[strings.ToLower(e.Text)] = true
	}
	return set.Without(func(e dataset.Example) bool { return seen[strings.ToLower(e.Text)] })
}
