package retrieve

import (
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"factflow/internal/check/premise"
	"factflow/internal/check/scope"
)

// notes keep what was worked out about the sentences and documents that claims have lately come upon.
type notes struct {
	onSentences *lru.Cache[[2]int, *note]
	onDocuments *lru.Cache[int, *documentNote]
}

// A note is what holds of a sentence whatever the claim. Its lists are of meanings.
type note struct {
	*documentNote
	scope      scope.Scope
	said       string
	own, local []string
	wording    wording
	// answers says that the sentence opens the answer to a rumor.
	answers bool
}

type documentNote struct {
	whole       scope.Scope
	title, lead []string
}

func newNotes() (n notes) {
	const kept = 16 << 10                           // of about 2 kB each
	n.onSentences, _ = lru.New[[2]int, *note](kept) // it fails only for a size under one
	n.onDocuments, _ = lru.New[int, *documentNote](kept)
	return n
}

func (x *Index) noteOn(q *query, h Hit) *note {
	if n, ok := x.onSentences.Get([2]int{h.Document, h.Sentence}); ok {
		return n
	}
	doc := &x.corpus[h.Document]
	d, ok := x.onDocuments.Get(h.Document)
	if !ok {
		d = &documentNote{x.places.OfDocument(doc), q.stems.meanings(doc.Title), q.stems.meanings(premise.Lead(doc))}
		x.onDocuments.Add(h.Document, d)
	}
	bare, said := premise.Bare(doc, h.Sentence), premise.Said(doc, h.Sentence)
	n := &note{
		documentNote: d, scope: x.places.OfSentence(doc, h.Sentence, d.whole), said: said, wording: newWording(q.stems, bare),
		own:   slices.Compact(slices.Sorted(slices.Values(q.stems.meanings(bare + " " + said)))),
		local: q.stems.meanings(premise.Local(doc, h.Sentence)),
	}
	_, n.answers = premise.Answered(doc, h.Sentence)
	x.onSentences.Add([2]int{h.Document, h.Sentence}, n)
	return n
}
