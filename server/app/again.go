package app

import (
	"context"
	"fmt"
	"strings"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/internal/store"
	"factflow/storage"
)

// CheckDraft is as much of an earlier check as a restricted caller can ask for again.
type CheckDraft struct {
	Run    string
	Claims []fact.Claim
	// Watch names the watch whose stored sources it was checked against, if any. Those stand for all sources and settings.
	Watch string
	// Sources are named as such a caller names them.
	Sources []string
	Uploads []StoredUpload
	Crawl   crawl.Options
	// AsOf is zero if the check was as of its own start.
	AsOf          fact.When
	Preset        check.Preset
	Verifier      check.Verifier
	MinConfidence float64
	// Dropped has a sentence for each part of the check that the draft does without.
	Dropped []string
}

// StoredUpload is a document that was uploaded for a check.
type StoredUpload struct {
	Name    string
	Content storage.Ref
}

// Draft returns what the check with that id was asked, however it ended.
func (s *Checks) Draft(ctx context.Context, id string) (CheckDraft, error) {
	m, err := run.Load(ctx, s.env.Store, id)
	if err != nil {
		return CheckDraft{}, err
	}
	if m.Kind != run.Check {
		return CheckDraft{}, fact.BadInput("the run %s is no check, so it cannot be started again here", id)
	}
	d := CheckDraft{Run: m.ID, Preset: m.Pipeline.Preset, Verifier: m.Pipeline.Verifier, MinConfidence: m.Decision.MinConfidence}
	if m.Decision.At.IsZero() {
		d.AsOf = fact.When{Date: m.AsOf, Issued: m.AsOfTime}
	}
	d.Claims, err = store.All(ctx, s.env.Store, run.ClaimsFormat, m.Claims)
	if err != nil {
		return d, err
	}
	if m.Stored.Watch != "" {
		d.Watch, d.Preset, d.Verifier = m.Stored.Watch, "", ""
		return d, nil
	}
	d.Crawl, err = crawlOptionsOf(ctx, s.env.Store, m)
	if err != nil {
		return d, err
	}
	s.addDraftSources(&d, m.Sources)
	if err := s.addDraftUploads(ctx, &d, m); err != nil {
		return d, err
	}
	if len(m.Decision.Ranks) > 0 {
		d.Dropped = append(d.Dropped, fmt.Sprintf("The ranks of its sources: %s.", strings.Join(m.Decision.Ranks, ", ")))
	}
	leftOut, err := m.LoadLeftOut(ctx, s.env.Store)
	for _, sentence := range leftOut {
		d.Dropped = append(d.Dropped, "A sentence of the post that asserts nothing: "+sentence)
	}
	return d, err
}

// crawlOptionsOf returns the limits and the filter by which a check read its sources.
func crawlOptionsOf(ctx context.Context, s storage.Store, m run.Manifest) (options crawl.Options, err error) {
	if len(m.Crawls) > 0 {
		options, err = crawl.OptionsOf(ctx, s, m.Crawls[0])
	}
	options.Filter = m.Filter
	return options, err
}

func (s *Checks) addDraftSources(d *CheckDraft, recorded []string) {
	offered := s.env.recordedOffers(d.Crawl.Filter)
	for _, name := range recorded {
		_, _, refusal := s.env.screen(name)
		offer, isOffered := offered[name]
		switch {
		case strings.HasPrefix(name, source.Upload{}.Label()):
		case isOffered:
			d.Sources = append(d.Sources, offer.Name)
		case refusal == nil:
			d.Sources = append(d.Sources, name)
		default:
			d.Dropped = append(d.Dropped, "A source that this server does not offer: "+name)
		}
	}
}

func (s *Checks) addDraftUploads(ctx context.Context, d *CheckDraft, m run.Manifest) error {
	if m.Files.Digest == "" || m.Watch != "" { // a tick has none
		return nil
	}
	files, err := run.SnapshotsFormat.Get(ctx, s.env.Store, m.Files)
	for _, file := range files {
		name, isUpload := strings.CutPrefix(file.Name, source.Upload{}.Label())
		switch {
		case !isUpload:
		case file.Fault != "":
			d.Dropped = append(d.Dropped, fmt.Sprintf("The upload %s: %s.", name, file.Fault))
		default:
			d.Uploads = append(d.Uploads, StoredUpload{name, file.Content})
		}
	}
	return err
}

// ReadUpload returns the bytes of one of a draft's uploads.
func (s *Checks) ReadUpload(ctx context.Context, u StoredUpload) ([]byte, error) {
	return storage.Get(ctx, s.env.Store, u.Content)
}

// recordedOffers returns the offers by each name that a run may have recorded one under.
func (e *Env) recordedOffers(filter source.Filter) map[string]Offer {
	offers := map[string]Offer{}
	for _, o := range e.offers {
		offers[o.Source] = o
		_, remote, err := e.resolve(Caller{}, o.Name, filter)
		if err == nil && remote != nil {
			offers[remote.Name] = o
		}
	}
	return offers
}
