package retrieve

import (
	_ "embed"
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"strings"

	"factflow/internal/check/match"
	"factflow/internal/check/quantity"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
)

// Scorer gives a hit its score at some step, from what is known of it by then.
type Scorer func(Step, Hit, softmax.Features) float64

// Candidates returns the sentences that the reranker is to read: the best, and then a few later ones.
// A search without a meaning is meant to be fast, and gives fewer.
func (x *Index) Candidates(s fact.Statement, meaning *Meaning) []Hit {
	return x.CandidatesBy(s, meaning, builtInScore)
}

func builtInScore(step Step, _ Hit, f softmax.Features) float64 { return builtIn[step].Score(f) }

// CandidatesBy is Candidates with another ranking than the built-in one.
func (x *Index) CandidatesBy(s fact.Statement, meaning *Meaning, score Scorer) []Hit {
	defer runtime.KeepAlive(x) // and so the segments' memory
	v := x.view(s)
	q := x.query(s, v)
	m := x.score(q, v, meaning)
	most := reranked
	if meaning == nil {
		most = reranked / 2
	}
	hits := x.newRanker(q, x.inLanguage(q, m), score).candidates(most)
	if s.Language == "" && x.foreign != nil {
		hits = append(hits, x.aside(q, m, hits)...)
	}
	return hits
}

// ranker takes one statement's pool through the steps before the reranker.
type ranker struct {
	*Index
	*scores
	query *match.Query
	rate  Scorer
	// placed is the pool after the step Placed, best first, and features has what each hit was then scored by.
	placed   []Hit
	features map[*match.Signals]softmax.Features
	// times are the distinct ones in the pool, in order.
	times []fact.When
}

func (x *Index) newRanker(q *match.Query, m *scores, score Scorer) *ranker {
	r := &ranker{Index: x, scores: m, query: q, rate: score, features: map[*match.Signals]softmax.Features{}}
	hits := x.pool(q, m)
	for i, h := range hits {
		hits[i].Signals = q.Place(h.Document, h.Sentence)
		if !hits[i].Signals.Fit.Elsewhere() {
			r.times = append(r.times, x.Corpus.when(h))
		}
	}
	slices.SortFunc(r.times, chronological)
	r.times = slices.CompactFunc(r.times, func(a, b fact.When) bool { return chronological(a, b) == 0 })
	for i, h := range hits {
		f := r.withRecency(h)
		r.features[h.Signals] = f
		hits[i].Score = float32(score(Placed, h, f))
	}
	r.placed = x.Corpus.sorted(hits)
	return r
}

func (r *ranker) withRecency(h Hit) softmax.Features {
	f := r.placedFeatures(r.query, r.scores, h)
	// What is newest on the matter has to be read, whatever an older sentence says.
	place, found := slices.BinarySearchFunc(r.times, r.Corpus.when(h), chronological)
	if found {
		f.Add("recency", float64(place)/float64(len(r.times)+1))
	}
	return f
}

func (r *ranker) candidates(most int) []Hit {
	hits := r.compare(r.placed)
	hits = hits[:min(len(hits), most)]
	return append(hits, r.rankLater(r.scores, hits)...)
}

// compare takes the best of some placed hits through the step Compared.
func (r *ranker) compare(hits []Hit) []Hit {
	hits = r.varied(hits, compared)
	for i, h := range hits {
		r.query.Compare(h.Document, h.Sentence, h.Signals)
		hits[i].Score = float32(r.rate(Compared, h, append(r.features[h.Signals], comparedFeatures(h.Signals)...)))
	}
	return r.Corpus.sorted(hits)
}

// varied returns the n best hits. A few copies stay, so that the reranker can pick the one whose title fits the claim.
func (r *ranker) varied(hits []Hit, n int) []Hit {
	return r.Corpus.varied(hits, n, variety{copies: 2, lookAlikes: 6}, func(h Hit) match.Vocabulary {
		return r.query.Note(h.Document, h.Sentence).Vocabulary
	})
}

// rankLater returns what Index.later finds among some of the sentences, scored as the candidates are.
func (r *ranker) rankLater(among *scores, candidates []Hit) []Hit {
	hits := r.later(r.query, among, candidates, mostLater)
	for i, h := range hits {
		h.Score = 0 // it has no place in the fused ranking
		f := r.withRecency(h)
		r.query.Compare(h.Document, h.Sentence, h.Signals)
		hits[i].Score = float32(builtIn[Compared].Score(append(f, comparedFeatures(h.Signals)...)))
	}
	return hits
}

