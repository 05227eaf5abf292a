package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/internal/store"
	"factflow/internal/watch"
)

// WatchDraft is what the form of a watch starts from.
type WatchDraft struct {
	Watch  watch.Watch
	Claims []fact.Claim
	// Dropped has a sentence for each part of a check that the draft does without.
	Dropped []string
}

// DraftOfRevision returns a watch as it was saved. The revision 0 stands for the last one.
func (s *Watches) DraftOfRevision(ctx context.Context, name string, revision int) (WatchDraft, error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return WatchDraft{}, err
	}
	if revision != 0 {
		w, err = watch.Revision(ctx, s.env.Store, w.Name, revision)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return WatchDraft{}, fact.NotFound("the watch has no revision %d", revision)
	}
	if err != nil {
		return WatchDraft{}, err
	}
	claims, err := store.All(ctx, s.env.Store, run.ClaimsFormat, w.ClaimShards)
	return WatchDraft{Watch: w, Claims: claims}, err
}

// DraftOfCheck returns as much of a check as a restricted caller can watch, and says what the rest is.
func (s *Watches) DraftOfCheck(ctx context.Context, m run.Manifest) (WatchDraft, error) {
	var d WatchDraft
	var err error
	d.Claims, err = watch.FirstReports(ctx, s.env.Store, m)
	if err != nil {
		return d, err
	}
	d.Watch.Crawl, err = crawlOptionsOf(ctx, s.env.Store, m)
	if err != nil {
		return d, err
	}
	d.Watch.Decision.MinConfidence = m.Decision.MinConfidence
	if m.Filter.Zone != s.env.Config.Zone() {
		d.Watch.Schedule.Zone = string(m.Filter.Zone)
	}
	d.Watch.Sources, d.Dropped = s.watchableSources(m.Sources, m.Filter)
	if repeats := m.ClaimCount - len(d.Claims); repeats > 0 {
		d.Dropped = append(d.Dropped, fmt.Sprintf("The claims that repeat another: %d. They are counted for the first of each rumor.", repeats))
	}
	d.Dropped = append(d.Dropped, s.droppedOptions(m, d.Watch.Crawl)...)
	return d, nil
}

// watchableSources returns those of a check's sources that a restricted caller can name, and says why the others are left.
func (s *Watches) watchableSources(all []string, filter source.Filter) (watchable, dropped []string) {
	var uploads, barred []string
	offered := s.env.recordedOffers(filter)
	for _, name := range all {
		offer, isOffered := offered[name]
		_, _, refusal := s.env.screen(name)
		file, isUpload := strings.CutPrefix(name, source.Upload{}.Label())
		switch {
		case isUpload:
			uploads = append(uploads, file)
		case isOffered:
			watchable = append(watchable, offer.Source)
		case refusal == nil:
			watchable = append(watchable, name)
		default:
			barred = append(barred, name)
		}
	}
	if len(uploads) > 0 {
		dropped = append(dropped, fmt.Sprintf("The uploaded documents: %s. An upload never changes, so it cannot be watched. "+
			"Give the address at which it is published, or ask the operator to offer a folder for it.", strings.Join(uploads, ", ")))
	}
	if len(barred) > 0 {
		dropped = append(dropped, fmt.Sprintf("The sources that this server does not offer: %s.", strings.Join(barred, ", ")))
	}
	return watchable, dropped
}

// droppedOptions words those options of a check that the form of a watch has no field for.
func (s *Watches) droppedOptions(m run.Manifest, limits crawl.Options) (dropped []string) {
	if m.AsOf != "" && m.Decision.At.IsZero() {
		dropped = append(dropped, fmt.Sprintf("Judging as of %s. A watch judges as of each tick.", m.AsOfText()))
	}
	usual := s.env.models.usualPipeline()
	if m.Pipeline.Preset != "" && m.Pipeline.Preset != usual.Preset {
		dropped = append(dropped, fmt.Sprintf("The speed “%s”. A watch has the server’s, which is “%s”.", m.Pipeline.Preset, usual.Preset))
	}
	m.Pipeline.Preset = usual.Preset
	if m.Pipeline != usual || s.hasOwnModels(m.Models) {
		dropped = append(dropped, "The check’s own models, retriever or verifier. A watch has the server’s.")
	}
	if len(m.Decision.Ranks) > 0 {
		dropped = append(dropped, fmt.Sprintf("The ranks of its sources: %s.", strings.Join(m.Decision.Ranks, ", ")))
	}
	hasLimits := limits.MaxPages != crawl.DefaultMaxPages || limits.MaxTime != crawl.DefaultMaxTime || limits.Delay != nil
	if len(m.Crawls) > 0 && hasLimits {
		dropped = append(dropped, "Its own limits on the pages, the time or the pace of a crawl.")
	}
	return dropped
}

// hasOwnModels reports whether a check read with other models than this process would choose.
func (s *Watches) hasOwnModels(models run.Models) bool {
	return slices.ContainsFunc(s.env.models.UsualRoles(), func(role check.Role) bool {
		used := models.For(role).Checkpoint.Name
		usual, _, _ := strings.Cut(s.env.Config.Model(role), "@")
		return used != "" && used != usual
	})
}
