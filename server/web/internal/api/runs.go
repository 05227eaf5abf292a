package api

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/host/auth"
	"factflow/internal/lab/compare"
	"factflow/internal/run"
	"factflow/server/archive"
	"factflow/server/web/internal/problem"
)

func (a *API) addRuns() {
	add(a, "listRuns", "GET /runs", a.listRuns, "List runs, newest first")
	add(a, "getRun", "GET /runs/{run}", a.getRun, "Tell where a run stands")
	add(a, "cancelRun", "POST /runs/{run}/cancel", a.cancelRun, "End a run for good", status(http.StatusAccepted))
	add(a, "listRunClaims", "GET /runs/{run}/claims", a.listRunClaims, "List the claims that a run was given, however it ended")
	add(a, "listFailures", "GET /runs/{run}/failures", a.listFailures, "List the pages and files that a run could not read")
	add(a, "compareRuns", "GET /runs/{run}/diff/{other}", a.compareRuns,
		"Show the settings, figures and verdicts in which two runs differ")
	add(a, "downloadFile", "GET /runs/{run}/files/{name}", a.output,
		"Download one of an experiment's files, such as metrics.json or report.html", file(bytesType))
}

// RunPath names a run.
type RunPath struct {
	Run string `path:"run"`
}

// runPage asks for a page of one of a run's lists.
type runPage struct {
	RunPath
	Paging
}

// Run is where a run stands. Its audit has the whole manifest.
type Run struct {
	ID         string     `json:"id"`
	Kind       run.Kind   `json:"kind" enum:"check,scrape,experiment,train"`
	Status     run.Status `json:"status" enum:"running,interrupted,completed,failed,cancelled"`
	Error      string     `json:"error,omitempty"`
	Actor      string     `json:"actor"`
	StartedAt  time.Time  `json:"started_at"`
	FinishedAt time.Time  `json:"finished_at,omitzero"`
	run.Cancellation
	Watch         string               `json:"watch,omitempty"`
	Sources       []string             `json:"sources" nullable:"false"`
	AsOf          fact.Date            `json:"as_of,omitempty" doc:"For the claims that have no date of their own."`
	AsOfTime      time.Time            `json:"as_of_time,omitzero" doc:"The moment on that day, if one was asked for."`
	MinConfidence float64              `json:"min_confidence,omitempty"`
	Since         fact.Date            `json:"since,omitempty" doc:"Older documents were left out."`
	State         string               `json:"state,omitempty"`
	Ranks         []string             `json:"ranks,omitempty"`
	FollowLinks   bool                 `json:"follow_links,omitempty"`
	TimeZone      fact.Zone            `json:"time_zone,omitempty"`
	Pipeline      string               `json:"pipeline,omitempty" doc:"A check's retriever, scope, k and verifier, with any preset."`
	ClaimCount    int                  `json:"claim_count"`
	Documents     int                  `json:"documents"`
	SourcesFailed int                  `json:"sources_failed"`
	Verdicts      map[fact.Verdict]int `json:"verdicts,omitempty"`
	Files         []string             `json:"files,omitempty" doc:"An experiment's files."`
	Notes         []string             `json:"notes,omitempty" doc:"What was odd about the input or, while it runs, what holds it up."`
	LeftOut       []string             `json:"left_out,omitempty" doc:"The sentences of text that assert nothing, and are not checked. Not in a list of runs."`
	Progress      run.Progress         `json:"progress,omitzero" doc:"Only when one running run is asked for."`
}

func runOf(m run.Manifest) Run {
	r := Run{
		ID: m.ID, Kind: m.Kind, Status: m.Status, Error: m.Error, Actor: m.Actor, StartedAt: m.StartedAt, FinishedAt: m.FinishedAt,
		Watch: m.Watch, Sources: append([]string{}, m.Sources...), AsOf: m.AsOf, AsOfTime: m.AsOfTime, ClaimCount: m.ClaimCount,
		Documents: m.Documents, SourcesFailed: m.SourcesFailed, Verdicts: m.Verdicts, Notes: m.Notes, Cancellation: m.Cancellation,
		MinConfidence: m.Decision.MinConfidence, Since: m.Filter.Since, State: m.Filter.State, Ranks: m.Decision.Ranks,
		FollowLinks: m.FollowLinks, TimeZone: m.Filter.Zone,
	}
	if m.Kind == run.Check {
		r.Pipeline = m.Pipeline.Name()
	}
	for _, output := range m.Outputs {
		r.Files = append(r.Files, output.Name)
	}
	return r
}

// ListedRun is a run with its first claims or, in a search, those that were found, and an experiment's settings and accuracy.
type ListedRun struct {
	Run
	run.Preview
}

// RunList is a page of runs, with those that it met and could not read.
type RunList struct {
	Page[ListedRun]
	Damaged     []run.Damage `json:"damaged,omitempty" doc:"The first 20 runs that are left out, or shown only in part."`
	MoreDamaged int          `json:"more_damaged,omitempty"`
}

