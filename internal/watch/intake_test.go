package watch_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/testenv/watched"
	"factflow/internal/watch"
	"factflow/storage"
)

const damFailed = "The dam has failed"

// rumorDesk adds checked claims to a watch of the claim damFailed.
type rumorDesk struct {
	*watched.Claim
	t *testing.T
}

func newRumorDesk(t *testing.T) rumorDesk {
	d := rumorDesk{watched.New(t, testenv.Store(t), "county", damFailed), t}
	d.Tick(fact.Refuted)
	return d
}

// row is a checked claim. columns are names and values by turns.
func row(group int, text string, columns ...string) fact.Result {
	r := fact.Result{Claim: text, Group: fact.Group{Number: group}}
	for pair := range slices.Chunk(columns, 2) {
		r.Columns = append(r.Columns, fact.Column{Name: pair[0], Value: pair[1]})
	}
	return r
}

func (d rumorDesk) checked(rows ...fact.Result) run.Manifest {
	for i := range rows {
		rows[i].ID = cmp.Or(rows[i].ID, strconv.Itoa(i+1))
	}
	m := run.Manifest{Request: run.Request{ID: run.NewID(run.Check), ClaimCount: len(rows)}}
	m.Results = []storage.Ref{must(run.ResultsFormat.Put(d.t.Context(), d.Store, rows))}
	return m
}

// aboutTheDam stands in for the models: all that names the dam is one rumor.
func aboutTheDam(claim string, among []string) (int, error) {
	return slices.IndexFunc(among, func(other string) bool { return strings.Contains(claim, "dam") && strings.Contains(other, "dam") }), nil
}

// record adds a check's claims, but does not save the watch. It returns each outcome with the claim's count.
func (d rumorDesk) record(m run.Manifest, chosen watch.Selection) (outcomes []string, claims []fact.Claim) {
	ctx := d.t.Context()
	intake := must(watch.NewIntake(ctx, d.Store, d.Watch))
	for _, rumor := range must(watch.Rumors(ctx, d.Store, m, chosen)) {
		a := must(intake.Add(rumor, aboutTheDam))
		outcomes = append(outcomes, fmt.Sprint(a.Outcome, " ", a.Reports))
	}
	if err := intake.Record(ctx, d.Store, "ann"); err != nil {
		d.t.Fatal(err)
	}
	return outcomes, intake.Claims
}

func (d rumorDesk) adds(m run.Manifest, chosen watch.Selection, want ...string) {
	d.t.Helper()
	outcomes, claims := d.record(m, chosen)
	d.ClaimShards, d.ClaimCount = []storage.Ref{must(run.ClaimsFormat.Put(d.t.Context(), d.Store, claims))}, len(claims)
	d.Save()
	equal(d.t, "the outcomes", outcomes, want)
}

func TestARepeatRaisesTheCountAndKeepsTheReview(t *testing.T) {
	d := newRumorDesk(t)
	d.Answer("The dam is sound.")
	log := d.checked(row(2, "Looters are on Main Street"), row(1, "the dam broke!!!"), row(1, "the dam gave way"), row(3, ""))
	d.adds(log, watch.Selection{}, "repeat 3", "added 1", "skipped 0")
	d.adds(log, watch.Selection{}, "counted_before 3", "counted_before 1", "skipped 0")

	view := must(watch.Look(t.Context(), d.Store, d.Watch))
	equal(t, "the claims", view.ClaimCount, 2)
	equal(t, "the dam's reports", view.Claims[0].Reports, 3)
	equal(t, "the dam's review", view.Claims[0].Review, "confirmed")
	var printed strings.Builder
	if err := watch.Print(&printed, view); err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, printed.String(), "review confirmed; reported 3 times", "pending until the next tick; reported once")
}

