package model

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"factflow/internal/model/graph"
	"factflow/internal/model/hub"
	"factflow/internal/testenv"
)

// extractorReference is what testdata/record.py wrote down for one extractor.
type extractorReference struct {
	Model   string
	Longest []int
	Own     []struct {
		Question, Context string
		Answers           []Answer
	}
	Real []struct {
		Question, Context place
		Answers           []Answer
	}
}

// tinyReference is the same for the random checkpoints in testdata.
type tinyReference struct {
	Extractor  extractorReference
	Classifier struct {
		Model         string
		Pair          Pair
		Logits, First []float32
	}
}

func readTiny(t *testing.T) tinyReference {
	t.Helper()
	return testenv.Rows[tinyReference](t, "testdata/tiny.jsonl")[0]
}

func sameSpan(a, b Answer) bool { return a.Start == b.Start && a.End == b.End }

func TestAnswerMatchesTransformers(t *testing.T) {
	for _, ref := range append(testenv.Rows[extractorReference](t, "testdata/extractors.jsonl"), readTiny(t).Extractor) {
		t.Run(strings.Split(ref.Model, "@")[0], func(t *testing.T) {
			m := open(t, newRuntime(t), ref.Model, FP32)
			for _, c := range ref.Own {
				got, err := m.Answer(t.Context(), c.Question, c.Context, ref.Longest)
				if err != nil || !slices.EqualFunc(got, c.Answers, func(a, b Answer) bool { return sameSpan(a, b) && math.Abs(float64(a.Score-b.Score)) < 2e-3 }) {
					t.Errorf("%s\n got %v, %v\nwant %v", c.Question, got, err, c.Answers)
				}
			}
		})
	}
}

func TestAnswerMatchesTransformersOnRealArticles(t *testing.T) {
	testenv.Slow(t)
	ref, read := testenv.Rows[extractorReference](t, "testdata/extractors.jsonl")[0], readPlaces(t)
	for precision, least := range map[Precision]int{FP32: 98, Int8: 80} {
		t.Run(string(precision), func(t *testing.T) {
			m, got := open(t, newRuntime(t), ref.Model, precision), make([][]Answer, len(ref.Real))
			var group errgroup.Group
			for i, c := range ref.Real {
				group.Go(func() (err error) {
					got[i], err = m.Answer(t.Context(), read(c.Question), read(c.Context), ref.Longest)
					return err
				})
			}
			if err := group.Wait(); err != nil {
				t.Fatal(err)
			}
			same := 0
			for i, c := range ref.Real {
				if slices.EqualFunc(got[i], c.Answers, sameSpan) {
					same++
				}
			}
			if t.Logf("%d of %d have the same spans at every length", same, len(ref.Real)); 100*same < least*len(ref.Real) {
				t.Errorf("that is under %d %%", least)
			}
		})
	}
}

func TestAnswerAtItsLimits(t *testing.T) {
	m := open(t, newRuntime(t), "testdata/tiny-bert", Int8)
	if got, err := m.Answer(t.Context(), "Who?", " \n", []int{5}); err != nil || !slices.Equal(got, []Answer{{Score: -math.MaxFloat32}}) {
		t.Errorf("a blank context gave %v, %v", got, err)
	}
	if got, err := m.Answer(t.Context(), strings.Repeat("why ", 1000), " x ", []int{math.MaxInt}); err != nil || !sameSpan(got[0], Answer{Start: 1, End: 2}) {
		t.Errorf("an overlong question gave %v, %v", got, err)
	}
	if _, err := m.Answer(t.Context(), "Who?", "Me.", []int{5, 0}); err == nil {
		t.Error("a longest answer of 0 tokens was accepted")
	}
}

func TestWindowsCoverAnyContext(t *testing.T) {
	for _, name := range []string{hub.DefaultExtractor, hub.DefaultEmbedder} {
		tokenizer := tokenizerOf(t, name)
		testenv.Property(t, func(t *rapid.T) {
			const size, overlap = 24, 8
			part := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{" ", "levee", "e\u0301", "\u00e9", "\u00ad", "\ud64d\uc218", "\xff", "\u0130"}))
			text := strings.Join(rapid.SliceOfN(part, 0, 40).Draw(t, "parts"), "")
			windows, err := tokenizer.Windows("Who is it?", text, size)
			if err != nil {
				t.Fatal(err)
			}
			var ids []int64
			for i, w := range windows {
				ids = append(ids, w.IDs[w.First+min(i, 1)*overlap:w.First+len(w.Spans)]...)
				for _, s := range w.Spans {
					if len(w.IDs) > size || s.Start >= s.End || (utf8.ValidString(text) && !utf8.ValidString(text[s.Start:s.End])) {
						t.Fatalf("a window of %d tokens has the span %v", len(w.IDs), s)
					}
				}
			}
			if want, err := tokenizer.IDs(text); err != nil || !slices.Equal(ids, want) {
				t.Fatalf("got %v\nwant %v, %v", ids, want, err)
			}
		})
	}
}

func TestCheckAcceptsOnlyACheckpointsHeads(t *testing.T) {
	for name, heads := range map[string][]graph.Head{ // the checkpoint's own comes first
		hub.DefaultEmbedder:        {graph.Hidden},
		hub.DefaultVerifier:        {graph.Logits, graph.Hidden},
		hub.DefaultExtractor:       {graph.Spans, graph.Hidden},
		hub.DefaultGenerator:       {graph.Text},
		"testdata/tiny-distilbert": {graph.Logits, graph.Hidden},
	} {
		m := open(t, newRuntime(t), name, "")
		if config, err := m.Config(t.Context()); err != nil || config.Head() != heads[0] {
			t.Errorf("%s has the head %q, %v", name, config.Head(), err)
		}
		for _, head := range []graph.Head{graph.Hidden, graph.Logits, graph.Spans, graph.Text} {
			if err := m.Check(t.Context(), head); (err == nil) != slices.Contains(heads, head) {
				t.Errorf("%s with the head %q: %v", name, head, err)
			}
		}
	}
}
