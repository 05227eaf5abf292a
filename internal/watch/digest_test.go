package watch_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/storage"
)

// newShift returns a watch whose first tick is on the next hour, since revisions and reviews go by the real clock.
func newShift(t *testing.T) *fixture {
	f := newFixture(t)
	f.now = time.Now().UTC().Truncate(time.Hour)
	return f
}

// digest is that of the period from since until just after the last tick.
func (f *fixture) digest(since time.Time) watch.Digest {
	until := slices.MaxFunc([]time.Time{f.now.Add(2 * time.Minute), time.Now()}, time.Time.Compare)
	view := f.view()
	view.Serving = true
	return must(view.Digest(f.t.Context(), f.store, watch.Period{Since: since, Until: until}, until))
}

func (f *fixture) answerInPublic(answer string) {
	review := watch.Review{ClaimID: claim, By: "Desk", Note: "A private note.", Answer: answer}
	must(watch.AddReview(f.t.Context(), f.store, f.watch, review))
}

func TestADigestTellsWhatChangedAndWhatWaits(t *testing.T) {
	f := newShift(t)
	start := time.Now()
	f.tick(says(fact.Supported, opened))
	f.answerInPublic("It is open.")
	f.write(opened, closed)
	f.tick(says(fact.Refuted, closed))
	f.setClaims(claim, "The bridge is out.")

	d := f.digest(start)
	equal(t, "the summary", d.Summary, "1 verdict changed, 1 ruling reopened, 1 ruling made, 2 claims added. Needs a person: 1 change.")
	var printed strings.Builder
	must(0, watch.PrintDigest(&printed, d))
	testenv.Holds(t, printed.String(), "supported became refuted", "“"+closed+"”", "Its public answer was withdrawn",
		"Note: A private note.", "“The bridge is out.”: not checked yet", "2 completed, 0 failed, 0 missed")

	f.setClaims(claim)
	quietSince := f.now.Add(2 * time.Minute)
	f.tick(says(fact.Refuted, closed))
	equal(t, "the next summary", f.digest(quietSince).Summary, "Nothing changed. Needs a person: 1 change.")
}

func TestADigestCountsBriefOutagesAndMissedTicks(t *testing.T) {
	f := newShift(t)
	f.tick(says(fact.Supported, opened))
	start := f.now.Add(2 * time.Minute)
	must(0, os.Remove(f.file))
	f.tick(says(fact.Supported, opened))
	f.write(opened)
	f.tick(says(fact.Supported, opened))
	f.now = f.now.Add(3 * time.Hour)
	f.abort(run.Failed)

	ticks := f.digest(start).Ticks
	equal(t, "the counts", ticks.Counts(), "2 completed, 1 failed, 3 missed")
	var outages []string
	for _, o := range ticks.Outages {
		outages = append(outages, o.Source+" until "+o.Ended.Format(time.RFC3339))
	}
	recovered := start.Add(2*time.Hour - time.Minute).Format(time.RFC3339)
	equal(t, "the outages", outages, []string{f.file + " until " + recovered, " until 0001-01-01T00:00:00Z"})
	equal(t, "the outages, with one that began before the period", len(f.digest(start.Add(time.Hour)).Ticks.Outages), 2)

	f.watch.Paused = true
	f.setClaims(claim)
	equal(t, "the missed ticks of a paused watch", f.digest(start).Ticks.Missed, 0)
}

// hear counts a report of a watched claim for each id.
func (f *fixture) hear(text string, ids ...string) {
	var rumor watch.Rumor
	for _, id := range ids {
		rumor.Reports = append(rumor.Reports, watch.Report{ID: id, Text: text, Run: "check"})
	}
	intake := must(watch.NewIntake(f.t.Context(), f.store, f.watch))
	must(intake.Add(rumor, nil))
	must(0, intake.Record(f.t.Context(), f.store, "ann"))
}

func TestADigestNamesTheMostReportedInItsPeriod(t *testing.T) {
	const bridge = "The bridge is out."
	f := newShift(t)
	f.setClaims(claim, bridge)
	f.hear(claim, "a", "b", "c")
	start := time.Now()
	f.hear(claim, "d")
	f.hear(bridge, "e", "f")
	var heard []string
	for _, c := range f.digest(start).Reported {
		heard = append(heard, c.Claim+" "+c.Heard())
	}
	// A watch's own claim counts as one report, but not of the period.
	equal(t, "the most reported", heard, []string{
		bridge + " reported 3 times, 2 of them in this period", claim + " reported 5 times, 1 of them in this period",
	})
}

// tickCounter counts the links of a chain that are read.
type tickCounter struct {
	storage.Store
	reads int
}

func (s *tickCounter) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if strings.HasPrefix(name, "ticks/") {
		s.reads++
	}
	return s.Store.Open(ctx, name)
}

func TestADigestReadsOnlyTheTicksOfItsPeriod(t *testing.T) {
	f := newShift(t)
	for range 8 {
		f.tick(says(fact.Supported, opened))
	}
	counter := &tickCounter{Store: f.store}
	until := f.now.Add(2 * time.Minute)
	d := must(f.view().Digest(t.Context(), counter, watch.Period{Since: until.Add(-2 * time.Hour), Until: until}, until))
	equal(t, "the ticks", d.Ticks.Completed, 2)
	equal(t, "the links read", counter.reads, 3)
}

