package quantity

import (
	"math"
	"slices"
)

// Same reports whether two figures state the same value within the same bound, however they are written: "9 p.m." and "21:00",
// or "$750" and "750". Unlike Compare, it is not enough that one implies the other.
func Same(a, b Figure) bool {
	if a.temporal() != b.temporal() {
		// An hour may stand bare: "at nine".
		return (a.Kind == Clock || b.Kind == Clock) && a.minutesOfHalfDay() == b.minutesOfHalfDay()
	}
	if !a.temporal() {
		return a.Low == b.Low && a.High == b.High && a.direction() == b.direction()
	}
	a.Bound, b.Bound, a.role, b.role = Exactly, Exactly, 0, 0 // "by Friday" and "the deadline is Friday" differ in words only
	_, forth := relate(a, b, false)
	_, back := relate(b, a, false)
	return forth == Agrees && back == Agrees || a.Kind != b.Kind && slices.Contains([]Relation{forth, back}, Agrees)
}

func (f Figure) minutesOfHalfDay() float64 {
	if f.Kind == Clock {
		return math.Mod(f.Low, noon)
	}
	return math.Mod(60*f.Low, noon)
}

// direction is 1 for a lower bound, -1 for an upper one and else 0.
func (f Figure) direction() int {
	switch f.Bound {
	case MoreThan, AtLeast:
		return 1
	case LessThan, AtMost, UpTo:
		return -1
	}
	return 0
}