func (x *Index) placedFeatures(q *match.Query, m *scores, h Hit) (f softmax.Features) {
	doc, whole := &x.Corpus[h.Document], m.documents[h.Document]
	s, n := h.Signals, q.Note(h.Document, h.Sentence)
	at := x.placeOf(h)
	f.Add("fused", 10*float64(h.Score))
	f.Add("words", float64(m.bm25[at]/m.top.bm25))
	f.Add("meaning", 4*float64(m.dense[at]))
	f.Add("document's words", float64(whole.bm25/m.top.bm25))
	f.Add("document's meaning", 4*float64(whole.dense))

	own, title, lead := q.Among(n.WithHeading), q.Among(n.Title), q.Among(n.Lead)
	f.Add("covered", 2*s.Covered)
	f.Add("covered under its heading", 2*q.Share(own))
	f.Add("covered with the title", 2*q.Share(own|title))
	f.Add("covered with the lead", 2*q.Share(own|lead))
	f.Add("covered beyond the lead", 2*q.Share(own&^lead))
	f.Add("covered beyond the title", 2*q.Share(s.Words&^title))
	f.Add("covered anywhere", 2*q.Share(whole.found))
	f.Add("phrased", 2*q.Phrased(n.WithHeading))

	f.Flag("heading", s.Heading)
	f.Flag("list item", doc.Sentences[h.Sentence].Role == fact.ListItem)
	f.Flag("row", doc.Sentences[h.Sentence].Role == fact.TableRow)
	f.Flag("opening", h.Sentence < 2)
	f.Add("length", math.Log1p(float64(min(len(n.Said), 400)))/2)
	f.Flag("question", strings.HasSuffix(n.Said, "?"))
	f.Flag("announces", strings.HasSuffix(n.Said, ":"))
	f.Flag("answers a rumor", n.AnswersRumor)
	f.Flag("elsewhere", s.Fit.Elsewhere())
	return append(f, s.ScopeFeatures()...)
}

func comparedFeatures(s *match.Signals) (f softmax.Features) {
	f.Add("covered nearby", 2*s.Near)
	f.Flag("figures "+s.Figures.Relation.String(), s.Figures.Relation != quantity.None)
	f.Add("figures paired", float64(s.Figures.Paired)/float64(max(1, s.Figures.Figures)))
	f.Flag("figure unseen", s.Figures.Unseen > 0)
	f.Flag("listed", s.Listing != nil && !s.LeavesOut())
	f.Flag("left out", s.LeavesOut())
	return f
}

// Rerank adds a reranker's logits for a candidate to its score.
func (h *Hit) Rerank(logits []float32) error {
	if len(logits) > 2 {
		return fact.BadInput("the rerank model has %d labels, and a reranker has one or two", len(logits))
	}
	logit := float64(logits[0])
	if len(logits) == 2 { // "irrelevant" and "relevant"
		logit = float64(logits[1] - logits[0])
	}
	h.Score = float32(builtIn[Reranked].Score(RerankedFeatures(h.Score, logit)))
	return nil
}

// SkipRerank scores a candidate that no reranker reads as one on which a reranker is undecided.
func (h *Hit) SkipRerank() { h.Score = float32(builtIn[Reranked].Score(RerankedFeatures(h.Score, 0))) }

// RerankedFeatures are those of a candidate with that score and that logit from the reranker.
func RerankedFeatures(score float32, logit float64) (f softmax.Features) {
	f.Add("before", float64(score))
	f.Add("reranker", logit)
	return f
}

// Step is one of those by which the hybrid retriever narrows its sentences, each dearer for one
// sentence than the last.
type Step string

// The steps, in order.
const (
	Placed   Step = "placed"   // scope and words are set against the claim's
	Compared Step = "compared" // figures and lists are compared, and the premise is chosen
	Reranked Step = "reranked" // the reranker reads it
)

// How many sentences each step takes.
const placed, compared, reranked = 200, 48, 16

// Ranking has the weights of each step.
type Ranking = softmax.Weights[Step]

//go:embed ranking.json
var rankingFile []byte

// builtIn is what `go run ./training ranking` fitted.
var builtIn = func() (r Ranking) {
	if err := json.Unmarshal(rankingFile, &r); err != nil {
		panic(err)
	}
	return r
}()
