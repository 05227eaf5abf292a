package source

import (
	"slices"

	"factflow/internal/fact"
	"factflow/internal/text/date"
	"factflow/internal/text/sentence"
)

// mostVersions is how many earlier versions of one document are kept.
const mostVersions = 50

// Versions is documents with the snapshots that they were taken from.
type Versions struct {
	Documents []fact.Document
	Snapshots []Snapshot
}

// WithEarlier adds to v, marked as replaced, the earlier documents whose page has been edited since.
// Of each, only the sentences that no later version has can be evidence, and a clock that has moved on is no
// edit. A page that is gone takes its versions with it.
func (v Versions) WithEarlier(earlier Versions) Versions {
	current, texts := map[string]bool{}, map[[2]string]bool{}
	for _, doc := range v.Documents {
		current[doc.URL], texts[[2]string{doc.URL, doc.Text}] = true, true
	}
	origins := NewOrigins(earlier.Snapshots)
	// A file may hold many documents, and a sentence that moved among them is still there.
	byPage := v.currentByPage()

	said, count, listed := map[string]map[string]bool{}, map[string]int{}, map[[2]string]bool{}
	for _, doc := range earlier.Documents { // of one page, the later versions come first
		snapshot := origins.Of(doc.Snapshot, doc.URL)
		if !current[doc.URL] || texts[[2]string{doc.URL, doc.Text}] || count[doc.URL] == mostVersions {
			continue
		}
		if said[snapshot.Name] == nil {
			said[snapshot.Name] = map[string]bool{}
			for _, now := range byPage[snapshot.Name] {
				markRepeated(*now, said[snapshot.Name])
			}
		}
		doc.Sentences = markRepeated(doc, said[snapshot.Name])
		if !slices.ContainsFunc(doc.Sentences, func(s fact.Sentence) bool { return !s.Repeated }) {
			continue
		}
		doc.Replaced, snapshot.Replaced, snapshot.Stale = true, true, false
		v.Documents = append(v.Documents, doc)
		count[doc.URL]++
		if version := [2]string{snapshot.Name, doc.Snapshot}; !listed[version] {
			v.Snapshots = append(v.Snapshots, snapshot)
			listed[version] = true
		}
	}
	return v
}

// markRepeated returns the document's sentences, with those that were said before marked, and adds the rest.
func markRepeated(doc fact.Document, said map[string]bool) []fact.Sentence {
	sentences := sentence.Split(doc)
	for i, s := range sentences {
		key := date.WithoutClock(s.In(doc.Text))
		sentences[i].Repeated = said[key]
		said[key] = true
	}
	return sentences
}
