package retrieve

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func unitVectors(n, width int) [][]float32 {
	random, vectors := rand.New(rand.NewPCG(1, 2)), make([][]float32, n)
	for i := range vectors {
		for range width {
			vectors[i] = append(vectors[i], float32(random.NormFloat64()/math.Sqrt(float64(width))))
		}
	}
	return vectors
}

func TestWhereACorpusIsCutChangesNoRanking(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Fields("flood aid road shelter water closed open.")), 0, 20), func(w []string) string { return strings.Join(w, " ") })
	testenv.Property(t, func(t *rapid.T) {
		c := corpusOf(rapid.SliceOfN(text, 2, 12).Draw(t, "texts")...)
		vectors := unitVectors(len(c.Searchable())+1, 70)
		own, vectors := vectors[0], vectors[1:]
		whole, err := NewIndex(c, vectors)
		if err != nil {
			t.Fatal(err)
		}
		all := vectors
		var segments []Segment
		for shard := range slices.Chunk(c, rapid.IntRange(1, 5).Draw(t, "size")) {
			n := len(shard.Searchable())
			data, _ := BuildSegment(shard, vectors[:n])
			s, err := OpenSegment(data, nil)
			if segments, vectors = append(segments, s), vectors[n:]; err != nil {
				t.Fatal(err)
			}
		}
		joined, err := JoinSegments(c, segments, scope.NewGazetteer(c))
		if err != nil {
			t.Fatal(err)
		}
		claim := fact.Statement{Text: text.Draw(t, "claim"), AsOf: c[len(c)-2].Date}
		meaning := meaningOf(whole, claim, own, all)
		for name, search := range map[string]func(*Index) []Hit{
			"by both":    func(x *Index) []Hit { return x.Candidates(claim, meaning) },
			"by vectors": func(x *Index) []Hit { return x.Best(claim, meaning) },
			"by words":   func(x *Index) []Hit { return x.Best(claim, nil) },
		} {
			if got, want := search(joined), search(whole); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %v, want %v", name, got, want)
			}
		}
	})
}

func TestProductsAreNearlyExact(t *testing.T) {
	vectors := unitVectors(300, 383)
	x, err := NewIndex(corpusOf(strings.Repeat("The road is closed.\n", len(vectors))), vectors)
	if err != nil {
		t.Fatal(err)
	}
	query := slices.Clone(vectors[7])
	for j := range query {
		query[j] = (query[j] + vectors[200][j]) / 1.4
	}
	scores := x.products(newProbe(query), x.view(fact.Statement{AsOf: always}))
	for i, v := range vectors {
		var want float32
		for j := range v {
			want += v[j] * query[j]
		}
		if math.Abs(float64(scores[i]-want)) > 0.002 {
			t.Errorf("sentence %d got %g, want %g", i, scores[i], want)
		}
	}
}

func TestACutSegmentIsRefused(t *testing.T) {
	data, err := BuildSegment(corpusOf("The road is closed."), unitVectors(1, 8))
	for n := range len(data) {
		if _, cut := OpenSegment(data[:n], nil); err != nil || cut == nil {
			t.Fatalf("%d of %d bytes were accepted; %v", n, len(data), err)
		}
	}
}
