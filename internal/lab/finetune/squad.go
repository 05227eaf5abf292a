package finetune

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/lab/dataset"
)

// questions asks each claim of each of its own documents that answers it or, if it is undecidable, of the first.
func (p *Plan) questions(r related, set dataset.Set) (examples []Example) {
	set, made := r.withContexts(set)
	p.note(made, "The context of %s was built from related sentences, since no document at hand has their evidence.")
	docs := set.ByURL()
	for _, e := range set.Examples {
		for _, url := range e.Own {
			doc := docs[url]
			if doc == nil {
				continue
			}
			q := Example{ID: e.ID, Claim: e.Text, Title: doc.Title, Text: doc.Text}
			if e.Label == fact.NotEnoughInfo {
				examples = append(examples, q)
				break
			}
			q.Answers = answersIn(doc, e)
			if len(q.Answers) > 0 {
				examples = append(examples, q)
			}
		}
	}
	return examples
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

// WriteSQuAD writes questions in the format of SQuAD v2, whose offsets count characters and whose ids are unique.
func WriteSQuAD(w io.Writer, questions []Example) error {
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
	for _, e := range questions {
		q := question{ID: e.ID, Question: e.Claim, Answers: []answer{}, Impossible: len(e.Answers) == 0}
		uses[e.ID]++
		if uses[e.ID] > 1 {
			q.ID = fmt.Sprintf("%s#%d", e.ID, uses[e.ID])
		}
		for _, span := range e.Answers {
			q.Answers = append(q.Answers, answer{span.In(e.Text), utf8.RuneCountInString(e.Text[:span.Start])})
		}
		if _, seen := places[e.Text]; !seen {
			places[e.Text] = len(articles)
			articles = append(articles, article{e.Title, [1]paragraph{{Context: e.Text}}})
		}
		page := &articles[places[e.Text]].Paragraphs[0]
		page.Questions = append(page.Questions, q)
	}
	return terminal.JSON(w, struct {
		Version string    `json:"version"`
		Data    []article `json:"data"`
	}{"v2.0", articles})
}
