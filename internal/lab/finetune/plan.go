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

// Lesson is one thing to learn.
type Lesson struct {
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
	// Lessons has those of each of Job.Parts.
	Lessons [][]Lesson
	// Test is what the models are compared on, and Calibration what a verifier's decision layer is fitted to.
	Test, Calibration dataset.Set
	// Notes say what was left out or made up.
	Notes []string
}

const leftOut = "Left out for want of a label or of evidence, or as conflicting: %s."

var errNoEvidence = fact.BadInput(`the data to learn from or to test on has no claim with both a label and the text of its evidence; give that in an "evidence" column, ` +
	"or, where the evidence only points to a sentence, name FEVER's pages or SciFact's abstracts with --corpus, or your documents with --source")

func (p *Plan) note(claims int, format string) {
	if claims > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf(format, english.Plural(claims, "claim", "")))
	}
}

// Prepare divides the data, and makes the lessons. Without examples in test, it holds some of the data out.
// searched is Outcome.Searched.
func (s *Spec) Prepare(data, test dataset.Set, searched bool) (p Plan, err error) {
	all := len(data.Examples) + len(test.Examples)
	given := len(test.Examples) > 0
	data.Examples, test.Examples = usable(data.Examples, searched), usable(test.Examples, searched)
	p.note(all-len(data.Examples)-len(test.Examples), leftOut)
	if len(data.Examples) == 0 || given && len(test.Examples) == 0 {
		return p, errNoEvidence
	}
	related := relate(slices.Concat(data.Examples, test.Examples), s.Seed)
	if !given {
		data, test = s.holdOut(data, s.TestLimit)
	}
	if p.Test = test.Sample(s.TestLimit, s.Seed); s.Job == Verifier {
		data, p.Calibration = s.holdOut(without(data, test), s.TestLimit/2+1)
		p.Calibration = p.Calibration.Sample(s.TestLimit/2+1, s.Seed)
	}
	data = without(without(data, test), p.Calibration).Sample(s.Limit, s.Seed)
	switch {
	case len(p.Test.Examples) == 0:
		return p, fact.BadInput("there is too little data to hold a fifth of it out, since claims that share a document or a sentence of evidence stay together; add claims with other evidence, or name some to test on with --test")
	case len(data.Examples) == 0:
		return p, fact.BadInput("every claim of the data is also in --test, and none that is tested on is learnt from; leave --test out, and some are held out for it")
	}

	switch s.Job {
	case QA:
		p.Test, _ = related.withContexts(p.Test)
		p.Lessons = [][]Lesson{p.questions(related, data)}
	case Generator:
		p.Lessons = p.prompts(data)
	case Verifier:
		if !searched {
			p.Test, p.Calibration = related.withPremises(p.Test), related.withPremises(p.Calibration)
			p.Notes = append(p.Notes, "The figures are on the claims' own evidence. A check also reads near misses, so try the model with `factflow eval claims` on your sources before you rely on it.")
		}
		p.Lessons = [][]Lesson{p.pairs(related.withPremises(data))}
		if searched {
			p.Lessons[0] = append(p.Lessons[0], p.nearMisses(data)...)
		}
	}
	for i, part := range s.Job.Parts() {
		if len(p.Lessons[i]) == 0 {
			return p, fact.BadInput("there is too little data: no %s is left to learn from. %s", strings.TrimSpace(part+" claim"), strings.Join(p.Notes, " "))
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
		if !slices.ContainsFunc(p.Lessons[0], func(l Lesson) bool { return l.Stance == stanceOf(label) }) {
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
		if e.Fault() == "" && (e.Label == fact.NotEnoughInfo || len(e.Given) > 0 && stanceOf(e.Label) != "") {
			kept = append(kept, e)
		}
	}
	return kept
}

// holdOut takes whole articles, up to a fifth of the claims or about most. A set that is already split stays so.
func (s *Spec) holdOut(set dataset.Set, most int) (rest, held dataset.Set) {
	examples := set.Examples
	side := func(name string) func(dataset.Example) bool {
		return func(e dataset.Example) bool { return e.Split == name }
	}
	if slices.ContainsFunc(examples, side("")) || !slices.ContainsFunc(examples, side(claimgen.Test)) {
		examples = claimgen.Split(examples, min(0.2, float64(most)/float64(len(examples))), s.Seed)
	}
	rest, held = set, set
	rest.Examples = slices.DeleteFunc(slices.Clone(examples), side(claimgen.Test))
	held.Examples = slices.DeleteFunc(slices.Clone(examples), func(e dataset.Example) bool { return e.Split != claimgen.Test })
	return rest, held
}

// without drops the claims that other has too, since data sets repeat a claim with other evidence.
func without(set, other dataset.Set) dataset.Set {
	seen := map[string]bool{}
	for _, e := range other.Examples {
		seen[strings.ToLower(e.Text)] = true
	}
	set.Examples = slices.DeleteFunc(slices.Clone(set.Examples), func(e dataset.Example) bool { return seen[strings.ToLower(e.Text)] })
	return set
}
