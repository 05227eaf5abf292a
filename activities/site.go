package activities

import (
	"context"
	"slices"

	"factflow/internal/watch"
)

// refreshSites brings the watch's published folders on this host up to date after a tick. A failure never holds up the tick's own
// alert. If the folders may now show an answer that is withdrawn, it returns a further alert that says so.
func (a *Watcher) refreshSites(ctx context.Context, task Task, w watch.Watch, head watch.Head) ([]Delivery, error) {
	fault := a.Sites.Refresh(ctx, w.ID)
	if fault == nil || !slices.ContainsFunc(head.Events, watch.Event.WithdrawsAnswer) {
		return nil, nil // the keeper warns of the fault, and tries again
	}
	return Deliveries(ctx, a.Store, task, w, head.SiteAlert(fault))
}
