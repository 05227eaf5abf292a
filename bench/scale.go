package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// scale grows first the corpus and then the claims tenfold.
func (b *bench) scale(ctx context.Context) error {
	docs, err := b.realDocuments()
	if err != nil {
		return err
	}
	claims, err := readRows[claim](b.path("fever/dev.evidence.jsonl.gz"))
	if err != nil {
		return err
	}
	claims = spread(claims, 2200)
	few := spread(claims, 200)
	many := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return slices.Contains(few, c) })

	var h home
	for _, step := range []struct {
		name   string
		cold   bool
		docs   []document
		claims []claim
	}{{"small, cold", true, spread(docs, len(docs)/10), few}, {"large, cold", true, docs, few}, {"large, indexed", false, docs, many}} {
		if step.cold {
			h = b.newHome()
		}
		source, err := writeRows(b, "corpus.jsonl", step.docs)
		if err != nil {
			return err
		}
		file, err := writeRows(b, "claims.jsonl", step.claims)
		if err != nil {
			return err
		}
		p, err := h.check(ctx, file, source)
		if err != nil {
			return err
		}
		row(step.name, "%d claims: %.1f s, %.0f MB; %s", len(step.claims), p.seconds, p.megabytes, h.computed(ctx))
	}
	return nil
}

// realDocuments returns about 100,000 distinct sentences: SciFact's abstracts, and then the benchmarks' evidence,
// eight sentences to a document.
func (b *bench) realDocuments() (docs []document, err error) {
	wanted := 100_000
	add := func(title string, sentences []string) {
		if wanted > 0 {
			docs = append(docs, document{URL: fmt.Sprint("doc-", len(docs)), Title: title, Text: strings.Join(sentences, "\n")})
			wanted -= len(sentences)
		}
	}
	abstracts, err := readRows[struct {
		Title    string
		Abstract []string
	}](b.path("scifact/corpus.jsonl.gz"))
	if err != nil {
		return nil, err
	}
	for _, a := range abstracts {
		add(a.Title, a.Abstract)
	}
	var sentences []string
	seen := map[string]bool{}
	keep := func(text string) {
		if !seen[text] {
			seen[text] = true
			sentences = append(sentences, text)
		}
	}
	for _, name := range []string{"fever/dev.evidence.jsonl.gz", "fever/train.evidence.jsonl.gz", "fever-top3/dev.jsonl.gz"} {
		rows, err := readRows[struct{ Evidence []struct{ Text string } }](b.path(name))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			for _, e := range row.Evidence {
				keep(e.Text)
			}
		}
	}
	for _, name := range []string{"vitaminc/dev_real.jsonl.gz", "vitaminc/dev_synthetic.jsonl.gz"} {
		rows, err := readRows[struct{ Evidence string }](b.path(name))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			keep(row.Evidence)
		}
	}
	pages, err := readRows[struct{ Evidence []string }](b.path("wice/dev.jsonl.gz"))
	if err != nil {
		return nil, err
	}
	for _, page := range pages {
		for _, line := range page.Evidence {
			if len(line) >= 60 { // the others are mostly menus
				keep(line)
			}
		}
	}
	for group := range slices.Chunk(sentences, 8) {
		add("", group)
	}
	return docs, nil
}
