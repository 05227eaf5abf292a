package retrieve

import (
	"fmt"
	"slices"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/text/sentence"
)

func TestALaterSentenceOnTheSubjectIsACandidateHoweverItRanks(t *testing.T) {
	var corpus Corpus
	for _, place := range []string{"Ash", "Beech", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Pine"} {
		text := fmt.Sprintf("Free evacuation buses are running from the %s depot every hour. ", place) +
			fmt.Sprintf("%s residents can board free evacuation buses, running all day, at their %[1]s school.", place)
		corpus = append(corpus, fact.Document{URL: place, Date: "2025-03-09", Text: text})
	}
	corpus = append(corpus, fact.Document{URL: "update", Date: "2025-03-10", Text: "The last of the buses has left. The weather is mild."})
	for i := range corpus {
		corpus[i].Sentences = sentence.Split(corpus[i])
	}
	index, err := NewIndex(corpus, nil)
	if err != nil {
		t.Fatal(err)
	}
	hits := index.Candidates(fact.Statement{Text: "Free evacuation buses are running", AsOf: "2025-03-10"}, nil)
	if !slices.ContainsFunc(hits, func(h Hit) bool { return corpus[h.Document].URL == "update" && h.Sentence == 0 }) {
		t.Errorf("the update is not among %d candidates", len(hits))
	}
}
