package testenv

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Property checks a property with a fixed seed, unless -rapid.seed gives another.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		must(t, seed.Set("1"))
	}
	rapid.Check(t, property)
}
