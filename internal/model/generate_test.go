package model

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"
	"testing"

	"factflow/internal/model/graph"
	"factflow/internal/model/hub"
	"factflow/internal/testenv"
)

var large = flag.Bool("large", false, "also test the default generator, which is a download of 1 GB and takes minutes")

// place is a stretch of one of the shared articles.
type place struct{ Article, Start, End int }

func readPlaces(t testing.TB) func(place) string {
	t.Helper()
	articles := testenv.Rows[struct{ Text string }](t, testenv.Shared(t, "data/disaster/articles.jsonl.gz"))
	return func(p place) string { return articles[p.Article].Text[p.Start:p.End] }
}

// generatorReference is what testdata/record.py wrote down for one T5.
type generatorReference struct {
	Model, Prefix string
	MaxTokens     int
	Own           []struct{ Sentence, Text string }
	Real          []struct {
		place
		Checksum uint32
	}
}

func generatorReferences(t testing.TB) []generatorReference {
	t.Helper()
	return slices.DeleteFunc(testenv.Rows[generatorReference](t, "testdata/generators.jsonl"), func(ref generatorReference) bool {
		return !*large && strings.HasPrefix(ref.Model, hub.DefaultGenerator+"@")
	})
}

func (r generatorReference) ownPrompts() (prompts []string) {
	for _, c := range r.Own {
		prompts = append(prompts, r.Prefix+c.Sentence)
	}
	return prompts
}

func (r generatorReference) realPrompts(t testing.TB) (prompts []string) {
	t.Helper()
	read := readPlaces(t)
	for _, c := range r.Real {
		prompts = append(prompts, r.Prefix+read(c.place))
	}
	return prompts
}

func draftsOf(t testing.TB, m Model, prompts []string, maxTokens int) []draft {
	t.Helper()
	l, err := m.load(t.Context(), graph.Text)
	if err != nil {
		t.Fatal(err)
	}
	drafts, err := l.generate(t.Context(), prompts, maxTokens)
	if err != nil {
		t.Fatal(err)
	}
	return drafts
}

func TestGenerateMatchesTransformers(t *testing.T) {
	for _, ref := range generatorReferences(t) {
		t.Run(strings.Split(ref.Model, "@")[0], func(t *testing.T) {
			r := newRuntime(t)
			texts, err := open(t, r, ref.Model, FP32).Generate(t.Context(), ref.ownPrompts(), ref.MaxTokens)
			if err != nil {
				t.Fatal(err)
			}
			for i, c := range ref.Own {
				if texts[i] != c.Text {
					t.Errorf("got  %q\nwant %q", texts[i], c.Text)
				}
			}
			if len(ref.Real) == 0 {
				return
			}
			// Int8 differs where two tokens are nearly tied, and from there on the texts part.
			for precision, least := range map[Precision]int{FP32: 98, Int8: 70} {
				t.Run(string(precision)+" on real sentences", func(t *testing.T) {
					same := 0
					for i, d := range draftsOf(t, open(t, r, ref.Model, precision), ref.realPrompts(t), ref.MaxTokens) {
						if crc32.ChecksumIEEE([]byte(strings.Trim(fmt.Sprint(d.ids), "[]"))) == ref.Real[i].Checksum {
							same++
						}
					}
					if t.Logf("%d of %d are the same", same, len(ref.Real)); 100*same < least*len(ref.Real) {
						t.Errorf("that is under %d %%", least)
					}
				})
			}
		})
	}
}

func TestGenerateIgnoresBatchAndThreads(t *testing.T) {
	prompts := []string{"", "Say yes.", "Paraphrase: " + strings.Repeat("The levee held through the night. ", 6)}
	for n := range 11 {
		prompts = append(prompts, fmt.Sprintf("Translate to German: %d shelters are %sopen.", n, strings.Repeat("still ", n)))
	}
	for _, precision := range []Precision{Int8, FP32} {
		t.Run(string(precision), func(t *testing.T) {
			m := open(t, newRuntime(t), hub.SmallGenerator, precision)
			l, err := m.load(t.Context(), graph.Text)
			if err != nil {
				t.Fatal(err)
			}
			var alone []draft
			for _, prompt := range prompts {
				alone = append(alone, draftsOf(t, m, []string{prompt}, 12)...)
			}
			for _, threads := range []int{1, 3} {
				l.gate = &gate{slots: threads}
				if together := draftsOf(t, m, prompts, 12); !reflect.DeepEqual(together, alone) {
					t.Errorf("on %d threads:\n got %v\nwant %v", threads, together, alone)
				}
			}
		})
	}
}

func TestGenerateAtItsLimits(t *testing.T) {
	m := open(t, newRuntime(t), hub.SmallGenerator, Int8)
	if texts, err := m.Generate(t.Context(), nil, 8); err != nil || len(texts) != 0 {
		t.Errorf("no prompts gave %q, %v", texts, err)
	}
	if d := draftsOf(t, m, []string{"Translate to German: " + strings.Repeat("The road is closed. ", 500)}, 3); len(d[0].ids) != 3 {
		t.Errorf("an overlong prompt and a limit of 3 gave %v", d)
	}
	for _, maxTokens := range []int{0, mostTokens + 1} {
		if _, err := m.Generate(t.Context(), []string{"Hello"}, maxTokens); err == nil {
			t.Errorf("a limit of %d tokens was accepted", maxTokens)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Generate(ctx, []string{"Hello"}, 8); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gave %v", err)
	}
}

func TestDecodeKeepsSigns(t *testing.T) {
	tokenizer := tokenizerOf(t, hub.SmallGenerator)
	for _, text := range []string{"$1,250.50 + 3% & #4 @ (5/6) = £7", "Water is <5 feet deep in Añasco, and ~3 in Río Grande."} {
		encoding, err := tokenizer.Encode(text, mostTokens)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := tokenizer.Decode(encoding.IDs, "Repeat {this}: "+text); err != nil || got != text {
			t.Errorf("got %q, %v\nwant %q", got, err, text)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, ref := range generatorReferences(b) {
		if len(ref.Real) == 0 {
			continue
		}
		for _, precision := range []Precision{Int8, FP32} {
			b.Run(strings.Split(ref.Model, "@")[0]+"/"+string(precision), func(b *testing.B) {
				m, prompts, tokens := open(b, newRuntime(b), ref.Model, precision), ref.realPrompts(b), 0
				draftsOf(b, m, nil, 1)
				for b.Loop() {
					for _, d := range draftsOf(b, m, prompts, ref.MaxTokens) {
						tokens += len(d.ids)
					}
				}
				b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
				b.ReportMetric(float64(b.N*len(prompts))/b.Elapsed().Seconds(), "prompts/s")
			})
		}
	}
}
