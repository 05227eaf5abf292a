package finetune

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
	"factflow/internal/testenv"
)

func read(t *testing.T, claims, corpus string) dataset.Set {
	t.Helper()
	file := func(name string) dataset.File {
		data, err := os.ReadFile(testenv.Shared(t, "data/"+name+".jsonl.gz"))
		if err != nil {
			t.Fatal(err)
		}
		return dataset.File{Name: name + ".jsonl.gz", Data: data}
	}
	format, _ := dataset.Detect(file(claims))
	set, err := dataset.Read(format, file(claims))
	if err == nil && corpus != "" {
		err = set.AddCorpus(file(corpus), true)
	}
	if set.Finish(); err != nil {
		t.Fatal(err)
	}
	return set
}

func TestConversionLosesNoClaim(t *testing.T) {
	for claims, corpus := range map[string]string{"fever-pages/dev": "fever-pages/wiki-pages", "scifact/claims_train": "scifact/corpus", "fever/dev.evidence": ""} {
		set, spec := read(t, claims, corpus), Defaults(QA)
		spec.Export = true
		plan, err := spec.Prepare(set, dataset.Set{}, false)
		var file bytes.Buffer
		if err != nil || WriteSQuAD(&file, plan.TrainingSets[0]) != nil {
			t.Fatal(err)
		}
		var squad struct {
			Data []struct {
				Paragraphs []struct {
					Context string
					QAs     []struct {
						ID, Question string
						Impossible   bool `json:"is_impossible"`
						Answers      []struct {
							Text  string
							Start int `json:"answer_start"`
						}
					}
				}
			}
		}
		if err := json.Unmarshal(file.Bytes(), &squad); err != nil {
			t.Fatal(err)
		}
		answers, asked, ids := map[string][]string{}, map[string]bool{}, map[string]bool{}
		for _, article := range squad.Data {
			page := article.Paragraphs[0]
			for _, q := range page.QAs {
				if ids[q.ID] || q.Impossible != (len(q.Answers) == 0) {
					t.Errorf("%s: %+v", claims, q)
				}
				id, _, _ := strings.Cut(q.ID, "#")
				ids[q.ID], asked[id] = true, true
				for _, a := range q.Answers {
					if answers[id] = append(answers[id], a.Text); !strings.HasPrefix(string([]rune(page.Context)[a.Start:]), a.Text) {
						t.Errorf("%s: the answer of %s is not at its offset", claims, q.ID)
					}
				}
			}
		}
		for _, e := range set.Examples {
			answered := slices.ContainsFunc(e.Given, func(q dataset.Quote) bool { return strings.Contains(strings.Join(answers[e.ID], "\n"), q.Text) })
			if decided := e.Label != fact.NotEnoughInfo; (!decided || len(e.Given) > 0) && (!asked[e.ID] || answered != decided) {
				t.Errorf("%s: the %s claim %s has the answers %q", claims, e.Label, e.ID, answers[e.ID])
			}
		}
	}
}

func TestAnswersAreFoundHoweverTheyAreSpaced(t *testing.T) {
	doc := &fact.Document{URL: "a", Text: "Roads are shut.\nThe café\u00a0is  open (daily).\nRoads are shut.\nCall us."}
	for want, set := range map[string][]dataset.Quote{
		"[{16 44}]":        {{Text: "the café is open (daily)."}},
		"[{45 69}]":        {{Line: 4, Text: "Call us."}, {Line: 3, Text: "Roads are shut."}},
		"[{0 15} {61 69}]": {{Line: 1, Text: "Roads are shut."}, {Line: 4, Text: "Call us."}},
		"[]":               {{Document: "b", Text: "Call us."}},
	} {
		if got := fmt.Sprint(answersIn(doc, dataset.Example{Gold: [][]dataset.Quote{set}})); got != want {
			t.Errorf("%v: got %s, want %s", set, got, want)
		}
	}
}

func TestNothingIsBothLearntAndTested(t *testing.T) {
	testenv.Slow(t)
	set := read(t, "fever/dev.evidence", "")
	for _, job := range []Job{QA, Generator, Verifier} {
		spec := Defaults(job)
		plan, err := spec.Prepare(set, dataset.Set{}, false)
		if n := len(plan.Test.Examples); err != nil || n < 500 || n > spec.TestLimit {
			t.Fatalf("%s: %d claims to test on: %v", job, n, err)
		}
		part := map[string]string{}
		for name, examples := range map[string][]dataset.Example{"test": plan.Test.Examples, "calibration": plan.Calibration.Examples} {
			for _, e := range examples {
				if part[e.Text] != "" && part[e.Text] != name || job == Verifier && len(e.Given) == 0 {
					t.Errorf("%s: %q is in two parts, or has no premise", job, e.Text)
				}
				part[e.Text] = name
			}
		}
		for _, l := range slices.Concat(plan.TrainingSets...) {
			if part[l.Claim] != "" {
				t.Errorf("%s: %q is learnt, and in the %s", job, l.Claim, part[l.Claim])
			}
		}
	}
}

