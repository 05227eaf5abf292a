package retrieve

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/text/sentence"
)

const always = "2100-01-01"

// corpusOf makes a document of each text, dated a day after the one before.
func corpusOf(texts ...string) Corpus {
	corpus := make(Corpus, len(texts))
	for i, text := range texts {
		corpus[i] = fact.Document{URL: fmt.Sprint(i), Date: fact.Date(fmt.Sprintf("2024-01-%02d", i+1)), Text: text}
		corpus[i].Sentences = sentence.Split(corpus[i])
	}
	return corpus
}

// search takes a vector for the claim and for each sentence, or none.
func search(c Corpus, retriever func(*Index, fact.Statement, *Meaning) []Hit, claim fact.Statement, vector []float32, vectors ...[]float32) []string {
	index, err := NewIndex(c, vectors)
	if err != nil {
		panic(err)
	}
	return c.Texts(retriever(index, claim, meaningOf(index, claim, vector, vectors)), premise.Alone)
}

// meaningOf serves every retriever. vectors has one for each searchable sentence.
func meaningOf(x *Index, claim fact.Statement, vector []float32, vectors [][]float32) *Meaning {
	if vector == nil {
		return nil
	}
	reach := x.Reach(claim)
	var sentences []Rounded
	for _, h := range reach.Hits() {
		sentences = append(sentences, Round(vectors[x.placeOf(h)]))
	}
	m := NewMeaning(vector, reach, sentences)
	m.Vector = vector
	return m
}

func TestRetrievers(t *testing.T) {
	words, meaning, other := "The shelters open at noon.", "Evacuees can sleep at the school.", "The bridge is closed."
	c, vectors := corpusOf(words+" "+other, meaning), [][]float32{{0, 1}, {-1, 0}, {1, 0}}
	claim := fact.Statement{Text: "A shelter opened", AsOf: always}
	own := claim
	own.Within = []string{"0"}
	for name, test := range map[string]struct{ got, want []string }{
		"by stems":          {search(c, (*Index).Best, claim, nil), []string{words}},
		"by vectors":        {search(c, (*Index).Best, claim, []float32{1, 0}, vectors...), []string{meaning, words, other}},
		"by both":           {search(c, (*Index).Candidates, claim, []float32{1, 1}, vectors...), []string{words, meaning, other}},
		"in its own":        {search(c, (*Index).Best, own, []float32{1, 0}, vectors...), []string{words, other}},
		"no given evidence": {search(c, (*Index).Openings, claim, nil), []string{}},
	} {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("%s: got %q, want %q", name, test.got, test.want)
		}
	}
}

