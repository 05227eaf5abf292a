package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"factflow/internal/fact"
)

// Detect tells a file's format from its content, and whether it has a corpus rather than claims. What is of
// no benchmark's layout is taken for Claims, whose reader says what is wrong with it.
func Detect(f File) (format Format, corpus bool) {
	const mostRecords = 100
	found, records, enough := claimsOf(Claims), 0, errors.New("enough")
	err := eachRecord(f, func(r record) error {
		l, known := r.layout()
		if known {
			found = l
		}
		if records++; known || records == mostRecords {
			return enough
		}
		return nil
	})
	if records == 0 && err != nil {
		if _, err := Read(DisFact, f); err == nil {
			return DisFact, false
		}
	}
	return found.format, found.corpus
}

// ByReference reports whether the set has its evidence only as places in a corpus file.
func (s Set) ByReference() bool {
	return s.Format.TakesCorpus() && !slices.ContainsFunc(s.Examples, func(e Example) bool { return len(e.Given) > 0 })
}

// AddDocuments adds those that claims of the format Claims point into, and gives their text to the gold
// sentences that have only a line.
func (s *Set) AddDocuments(docs []fact.Document) {
	s.Corpus = append(s.Corpus, docs...)
	at := s.documents()
	for i := range s.Examples {
		e := &s.Examples[i]
		for _, set := range e.Gold {
			for j, q := range set {
				if d, ok := at[q.Document]; ok {
					if set[j].Title = s.Corpus[d].Title; q.Text == "" {
						set[j].Text = line(s.Corpus[d].Text, q.Line)
					}
				}
			}
		}
		e.giveGold()
	}
}

// Merge makes one set of several, which it may alter. A document whose URL another set has for another text gets a new one.
func Merge(sets []Set) (all Set) {
	texts := map[string]string{}
	for i, s := range sets {
		if i == 0 {
			all.Format = s.Format
		} else if all.Format != s.Format {
			all.Format = Claims
		}
		renamed := map[string]string{}
		for _, doc := range s.Corpus {
			text, taken := texts[doc.URL]
			if taken && text == doc.Text {
				continue
			} else if taken {
				renamed[doc.URL] = fmt.Sprintf("%s#set-%d", doc.URL, i+1)
				doc.URL = renamed[doc.URL]
			}
			texts[doc.URL], all.Corpus = doc.Text, append(all.Corpus, doc)
		}
		for _, e := range s.Examples {
			e.rename(renamed)
			all.Examples = append(all.Examples, e)
		}
	}
	return all
}

func (e *Example) rename(urls map[string]string) {
	for i, url := range e.Own {
		e.Own[i] = cmp.Or(urls[url], url)
	}
	for _, set := range append(slices.Clip(e.Gold), e.Given) {
		for i, q := range set {
			set[i].Document = cmp.Or(urls[q.Document], q.Document)
		}
	}
}
