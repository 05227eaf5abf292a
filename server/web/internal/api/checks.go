package api

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"factflow/internal/fact"
	"factflow/internal/host/paths"
	"factflow/internal/run"
	"factflow/internal/tabular/export"
	"factflow/server/web/internal/order"
)

func (a *API) addChecks() {
	add(a, "listSources", "GET /sources", a.listSources, "List the sources that this server offers")
	add(a, "startCheck", "POST /checks", a.startCheck, "Start a check", status(http.StatusAccepted))
	add(a, "listResults", "GET /runs/{run}/results", a.listResults, "List a completed check's results, in the order of its claims")
	for format, mediaType := range map[string]string{
		"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl",
		"xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	} {
		download := func(ctx context.Context, in *RunPath) (*huma.StreamResponse, error) {
			return a.downloadResults(ctx, in.Run, format, mediaType)
		}
		add(a, "download"+strings.ToUpper(format), "GET /runs/{run}/results."+format, download,
			"Download all results as ."+format, file(mediaType))
	}
	add(a, "downloadArtifact", "GET /artifacts/{digest}", a.artifact,
		"Download the document or the snapshot that evidence names", file(bytesType))
}

// Source is one that the server offers.
type Source struct {
	Name string `json:"name"`
}

func (a *API) listSources(_ context.Context, in *Paging) (*body[Page[Source]], error) {
	var sources []Source
	for _, offer := range a.Checks.Offers() {
		sources = append(sources, Source{offer.Name})
	}
	return answer(pageOf(*in, sources))
}

// Once is part of a request that starts a run.
type Once struct {
	Key string `header:"Idempotency-Key" maxLength:"200" doc:"A repeat with the same key and token name starts nothing new."`
}

func (o Once) key(ctx context.Context, request string) run.Key {
	return run.Key{Actor: callerOf(ctx).Name, Name: o.Key, Request: request}
}

type started struct {
	Location string `header:"Location"`
	Body     Run
}

func (a *API) startCheck(ctx context.Context, in *struct {
	Once
	Body order.Check
}) (*started, error) {
	opts, err := in.Body.Options(a.Checks.Zone())
	if err != nil {
		return nil, err
	}
	id, err := a.Checks.Submit(ctx, callerOf(ctx), opts, in.key(ctx, in.Body.Digest()))
	if err != nil {
		return nil, err
	}
	m, err := a.Runs.Get(ctx, id)
	if err != nil { // it has been accepted all the same
		m.ID, m.Kind, m.Status = id, run.Check, run.Running
	}
	r := runOf(m)
	r.LeftOut = opts.LeftOut
	return &started{Prefix + "/runs/" + id, r}, nil
}

func (a *API) listResults(ctx context.Context, in *struct {
	RunPath
	Paging
	Verdict fact.Verdict `query:"verdict" enum:"supported,refuted,outdated,conflicting,answered,not_enough_info,unchecked"`
}) (*body[Page[fact.Result]], error) {
	from, err := in.place()
	if err != nil {
		return nil, err
	}
	m, err := a.Runs.CompletedCheck(ctx, in.Run)
	if err != nil {
		return nil, err
	}
	page := Page[fact.Result]{Items: []fact.Result{}}
	err = a.Runs.ResultsFrom(ctx, m, from, func(place int, r fact.Result) bool {
		switch {
		case in.Verdict != "" && r.Verdict != in.Verdict:
		case len(page.Items) == in.Limit:
			page.Next = strconv.Itoa(place)
		default:
			page.Items = append(page.Items, r)
		}
		return page.Next == ""
	})
	return answer(page, err)
}

func (a *API) downloadResults(ctx context.Context, id, format, mediaType string) (*huma.StreamResponse, error) {
	m, err := a.Runs.CompletedCheck(ctx, id)
	if err != nil {
		return nil, err
	}
	file, err := export.NewDownload(id + "." + format)
	if err != nil {
		return nil, err
	}
	names := a.Paths.Of(ctx, "", id)
	file.Edit = func(r fact.Result) fact.Result { return paths.Hide(names, r) }
	return a.download(id+"."+format, mediaType, file.Write), a.Runs.AddResults(ctx, m, file)
}

func (a *API) artifact(ctx context.Context, in *struct {
	Digest string `path:"digest" doc:"sha256: and 64 hexadecimal digits."`
	Run    string `query:"run" doc:"Look only at the evidence of this run, which is faster."`
}) (*huma.StreamResponse, error) {
	content, err := a.Runs.Quoted(ctx, in.Digest, in.Run)
	return a.stream(strings.TrimPrefix(in.Digest, "sha256:")+".txt", content, err) // as which a saved page is not run either
}
