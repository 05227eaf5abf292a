package match

import (
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"factflow/internal/check/premise"
	"factflow/internal/check/scope"
	"factflow/internal/fact"
)

// Corpus keeps what was worked out about the sentences and documents that statements have lately come upon.
// It is safe for concurrent use.
type Corpus struct {
	documents   []fact.Document
	places      *scope.Gazetteer
	onSentences *lru.Cache[[2]int, *Note]
	onDocuments *lru.Cache[int, *documentNote]
}

// NewCorpus takes split documents, and what they teach of places and events.
func NewCorpus(documents []fact.Document, places *scope.Gazetteer) *Corpus {
	const kept = 16 << 10 // of about 2 kB each
	c := &Corpus{documents: documents, places: places}
	c.onSentences, _ = lru.New[[2]int, *Note](kept) // it fails only for a size under one
	c.onDocuments, _ = lru.New[int, *documentNote](kept)
	return c
}

// Note is what holds of a sentence whatever the statement. Its lists are of meanings.
type Note struct {
	*documentNote
	// Said is the sentence by itself, without any rumor that it answers.
	Said         string
	AnswersRumor bool
	WithHeading  []string
	Vocabulary   Vocabulary

	scope scope.Scope
	own   []string
}

type documentNote struct {
	Title, Lead []string
	whole       scope.Scope
}

// Note returns the note on a sentence.
func (q *Query) Note(document, sentence int) *Note {
	c := q.corpus
	if note, ok := c.onSentences.Get([2]int{document, sentence}); ok {
		return note
	}
	doc := &c.documents[document]
	stems := q.stems.In(doc.Language)
	about, ok := c.onDocuments.Get(document)
	if !ok {
		about = &documentNote{stems.Meanings(doc.Title), stems.Meanings(premise.Lead(doc)), c.places.OfDocument(doc)}
		c.onDocuments.Add(document, about)
	}
	stems = stems.In(doc.LanguageOf(sentence))
	alone, said := premise.Alone(doc, sentence), premise.WithoutRumor(doc, sentence)
	note := &Note{
		documentNote: about, Said: said, WithHeading: stems.Meanings(premise.WithHeading(doc, sentence)), Vocabulary: stems.Vocabulary(alone),
		scope: c.places.OfSentence(doc, sentence, about.whole), own: slices.Compact(slices.Sorted(slices.Values(stems.Meanings(alone + " " + said)))),
	}
	_, note.AnswersRumor = premise.Answered(doc, sentence)
	c.onSentences.Add([2]int{document, sentence}, note)
	return note
}
