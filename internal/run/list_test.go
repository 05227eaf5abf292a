package run

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/storage"
)

var firstStart = time.Date(2025, time.March, 1, 0, 0, 0, 0, time.UTC)

type runs struct {
	t     *testing.T
	store storage.Store
}

func (f runs) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// check returns a completed check that started at the given hour.
func (f runs) check(hour int, texts ...string) Manifest {
	var claims []fact.Claim
	for i, text := range texts {
		claims = append(claims, fact.Claim{ID: fmt.Sprint("c-", i+1), Text: text})
	}
	shards, err := ClaimsFormat.PutAll(f.t.Context(), f.store, slices.Chunk(claims, 4))
	f.must(err)
	at := firstStart.Add(time.Duration(hour) * time.Hour)
	r := Request{ID: DerivedID(Check, at, ""), Kind: Check, Actor: "ann@hq", StartedAt: at, Claims: shards, ClaimCount: len(claims)}
	return Manifest{Request: r, Status: Completed}
}

func (f runs) add(m Manifest) string {
	f.must(Register(f.t.Context(), f.store, m.Request))
	if m.Status != "" {
		f.must(Finish(f.t.Context(), f.store, m))
	}
	return m.ID
}

func (f runs) list(filter Filter, limit int) Listing {
	lister := Lister{
		Store: f.store,
		Current: func(ctx context.Context, id string) (Manifest, error) {
			m, err := Load(ctx, f.store, id)
			m.Status = Running
			return m, err
		},
		Claims: func(ctx context.Context, s storage.Store, m Manifest) ([]fact.Claim, error) {
			return store.All(ctx, s, ClaimsFormat, m.Claims)
		},
		Figures: func(context.Context, storage.Store, Manifest) (Preview, error) { return Preview{}, nil },
	}
	listing, err := lister.List(f.t.Context(), filter, limit)
	f.must(err)
	return listing
}

func (f runs) wantIDs(filter Filter, want ...string) {
	f.t.Helper()
	if diff := cmp.Diff(want, idsOf(f.list(filter, 50))); diff != "" {
		f.t.Errorf("%+v (-want +got):\n%s", filter, diff)
	}
}

func (f runs) path(name string) string {
	return filepath.Join(f.store.String(), filepath.FromSlash(name))
}

func idsOf(listing Listing) (ids []string) {
	for _, row := range listing.Rows {
		ids = append(ids, row.ID)
	}
	return ids
}

func TestTheIndexGivesWhatReadingEveryRunWould(t *testing.T) {
	f := runs{t, testenv.Store(t)}
	var all []Manifest // newest first
	for i := range 60 {
		m := f.check(i*i, []string{"The shelter is open.", "The bridge is shut."}[i/7%2])
		m.Actor = []string{"ann@hq", "Ann@field", "bob"}[i%3]
		m.Watch = []string{"", "helene", "helene", "ian"}[i%4]
		m.Status = []Status{Completed, Completed, Failed, Cancelled, ""}[i%5]
		if i%11 == 0 {
			m.StartedAt = m.StartedAt.AddDate(0, 0, 20) // it waited for a worker
		}
		if i%8 == 0 {
			m.Kind, m.ID = Scrape, strings.Replace(m.ID, "check", "scrape", 1)
		}
		f.add(m)
		if m.Status == "" {
			m.Status = Running
		}
		all = slices.Insert(all, 0, m)
	}
	moments, cursors := []time.Time{{}}, []string{""}
	for _, m := range all {
		moments, cursors = append(moments, m.StartedAt), append(cursors, m.ID)
	}
	testenv.Property(t, func(r *rapid.T) {
		filter := Filter{
			Kind:   rapid.SampledFrom([]Kind{"", "", Check, Scrape}).Draw(r, "kind"),
			Status: rapid.SampledFrom([]Status{"", "", Completed, Failed, Running}).Draw(r, "status"),
			Watch:  rapid.SampledFrom([]string{"", "", "Helene", "ian"}).Draw(r, "watch"),
			Actor:  rapid.SampledFrom([]string{"", "", "ANN", "ann@hq", "bob"}).Draw(r, "actor"),
			Claim:  rapid.SampledFrom([]string{"", "shelter"}).Draw(r, "claim"),
			Since:  moments[max(rapid.IntRange(-60, 60).Draw(r, "since"), 0)],
			Until:  moments[max(rapid.IntRange(-60, 60).Draw(r, "until"), 0)],
			After:  cursors[max(rapid.IntRange(-60, 60).Draw(r, "after"), 0)],
		}
		limit := rapid.IntRange(1, 30).Draw(r, "limit")
		var want []string
		for i, m := range all {
			isFound := filter.Claim == "" || (len(all)-1-i)/7%2 == 0
			isLater := filter.After == "" || timePart(m.ID) < timePart(filter.After)
			if len(want) < limit && isFound && isLater && filter.admits(m.Request) && (filter.Status == "" || filter.Status == m.Status) {
				want = append(want, m.ID)
			}
		}
		if diff := cmp.Diff(want, idsOf(f.list(filter, limit))); diff != "" {
			r.Fatalf("(-want +got):\n%s", diff)
		}
	})
}

