package score

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// resamples puts the ends of an interval within a few percent of its width of their true places.
const resamples = 2000

// bootstrap starts every interval from the seed, so that none depends on which others are asked for.
type bootstrap struct{ seed uint64 }

func (b bootstrap) interval(resample func(*rand.Rand) float64) Interval {
	random := rand.New(rand.NewPCG(b.seed, 0))
	values := make([]float64, resamples)
	for i := range values {
		values[i] = resample(random)
	}
	slices.Sort(values)
	return Interval{stat.Quantile(0.025, stat.Empirical, values, nil), stat.Quantile(0.975, stat.Empirical, values, nil)}
}

// hits returns how many of so many draws with replacement fall on count claims out of n. That number is
// binomial, so it takes one step however large the set is.
func hits(random *rand.Rand, draws, count, n int) int {
	switch {
	case count == 0 || draws == 0:
		return 0
	case count == n:
		return draws
	}
	return int(distuv.Binomial{N: float64(draws), P: ratio(count, n), Src: random}.Rand())
}

func (b bootstrap) rate(count, n int) Rate {
	interval := b.interval(func(random *rand.Rand) float64 { return ratio(hits(random, n, count, n), n) })
	return Rate{Value: ratio(count, n), Interval: interval, Count: count, N: n}
}

// share is the rate of outcomes that pass a test.
func (b bootstrap) share(all []outcome, test func(outcome) bool) Rate {
	return b.rate(len(where(all, test)), len(all))
}

// Gain resamples n claims with both their answers, of which only the fixed and the broken differ.
func Gain(fixed, broken, n int, seed uint64) Interval {
	return bootstrap{seed}.interval(func(random *rand.Rand) float64 {
		gained := hits(random, n, fixed, n)
		return ratio(gained-hits(random, n-gained, broken, n-fixed), n)
	})
}

// Percent writes a share from 0 to 1 as a percentage, without the sign.
func Percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

// Percents writes the interval as "12.0 to 15.5".
func (i Interval) Percents() string { return Percent(i.Low) + " to " + Percent(i.High) }

// Percents writes the rate with its interval, as "13.7 (12.0 to 15.5)".
func (r Rate) Percents() string { return Percent(r.Value) + " (" + r.Interval.Percents() + ")" }