func TestTwoLabelsGetNeutralPairs(t *testing.T) {
	var p Plan
	examples := p.pairs(read(t, "fever/dev.evidence", "").TwoLabels())
	neutral := slices.DeleteFunc(slices.Clone(examples), func(l Example) bool { return l.Stance != fact.Neutral })
	if share := float64(len(neutral)) / float64(len(examples)); share < 0.12 || share > 0.13 {
		t.Errorf("the neutral share is %.3f", share)
	}
}

func TestANearMissDoesNotRestateTheEvidence(t *testing.T) {
	const gold, miss = "The Harvey shelter takes pets from Monday on.", "Buses to the shelter leave town hall every hour, with no fare."
	doc := dataset.Document("a", "", []string{"From Monday on, Harvey's shelter takes pets.", gold, "Schools stay closed for another week.", miss})
	e := dataset.Example{Claim: fact.Claim{Text: "The shelter takes pets."}, Label: fact.Supported, Given: []dataset.Quote{{Document: "a", Text: gold}}}
	var p Plan
	examples := p.nearMisses(dataset.Set{Examples: []dataset.Example{e}, Corpus: []fact.Document{doc}})
	if len(examples) != 1 || examples[0].Text != miss || examples[0].Stance != fact.Neutral {
		t.Errorf("got %+v", examples)
	}
}

func TestTooLittleDataIsNamed(t *testing.T) {
	bare := dataset.Example{Claim: fact.Claim{Text: "The bridge is open."}, Label: fact.Supported}
	one := bare
	one.Given = []dataset.Quote{{Text: "The bridge is open again."}}
	for want, e := range map[string]dataset.Example{"--corpus": bare, `"evidence" column`: bare, "too little data": one} {
		spec := Defaults(Verifier)
		if _, err := spec.Prepare(dataset.Set{Examples: []dataset.Example{e}}, dataset.Set{}, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestThinDataIsWarnedOf(t *testing.T) {
	var set dataset.Set
	for i := range 30 {
		set.Examples = append(set.Examples, dataset.Example{
			Claim: fact.Claim{Text: fmt.Sprintf("Bridge %d is open.", i)}, Label: fact.Supported, Given: []dataset.Quote{{Text: fmt.Sprintf("Bridge %d is open again.", i)}},
		})
	}
	spec := Defaults(Verifier)
	p, err := spec.Prepare(set, dataset.Set{}, false)
	if err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, strings.Join(p.Notes, " "), "No refuted claim", "refitted to only 5 claims")
	if _, err := spec.Prepare(set, set, false); err == nil || !strings.Contains(err.Error(), "also in --test") {
		t.Errorf("for a test that is the data: %v", err)
	}
}

func TestAReviewTeachesTheEvidenceOnItsSide(t *testing.T) {
	r := fact.Result{Claim: "Apply by May 1.", Evidence: []fact.Evidence{{Text: "old", Stance: fact.Supports}, {Text: "new", Stance: fact.Refutes}}}
	for verdict, want := range map[fact.Verdict]string{fact.Outdated: "new", fact.Supported: "old", fact.NotEnoughInfo: "old new"} {
		if got := dataset.Premise(Reviewed(r, verdict).Given); got != want {
			t.Errorf("%s: got %q, want %q", verdict, got, want)
		}
	}
}

func TestFindings(t *testing.T) {
	for want, right := range map[Finding][2]int{Better: {50, 80}, Worse: {80, 50}, Unclear: {80, 79}} {
		var examples []dataset.Example
		var predictions [2][]score.Prediction
		for i := range 100 {
			examples = append(examples, dataset.Example{Label: fact.Supported})
			for side, n := range right {
				predictions[side] = append(predictions[side], score.Prediction{Verdict: map[bool]fact.Verdict{true: fact.Supported, false: fact.Refuted}[i < n]})
			}
		}
		if c := CompareVerdicts(examples, predictions, 1); c.Finding != want || c.Figures[0].After != float64(right[1])/100 {
			t.Errorf("%v: got %+v, want %s", right, c, want)
		}
	}
}
