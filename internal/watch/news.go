package watch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/text/language"
	"factflow/storage"
)

const (
	// speaksAt is the closeness from which a sentence speaks of a claim. Less will do where the search agrees: foundSpeaksAt for
	// any evidence of the claim's result, and leadSpeaksAt for the first and for the latest word.
	speaksAt, foundSpeaksAt, leadSpeaksAt = 0.5, 0.45, 0.35
	// mostNews is how many new sentences an event quotes besides those that decide.
	mostNews = 3
)

// news is the sentences that the sources have gained since some tick.
type news struct {
	sentences []said
	matters   *matters
	places    func() *scope.Gazetteer
	// in has the sentences by their document's URL.
	in map[string][]int
}

// newNews takes the new sentences, and all the current documents.
func newNews(sentences []said, docs []fact.Document) news {
	n := news{sentences: sentences, matters: newMatters(sentences, docs), in: map[string][]int{}}
	var changed []fact.Document
	for i, s := range sentences {
		n.in[s.doc.URL] = append(n.in[s.doc.URL], i)
		if i == 0 || s.doc != sentences[i-1].doc {
			changed = append(changed, *s.doc)
		}
	}
	n.places = sync.OnceValue(func() *scope.Gazetteer { return scope.NewGazetteer(changed) })
	return n
}

// on returns what is new and speaks of a claim: first what takes a side in its result, and then the closest by their words.
// old is the moment that stood until now.
func (n news) on(claim fact.Claim, old Moment, r fact.Result) (found []fact.Evidence) {
	if len(n.sentences) == 0 || r.Verdict == fact.Unchecked {
		return nil
	}
	told := slices.DeleteFunc(slices.Clone(old.Evidence), func(e fact.Evidence) bool { return e.Stance == fact.Neutral && !e.New })
	closeness := n.matters.closeness(claim.Text, told)
	add := func(s said, e fact.Evidence) {
		known := slices.ContainsFunc(found, func(have fact.Evidence) bool { return wordingKey(have) == wordingKey(e) })
		if !known && s.isNewsAfter(old) {
			found = append(found, e)
		}
	}
	for place, e := range r.Evidence {
		i := n.find(e)
		takesSide := e.Stance != fact.Neutral || r.Verdict == fact.Answered && place == 0
		isClose := closeness[i] >= foundSpeaksAt || (e.Later || place == 0) && closeness[i] >= leadSpeaksAt
		if i >= 0 && (takesSide || isClose && !n.isElsewhere(n.sentences[i], claim)) {
			add(n.sentences[i], e)
		}
	}
	closestFirst := func(i, j int) int { return cmp.Or(cmp.Compare(closeness[j], closeness[i]), i-j) }
	maps.DeleteFunc(closeness, func(_ int, c float64) bool { return c < speaksAt })
	for _, i := range slices.SortedFunc(maps.Keys(closeness), closestFirst) {
		s := n.sentences[i]
		if len(found) < mostNews && s.isVisibleTo(claim) && !n.isElsewhere(s, claim) {
			e := s.quote()
			e.Document = storage.Digest([]byte(s.doc.Text))
			add(s, e)
		}
	}
	return found
}

// find returns the place of the new sentence that a piece of evidence quotes, or -1.
func (n news) find(e fact.Evidence) int {
	for _, i := range n.in[e.URL] {
		s := n.sentences[i]
		span := s.doc.Sentences[s.at].Span
		overlaps := span.Start < e.End && e.Start < span.End
		if overlaps && !e.Replaced && strings.HasPrefix(s.doc.Text[min(e.Start, len(s.doc.Text)):], e.Text) {
			return i
		}
	}
	return -1
}

// isElsewhere reports whether a sentence is clearly about another disaster or state than the claim.
func (n news) isElsewhere(s said, claim fact.Claim) bool {
	places := n.places()
	return scope.Match(places.OfText(language.InEnglish(claim.Text)), places.OfSentence(s.doc, s.at, places.OfDocument(s.doc))).Elsewhere()
}

// isNewsAfter reports whether a sentence tells more than the moment does. One that repeats an earlier sentence does only if
// something else was said in between, as when an order is given, lifted and given again in the same words.
func (s said) isNewsAfter(old Moment) bool {
	if s.repeats == nil {
		return true
	}
	own := wordingKey(s.quote())
	return slices.ContainsFunc(old.Evidence, func(e fact.Evidence) bool {
		return wordingKey(e) != own && e.When().Follows(*s.repeats) && s.when().Follows(e.When())
	})
}

// isVisibleTo reports whether a sentence was said by the claim's own time, if it has one, and where the claim is checked.
func (s said) isVisibleTo(claim fact.Claim) bool {
	if len(claim.Within) > 0 && !slices.Contains(claim.Within, s.doc.URL) {
		return false
	}
	return claim.AsOf == "" || fact.Statement{AsOf: claim.AsOf, Until: claim.AsOfTime}.Sees(s.when())
}

// withNews marks the news among a moment's evidence, and adds the rest. What is added is a later word unless it is known to be
// no later than what decides.
func (m Moment) withNews(news []fact.Evidence) Moment {
	decider, decided := m.decider()
	for _, e := range news {
		i := slices.IndexFunc(m.Evidence, func(have fact.Evidence) bool {
			return !have.Replaced && have.Text == e.Text && !e.When().Follows(have.When())
		})
		if i < 0 {
			e.Later = !decided || e.When().Compare(decider.When()) > 0
			i = len(m.Evidence)
			m.Evidence = append(m.Evidence, e)
		}
		m.Evidence[i].New = true
	}
	return m
}

// keepQuoted completes the evidence of events that no result of the run m quotes, as the run does for its own: it notes when
// and how the page came, and stores the text that the offsets count. docs are the run's.
func keepQuoted(ctx context.Context, s storage.Store, m run.Manifest, docs []fact.Document, events []Event) error {
	snapshots, err := run.SnapshotsFormat.Get(ctx, s, m.Snapshots)
	if err != nil {
		return err
	}
	origins := source.NewOrigins(snapshots)
	quoted := map[string]bool{}
	for _, event := range events {
		for i, e := range event.New.Evidence {
			if e.New && e.FetchedAt.IsZero() {
				snapshot := origins.Of(e.Snapshot, e.URL)
				e.FetchedAt = snapshot.FetchedAt
				event.New.Evidence[i] = snapshot.Attest(e)
				quoted[e.Document] = true
			}
		}
	}
	for _, doc := range docs {
		if len(quoted) == 0 || !quoted[storage.Digest([]byte(doc.Text))] {
			continue
		}
		if _, err := storage.Put(ctx, s, run.TextKind, []byte(doc.Text)); err != nil {
			return err
		}
	}
	return nil
}