func (a *API) listRuns(ctx context.Context, in *struct {
	Paging
	Kind   run.Kind   `query:"kind" enum:"check,scrape,experiment,train"`
	Status run.Status `query:"status" enum:"running,interrupted,completed,failed,cancelled"`
	Watch  string     `query:"watch"`
	Actor  string     `query:"actor"`
	Claim  string     `query:"claim" maxLength:"1000" doc:"Only those with a claim that holds all these words, or has this id."`
	Since  time.Time  `query:"since" doc:"Only those started at or after this time."`
	Until  time.Time  `query:"until" doc:"Only those started before this time."`
}) (*body[RunList], error) {
	if in.Cursor != "" && !run.IsID(in.Cursor) {
		return nil, errCursor()
	}
	filter := run.Filter{Kind: in.Kind, Status: in.Status, Watch: in.Watch, Actor: in.Actor, Since: in.Since, Until: in.Until}
	filter.Claim, filter.After = in.Claim, in.Cursor
	listing, err := a.Runs.List(ctx, filter, in.Limit+1)
	runs := make([]ListedRun, len(listing.Rows))
	for i, row := range listing.Rows {
		runs[i] = ListedRun{runOf(row.Manifest), row.Preview}
	}
	page := pageUpTo(in.Paging, runs, func(r ListedRun) string { return r.ID })
	return answer(RunList{page, listing.Damaged, listing.MoreDamaged}, err)
}

func (a *API) getRun(ctx context.Context, in *RunPath) (*body[Run], error) {
	m, err := a.Runs.Get(ctx, in.Run)
	if err != nil {
		return nil, err
	}
	r := runOf(m)
	if m.Status == run.Running {
		r.Progress, r.Notes = a.Runs.Progress(ctx, m.Request)
	}
	r.LeftOut, err = a.Runs.LeftOut(ctx, m)
	return answer(r, err)
}

func (a *API) cancelRun(ctx context.Context, in *RunPath) (*struct{}, error) {
	return nil, a.Runs.Stop(ctx, callerOf(ctx), in.Run)
}

func (a *API) listRunClaims(ctx context.Context, in *runPage) (*body[Page[fact.Claim]], error) {
	m, err := a.Runs.Get(ctx, in.Run)
	if err != nil {
		return nil, err
	}
	claims, err := a.Runs.Claims(ctx, m)
	if err != nil {
		return nil, err
	}
	return answer(pageOf(in.Paging, claims))
}

func (a *API) listFailures(ctx context.Context, in *runPage) (*body[Page[fact.Failure]], error) {
	m, err := a.Runs.Get(ctx, in.Run)
	if err != nil {
		return nil, err
	}
	failures, err := a.Runs.Failures(ctx, m)
	if err != nil {
		return nil, err
	}
	return answer(pageOf(in.Paging, failures))
}

func (a *API) compareRuns(ctx context.Context, in *struct {
	RunPath
	Other string `path:"other"`
}) (*body[compare.Diff], error) {
	return answer(a.Runs.Diff(ctx, in.Run, in.Other))
}

func (a *API) addAudit() {
	add(a, "getAudit", "GET /runs/{run}/audit", a.getAudit, "Tell a finished run's story, with a page of its verdicts")
	add(a, "listEvents", "GET /runs/{run}/history", a.listEvents, "List the events of a run's workflows")
	add(a, "downloadBundle", "GET /runs/{run}/bundle", a.bundle, "Download a finished run's signed bundle", file("application/zip"))
	add(a, "getKey", "GET /key", a.getKey, "Give the public key that signs bundles")
}

// Audit is a story with one page of its verdicts, or of its claims if it has none.
type Audit struct {
	audit.Story
	Next string `json:"next_cursor,omitempty"`
}

func (a *API) getAudit(ctx context.Context, in *struct {
	RunPath
	Paging
	Claim string `query:"claim" doc:"Only the claim with this id. An experiment's verdicts are given only so, one for each pipeline."`
}) (*body[Audit], error) {
	story, err := a.Audits.StoryOf(ctx, callerOf(ctx), in.Run, in.Claim)
	if err != nil {
		return nil, err
	}
	if len(story.Claims) > 0 {
		page, err := pageOf(in.Paging, story.Claims)
		story.Claims = page.Items
		return answer(Audit{story, page.Next}, err)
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

func (a *API) bundle(ctx context.Context, in *struct {
	RunPath
	AllSources bool `query:"all_sources" doc:"Also hold the pages and files that no result quotes. Only for an operator."`
}) (*huma.StreamResponse, error) {
	if in.AllSources && !auth.TokenOf(ctx).MayWrite() {
		return nil, problem.New(http.StatusForbidden, "The pages and files that no result quotes are given only to the role operator.")
	}
	story, err := a.Audits.Story(ctx, callerOf(ctx), in.Run)
	if err != nil {
		return nil, err
	}
	options := []audit.ExportOption{audit.AllSources(in.AllSources), audit.WithoutPaths(a.Paths.Of(ctx, "", in.Run))}
	// A download that has begun can only break off.
	if err := a.Audits.CanExport(ctx, story, options...); err != nil {
		return nil, err
	}
	write := func(w io.Writer) error { return a.Audits.Export(ctx, w, story, options...) }
	return a.download(in.Run+".zip", "application/zip", write), nil
}

func (a *API) getKey(_ context.Context, _ *struct{}) (*body[audit.PublicKey], error) {
	return answer(a.Audits.PublicKey())
}
