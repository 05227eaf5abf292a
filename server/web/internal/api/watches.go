package api

import (
	"context"
	"net/http"
	"slices"

	"factflow/internal/watch"
	"factflow/server/web/internal/order"
)

func (a *API) addWatches() {
	add(a, "listWatches", "GET /watches", a.listWatches, "List the watches, by name")
	add(a, "createWatch", "POST /watches", a.createWatch,
		"Create a watch, which needs claims, sources and a schedule", status(http.StatusCreated))
	add(a, "getWatch", "GET /watches/{name}", a.getWatch, "Tell how a watch and its sources stand")
	add(a, "updateWatch", "PATCH /watches/{name}", a.updateWatch, "Change, pause or resume a watch")
	add(a, "deleteWatch", "DELETE /watches/{name}", a.deleteWatch, "End a watch; its runs stay")
	add(a, "listWatchedClaims", "GET /watches/{name}/claims", a.listClaims, "List a watch's claims, with their timelines and reviews")
	add(a, "addReports", "POST /watches/{name}/reports", a.addReports,
		"Add up to 200 rumors of a check to a watch, where a repeat raises the count")
	add(a, "listReports", "GET /watches/{name}/reports", a.listReports, "List the reports that a watch has counted, oldest first")
	add(a, "getDigest", "GET /watches/{name}/digest", a.getDigest, "Tell what has changed since a time, and what needs a person")
	add(a, "runWatch", "POST /watches/{name}/ticks", a.runWatch, "Have a watch tick now, even a paused one", status(http.StatusAccepted))
	add(a, "review", "POST /watches/{name}/reviews", a.review, "Confirm or overrule a verdict", status(http.StatusCreated))
}

// WatchPath names a watch.
type WatchPath struct {
	Name string `path:"name"`
}

func (a *API) listWatches(ctx context.Context, in *Paging) (*body[Page[watch.View]], error) {
	views, err := a.Watches.List(ctx)
	// The store sorts names as folders.
	views = slices.DeleteFunc(views, func(v watch.View) bool { return v.Name+"/" <= in.Cursor+"/" && in.Cursor != "" })
	return answer(pageUpTo(*in, views, func(v watch.View) string { return v.Name }), err)
}

// NewWatch is an order with its name.
type NewWatch struct {
	Name string `json:"name"`
	order.Watch
}

func (a *API) createWatch(ctx context.Context, in *body[NewWatch]) (*body[watch.View], error) {
	change, err := in.Body.Change(a.Watches.Zone(ctx, in.Body.Name))
	if err != nil {
		return nil, err
	}
	return answer(a.Watches.Create(ctx, callerOf(ctx), in.Body.Name, change))
}

func (a *API) getWatch(ctx context.Context, in *WatchPath) (*body[watch.View], error) {
	v, err := a.Watches.Summary(ctx, in.Name)
	v.Claims = nil
	return answer(v, err)
}

func (a *API) updateWatch(ctx context.Context, in *struct {
	WatchPath
	Body order.Watch
}) (*body[watch.View], error) {
	change, err := in.Body.Change(a.Watches.Zone(ctx, in.Name))
	if err != nil {
		return nil, err
	}
	return answer(a.Watches.Update(ctx, callerOf(ctx), in.Name, change))
}

func (a *API) deleteWatch(ctx context.Context, in *WatchPath) (*struct{}, error) {
	_, err := a.Watches.Delete(ctx, callerOf(ctx), in.Name)
	return nil, err
}

func (a *API) listClaims(ctx context.Context, in *struct {
	WatchPath
	Paging
}) (*body[Page[watch.Standing]], error) {
	v, err := a.Watches.Summary(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	return answer(pageOf(in.Paging, v.Claims))
}

func (a *API) getDigest(ctx context.Context, in *struct {
	WatchPath
	Since string `query:"since" maxLength:"100" doc:"Such as 07:00, 12h (the default) or 2025-03-10T07:00:00Z, in the watch's zone."`
}) (*body[watch.Digest], error) {
	return answer(a.Watches.Digest(ctx, in.Name, in.Since))
}

func (a *API) runWatch(ctx context.Context, in *struct {
	WatchPath
	Once
}) (*struct{}, error) {
	return nil, a.Watches.RequestTick(ctx, callerOf(ctx), in.Name, in.key(ctx, "tick "+in.Name))
}

func (a *API) review(ctx context.Context, in *struct {
	WatchPath
	Body order.Review
}) (*body[watch.Review], error) {
	r, err := in.Body.Of(callerOf(ctx).Name)
	if err != nil {
		return nil, err
	}
	return answer(a.Watches.Review(ctx, callerOf(ctx), in.Name, r))
}
