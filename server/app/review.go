package app

import (
	"context"
	"fmt"
	"slices"

	"factflow/activities"
	"factflow/internal/publish"
	"factflow/internal/watch"
)

// Review records a person's word on the verdict of one of a watch's claims, and sends it to the watch's receivers.
func (s *Watches) Review(ctx context.Context, caller Caller, name string, r watch.Review) (watch.Review, error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return r, err
	}
	r.Actor = caller.Actor()
	r, err = publish.WithSources(ctx, s.env.Store, s.env.Config.Network.Guard, w, r)
	if err != nil {
		return r, err
	}
	r, err = watch.AddReview(ctx, s.env.Store, w, r)
	if err != nil {
		return r, err
	}
	s.env.refreshSites(ctx, caller, w)
	s.warnOfLostAnswer(ctx, caller, w, r)
	if r.HasAnswer() && r.Link == "" && len(r.Sources) == 0 {
		caller.Notify("No public source is shown with the answer, since no page that anyone can open backs it; give one with --link.")
	}
	if len(w.Receivers) == 0 {
		return r, nil
	}
	if err := s.sendReview(ctx, caller, w, r); err != nil {
		return r, fmt.Errorf("the review is recorded, but its alert may not go out; give the same review again to send it: %w", err)
	}
	return r, nil
}

// warnOfLostAnswer tells whoever has just recorded r if that took a public answer off the site, which is easily done unawares.
func (s *Watches) warnOfLostAnswer(ctx context.Context, caller Caller, w watch.Watch, r watch.Review) {
	if r.HasAnswer() {
		return
	}
	reviews, _ := watch.Reviews(ctx, s.env.Store, w.ID) // the review is recorded, with or without the warning
	reviews = slices.DeleteFunc(reviews, func(other watch.Review) bool { return other.ClaimKey != r.ClaimKey })
	if len(reviews) > 1 && reviews[len(reviews)-2].HasAnswer() {
		caller.Notify("This review has no public answer, unlike the one before, so the claim leaves the public site.")
	}
}

// sendReview starts a review's deliveries, each only once. With nothing serving, it makes their first attempts itself.
func (s *Watches) sendReview(ctx context.Context, caller Caller, w watch.Watch, r watch.Review) error {
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return err
	}
	head, err := watch.LoadHead(ctx, s.env.Store, w.ID)
	if err != nil {
		return err
	}
	deliveries, err := activities.Deliveries(ctx, s.env.Store, activities.Task{StoreID: s.env.StoreID}, w, r.Alert(w, head))
	if err != nil {
		return err
	}
	failures := s.env.startDeliveries(ctx, cluster, deliveries)
	if failures != nil || caller.Restricted() || s.served(ctx, cluster, w) {
		return failures
	}
	if err := s.env.startWatchers(ctx, cluster, caller); err != nil {
		return err
	}
	return cluster.awaitFirstAttempts(ctx, caller, deliveries)
}
