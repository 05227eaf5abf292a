package watch

import (
	"cmp"
	"context"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/storage"
)

// mostReported is how many claims a digest names as the most reported.
const mostReported = 10

// Period is the time after Since, up to and including Until.
type Period struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
	// firstTick, if it is set, is the first that the digest before did not have. A tick joins the chain some time after it has
	// finished, so it may be news to this period though it finished in that one.
	firstTick int
}

func (p Period) has(t time.Time) bool { return t.After(p.Since) && !t.After(p.Until) }

func (p Period) hasTick(number int, finishedAt time.Time) bool {
	isLate := p.firstTick > 0 && number >= p.firstTick && !finishedAt.After(p.Since)
	return p.has(finishedAt) || isLate
}

// Digest is what one shift hands over to the next: what became of a watch in a period, and what waits for a person now.
type Digest struct {
	Watch string `json:"watch"`
	Period
	Zone    fact.Zone `json:"time_zone"`
	Summary string    `json:"summary"`

	// State, Verdicts, Faults and Waiting are as of now. Waiting has the changes that nobody has reviewed, however old.
	State    string               `json:"state"`
	Verdicts map[fact.Verdict]int `json:"verdicts"`
	Faults   []Fault              `json:"faults,omitempty"`
	Waiting  []Change             `json:"waiting,omitempty"`

	// Changes has first the claims whose ruling was reopened, and then those whose verdict changed.
	Changes []DigestChange `json:"changes,omitempty"`
	Rulings []Review       `json:"rulings,omitempty"`
	// Added has the claims that got their first verdict, and those that still wait for it.
	Added    []DigestClaim `json:"added,omitempty"`
	Reported []DigestClaim `json:"most_reported,omitempty"`
	Ticks    TickSummary   `json:"ticks"`
	// LeftOut counts the entries that were cut from the lists.
	LeftOut int `json:"left_out,omitempty"`
}

// DigestClaim is a claim as it stands now.
type DigestClaim struct {
	ClaimKey string `json:"claim_key"`
	Claim    string `json:"claim"`
	// Verdict and Review are as in Standing. A claim that no tick has checked has neither.
	Verdict fact.Verdict `json:"verdict,omitempty"`
	Review  string       `json:"review,omitempty"`
	Removed bool         `json:"removed,omitempty"`
	// NewReports are those of its Reports that came in the period.
	Reports    int `json:"reports,omitempty"`
	NewReports int `json:"new_reports,omitempty"`
}

// DigestChange is a claim with the steps that its timeline took in a period, oldest first.
type DigestChange struct {
	DigestClaim
	Steps []DigestStep `json:"steps"`
}

// DigestStep is a step, with the ruling that held until then, if any did.
type DigestStep struct {
	Step
	Reopens *Review `json:"reopens_review,omitempty"`
}

func (c DigestChange) reopensRuling() bool {
	return slices.ContainsFunc(c.Steps, func(s DigestStep) bool { return s.Reopens != nil })
}

func (c DigestChange) changesVerdict() bool {
	return slices.ContainsFunc(c.Steps, func(s DigestStep) bool { return s.From != s.To })
}

