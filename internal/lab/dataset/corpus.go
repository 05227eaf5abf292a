package dataset

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"factflow/internal/fact"
	"factflow/internal/text"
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
	wanted, have, records := s.wanted(), s.ByURL(), 0
	err := eachRecordOf(f, corpusOf(s.Format), func(r record) error {
		records++
		e, err := read(r)
		if err != nil {
			return err
		}
		if have[e.url] != nil || ownOnly && !wanted(e) {
			return nil
		}
		if doc := Document(e.url, e.title, e.lines()); len(doc.Sentences) > 0 {
			have[e.url] = &doc
			s.Corpus = append(s.Corpus, doc)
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
			for phrase := range phrases(e.Text) {
				names[phrase] = true
			}
		}
	}
	return func(e entry) bool { return urls[e.url] || names[pageName(e.title)] }
}

// goesByName reports whether only the claim's wording tells which pages it is about.
func (s *Set) goesByName(e Example) bool { return s.Format == FEVER && len(e.Own) == 0 }

// ByURL returns the documents of Corpus by their URLs.
func (s Set) ByURL() map[string]*fact.Document {
	docs := make(map[string]*fact.Document, len(s.Corpus))
	for i := range s.Corpus {
		docs[s.Corpus[i].URL] = &s.Corpus[i]
	}
	return docs
}

// Finish joins the examples with the corpus, after the last AddCorpus: gold sentences get their text,
// Given is filled from them, and a FEVER claim without evidence gets as Own the pages that it names.
// It does nothing to a set of another format, or to one without a corpus.
func (s *Set) Finish() {
	if !s.Format.TakesCorpus() || len(s.Corpus) == 0 {
		return
	}
	s.quoteGold()
	pages, missing := pagesByName(s.Corpus), 0
	for i, e := range s.Examples {
		if s.goesByName(e) {
			s.Examples[i].Own = namedPages(e.Text, pages)
		}
		if len(e.Gold) > 0 && len(e.Given) == 0 {
			missing++
		}
	}
	note := fmt.Sprintf("The corpus lacks the evidence for %d of %d claims, so no retriever can find it.", missing, len(s.Examples))
	if missing > 0 && !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// ByReference reports whether the set has its evidence only as places in a corpus file.
func (s Set) ByReference() bool {
	return s.Format.TakesCorpus() && !slices.ContainsFunc(s.Examples, func(e Example) bool { return len(e.Given) > 0 })
}

// AddDocuments adds the documents that claims of the format Claims point into.
func (s *Set) AddDocuments(docs []fact.Document) {
	s.Corpus = append(s.Corpus, docs...)
	s.quoteGold()
}

// quoteGold gives each gold sentence its document's title and, if it has only a line, that line's text.
// It works on copies, since the set that this one was sampled from may share the examples.
func (s *Set) quoteGold() {
	docs := s.ByURL()
	s.Examples = slices.Clone(s.Examples)
	for i, e := range s.Examples {
		e.Gold = slices.Clone(e.Gold)
		for j, set := range e.Gold {
			e.Gold[j] = slices.Clone(set)
			for k, q := range set {
				if doc := docs[q.Document]; doc != nil {
					e.Gold[j][k].Title = doc.Title
					e.Gold[j][k].Text = cmp.Or(q.Text, line(doc.Text, q.Line))
				}
			}
		}
		e.giveGold()
		s.Examples[i] = e
	}
}

// line returns line n of text, counted from 1, or "" past its end.
func line(text string, n int) string {
	for l := range strings.SplitSeq(text, "\n") {
		if n == 1 {
			return l
		}
		n--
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

// longestName is the most words in a title that a claim is searched for.
const longestName = 12

// openers have their capital only from opening a claim.
var openers = text.NewSet("A An The There In On At As Of For One No All Some")

// words keeps case, without which nearly every word of a claim would be some page's title.
func words(s string) (all []string) {
	for word := range text.Words(norm.NFC.String(s)) {
		all = append(all, word.Text)
	}
	return all
}

// phrases yields the runs of words that could be a title, the longer first where they start together.
// With each comes the number of the claim's words up to its last.
func phrases(claim string) iter.Seq2[string, int] {
	all := words(claim)
	return func(yield func(string, int) bool) {
		for from, first := range all {
			if unicode.IsLower([]rune(first)[0]) {
				continue // Wikipedia's titles open with a capital
			}
			for to := min(len(all), from+longestName); to > from; to-- {
				if to == 1 && openers[first] {
					continue
				}
				if !yield(strings.Join(all[from:to], " "), to) {
					return
				}
			}
		}
	}
}

// pageName is a title as a claim would have it, without the "(film)" that tells it from others.
func pageName(title string) string {
	if i := strings.LastIndex(title, " ("); i > 0 && strings.HasSuffix(title, ")") {
		title = title[:i]
	}
	return strings.Join(words(title), " ")
}

func pagesByName(corpus []fact.Document) map[string][]string {
	pages := map[string][]string{}
	for _, doc := range corpus {
		name := pageName(doc.Title)
		pages[name] = append(pages[name], doc.URL)
	}
	return pages
}

// namedPages leaves out a title that is only part of a longer one, as York is in New York.
func namedPages(claim string, pages map[string][]string) []string {
	var named Example
	covered := 0
	for phrase, end := range phrases(claim) {
		if urls := pages[phrase]; len(urls) > 0 && end > covered {
			covered = end
			for _, url := range urls {
				named.own(url)
			}
		}
	}
	return named.Own
}
