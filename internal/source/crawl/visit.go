package crawl

import (
	"cmp"
	"context"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/source/fetch"
	"factflow/internal/source/page"
	"factflow/internal/store"
	"factflow/storage"
)

// longestExpiry is how far a server's Expires header is trusted to say that asking again is useless.
const longestExpiry = 5 * time.Minute

// visit is the record of one request for a page.
type visit struct {
	Run      string         `json:"run"`
	At       time.Time      `json:"at"`
	Response fetch.Response `json:"response,omitzero"`
	Fault    string         `json:"fault,omitempty"`
	// Good is the last answer that could be read, from this visit or an earlier one.
	Good fetch.Response `json:"good,omitzero"`
	// GoodAt is when Good was last confirmed before this visit.
	GoodAt time.Time `json:"good_at,omitzero"`
	// Lost is the first of the answers since Good that had lost the page's text. Outage says that Response is one of them.
	Lost   fetch.Response `json:"lost,omitzero"`
	Outage bool           `json:"outage,omitempty"`
	memory
}

const visitLog store.Log[visit] = "visits/1"

// gone reports whether the page is not there, which, unlike other faults, seldom passes.
func (v visit) gone() bool {
	return v.Response.Status == http.StatusNotFound || v.Response.Status == http.StatusGone
}

func (v visit) snapshot() source.Snapshot {
	s := source.Snapshot{
		Name: fetch.Shown(v.Good.URL), ServedFrom: v.Good.ServedFrom, ContentType: v.Good.ContentType, Remote: true,
		Content: v.Good.Body, FetchedAt: v.confirmed().Truncate(time.Second), Stale: v.Fault != "",
	}
	if s.Name != v.Good.URL {
		s.StandIn = v.Good.URL
	}
	return s
}

// confirmed returns when Good was last known to be what the page holds.
func (v visit) confirmed() time.Time {
	if v.Fault == "" {
		return v.At
	}
	return cmp.Or(v.GoodAt, v.Good.At)
}

type visitor struct {
	store  storage.Store
	client *fetch.Client
	asking *sync.Map // as in Network
	*frontier
}

// visit finds out what the target holds, asking its site only if it must, or if again is set.
func (v visitor) visit(ctx context.Context, t target, again bool) (outcome, error) {
	record, err := v.record(ctx, t, again)
	if err != nil {
		return outcome{}, err
	}
	if record.Outage && !v.Watched { // only a watch holds a page to what it said before
		record.Good, record.Fault = record.Response, ""
	}
	o := outcome{target: t, Fault: record.Fault}
	if record.Run != v.Run && t.Kind != page.Live {
		o.CheckedAt = record.At
	}
	if o.Fault != "" {
		// A page that was named, or that lists others, is the source itself. Any other that is gone was withdrawn.
		known := record.Good.Body.Digest != ""
		named := slices.ContainsFunc(v.Seeds, func(seed page.Link) bool { return seed.URL == t.URL })
		o.Down = known && named || !record.gone() && (known || t.Kind == page.Live || t.Kind == page.Older)
		if t.Former && record.gone() {
			o.Fault = "" // and no longer linked
		}
		if !v.Watched || !known || !o.Down {
			return o, nil
		}
		o.GoodAt = record.confirmed()
	}
	snapshot := record.snapshot()
	content, err := source.Read(ctx, v.store, snapshot, v.Zone)
	if err != nil {
		o.Fault, err = faultOf(err)
		return o, err
	}
	if len(content.Documents) > 0 || len(content.Unread) > 0 {
		o.Snapshot = &snapshot
	}
	return o, v.followListing(ctx, &o, record, content)
}

// record returns the visit that stands for the target.
func (v visitor) record(ctx context.Context, t target, again bool) (visit, error) {
	key := v.client.LogKey(v.client.Locate(t.URL))
	done, err := v.awaitTurn(ctx, key)
	if err != nil {
		return visit{}, err
	}
	defer done()
	record, found, err := visitLog.Last(ctx, v.store, key)
	shared := v.Watched && record.At.After(v.StartedAt.Add(-v.MaxAge)) && !record.At.Before(t.After)
	if err != nil || found && (record.Run == v.Run || shared || !again && v.trusts(record, t)) {
		return record, err
	}
	lost := record.Lost
	record, err = v.ask(ctx, t, record)
	if err != nil {
		return record, err
	}
	if record.Fault != "" {
		record.Lost = cmp.Or(lost, record.Lost)
	}
	return record, visitLog.Append(ctx, v.store, key, record)
}

