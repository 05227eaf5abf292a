package dataset

import (
	"fmt"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// TakesCorpus reports whether the format has corpus files of its own, for AddCorpus.
func (f Format) TakesCorpus() bool { return f == FEVER || f == SciFact }

// entry is a document of a corpus file. Its lines are worked out only if it is kept.
type entry struct {
	url, title string
	lines      func() []string
}

// AddCorpus adds the documents of one file: FEVER's wiki-pages or SciFact's corpus. With ownOnly it keeps
// only those that the examples name. Finish follows the last file.
func (s *Set) AddCorpus(f File, ownOnly bool) error {
	if !s.Format.TakesCorpus() {
		return fact.BadInput("%s: the format %s has no corpus file of its own", f.Name, s.Format)
	}
	read := readAbstract
	if s.Format == FEVER {
		read = readWikiPage
	}
	wanted := func(entry) bool { return true }
	if ownOnly {
		wanted = s.wanted()
	}
	have, records := s.documents(), 0
	err := eachRecord(f, func(r record) error {
		if records++; records == 1 {
			if err := r.expect(corpusOf(s.Format)); err != nil {
				return err
			}
		}
		e, err := read(r)
		if _, repeated := have[e.url]; err != nil || repeated || !wanted(e) {
			return err
		}
		if doc := Document(e.url, e.title, e.lines()); len(doc.Sentences) > 0 {
			have[e.url], s.Corpus = len(s.Corpus), append(s.Corpus, doc)
		}
		return nil
	})
	if err == nil && records == 0 {
		return fact.BadInput("%s has no documents", f.Name)
	}
	return err
}

// wanted returns the test for a document that some example is about.
func (s *Set) wanted() func(entry) bool {
	urls, names := map[string]bool{}, map[string]bool{}
	for _, e := range s.Examples {
		for _, url := range e.Own {
			urls[url] = true
		}
		if s.goesByName(e) {
			for p := range phrases(e.Text) {
				names[p.text] = true
			}
		}
	}
	return func(e entry) bool { return urls[e.url] || names[pageName(e.title)] }
}

// goesByName reports whether only the claim's wording tells which pages it is about.
func (s *Set) goesByName(e Example) bool { return s.Format == FEVER && len(e.Own) == 0 }

// documents returns the index in Corpus of each URL.
func (s *Set) documents() map[string]int {
	at := make(map[string]int, len(s.Corpus))
	for i, doc := range s.Corpus {
		at[doc.URL] = i
	}
	return at
}

// Finish joins the examples with the corpus, after the last AddCorpus: gold sentences get their text,
// Given is filled from them, and a FEVER claim without evidence gets as Own the pages that it names.
// It does nothing to a set of another format, or to one without a corpus.
func (s *Set) Finish() {
	if !s.Format.TakesCorpus() || len(s.Corpus) == 0 {
		return
	}
	at, pages := s.documents(), pagesByName(s.Corpus)
	missing := 0
	s.Examples = slices.Clone(s.Examples) // the set that this one was sampled from may share them
	for i := range s.Examples {
		e := &s.Examples[i]
		if s.goesByName(*e) {
			e.Own = namedPages(e.Text, pages)
		}
		if len(e.Gold) == 0 {
			continue
		}
		e.Gold = s.withText(e.Gold, at)
		if e.giveGold(); len(e.Given) == 0 {
			missing++
		}
	}
	note := fmt.Sprintf("The corpus lacks the evidence for %d of %d claims, so no retriever can find it.", missing, len(s.Examples))
	if missing > 0 && !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// withText returns a copy of gold with the title and text of each sentence that the corpus has.
func (s *Set) withText(gold [][]Quote, at map[string]int) [][]Quote {
	filled := make([][]Quote, len(gold))
	for i, set := range gold {
		for _, q := range set {
			if d, ok := at[q.Document]; ok {
				q.Title, q.Text = s.Corpus[d].Title, line(s.Corpus[d].Text, q.Line)
			}
			filled[i] = append(filled[i], q)
		}
	}
	return filled
}

// line returns line n of text, counted from 1, or "" past its end.
func line(text string, n int) string {
	for l := range strings.SplitSeq(text, "\n") {
		if n--; n == 0 {
			return l
		}
	}
	return ""
}

// Document puts each sentence on a line. A blank one keeps its line, so that the others keep their numbers.
func Document(url, title string, sentences []string) fact.Document {
	doc := fact.Document{URL: url, Title: oneLine(title)}
	var text strings.Builder
	for i, sentence := range sentences {
		if i > 0 {
			text.WriteByte('\n')
		}
		start := text.Len()
		text.WriteString(oneLine(sentence))
		if span := (fact.Span{Start: start, End: text.Len()}); !span.Empty() {
			doc.Sentences = append(doc.Sentences, fact.Sentence{Span: span, Paragraph: span})
		}
	}
	doc.Text = strings.TrimRight(text.String(), "\n")
	return doc
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
