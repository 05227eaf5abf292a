package main

import (
	"testing"
	"time"

	"factflow/internal/check"
	"factflow/internal/testenv"
)

func TestADurationIsGosOrDaysOrBareSeconds(t *testing.T) {
	for value, want := range map[string]time.Duration{"15": 15 * time.Second, "30 M": 30 * time.Minute, "7d": 7 * 24 * time.Hour} {
		var got time.Duration
		if err := durationInto(&got)(value); err != nil || got != want {
			t.Errorf("%q gave %s and %v", value, got, err)
		}
	}
	for _, value := range []string{"", "soon", "-1h", "2000000d"} {
		if durationInto(new(time.Duration))(value) == nil {
			t.Errorf("%q was taken", value)
		}
	}
}

func TestHelpNamesEveryRetrieverAndVerifier(t *testing.T) {
	p := new(program)
	for _, retriever := range check.Retrievers() {
		testenv.Holds(t, p.evalCommand().Flag("retriever").Usage, string(retriever))
	}
	for _, verifier := range check.Verifiers() {
		testenv.Holds(t, p.checkCommand().Flag("verifier").Usage, string(verifier))
		testenv.Holds(t, p.evalCommand().Flag("verifier").Usage, string(verifier))
	}
}
