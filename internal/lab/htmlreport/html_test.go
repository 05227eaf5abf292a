package htmlreport

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	stdhtml "html"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/disc"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
	"factflow/internal/testenv"
)

func search(retriever check.Retriever, longest, k int, verifier check.Verifier) check.Pipeline {
	return check.Pipeline{Search: check.Search{Retriever: retriever, Scope: check.Corpus, Longest: longest}, K: k, Verifier: verifier}
}

// record has n claims, of which every fourth is refuted. A pipeline gets the first 6-K of them wrong,
// and the baseline none. The gold sentence of claim i is found at rank 1 + i%2.
func record(format dataset.Format, n int, pipelines ...check.Pipeline) *experiment.Record {
	r := &experiment.Record{Spec: &experiment.Spec{Name: "floods", Seed: 42}, Models: []experiment.Model{{Job: "verify", Name: "acme/nli"}}}
	r.Tested.Format = format
	for i := range n {
		e := dataset.Example{Claim: fact.Claim{ID: fmt.Sprint(i), Text: fmt.Sprintf("Shelter %d is open.", i)}, Label: fact.Supported, Kind: "rules"}
		e.Gold = [][]dataset.Quote{{{Document: "shelters", Line: i + 1, Text: fmt.Sprintf("News of shelter %d.", i), Stance: fact.Supports}}}
		if i%4 == 3 {
			e.Label = fact.Refuted
		}
		r.Tested.Examples = append(r.Tested.Examples, e)
	}
	for _, p := range pipelines {
		figures := experiment.Figures{Name: p.Name(), Pipeline: p}
		if p.Verifier != check.NLI {
			figures.Training = &experiment.Training{Examples: 80, Curve: []disc.Epoch{
				{Epoch: 1, Loss: 0.7, Accuracy: 0.5, HeldOut: 8, HeldOutLoss: 0.75, HeldOutAccuracy: 0.375},
				{Epoch: 2, Loss: 0.4, Accuracy: 0.8, HeldOut: 8, HeldOutLoss: 0.55, HeldOutAccuracy: 0.625},
			}}
		}
		var predictions []score.Prediction
		for i, e := range r.Tested.Examples {
			predictions = append(predictions, predict(p, i, e))
		}
		r.Pipelines, r.Predictions = append(r.Pipelines, figures), append(r.Predictions, predictions)
	}
	return r
}

func predict(p check.Pipeline, i int, e dataset.Example) score.Prediction {
	found := []dataset.Quote{e.Gold[0][0], {Document: "roads", Line: 1, Text: "Roads are shut."}}
	if i%2 == 1 {
		slices.Reverse(found)
	}
	answer := score.Prediction{ID: e.ID, Verdict: e.Label, Confidence: 0.85, Evidence: found[:min(p.K, 2)]}
	if i < 6-p.K && p.Verifier != check.ClaimOnly {
		answer.Verdict = map[fact.Verdict]fact.Verdict{fact.Supported: fact.Refuted, fact.Refuted: fact.Supported}[e.Label]
	}
	if p.Retriever == check.QA {
		answer.Answer = found[0].Text
	}
	return answer
}

func render(t *testing.T, r *experiment.Record) string {
	t.Helper()
	r.Evaluate()
	var b strings.Builder
	if err := Write(&b, r); err != nil {
		t.Fatal(err)
	}
	for _, broken := range []string{"NaN", "Inf", "ZgotmplZ", "%!"} {
		if strings.Contains(b.String(), broken) {
			t.Errorf("the page has %q", broken)
		}
	}
	return b.String()
}

// text is what a reader sees, with one space between any two words or cells.
func text(page string) string {
	_, body, _ := strings.Cut(page, "<body>")
	return strings.Join(strings.Fields(stdhtml.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(body, " "))), " ")
}

