package publish

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/watch"
	"factflow/storage"
)

// lookupTimeout bounds the look-ups of all the hosts of one answer's sources.
const lookupTimeout = 3 * time.Second

// WithSources returns a review that is about to be added, with the public pages that back its answer. They are fixed now, so that
// the record says all that the public was told.
func WithSources(ctx context.Context, s storage.Store, g guard.Guard, w watch.Watch, r watch.Review) (watch.Review, error) {
	r.Sources = nil
	if !r.HasAnswer() {
		return r, nil
	}
	claim, err := watch.FindClaim(ctx, s, w, r.ClaimID)
	if err != nil {
		return r, err
	}
	moment := claim.Standing()
	r.Tick = cmp.Or(r.Tick, moment.Tick) // so that the review is refused if a tick brings other evidence meanwhile
	evidence := backing(moment, cmp.Or(r.Verdict, moment.Verdict))
	evidence = slices.DeleteFunc(evidence, func(e fact.Evidence) bool { return !isShareable(e.Link()) })
	if len(evidence) == 0 {
		return r, nil
	}
	snapshots, err := lastRead(ctx, s, w)
	if err != nil {
		return r, err
	}
	r.Sources = publicSources(ctx, g, evidence, snapshots)
	return r, nil
}

// backing returns the evidence of a moment that speaks for a person's verdict. Where they overrule the model, there may be none.
func backing(m watch.Moment, verdict fact.Verdict) (evidence []fact.Evidence) {
	stances := map[fact.Verdict][]fact.Stance{
		fact.Supported: {fact.Supports}, fact.Refuted: {fact.Refutes}, fact.Outdated: {fact.Refutes},
		fact.Conflicting: {fact.Supports, fact.Refutes},
	}
	for i, e := range m.Evidence {
		decides := i == 0 && !e.Later && verdict == m.Verdict
		if !e.Replaced && (decides || slices.Contains(stances[verdict], e.Stance)) {
			evidence = append(evidence, e)
		}
	}
	return evidence
}

// lastRead returns the pages and files that the watch read when a tick last completed.
func lastRead(ctx context.Context, s storage.Store, w watch.Watch) ([]source.Snapshot, error) {
	head, err := watch.LoadHead(ctx, s, w.ID)
	if err != nil || head.Basis == "" {
		return nil, err
	}
	m, err := run.Load(ctx, s, head.Basis)
	if err != nil {
		return nil, err
	}
	return run.SnapshotsFormat.Get(ctx, s, m.Snapshots)
}

// publicSources returns the pages of the evidence that anyone can read, each once.
func publicSources(ctx context.Context, g guard.Guard, evidence []fact.Evidence, snapshots []source.Snapshot) (pages []watch.PublicSource) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	for _, e := range evidence {
		i := slices.IndexFunc(snapshots, func(s source.Snapshot) bool { return s.Name == e.From })
		isListed := slices.ContainsFunc(pages, func(p watch.PublicSource) bool { return p.URL == e.Link() })
		if i >= 0 && !isListed && isOpen(ctx, g, snapshots[i]) {
			pages = append(pages, watch.PublicSource{URL: e.Link(), Title: e.Title, Date: e.Date})
		}
	}
	return pages
}

// isOpen reports whether a page was fetched as the public would fetch it: without a secret, and not from the intranet.
func isOpen(ctx context.Context, g guard.Guard, page source.Snapshot) bool {
	u, err := url.Parse(page.Name)
	if err != nil || !isShareable(page.Name) || strings.HasPrefix(page.Source, "env:") {
		return false
	}
	isMirrored := page.ServedFrom != "" // only the agencies' public sites have mirrors
	return isMirrored || !g.LeadsInside(ctx, u.Hostname())
}

var (
	// keyLike matches what may be the key in an address that "anyone with the link" can open: a long run of letters and digits, or a UUID.
	keyLike = regexp.MustCompile(`[A-Za-z0-9]{16,}|(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	// joinedWords matches a run such as EmergencyManagement or FEMAUpdate2025, which is no key.
	joinedWords = regexp.MustCompile(`^[A-Z]*[a-z]{2,}([A-Z][a-z]+)*[0-9]{0,8}$`)
	// agencyPage matches an address at one of the agencies, whose long ids are those of public alerts and records.
	agencyPage = regexp.MustCompile(`^https?://([a-z0-9-]+\.)*(fema|noaa|usgs|weather)\.gov/`)
)

// isShareable reports whether an address that no person has chosen may be shown. Leaving out a public one costs less than showing
// that of a shared spreadsheet.
func isShareable(address string) bool {
	hasKey := slices.ContainsFunc(keyLike.FindAllString(address, -1), func(run string) bool { return !joinedWords.MatchString(run) })
	return watch.IsPublicLink(address) && (!hasKey || agencyPage.MatchString(address))
}
