package finetune

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// questions asks each claim of each of its own documents that answers it or, if it is undecidable, of the first.
func (p *Plan) questions(r related, set dataset.Set) (lessons []Lesson) {
	set, made := r.withContexts(set)
	p.note(made, "The context of %s was built from related sentences, since no document at hand has their evidence.")
	docs := byURL(set.Corpus)
	for _, e := range set.Examples {
		for _, url := range e.Own {
			doc := docs[url]
			if doc == nil {
				continue
			}
			l := Lesson{ID: e.ID, Claim: e.Text, Title: doc.Title, Text: doc.Text}
			if e.Label == fact.NotEnoughInfo {
				lessons = append(lessons, l)
				break
			}
			if l.Answers = answersIn(doc, e); len(l.Answers) > 0 {
				lessons = append(lessons, l)
			}
		}
	}
	return lessons
}

// answersIn returns where the claim's gold sentences are. Those of one set that follow each other are one answer.
func answersIn(doc *fact.Document, e dataset.Example) (answers []fact.Span) {
	for _, set := range e.Gold {
		var spans []fact.Span
		for _, q := range set {
			if span, found := locate(doc, q); found {
				spans = append(spans, span)
			}
		}
		slices.SortFunc(spans, func(a, b fact.Span) int { return a.Start - b.Start })
		for i := 0; i < len(spans); i++ {
			answer := spans[i]
			for ; i+1 < len(spans) && strings.TrimSpace(doc.Text[min(answer.End, spans[i+1].Start):spans[i+1].Start]) == ""; i++ {
				answer.End = max(answer.End, spans[i+1].End)
			}
			if !slices.Contains(answers, answer) {
				answers = append(answers, answer)
			}
		}
	}
	return answers
}

// locate searches from the quote's line on, since a page may repeat a sentence. White space and case may differ.
func locate(doc *fact.Document, q dataset.Quote) (fact.Span, bool) {
	if q.Text == "" || q.Document != "" && q.Document != doc.URL {
		return fact.Span{}, false
	}
	line := 0
	for range q.Line - 1 {
		next := strings.IndexByte(doc.Text[line:], '\n')
		if next < 0 {
			break
		}
		line += next + 1
	}
	if at := strings.Index(doc.Text[line:], q.Text); at >= 0 {
		return fact.Span{Start: line + at, End: line + at + len(q.Text)}, true
	}
	loosely, err := regexp.Compile(`(?i)` + strings.Join(strings.Fields(regexp.QuoteMeta(q.Text)), `[\s\p{Z}]+`))
	if err != nil {
		return fact.Span{}, false
	}
	if at := loosely.FindStringIndex(doc.Text); at != nil && at[0] < at[1] {
		return fact.Span{Start: at[0], End: at[1]}, true
	}
	return fact.Span{}, false
}

// Convert returns a set's claims as questions, all in Lessons[0].
func (s *Spec) Convert(set dataset.Set) (p Plan, err error) {
	all := len(set.Examples)
	if set.Examples = usable(set.Examples, false); len(set.Examples) == 0 {
		return p, errNoEvidence
	}
	p.note(all-len(set.Examples), leftOut)
	p.Lessons = [][]Lesson{p.questions(relate(set.Examples, s.Seed), set.Sample(s.Limit, s.Seed))}
	return p, nil
}

// WriteSQuAD writes questions in the format of SQuAD v2, whose offsets count characters and whose ids are unique.
func WriteSQuAD(w io.Writer, questions []Lesson) error {
	type answer struct {
		Text  string `json:"text"`
		Start int    `json:"answer_start"`
	}
	type question struct {
		ID         string   `json:"id"`
		Question   string   `json:"question"`
		Answers    []answer `json:"answers"`
		Impossible bool     `json:"is_impossible"`
	}
	type paragraph struct {
		Context   string     `json:"context"`
		Questions []question `json:"qas"`
	}
	type article struct {
		Title      string       `json:"title"`
		Paragraphs [1]paragraph `json:"paragraphs"`
	}
	var articles []article
	places, uses := map[string]int{}, map[string]int{}
	for _, l := range questions {
		q := question{ID: l.ID, Question: l.Claim, Answers: []answer{}, Impossible: len(l.Answers) == 0}
		if uses[l.ID]++; uses[l.ID] > 1 {
			q.ID = fmt.Sprintf("%s#%d", l.ID, uses[l.ID])
		}
		for _, span := range l.Answers {
			q.Answers = append(q.Answers, answer{span.In(l.Text), utf8.RuneCountInString(l.Text[:span.Start])})
		}
		if _, seen := places[l.Text]; !seen {
			places[l.Text], articles = len(articles), append(articles, article{l.Title, [1]paragraph{{Context: l.Text}}})
		}
		page := &articles[places[l.Text]].Paragraphs[0]
		page.Questions = append(page.Questions, q)
	}
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return out.Encode(struct {
		Version string    `json:"version"`
		Data    []article `json:"data"`
	}{"v2.0", articles})
}
