package api

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"factflow/internal/fact"
	"factflow/internal/host/paths"
	"factflow/internal/run"
	"factflow/internal/tabular/export"
	"factflow/server/app"
	"factflow/server/web/internal/order"
)

func (a *API) addChecks() {
	add(a, "listSources", "GET /sources", a.listSources, "List the sources that this server offers")
	add(a, "startCheck", "POST /checks", a.startCheck, "Start a check, and wait for a small one if asked to",
		status(http.StatusAccepted), alsoOK[StartedCheck](a, "The check has ended within the wait."))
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

// StartedCheck is a run, with its results if it was waited for and has completed.
type StartedCheck struct {
	Run
	Results []fact.Result `json:"results,omitempty" doc:"In the order of the claims."`
}

type started struct {
	Status   int
	Location string `header:"Location"`
	Body     StartedCheck
}

func (a *API) startCheck(ctx context.Context, in *struct {
	Once
	Wait int `query:"wait" minimum:"0" maximum:"60" doc:"Seconds to wait for a check of at most 16 claims. If it has not ended by then, the answer is 202."`
	Body order.Check
}) (*started, error) {
	opts, err := in.Body.Options(a.Checks.Zone())
	if err != nil {
		return nil, err
	}
	if in.Wait > 0 && len(opts.Claims) > app.FewClaims {
		return nil, fact.BadInput("only a check of at most %d claims can be waited for, and this has %d; leave out wait, and ask for the run",
			app.FewClaims, len(opts.Claims))
	}
	id, err := a.Checks.Submit(ctx, callerOf(ctx), opts, in.key(ctx, in.Body.Digest()))
	if err != nil {
		return nil, err
	}
	out := &started{Status: http.StatusAccepted, Location: Prefix + "/runs/" + id}
	m, err := a.Runs.Await(ctx, id, time.Duration(in.Wait)*time.Second)
	if err != nil { // it has been accepted all the same
		m.ID, m.Kind, m.Status = id, run.Check, run.Running
	}
	out.Body.Run = runOf(m)
	out.Body.LeftOut = opts.LeftOut
	if in.Wait > 0 && m.Status != run.Running && m.Status != run.Interrupted {
		out.Status = http.StatusOK
		err := a.Runs.Results(ctx, m, func(r fact.Result) error {
			out.Body.Results = append(out.Body.Results, r)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	out.Body = paths.Hide(a.Paths.Of(ctx, "", id), out.Body)
	return out, nil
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
