package repeat

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"factflow/internal/check/judge/nli"
	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/text"
	"factflow/internal/text/language"
)

// Matcher finds repeats with a run's models. They are called side by side, and only where words alone do not tell.
type Matcher struct {
	// Embed gives a vector of length one for an English text.
	Embed  func(ctx context.Context, text string) (store.Vector, error)
	Verify nli.Model
	// VerifyMultilingual reads the pairs that are not all English. Without it, Verify does.
	VerifyMultilingual nli.Model
	// Warn, if set, is told of each failure of VerifyMultilingual. Verify then reads that pair word by word in English.
	Warn func(error)

	// needsWholeNames keeps "the dam" from repeating a text that names a dam, which may be in another area.
	needsWholeNames bool
}

// Find returns, for each claim, the places of those of the known texts that say the same, the likeliest first.
func (m Matcher) Find(ctx context.Context, claims, known []string) ([][]int, error) {
	asked, stock := distinct(claims), distinct(known)
	pool, err := m.newPool(ctx, stock.reports)
	if err != nil {
		return nil, err
	}
	found := make([][]int, len(claims))
	err = each(ctx, len(asked.reports), func(ctx context.Context, i int) error {
		vector, err := m.Embed(ctx, asked.reports[i].english)
		if err != nil {
			return err
		}
		repeated, err := m.confirm(ctx, asked.reports[i], pool, pool.shortlist(asked.reports[i], vector, len(pool.reports)), mostVerified)
		var places []int
		for _, j := range repeated {
			places = append(places, stock.places[j]...)
		}
		for _, place := range asked.places[i] {
			found[place] = places
		}
		return err
	})
	return found, err
}

// Group returns the group of each claim. A claim that nobody else reports has one of its own.
func (m Matcher) Group(ctx context.Context, claims []string) ([]fact.Group, error) {
	all := distinct(claims)
	all.putNamedFirst()
	pool, err := m.newPool(ctx, all.reports)
	if err != nil {
		return nil, err
	}
	// Each report is set against those before it, so that no pair is read twice.
	repeated := make([][]int, len(all.reports))
	err = each(ctx, len(all.reports), func(ctx context.Context, i int) (err error) {
		repeated[i], err = m.confirm(ctx, all.reports[i], pool, pool.shortlist(all.reports[i], pool.vectors[i], i), 1)
		return err
	})
	if err != nil {
		return nil, err
	}
	founders := make([]int, len(all.reports))
	members := map[int][]int{}
	for i, r := range all.reports {
		founders[i] = i
		// A chain of likenesses must not lead from one place or figure to another.
		if len(repeated[i]) > 0 && pool.admits(r, founders[repeated[i][0]]) {
			founders[i] = founders[repeated[i][0]]
		}
		members[founders[i]] = append(members[founders[i]], all.places[i]...)
	}
	return numbered(len(claims), members), nil
}

// numbered gives each of n claims its group, from the places of each group's members. A claim that is in none stands alone.
func numbered(n int, members map[int][]int) []fact.Group {
	var sets [][]int
	listed := make([]bool, n)
	for _, places := range members {
		sets = append(sets, slices.Sorted(slices.Values(places)))
		for _, place := range places {
			listed[place] = true
		}
	}
	for place := range n {
		if !listed[place] {
			sets = append(sets, []int{place})
		}
	}
	slices.SortFunc(sets, func(a, b []int) int { return cmp.Or(len(b)-len(a), a[0]-b[0]) })
	groups := make([]fact.Group, n)
	for i, places := range sets {
		for _, place := range places {
			groups[place] = fact.Group{Number: i + 1, Count: len(places)}
		}
	}
	return groups
}

// confirm returns the first few of a shortlist that the claim repeats.
func (m Matcher) confirm(ctx context.Context, claim report, p *pool, shortlist []int, most int) (repeated []int, _ error) {
	for _, i := range shortlist {
		same, err := m.saysTheSame(ctx, claim, p.reports[i], p.sole)
		if err != nil {
			return nil, err
		}
		if same {
			repeated = append(repeated, i)
		}
		if len(repeated) == most {
			break
		}
	}
	return repeated, nil
}

// aligned words two reports alike as far as that changes no meaning.
func aligned(claim, known report, sole text.Set) (report, report) {
	claim = claim.spelledLike(known).figuredLike(known).wordedLike(known)
	return claim, known.spelledLike(claim).shortenedFor(claim, sole)
}

func (m Matcher) saysTheSame(ctx context.Context, claim, known report, sole text.Set) (bool, error) {
	claim, known = aligned(claim, known, sole)
	if claim.wording() == known.wording() {
		return true, nil
	}
	if m.VerifyMultilingual == nil || claim.code == language.English && known.code == language.English {
		return implyEachOther(ctx, m.Verify, claim.rumor, known.rumor, sure)
	}
	// Each verifier misses repeats across languages that the other finds. To have two tries, either has to be surer.
	same, err := implyEachOther(ctx, m.VerifyMultilingual, claim.rumor, known.rumor, surer)
	if same {
		return true, nil
	}
	if err != nil && m.Warn != nil {
		m.Warn(err)
	}
	return implyEachOther(ctx, m.Verify, claim.english, known.english, surer)
}

// proof is what the probabilities of entailment have to reach: least in both directions, or less in one if the other is certain.
type proof struct{ least, besideCertain float64 }

// These were chosen on training/repeats.jsonl.
var sure, surer = proof{least: 0.75, besideCertain: 0.55}, proof{least: 0.85, besideCertain: 0.75}

const certain = 0.98

// implyEachOther reads the way back only if the way forth may do, which spares most pairs half the work.
func implyEachOther(ctx context.Context, verify nli.Model, claim, known string, p proof) (bool, error) {
	weaker, stronger := 1.0, 0.0
	for _, pair := range []nli.Pair{{claim, known}, {known, claim}} {
		odds, err := verify(ctx, claim, []nli.Pair{pair})
		if err != nil || odds[0].Supports < p.besideCertain {
			return false, err
		}
		weaker, stronger = min(weaker, odds[0].Supports), max(stronger, odds[0].Supports)
	}
	return weaker >= p.least || stronger >= certain, nil
}

// each does the work for 0 to n-1, enough of them at a time to fill all cores or a batch on CUDA.
func each(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	const atOnce = 32
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return work(running, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
