package scope

import (
	"encoding/json"
	"slices"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func TestShardsTeachWhatTheWholeCorpusDoes(t *testing.T) {
	docs := testenv.Rows[fact.Document](t, testenv.Shared(t, "data/disaster/articles.jsonl.gz"))
	shards := slices.Collect(slices.Chunk(docs, 7))
	lean := Lean{}
	for _, shard := range shards {
		lean.Add(UsageOf(shard).Lean)
	}
	var lessons []*Gazetteer
	for _, shard := range shards {
		lessons = append(lessons, Learn(shard, lean.Ordinary(UsageOf(shard).Capitalised)))
	}
	got, _ := json.Marshal(Merge(lessons, lean))
	whole := NewGazetteer(docs)
	if want, _ := json.Marshal(whole); len(whole.Known) < 100 || string(got) != string(want) {
		t.Errorf("the gazetteers differ, or know only %d names", len(whole.Known))
	}
}
