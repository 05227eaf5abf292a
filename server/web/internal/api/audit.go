package api

import (
	"context"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"factflow/internal/audit"
	"factflow/server/archive"
)

func (a *API) addAudit() {
	add(a, "getAudit", "GET /runs/{run}/audit", a.getAudit, "Tell a finished run's story, with a page of its verdicts")
	add(a, "listEvents", "GET /runs/{run}/history", a.listEvents, "List the events of a run's workflows")
	add(a, "downloadBundle", "GET /runs/{run}/bundle", a.bundle, "Download a finished run's signed bundle", file("application/zip"))
	add(a, "getKey", "GET /key", a.getKey, "Give the public key that signs bundles")
}

// Audit is a story with one page of its verdicts.
type Audit struct {
	audit.Story
	Next string `json:"next_cursor,omitempty"`
}

func (a *API) getAudit(ctx context.Context, in *runPage) (*body[Audit], error) {
	story, err := a.Audits.Story(ctx, callerOf(ctx), in.Run)
	if err != nil {
		return nil, err
	}
	page, err := pageOf(in.Paging, story.Verdicts)
	story.Verdicts = page.Items
	return answer(Audit{story, page.Next}, err)
}

func (a *API) listEvents(ctx context.Context, in *runPage) (*body[Page[archive.Event]], error) {
	from, err := in.place()
	if err != nil {
		return nil, err
	}
	events, total, err := a.Audits.History(ctx, in.Run, from, in.Limit)
	return answer(pageAt(events, from, total), err)
}

func (a *API) bundle(ctx context.Context, in *RunPath) (*huma.StreamResponse, error) {
	story, err := a.Audits.Story(ctx, callerOf(ctx), in.Run)
	return a.download(in.Run+".zip", "application/zip", func(w io.Writer) error { return a.Audits.Export(ctx, w, story) }), err
}

func (a *API) getKey(_ context.Context, _ *struct{}) (*body[audit.PublicKey], error) {
	return answer(a.Audits.PublicKey())
}