// trusts reports whether an earlier visit can stand for a new one.
func (v visitor) trusts(earlier visit, t target) bool {
	switch {
	case earlier.Fault != "" && !earlier.gone(), earlier.At.Before(t.After), slices.Contains(v.Recheck, fetch.Shown(t.URL)):
		return false
	case t.Kind != page.Live, earlier.At.After(v.StartedAt.Add(-v.MaxAge)):
		return true
	}
	return earlier.Fault == "" && time.Now().Before(earlier.Response.Expires) && time.Since(earlier.At) < longestExpiry
}

// ask requests the page. What goes wrong with it is in the visit's Fault.
func (v visitor) ask(ctx context.Context, t target, earlier visit) (visit, error) {
	known, err := v.ifStored(ctx, earlier.Good)
	if err != nil {
		return visit{}, err
	}
	resp, err := v.client.Get(ctx, t.URL, known)
	now := visit{Run: v.Run, At: time.Now().UTC(), Response: resp, Good: earlier.Good, GoodAt: earlier.confirmed(), memory: earlier.memory}
	if resp.Status == http.StatusBadRequest && v.API && resp.Body.Digest != "" {
		// An API explains in the body what it did not like.
		if _, why := source.Read(ctx, v.store, visit{Good: resp}.snapshot(), v.Zone); why != nil {
			err = fact.BadInput("%w: %w", err, why)
		}
	}
	if resp.Status == http.StatusForbidden && fetch.IsFault(err) {
		err = withOtherWays(t.URL, err)
	}
	now.Fault, err = faultOf(err)
	if now.Fault != "" || err != nil || resp.Status == http.StatusNotModified {
		return now, err
	}

	content, err := source.Read(ctx, v.store, visit{Good: resp}.snapshot(), v.Zone)
	if err == nil && strings.Contains(resp.ContentType, "html") && earlier.Good.Body.Digest != "" {
		err = v.checkWhole(ctx, earlier.Good.Body, resp.Body)
	}
	now.Fault, err = faultOf(err)
	if now.Fault != "" || err != nil {
		return now, err
	}
	now.Fault, err = v.outage(ctx, earlier, resp, content)
	if now.Fault != "" || err != nil {
		now.Lost, now.Outage = resp, true
		return now, err
	}
	now.Good = resp
	now.memory, err = v.remember(ctx, t, earlier.memory, content, now.At)
	return now, err
}

// ifStored returns no answer in place of one whose bytes are lost. The site would say that the page is not modified, and not send them.
func (v visitor) ifStored(ctx context.Context, resp fetch.Response) (fetch.Response, error) {
	if resp.Body.Digest == "" {
		return resp, nil
	}
	stored, err := storage.Exists(ctx, v.store, resp.Body)
	if !stored {
		return fetch.Response{}, err
	}
	return resp, nil
}

var pageEnd = regexp.MustCompile(`(?i)</html\s*>`)

// checkWhole finds a page cut short by a proxy that then gave the length of what was left. HTML need
// not be closed, so only a page that used to be tells.
func (v visitor) checkWhole(ctx context.Context, before, now storage.Ref) error {
	data, err := storage.Get(ctx, v.store, now)
	if err != nil || pageEnd.Match(data) {
		return err
	}
	data, err = storage.Get(ctx, v.store, before)
	if storage.IsUnreadable(err) { // it tells nothing, and must not keep the new copy out for good
		return nil
	}
	if err != nil || !pageEnd.Match(data) {
		return err
	}
	return fact.BadInput("the page is cut off before its end")
}

// faultOf tells what is wrong with a page from what is wrong with Factflow.
func faultOf(err error) (string, error) {
	if fetch.IsFault(err) || fact.IsBadInput(err) {
		return fetch.Shown(err.Error()), nil
	}
	return "", err
}

// awaitTurn lets one crawl at a time visit a page, so that the others find its answer in the store.
func (v visitor) awaitTurn(ctx context.Context, key string) (done func(), err error) {
	for mine := make(chan struct{}); ; {
		other, busy := v.asking.LoadOrStore(key, mine)
		if !busy {
			return func() { v.asking.Delete(key); close(mine) }, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