func TestShowsWhatApplies(t *testing.T) {
	bm25 := func(k int, v check.Verifier) check.Pipeline { return search(check.BM25, 0, k, v) }
	nli := bm25(5, check.NLI)
	for _, c := range []struct {
		name        string
		record      *experiment.Record
		change      func(*experiment.Record)
		want, avoid []string
	}{{
		name:   "figures of a sweep over k",
		record: record(dataset.Claims, 20, bm25(1, check.NLI), bm25(2, check.NLI), bm25(3, check.NLI)),
		change: func(r *experiment.Record) { r.Tested.Notes = []string{"Two rows were left out."} },
		want: []string{
			"floods Format claims Claims 20 Seed 42 Model: verify acme/nli Warning: Two rows were left out.",
			"75.0 50.0 50.0 50.0 0.500 bm25-corpus-k2-nli 80.0",
			"Sentences (k) bm25-corpus 1 50.0 2 100.0 3 100.0 bm25-corpus-k1-nli first pipeline",
			"bm25-corpus-k3-nli most accurate pipeline Accuracy is 85.0 %", "Other pipelines bm25-corpus-k2-nli",
			"supported 15 91.7 73.3 81.5", "Label supported refuted supported 11 4 refuted 1 4", "rules 20 75.0", "80–90 20 85.0 75.0",
			"lead. Shelter 3 is open. Labelled refuted , answered supported with confidence 85.0 %. Claim 3 " +
				"Evidence found Roads are shut. roads line 1 Gold evidence News of shelter 3. shelters line 4",
		},
		avoid: []string{"FEVER", "SciFact", "Exact match", "Claim only", "longest answer", "Training", "model-labelled"},
	}, {
		name: "FEVER's score", record: record(dataset.FEVER, 20, nli),
		want: []string{"FEVER", "0.750 95.0 66.7"}, avoid: []string{"SciFact"},
	}, {
		name: "SciFact's scores", record: record(dataset.SciFact, 20, nli),
		want: []string{"SciFact F1", "Sentence, label"}, avoid: []string{"FEVER"},
	}, {
		name:   "the longest answer, in order",
		record: record(dataset.Claims, 20, search(check.QA, 130, 5, check.NLI), search(check.QA, 30, 5, check.NLI)),
		want:   []string{"Exact match", "qa130-corpus qa30-corpus 1 50.0 50.0", "qa-corpus-k5-nli 30 95.0 130 95.0", "qa-corpus-k5 30 50.0 130 50.0"},
	}, {
		name:   "a head beside its baseline, which is never the best",
		record: record(dataset.Claims, 20, bm25(5, check.DisC), bm25(5, check.ClaimOnly)),
		want: []string{
			"75.0 100.0 50.0 100.0 66.7 0.750 claim-only 100.0 100.0–100.0 0.0 0.0 75.0 – – – – –", "first and most accurate",
			"Epoch training held out 1 0.700 0.750 2 0.400 0.550", "1 50.0 37.5 2 80.0 62.5",
		},
	}, {
		name: "training that diverged, with nothing held out", record: record(dataset.Claims, 20, bm25(5, check.DisC)),
		change: func(r *experiment.Record) {
			r.Pipelines[0].Training.Curve = []disc.Epoch{{Epoch: 1, Loss: 3}, {Epoch: 2, Loss: math.Inf(1)}, {Epoch: 3, Loss: math.NaN()}}
		},
		want: []string{"Epoch training 1 3.000 Accuracy by epoch"}, avoid: []string{"held out"},
	}, {
		name: "given evidence is no search", record: record(dataset.VitaminC, 4, search(check.Given, 0, 5, check.NLI)),
		change: func(r *experiment.Record) {
			r.Tested.Examples[0].Gold, r.Tested.Examples[0].Given = nil, slices.Repeat([]dataset.Quote{{Text: strings.Repeat("é", 600)}}, 7)
		},
		want: []string{"Given evidence " + strings.Repeat("é", 500) + " […]", "And 2 more."}, avoid: []string{"Recall against k", "Retrieval"},
	}, {
		name: "predictions out of order or missing", record: record(dataset.Claims, 3, nli),
		change: func(r *experiment.Record) {
			r.Predictions[0] = []score.Prediction{r.Predictions[0][1], r.Predictions[0][0]}
		},
		want: []string{"Claim 0 Evidence found News of shelter 0.", "answered unchecked with confidence 0.0 %. Claim 2 Evidence found None."},
	}, {
		name: "what generation dropped", record: record(dataset.DisFact, 4, nli),
		change: func(r *experiment.Record) {
			r.Generation = &claimgen.Report{Generated: 7, Kept: 4, Counts: []claimgen.Count{
				{Generator: claimgen.T5, Label: fact.Supported, Reason: claimgen.Kept, N: 4},
				{Generator: claimgen.T5, Label: fact.Refuted, Reason: claimgen.Copy, N: 3, Samples: []claimgen.Sample{{Claim: "Aid is here.", Sentence: "Aid is here!"}}},
			}}
		},
		want: []string{"4, model-labelled", "Of 7 claims generated, the filter kept 4.", "4 t5, supported: kept", "3 t5, refuted: dropped, copy of the source Aid is here. From: Aid is here!"},
	}, {
		name: "a blind set", record: record(dataset.FEVER, 20, nli),
		change: func(r *experiment.Record) {
			for i := range r.Tested.Examples {
				r.Tested.Examples[i].Label = ""
			}
		},
		want: []string{"no labels", "Pipeline supported refuted bm25-corpus-k5-nli 14 6"}, avoid: []string{"Accuracy", "majority", "Worst errors"},
	}, {
		name: "one claim", record: record(dataset.Claims, 1, nli),
		change: func(r *experiment.Record) { r.Predictions[0][0].Verdict = fact.Supported },
		want:   []string{"Accuracy is 100.0 %", "No answer was wrong."}, avoid: []string{"most accurate", "Other pipelines"},
	}} {
		t.Run(c.name, func(t *testing.T) {
			if c.change != nil {
				c.change(c.record)
			}
			got := text(render(t, c.record))
			for _, want := range c.want {
				if !strings.Contains(got, want) {
					t.Errorf("the page lacks %q:\n%s", want, got)
				}
			}
			for _, avoid := range c.avoid {
				if strings.Contains(got, avoid) {
					t.Errorf("the page has %q", avoid)
				}
			}
		})
	}
}

