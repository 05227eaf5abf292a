package watch_test

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"strings"
	"testing"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

func artifact(ref storage.Ref) string { return must(storage.ArtifactName(ref.Digest)) }

// spoil changes one byte of an object.
func (f *fixture) spoil(name string) {
	data := must(storage.ReadObject(f.t.Context(), f.store, name))
	data[len(data)/2] ^= 1
	must(0, storage.Replace(f.t.Context(), f.store, name, bytes.NewReader(data), int64(len(data))))
}

// othersFiles is a store in which the objects under a prefix belong to another account.
type othersFiles struct {
	storage.Store
	prefix string
}

func (s othersFiles) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if strings.HasPrefix(name, s.prefix) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return s.Store.Open(ctx, name)
}

func TestATickTellsOfAChangeWhateverIsDamagedOfTheLastOne(t *testing.T) {
	for name, object := range map[string]func(watch.Head, run.Manifest) string{
		"its snapshots": func(_ watch.Head, m run.Manifest) string { return artifact(m.Snapshots) },
		"its corpus":    func(_ watch.Head, m run.Manifest) string { return artifact(m.Corpus[0]) },
		"its manifest":  func(_ watch.Head, m run.Manifest) string { return "runs/" + m.ID + "/manifest.json" },
		"its state":     func(h watch.Head, _ run.Manifest) string { return artifact(h.State) },
		"the tick":      func(h watch.Head, _ run.Manifest) string { return artifact(h.Ref) },
		"its link":      func(watch.Head, run.Manifest) string { return "ticks/W1/0000000002" },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.tick(says(fact.Supported, opened))
			f.write(closed)
			r := f.begin()
			must(0, run.Register(t.Context(), f.store, r))
			m := f.complete(r, says(fact.Refuted, closed))
			last := f.conclude(m)
			f.spoil(object(last, m))

			f.write(staysOpen)
			next := f.tick(says(fact.Supported, staysOpen))
			equal(t, "events", kinds(next), "verdict_changed")
			equal(t, "the verdict before", next.Events[0].Old.Verdict, fact.Refuted)
			equal(t, "the tick before", next.Previous, last.Ref.Digest)
			must(0, watch.EachTick(t.Context(), f.store, f.watch.ID, 3, func(int, []byte) error { return nil }))
			must(last.LoadState(t.Context(), f.store))
		})
	}
}

func TestAStateThatCannotBeMadeAgainIsToldAndStopsNoTick(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.write(closed)
	m := f.complete(f.begin(), says(fact.Refuted, closed))
	f.conclude(m)
	f.spoil(artifact(f.tick(says(fact.Refuted, closed)).State))
	f.spoil("runs/" + m.ID + "/manifest.json")

	equal(t, "events", kinds(f.tick(answer{fact.Refuted, 0.5, []string{closed}})), "verdict_changed history_lost")
	equal(t, "the verdict", f.view().Claims[0].Verdict, fact.Refuted)
	equal(t, "the next tick's events", kinds(f.tick(says(fact.Refuted, closed))), "")
}

func TestATickWithNothingLeftToCompareWithSaysSo(t *testing.T) {
	for text, want := range map[string]string{opened: "", staysOpen: "history_lost"} {
		f := newFixture(t)
		first := f.complete(f.begin(), says(fact.NotEnoughInfo))
		f.conclude(first)
		f.spoil(artifact(first.Corpus[0]))
		f.write(text) // the same text gives the same corpus again
		equal(t, "events after "+text, kinds(f.tick(says(fact.NotEnoughInfo))), want)
	}
}

func TestARequestThatAnotherAccountWroteStopsNoTick(t *testing.T) {
	f := newFixture(t)
	must(0, watch.Asks.Append(t.Context(), f.store, f.watch.ID, watch.Ask{Actor: "root@hq", At: f.now}))
	f.store = othersFiles{f.store, "tick-asks/"}
	r := f.begin()
	equal(t, "fault", r.Tick.Fault, "")
	equal(t, "files", len(f.files(r)), 1)
}

func TestATickThatCannotBeginHasItsPlaceInTheChain(t *testing.T) {
	f := newFixture(t)
	f.watch.Verifier = "oracle"
	r := f.begin()
	testenv.Holds(t, r.Tick.Fault, "oracle")
	equal(t, "number", r.Tick.Number, 1)
}

func TestATickHasTheWatchsVerifierAndOnlyItsModels(t *testing.T) {
	f := newFixture(t)
	f.defaults.Models.Verify.Checkpoint.Name = "worker/verify"
	f.watch.Verifier, f.watch.Head = check.DisC, storage.Ref{Digest: "trained"}
	f.watch.Models.Encode.Checkpoint.Name = "watch/encode"
	r := f.begin()
	equal(t, "verifier", r.Pipeline.Verifier, check.DisC)
	equal(t, "head", r.Head, f.watch.Head)
	equal(t, "the model to encode", r.Models.Encode.Checkpoint.Name, "watch/encode")
	equal(t, "the model to verify", r.Models.Verify.Checkpoint.Name, "")
}

func TestAReceiptThatAnotherAccountWroteHoldsUpNothing(t *testing.T) {
	f := newFixture(t)
	must(0, watch.SaveReceipt(t.Context(), f.store, f.watch, "alert-to-1", watch.Receipt{Delivery: watch.Delivery{Refused: true}}))
	equal(t, "receipts", must(watch.Receipts(t.Context(), othersFiles{f.store, "receipts/"}, "alert-to-1")), nil)
	equal(t, "refusals", must(watch.Refusals(t.Context(), othersFiles{f.store, "refusals/"}, f.watch)), nil)
}

func TestADamagedEarlierRevisionHidesNoVerdict(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.setClaims(claim, bridge)
	f.spoil(watch.RevisionName(f.watch.Name, 1))
	equal(t, "the verdict", f.view().Claims[0].Verdict, fact.Supported)
}