func TestALogThatIsCheckedAgainCountsOnlyItsNewRows(t *testing.T) {
	const broke = "the dam broke"
	numbered := func(id, at string) fact.Result {
		r := row(1, broke, "Time", at)
		r.ID = id
		return r
	}
	for name, c := range map[string]struct{ first, second []fact.Result }{
		"by number, sorted anew and with another status": {
			[]fact.Result{row(1, broke, "Log #", "R-1", "Status", "New", "Date closed", "")},
			[]fact.Result{row(1, broke, "Log #", "R-2"), row(1, broke, "Log #", "R-1", "Status", "Done", "Date closed", "May 2")},
		},
		"by time, with two calls in a minute": {
			[]fact.Result{row(1, broke, "# of callers", "1", "Time", "06:10")},
			[]fact.Result{row(1, broke, "# of callers", "2", "Time", "06:10"), row(1, broke, "# of callers", "1", "Time", "06:10")},
		},
		"with ids from 1, and a new row on top": {
			[]fact.Result{numbered("1", "06:10")},
			[]fact.Result{numbered("2", "06:30"), numbered("1", "06:10")},
		},
		"by place": {
			[]fact.Result{row(1, broke), row(2, "")},
			[]fact.Result{row(1, broke), row(1, broke)},
		},
		"two callers in the same words": {[]fact.Result{row(1, broke)}, []fact.Result{row(1, broke)}},
	} {
		t.Run(name, func(t *testing.T) {
			d, dam := newRumorDesk(t), watch.Selection{Groups: []int{1}}
			d.adds(d.checked(c.first...), dam, "repeat 2")
			d.adds(d.checked(c.second...), dam, "repeat 3")
		})
	}
}

func TestARulingTellsWhichClaimIsRepeated(t *testing.T) {
	d := newRumorDesk(t)
	spanish := row(0, "Se rompió la represa")
	spanish.Ruling = &fact.Ruling{Watch: d.Name, ClaimKey: watch.Timeline{Claim: damFailed}.Key()}
	d.adds(d.checked(spanish), watch.Selection{}, "repeat 2")
}

func TestAStepThatWasCutOffCanBeTakenAgain(t *testing.T) {
	d := newRumorDesk(t)
	log := d.checked(row(1, "Looters are about"), row(1, "There is looting"))
	d.record(log, watch.Selection{})
	d.adds(log, watch.Selection{}, "added 2")
	equal(t, "the reports", len(must(watch.Reports(t.Context(), d.Store, d.ID))), 2)
}

func TestOnlyWhatIsChosenIsAdded(t *testing.T) {
	d := newRumorDesk(t)
	log := d.checked(row(1, "the dam broke"), row(1, "the dam gave way"), row(2, "Looters are about"))
	d.adds(log, watch.Selection{IDs: []string{"2"}}, "repeat 2")
	d.adds(log, watch.Selection{Places: []int{3}}, "added 1")
	for _, chosen := range []watch.Selection{{IDs: []string{"R-9"}}, {Groups: []int{3}}, {Places: []int{0}}} {
		if _, err := watch.Rumors(t.Context(), d.Store, log, chosen); !errors.Is(err, fact.ErrNotFound) {
			t.Errorf("choosing %+v gave %v", chosen, err)
		}
	}
	_, err := watch.Rumors(t.Context(), d.Store, d.Run(fact.Refuted), watch.Selection{})
	refused(t, err, "is a watch's tick")
}

func TestAWatchThatWasMadeFromALogCountsEachRowOnce(t *testing.T) {
	d := newRumorDesk(t)
	log := d.checked(row(1, damFailed), row(1, "the dam broke"))
	intake := must(watch.NewIntake(t.Context(), d.Store, d.Watch))
	intake.Found(must(watch.Rumors(t.Context(), d.Store, log, watch.Selection{}))[0])
	if err := intake.Record(t.Context(), d.Store, "ann"); err != nil {
		t.Fatal(err)
	}
	d.adds(log, watch.Selection{}, "counted_before 2")
}

func TestAStepThatIsRetriedTellsWhatItCountedAtFirst(t *testing.T) {
	first := watch.Addition{Outcome: watch.Repeat, NewReports: 2, Reports: 3}
	retried := watch.Addition{Outcome: watch.CountedBefore, Reports: 3}
	equal(t, "after an attempt that counted", retried.After(first), first)
	equal(t, "after one that did not", retried.After(retried), retried)
}

func TestARumorMayRepeatAnEarlierReportOfAClaim(t *testing.T) {
	d := newRumorDesk(t)
	d.adds(d.checked(row(1, "The levee is gone"), row(1, "The barrier burst")), watch.Selection{}, "added 2")
	intake := must(watch.NewIntake(t.Context(), d.Store, d.Watch))
	likeTheBarrier := func(_ string, among []string) (int, error) { return slices.Index(among, "The barrier burst"), nil }
	addition := must(intake.Add(watch.Rumor{Reports: []watch.Report{{ID: "call", Text: "the barrier has burst"}}}, likeTheBarrier))
	equal(t, "the claim", addition.Claim, "The levee is gone")
}
