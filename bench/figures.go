package main

import (
	"fmt"
	"slices"
)

// figures has one for each round.
type figures []float64

func (f figures) String() string {
	sorted := slices.Sorted(slices.Values(f))
	if len(f) == 1 {
		return fmt.Sprintf("%.4g", f[0])
	}
	return fmt.Sprintf("%.4g (%.4g to %.4g)", (sorted[len(f)/2]+sorted[(len(f)-1)/2])/2, sorted[0], sorted[len(f)-1])
}

// over divides round by round, which holds up when the machine's speed drifts.
func (f figures) over(other figures) (ratios figures) {
	for i := range min(len(f), len(other)) {
		ratios = append(ratios, f[i]/other[i])
	}
	return ratios
}

func row(name, format string, args ...any) {
	fmt.Printf("  %-34s %s\n", name, fmt.Sprintf(format, args...))
}
