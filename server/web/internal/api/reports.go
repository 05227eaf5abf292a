package api

import (
	"context"

	"factflow/internal/watch"
)

// NewReports names claims of a check. With neither claims nor groups, it names all.
type NewReports struct {
	Run    string   `json:"run" doc:"A completed check."`
	Claims []string `json:"claims,omitempty" maxItems:"1000" doc:"The ids of claims in it."`
	Groups []int    `json:"groups,omitempty" maxItems:"200" doc:"The numbers of groups in it."`
}

func (a *API) addReports(ctx context.Context, in *struct {
	WatchPath
	Body NewReports
}) (*body[Page[watch.Addition]], error) {
	chosen := watch.Selection{IDs: in.Body.Claims, Groups: in.Body.Groups}
	additions, err := a.Watches.Add(ctx, callerOf(ctx), in.Name, in.Body.Run, chosen)
	return answer(Page[watch.Addition]{Items: additions}, err)
}

func (a *API) listReports(ctx context.Context, in *struct {
	WatchPath
	Paging
	Claim string `query:"claim" doc:"Only those of the claim with this key."`
}) (*body[Page[watch.Report]], error) {
	reports, err := a.Watches.Reports(ctx, in.Name, in.Claim)
	if err != nil {
		return nil, err
	}
	return answer(pageOf(in.Paging, reports))
}
