package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
)

// tick times a watch's first tick on the disaster articles but one, and then the tick after that one has come.
func (b *bench) tick(ctx context.Context) error {
	for _, s := range b.sides() {
		var second figures
		for range b.rounds {
			err := b.take(ctx, s, func(h home) (process, string, error) {
				first, next, remark, err := h.twoTicks(ctx)
				second = append(second, next.seconds)
				return first, remark, err
			})
			if err != nil {
				return err
			}
		}
		row(s.name+", share of the first tick", "%v", second.over(s.seconds))
	}
	return nil
}

func (h home) twoTicks(ctx context.Context) (first, second process, remark string, _ error) {
	newest, folder, err := h.createWatch(ctx)
	if err != nil {
		return first, second, "", err
	}
	h.waitForServerToEnd(ctx)
	first, err = measure(h.command(ctx, "watch", "run", "bench"))
	if err != nil {
		return first, second, "", err
	}
	remark = h.computed(ctx)
	if _, err := writeRows(h.bench, filepath.Join(folder, "newest.jsonl"), []document{newest}); err != nil {
		return first, second, "", err
	}
	h.waitForServerToEnd(ctx)
	second, err = measure(h.command(ctx, "watch", "run", "bench"))
	return first, second, fmt.Sprintf("%s; with one new document %.1f s, %s", remark, second.seconds, h.computed(ctx)), err
}

// createWatch makes a paused watch of 100 claims, on a folder in the scratch folder that lacks only the newest article.
func (h home) createWatch(ctx context.Context) (newest document, folder string, _ error) {
	docs, err := readRows[document](h.path(articlesFile))
	if err != nil {
		return newest, "", err
	}
	slices.SortStableFunc(docs, func(a, b document) int { return cmp.Compare(a.Date, b.Date) })
	newest, folder = docs[len(docs)-1], filepath.Base(h.dir)+"-sources"
	source, err := writeRows(h.bench, filepath.Join(folder, "articles.jsonl"), docs[:len(docs)-1])
	if err != nil {
		return newest, "", err
	}
	claims, err := readRows[struct {
		Claim string `json:"claim"` // without its as_of, so that it sees the newest article
	}](trainingClaims)
	if err != nil {
		return newest, "", err
	}
	file, err := writeRows(h.bench, "watched.jsonl", spread(claims, 100))
	if err != nil {
		return newest, "", err
	}
	_, err = measure(h.command(ctx, "watch", "create", "bench", "--claims", file, "--source", filepath.Dir(source), "--every", "1d", "--paused"))
	return newest, folder, err
}