func TestTheTimesOfADigest(t *testing.T) {
	set := must(watch.DigestSchedule{}.With([]string{"7 pm and 0700", "07:00; noon"}, time.Now()))
	equal(t, "the times", set.String(), "07:00, 12:00, 19:00")
	equal(t, "the same times", must(set.With([]string{set.String()}, time.Now().Add(time.Hour))), set)
	equal(t, "no times", must(set.With([]string{""}, time.Now())), watch.DigestSchedule{})
	_, err := set.With([]string{"07:00, 25:00"}, time.Now())
	refused(t, err, `"25:00" is not a time of day`)
}

// inbox takes a watch's digests, which are due 30 minutes after its first tick and every 12 hours from then.
type inbox struct {
	*fixture
	first  time.Time
	alerts []watch.Alert
	// fault is returned once the alert has been taken, as by a sender that is cut off.
	fault error
}

func newInbox(t *testing.T) *inbox {
	in := &inbox{fixture: newShift(t)}
	in.first = in.now.Add(90 * time.Minute)
	in.watch.Schedule.Zone, in.watch.Receivers = "Asia/Tokyo", []notify.Secret{{Name: "env:HOOK"}}
	local := in.first.In(in.watch.Location())
	in.watch.Digests = must(in.watch.Digests.With([]string{local.Format("15:04"), local.Add(12 * time.Hour).Format("15:04")}, time.Now()))
	return in
}

// sendAt has a new sender look for what is due, that long after the first digest's time.
func (in *inbox) sendAt(after time.Duration) error {
	sender := watch.DigestSender{
		Store: in.store, Watch: in.watch,
		Look: func() (watch.View, error) { return in.view(), nil },
		Send: func(a watch.Alert) error {
			in.alerts = append(in.alerts, a)
			return in.fault
		},
	}
	return sender.SendDue(in.t.Context(), in.first.Add(after))
}

// periods has the ends of each digest, in hours after the first one's time.
func (in *inbox) periods() (hours [][2]float64) {
	for _, a := range in.alerts {
		hours = append(hours, [2]float64{a.Digest.Since.Sub(in.first).Hours(), a.Digest.Until.Sub(in.first).Hours()})
	}
	return hours
}

func TestEachPeriodIsSentOnceEvenIfNothingChanged(t *testing.T) {
	in := newInbox(t)
	for _, after := range []time.Duration{-time.Minute, time.Minute, time.Hour, 13 * time.Hour, 14 * time.Hour, 49 * time.Hour} {
		must(0, in.sendAt(after))
	}
	equal(t, "the periods", in.periods(), [][2]float64{{-12, 0}, {0, 12}, {12, 48}})

	in.watch.Paused = true
	must(0, in.sendAt(61*time.Hour))
	equal(t, "the digests, with a pause", len(in.alerts), 3)
}

func TestADigestLeavesOutTheTimeInWhichNoneWasWanted(t *testing.T) {
	in := newInbox(t)
	times := []string{in.watch.Digests.String()}
	must(0, in.sendAt(time.Minute))
	in.watch.Digests = must(watch.DigestSchedule{}.With(times, in.first.Add(241*time.Hour)))
	must(0, in.sendAt(253*time.Hour))
	// Other times are no break.
	in.watch.Digests = must(in.watch.Digests.With([]string{in.first.In(in.watch.Location()).Format("15:04")}, in.first.Add(290*time.Hour)))
	must(0, in.sendAt(313*time.Hour))
	equal(t, "the periods", in.periods(), [][2]float64{{-12, 0}, {240, 252}, {252, 312}})
}

func TestASenderThatWasCutOffIsFollowedByTheSameAlert(t *testing.T) {
	in := newInbox(t)
	in.fault = errors.New("cut off")
	if err := in.sendAt(time.Minute); !errors.Is(err, in.fault) {
		t.Fatalf("got %v", err)
	}
	in.fault = nil
	in.tick(says(fact.Supported, opened))
	for range 3 {
		must(0, in.sendAt(13*time.Hour))
	}
	equal(t, "the periods", in.periods(), [][2]float64{{-12, 0}, {-12, 0}, {0, 12}})
	equal(t, "the repeated alert", string(must(json.Marshal(in.alerts[1]))), string(must(json.Marshal(in.alerts[0]))))
}

func TestATickThatJoinsTheChainLateIsInTheNextDigest(t *testing.T) {
	in := newInbox(t)
	in.first = in.first.Add(12 * time.Hour)
	in.tick(says(fact.Supported, opened))
	in.answerInPublic("It is open.")
	in.write(opened, closed)
	finished := in.complete(in.begin(), says(fact.Refuted, closed))
	must(0, in.sendAt(time.Minute))
	in.conclude(finished)
	must(0, in.sendAt(13*time.Hour))
	must(0, in.sendAt(25*time.Hour))

	var changes []int
	for _, a := range in.alerts {
		changes = append(changes, len(a.Digest.Changes))
		if strings.Contains(string(must(json.Marshal(a))), "private") {
			t.Errorf("the alert %s has a review's note", a.ID)
		}
	}
	equal(t, "the changes in each digest", changes, []int{0, 1, 0})
	text := strings.Join(slices.Concat(in.alerts[1].Paragraphs()...), "\n")
	testenv.Holds(t, text, "Digest of helene", "JST", "Changed: “"+claim+"”", closed)
}