// Digest returns the watch's digest of a period. It reads no tick that is older than the last one before the period.
func (v View) Digest(ctx context.Context, s storage.Store, p Period, now time.Time) (d Digest, err error) {
	p.Since, p.Until = p.Since.In(v.Location()), p.Until.In(v.Location())
	d = Digest{
		Watch: v.Name, Period: p, Zone: v.zone(),
		State: StateWords(v), Verdicts: v.Verdicts, Faults: v.Faults(), Waiting: v.OpenChanges(),
	}
	d.Ticks, err = v.sumUpTicks(ctx, s, p, now)
	if err != nil {
		return d, err
	}
	newReports, err := countReports(ctx, s, v.ID, p)
	if err != nil {
		return d, err
	}
	for _, c := range v.Claims {
		claim := DigestClaim{
			ClaimKey: c.ClaimKey, Claim: c.Claim, Verdict: c.Verdict, Review: c.Review, Removed: c.Removed && !c.Pending,
			Reports: c.Reports, NewReports: newReports[c.ClaimKey],
		}
		d.addClaim(claim, p.hasTick(c.Moments[0].Tick, c.Moments[0].At))
		d.addHistory(claim, c)
	}
	for _, c := range cmp.Or(v.Edit, &Edit{}).NewClaims {
		d.addClaim(DigestClaim{ClaimKey: keyOf(c), Claim: c.Text, Reports: v.ReportsOf(c), NewReports: newReports[keyOf(c)]}, true)
	}
	d.sort()
	d.Summary = d.summary()
	d.Reported = d.Reported[:min(len(d.Reported), mostReported)]
	return d, nil
}

// countReports counts each claim's reports in a period, by its key.
func countReports(ctx context.Context, s storage.Store, watchID string, p Period) (map[string]int, error) {
	reports, err := Reports(ctx, s, watchID)
	if err != nil && !IsUnreadable(err) { // damage costs only the counts
		return nil, err
	}
	counts := map[string]int{}
	for _, r := range reports {
		// One without a run is the watch's own claim, which was heard before it was recorded.
		if r.Run != "" && p.has(r.At) {
			counts[r.ClaimKey]++
		}
	}
	return counts, nil
}

func (d *Digest) addClaim(claim DigestClaim, isNew bool) {
	if isNew {
		d.Added = append(d.Added, claim)
	}
	if claim.NewReports > 0 {
		d.Reported = append(d.Reported, claim)
	}
}

// addHistory adds those of a claim's steps and reviews that lie in the period.
func (d *Digest) addHistory(claim DigestClaim, c Standing) {
	rulings := map[int]*Review{} // the last one on each moment, by its tick
	for i, r := range c.Reviews {
		rulings[r.Tick] = &c.Reviews[i]
		if d.has(r.At) {
			d.Rulings = append(d.Rulings, r)
		}
	}
	change := DigestChange{DigestClaim: claim}
	for i := 1; i < len(c.Moments); i++ {
		if d.hasTick(c.Moments[i].Tick, c.Moments[i].At) {
			change.Steps = append(change.Steps, DigestStep{c.stepTo(i), rulings[c.Moments[i-1].Tick]})
		}
	}
	if len(change.Steps) > 0 {
		d.Changes = append(d.Changes, change)
	}
}

func (d *Digest) sort() {
	slices.SortStableFunc(d.Changes, func(a, b DigestChange) int {
		return cmp.Or(trueFirst(a.reopensRuling(), b.reopensRuling()), trueFirst(a.changesVerdict(), b.changesVerdict()), b.Reports-a.Reports)
	})
	slices.SortStableFunc(d.Rulings, func(a, b Review) int { return a.At.Compare(b.At) })
	slices.SortStableFunc(d.Added, func(a, b DigestClaim) int { return b.Reports - a.Reports })
	slices.SortStableFunc(d.Reported, func(a, b DigestClaim) int { return b.NewReports - a.NewReports })
}

// Shortened returns the digest with at most that many entries in each list. Its summary still counts them all.
func (d Digest) Shortened(most int) Digest {
	d.Waiting = cutList(d.Waiting, most, &d.LeftOut)
	d.Changes = cutList(d.Changes, most, &d.LeftOut)
	d.Rulings = cutList(d.Rulings, most, &d.LeftOut)
	d.Added = cutList(d.Added, most, &d.LeftOut)
	return d
}

// cutList returns a copy of a list's first entries, and adds the number of the others to leftOut.
func cutList[T any](list []T, most int, leftOut *int) []T {
	*leftOut += max(len(list)-most, 0)
	return slices.Clone(list[:min(len(list), most)])
}