func TestALaterDocumentChangesNoRanking(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Fields("flood aid road shelter water closed open.")), 1, 20), func(w []string) string { return strings.Join(w, " ") })
	testenv.Property(t, func(t *rapid.T) {
		all := corpusOf(rapid.SliceOfN(text, 2, 12).Draw(t, "texts")...)
		earlier := all[:rapid.IntRange(1, len(all)-1).Draw(t, "earlier")]
		claim := fact.Statement{Text: text.Draw(t, "claim"), AsOf: earlier[len(earlier)-1].Date}
		if got, want := search(all, (*Index).Best, claim, nil), search(earlier, (*Index).Best, claim, nil); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestBoilerplateDoesNotFillTheTop(t *testing.T) {
	const call = "Survivors who need help with an application can call the helpline on any day of the week until "
	c := corpusOf(append(slices.Repeat([]string{call + "June 3."}, 8), call+"July 9.", "The office is closed.")...)
	hits := c.Searchable()
	for i := range hits {
		hits[i].Score, hits[i].Signals = -float32(i), &match.Signals{}
	}
	top := slices.DeleteFunc(c.Top(hits), func(h Hit) bool { return h.Spare })
	if got, want := c.Texts(top, premise.Alone), []string{call + "June 3.", call + "July 9.", "The office is closed."}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestASentenceIsNoCopyOfItsOpposite(t *testing.T) {
	const shelter = "The emergency shelter at the county high school on Main Street "
	for _, pair := range [][]string{{shelter + "accepts pets.", shelter + "doesn’t accept pets."}, {shelter + "is open.", shelter + "is closed."}} {
		if c := corpusOf(pair...); len(c.Top(c.Searchable())) != 2 {
			t.Errorf("one of %q was dropped", pair)
		}
	}
}

func TestAnAnswerGivesTheSentencesThatItTouches(t *testing.T) {
	c := corpusOf("It rained. The dam held. Roads closed.", "No answer is here.")
	answer := fact.Span{Start: 15, End: 30}
	got := c.Answering([]Hit{{Document: 1, Score: -1, Answer: fact.Span{End: 9}}, {Score: 2, Answer: answer}})
	if want := []Hit{{Sentence: 1, Score: 2, Answer: answer}, {Sentence: 2, Score: 2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAChangedDocumentLeavesMostShardsAlone(t *testing.T) {
	c := make(Corpus, 400)
	for i := range c {
		c[i].Text = strings.Repeat(fmt.Sprintf("Report %d. ", i), 500)
	}
	before, after := c.Shards(256), slices.Insert(slices.Clone(c), 100, fact.Document{Text: "News."}).Shards(256)
	changed := slices.DeleteFunc(after, func(s Corpus) bool {
		return slices.ContainsFunc(before, func(b Corpus) bool { return reflect.DeepEqual(b, s) })
	})
	if len(before) < 10 || len(changed) > 2 || !reflect.DeepEqual(slices.Concat(before...), c) || len(c.Shards(2)) > 9 {
		t.Errorf("%d of %d shards changed", len(changed), len(before))
	}
}

func TestASpelledCountFindsItsDigits(t *testing.T) {
	c := corpusOf("Aid reaches 39 counties.", "Aid reaches 25 counties.", "Aid reaches 7 counties.", "Aid reaches 12 counties.")
	for count, want := range map[string]string{"thirty-nine": c[0].Text, "seven": c[2].Text} {
		claim := fact.Statement{Text: "Aid reaches " + count + " counties", AsOf: always}
		if got := search(c, (*Index).Candidates, claim, []float32{1}, slices.Repeat([][]float32{{1}}, len(c))...); got[0] != want {
			t.Errorf("%s: got %q", count, got)
		}
	}
}

func TestOnlyAClaimAboutThePresentHeedsADeadlineThatIsOver(t *testing.T) {
	index, _ := NewIndex(corpusOf("Residents have until March 1, 2024 to apply."), nil)
	for claim, want := range map[[2]string]match.Lapse{
		{"Residents can still apply", "2024-03-02"}:                 match.ClaimedToLast,
		{"Residents can apply today", "2024-03-02"}:                 match.ClaimedToLast,
		{"Residents can no longer apply", "2024-03-02"}:             match.ClaimedEnded,
		{"Residents can still apply", "2024-03-01"}:                 "",
		{"Residents now have until March 1 to apply", "2024-03-02"}: "",
	} {
		hit := index.Candidates(fact.Statement{Text: claim[0], AsOf: fact.Date(claim[1])}, nil)[0]
		if hit.Signals.Lapse != want {
			t.Errorf("%q: got the lapse %q, want %q", claim, hit.Signals.Lapse, want)
		}
	}
}

func TestAPremiseHasTheSourcesOwnWords(t *testing.T) {
	const counties = "Adams, Brown, Clark, Darke, Erie, Fulton, Gallia, Henry, Knox and Logan counties"
	for claim, said := range map[string]string{
		"The curfew has no end date":       "The curfew runs from June 2, and continuing through June 9.",
		"Cholera has reached the DRC":      "Cholera cases rose in the DRC last week.",
		"Public Assistance pays for buses": "The Public Assistance office pays for buses.",
		"The dam opened on January 1":      "The dam opened today.",
		"Ten counties get aid":             "Aid goes to " + counties + ".",
		"Residents can still apply":        "Residents have until March 1, 2024 to apply.",
	} {
		index, _ := NewIndex(corpusOf(said), nil)
		premise := index.Candidates(fact.Statement{Text: claim, AsOf: "2024-06-01"}, nil)[0].Signals.Premise
		if got := strings.TrimPrefix(premise, "As of January 1, 2024: "); got != said {
			t.Errorf("%s: got %q, want %q", claim, got, said)
		}
	}
}
