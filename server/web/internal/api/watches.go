package api

import (
	"context"
	"net/http"
	"slices"

	"factflow/internal/watch"
	"factflow/server/app"
	"factflow/server/web/internal/caller"
	"factflow/server/web/internal/order"
)

func (a *API) addWatches() {
	add(a, route{id: "listWatches", pattern: "GET /watches", summary: "List the watches, by name"}, listWatches)
	add(a, route{id: "createWatch", pattern: "POST /watches", summary: "Create a watch, which needs claims, sources and a schedule", status: http.StatusCreated}, createWatch)
	add(a, route{id: "getWatch", pattern: "GET /watches/{name}", summary: "Tell how a watch and its sources stand"}, getWatch)
	add(a, route{id: "updateWatch", pattern: "PATCH /watches/{name}", summary: "Change, pause or resume a watch"}, updateWatch)
	add(a, route{id: "deleteWatch", pattern: "DELETE /watches/{name}", summary: "End a watch; its runs stay"}, deleteWatch)
	add(a, route{id: "listWatchedClaims", pattern: "GET /watches/{name}/claims", summary: "List a watch's claims, with their timelines and reviews"}, listClaims)
	add(a, route{id: "runWatch", pattern: "POST /watches/{name}/ticks", summary: "Have a watch tick now, even a paused one", status: http.StatusAccepted}, runWatch)
	add(a, route{id: "review", pattern: "POST /watches/{name}/reviews", summary: "Confirm or overrule a verdict", status: http.StatusCreated}, review)
}

// WatchPath names a watch.
type WatchPath struct {
	Name string `path:"name"`
}

func listWatches(ctx context.Context, app *app.App, in *Paging) (*body[Page[watch.View]], error) {
	views, err := app.Watches(ctx)
	views = slices.DeleteFunc(views, func(v watch.View) bool { return v.Name+"/" <= in.Cursor+"/" && in.Cursor != "" }) // the order of the store
	return answer(pageUpTo(*in, views, func(v watch.View) string { return v.Name }), err)
}

// NewWatch is an order with its name.
type NewWatch struct {
	Name string `json:"name"`
	order.Watch
}

func createWatch(ctx context.Context, app *app.App, in *body[NewWatch]) (*body[watch.View], error) {
	change, err := in.Body.Change()
	if err != nil {
		return nil, err
	}
	return answer(app.CreateWatch(ctx, in.Body.Name, change))
}

func getWatch(ctx context.Context, app *app.App, in *WatchPath) (*body[watch.View], error) {
	v, err := app.Glance(ctx, in.Name)
	v.Claims = nil
	return answer(v, err)
}

func updateWatch(ctx context.Context, app *app.App, in *struct {
	WatchPath
	Body order.Watch
}) (*body[watch.View], error) {
	change, err := in.Body.Change()
	if err != nil {
		return nil, err
	}
	return answer(app.UpdateWatch(ctx, in.Name, change))
}

func deleteWatch(ctx context.Context, app *app.App, in *WatchPath) (*struct{}, error) {
	_, err := app.DeleteWatch(ctx, in.Name)
	return nil, err
}

func listClaims(ctx context.Context, app *app.App, in *struct {
	WatchPath
	Paging
}) (*body[Page[watch.Standing]], error) {
	v, err := app.Glance(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	return answer(pageOf(in.Paging, v.Claims))
}

func runWatch(ctx context.Context, app *app.App, in *struct {
	WatchPath
	Once
}) (*struct{}, error) {
	return nil, app.AskForTick(ctx, in.Name, in.key(ctx, "tick "+in.Name))
}

func review(ctx context.Context, app *app.App, in *struct {
	WatchPath
	Body order.Review
}) (*body[watch.Review], error) {
	r, err := in.Body.Of(caller.Of(ctx).Name)
	if err != nil {
		return nil, err
	}
	return answer(app.Review(ctx, in.Name, r))
}