func TestASearchShowsTheClaimsThatHoldAllItsWords(t *testing.T) {
	f := runs{t, testenv.Store(t)}
	long := f.add(f.check(1, "One.", "Two.", "Three.", "Four.", "The Mayor’s SHELTER takes pets.", "Six."))
	split := f.add(f.check(2, "The shelter is open.", "Pets need tags."))
	f.wantIDs(Filter{Claim: " "}, split, long)
	f.wantIDs(Filter{Claim: "shelter"}, split, long)
	f.wantIDs(Filter{Claim: `"pet, mayor's shelter?"`}, long)
	f.wantIDs(Filter{Claim: "c-6"}, long)
	f.wantIDs(Filter{Claim: "%"})

	found := Preview{FirstClaims: []fact.Claim{{ID: "c-5", Text: "The Mayor’s SHELTER takes pets."}}}
	if diff := cmp.Diff(found, f.list(Filter{Claim: "pets shelter"}, 9).Rows[0].Preview); diff != "" {
		t.Error(diff)
	}
	var out strings.Builder
	f.must(PrintList(&out, f.list(Filter{}, 9).Rows, Describe))
	testenv.Holds(t, out.String(), "\n    c-2. Pets need tags.\n"+long, "    c-3. Three.\n    and 3 more\n")
}

func TestATickThatDoesNotRepeatItsClaimsSaysSo(t *testing.T) {
	tick := Row{Preview: Preview{FirstClaims: []fact.Claim{{ID: "1", Text: "Open."}}}}
	tick.Kind, tick.Watch = Check, "helene"
	var out strings.Builder
	if err := PrintList(&out, []Row{tick, tick, tick}, Describe); err != nil {
		t.Fatal(err)
	}
	if strings.Count(out.String(), "1. Open.") != 1 || strings.Count(out.String(), "the same claims as") != 2 {
		t.Errorf("got\n%s", &out)
	}
}

func TestADamagedRunIsSkippedAndNamedWithARemedy(t *testing.T) {
	for _, indexed := range []bool{true, false} {
		f := runs{t, testenv.Store(t)}
		first, bad, last := f.add(f.check(1, "Open.")), f.add(f.check(2, "Open.")), f.add(f.check(3, "Open."))
		f.must(os.WriteFile(f.path("runs/"+bad+"/manifest.json"), []byte("{"), 0o600))
		if !indexed {
			f.must(os.RemoveAll(f.path(IndexFolder)))
		}
		for _, filter := range []Filter{{}, {Status: Completed}, {Claim: "open"}} {
			f.wantIDs(filter, last, first)
			testenv.Holds(t, strings.Join(f.list(filter, 9).Warnings(), "\n"), bad, "left out", "`factflow store repair`")
		}
	}
}

func TestARunWhoseClaimsAreLostIsStillListed(t *testing.T) {
	f := runs{t, testenv.Store(t)}
	m := f.check(1, "Open.")
	f.add(m)
	f.must(os.RemoveAll(f.path("artifacts")))
	f.wantIDs(Filter{}, m.ID)
	testenv.Holds(t, strings.Join(f.list(Filter{Claim: "open"}, 9).Warnings(), "\n"), m.ID, "claims")
}

// readOnly is a store that its reader may not write to.
type readOnly struct{ storage.Store }

func (readOnly) Create(context.Context, string, io.Reader, int64) error { return fs.ErrPermission }

func TestRunsFromBeforeTheIndexAreListed(t *testing.T) {
	f := runs{t, testenv.Store(t)}
	done, open := f.check(1, "Open."), f.check(2, "Open.")
	done.Watch = "helene"
	f.must(requestFormat.Create(t.Context(), f.store, "runs/"+done.ID+"/request.json", done.Request))
	f.must(manifestFormat.Create(t.Context(), f.store, "runs/"+done.ID+"/manifest.json", done))
	f.must(requestFormat.Create(t.Context(), f.store, "runs/"+open.ID+"/request.json", open.Request))
	later := f.add(f.check(3, "Open."))
	for _, reader := range []runs{{t, readOnly{f.store}}, f} {
		reader.wantIDs(Filter{}, later, open.ID, done.ID)
		reader.wantIDs(Filter{Watch: "helene", Status: Completed}, done.ID)
	}
}

func TestReindexMendsTheIndex(t *testing.T) {
	f := runs{t, testenv.Store(t)}
	kept, pruned, cutShort := f.check(1), f.check(2), f.check(3)
	f.add(kept)
	f.add(pruned)
	f.must(Register(t.Context(), f.store, cutShort.Request))
	f.must(manifestFormat.Create(t.Context(), f.store, "runs/"+cutShort.ID+"/manifest.json", cutShort))
	f.must(entryFormat.Create(t.Context(), f.store, completeName, true))
	f.must(os.RemoveAll(f.path("runs/" + pruned.ID)))
	f.must(storage.Delete(t.Context(), f.store, IndexEntry(kept)))
	f.wantIDs(Filter{Status: Completed}, cutShort.ID)

	missing, err := MissingEntries(t.Context(), f.store)
	f.must(err)
	if diff := cmp.Diff([]string{IndexEntry(kept)}, missing); diff != "" {
		t.Error(diff)
	}
	f.must(Reindex(t.Context(), f.store))
	entries, err := f.store.List(t.Context(), IndexFolder+"/")
	f.must(err)
	want := []string{IndexEntry(kept), IndexEntry(cutShort), completeName}
	if diff := cmp.Diff(want, entries, cmpopts.SortSlices(strings.Compare)); diff != "" {
		t.Error(diff)
	}
}
