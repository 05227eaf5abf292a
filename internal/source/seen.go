package source

import (
	"iter"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/text/date"
	"factflow/internal/text/sentence"
)

// MarkSeen notes on each of v's sentences when a watch first found it. That is now, unless the same page had the
// sentence at the last tick, whose documents are earlier, be it with another time on its clock. A document that has not
// changed since the watch's first tick is left as it is.
func (v Versions) MarkSeen(earlier Versions, now time.Time) {
	before := earlier.currentByPage()
	for name, docs := range v.currentByPage() {
		old := before[name]
		sameBytes := len(old) > 0 && old[0].Snapshot == docs[0].Snapshot
		if sameBytes && !slices.ContainsFunc(old, hasLaterSentences) {
			continue
		}
		for _, doc := range docs {
			doc.Sentences = sentence.Split(*doc)
		}
		firstSeen := seenByText(old, docs)
		for _, doc := range docs {
			for i, s := range doc.Sentences {
				seen, known := firstSeen[s.In(doc.Text)]
				// The same bytes have a new sentence only if a new version of Factflow reads them otherwise.
				if !known && !sameBytes {
					seen = now
				}
				doc.Sentences[i].Seen = seen
			}
			if !hasLaterSentences(doc) {
				doc.Sentences = nil
			}
		}
	}
}

// currentByPage returns the documents that are not replaced, by the name of the page or file that holds them.
func (v Versions) currentByPage() map[string][]*fact.Document {
	origins := NewOrigins(v.Snapshots)
	byPage := map[string][]*fact.Document{}
	for i, doc := range v.Documents {
		if !doc.Replaced {
			name := origins.Of(doc.Snapshot, doc.URL).Name
			byPage[name] = append(byPage[name], &v.Documents[i])
		}
	}
	return byPage
}

// hasLaterSentences reports whether any of the document's sentences came after a watch's first tick.
func hasLaterSentences(doc *fact.Document) bool {
	return slices.ContainsFunc(doc.Sentences, func(s fact.Sentence) bool { return !s.Seen.IsZero() })
}

// seenByText returns when each sentence of now was first found, if old had it. One with another time on its clock takes the place of
// one that is gone. While that one stays, a log has said the thing once more, which is news.
func seenByText(old, now []*fact.Document) map[string]time.Time {
	present := map[string]bool{}
	for text := range sentencesIn(now) {
		present[text] = true
	}
	seen, gone := map[string]time.Time{}, map[string][]time.Time{}
	for text, at := range sentencesIn(old) {
		if present[text] {
			seen[text] = at
			continue
		}
		key := date.WithoutClock(text)
		gone[key] = append(gone[key], at)
	}
	for text := range sentencesIn(now) {
		if _, known := seen[text]; known {
			continue
		}
		key := date.WithoutClock(text)
		if len(gone[key]) > 0 {
			seen[text], gone[key] = gone[key][0], gone[key][1:]
		}
	}
	return seen
}

// sentencesIn yields the text of each of the documents' sentences, and when it was first found.
func sentencesIn(docs []*fact.Document) iter.Seq2[string, time.Time] {
	return func(yield func(string, time.Time) bool) {
		for _, doc := range docs {
			sentences := doc.Sentences
			if sentences == nil {
				sentences = sentence.Split(*doc)
			}
			for _, s := range sentences {
				if !yield(s.In(doc.Text), s.Seen) {
					return
				}
			}
		}
	}
}