func TestHostileTextStaysText(t *testing.T) {
	const hostile = `"></title></svg><script>alert(1)</script><a href="x"><img src=x>`
	r := record(dataset.Claims, 1, search(check.QA, 30, 5, check.NLI))
	quotes := []dataset.Quote{{Title: hostile, Text: hostile, Stance: hostile}, {Document: hostile}}
	r.Spec.Name, r.Models[0], r.Tested.Notes = hostile, experiment.Model{Job: hostile, Name: hostile}, []string{hostile}
	r.Tested.Examples[0] = dataset.Example{Claim: fact.Claim{ID: hostile, Text: hostile}, Label: fact.Supported, Kind: hostile, Change: hostile, Gold: [][]dataset.Quote{quotes}}
	r.Predictions[0][0] = score.Prediction{Verdict: fact.Refuted, Evidence: quotes, Answer: hostile}
	r.Generation = &claimgen.Report{Counts: []claimgen.Count{{Samples: []claimgen.Sample{{Claim: hostile, Sentence: hostile}}}}}
	page := render(t, r)
	if markup := regexp.MustCompile(`<(script|a|img|link)\b|href="[^#]|url\(|@import`).FindString(page); markup != "" {
		t.Errorf("the page has the markup %q", markup)
	}
	if got := strings.Count(text(page), hostile); got != 19 {
		t.Errorf("the text is shown %d times, want once for each of its 19 places", got)
	}
}

func TestPolicyAllowsOnlyTheStyleSheet(t *testing.T) {
	page := render(t, record(dataset.Claims, 4, search(check.BM25, 0, 5, check.NLI)))
	hash := sha256.Sum256([]byte(regexp.MustCompile(`(?s)<style>(.*)</style>`).FindStringSubmatch(page)[1]))
	want := "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	if !strings.Contains(stdhtml.UnescapeString(page), want) {
		t.Errorf("the page lacks the policy %s", want)
	}
	if strings.Contains(page, ` style="`) {
		t.Error("the page has a style attribute, which its policy blocks")
	}
}

func TestAHundredPipelinesGiveEqualBytesAndDistinctLines(t *testing.T) {
	var pipelines []check.Pipeline
	for i := range experiment.MaxPipelines {
		pipelines = append(pipelines, search(check.QA, 30+i, 5, check.NLI))
	}
	page := render(t, record(dataset.Claims, 8, pipelines...))
	if page != render(t, record(dataset.Claims, 8, pipelines...)) {
		t.Error("equal records gave different pages")
	}
	if got := strings.Count(page, "<details><summary>qa"); got != 99 {
		t.Errorf("%d pipelines are folded away, want 99", got)
	}
	if got := strings.Count(page, "-corpus</li>"); got != 100 {
		t.Errorf("%d searches have a line of recall, want 100", got)
	}
	for _, use := range regexp.MustCompile(`href="#(\w+)"`).FindAllStringSubmatch(page, -1) {
		if !strings.Contains(page, `id="`+use[1]+`"`) {
			t.Fatalf("%s is not defined", use[1])
		}
	}
}

func TestPointsLieWhereTheTicksSay(t *testing.T) {
	p := chart{decimals: 1}.draw(line{Points: []point{{5, 100}, {1, 50}, {3, 75}}})[0]
	if got, want := p.Lines[0].Points, []point{{frameLeft, frameBottom}, {196, 105}, {frameRight, frameTop}}; !slices.Equal(got, want) {
		t.Errorf("points = %v, want %v", got, want)
	}
	if got, want := []tick{p.XTicks[2], p.YTicks[0], p.YTicks[5]}, []tick{{196, "3"}, {frameBottom, "50"}, {frameTop, "100"}}; !slices.Equal(got, want) {
		t.Errorf("ticks = %v, want %v", got, want)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	r := record(dataset.Claims, 1, search(check.BM25, 0, 5, check.NLI))
	r.Evaluate()
	reader, w := io.Pipe()
	reader.Close()
	if err := Write(w, r); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("err = %v, want the writer's", err)
	}
}

func TestShowsWhatWasNotReadAndWhenEvidenceWasSaid(t *testing.T) {
	r, row := record(dataset.Claims, 8, search(check.BM25, 0, 1, check.NLI)), testenv.RowEvidence()
	r.Unread = []fact.Failure{{URL: "desk/<b>.doc", Reason: "save it as .docx"}}
	r.Predictions[0][0].Evidence = []dataset.Quote{{Text: row.Text, Statement: row.Statement, When: row.When(), Place: row.Place()}}
	testenv.Holds(t, text(render(t, r)), "desk/<b>.doc : save it as .docx", row.Statement, `sheet "North", row 4 , 2025-03-10 07:15 -04:00`)
}
