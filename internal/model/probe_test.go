package model

import (
	"errors"
	"testing"

	"factflow/internal/model/tokenize"
	"factflow/internal/testenv"
)

func TestTheProbeComputesOnTheDevice(t *testing.T) {
	r := newRuntime(t)
	if _, err := r.Library(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := probe(r.opts.Device); err != nil {
		t.Error(err)
	}
}

func TestADeviceThatCannotComputeFailsTheProbe(t *testing.T) {
	for want, forward := range map[string]func([]tokenize.Encoding, func(int, [][]float32)) error{
		"no kernel image": func([]tokenize.Encoding, func(int, [][]float32)) error { return errors.New("no kernel image") },
		"gave [0 0 0 0]": func(_ []tokenize.Encoding, take func(int, [][]float32)) error {
			take(0, [][]float32{{0, 0}, {0, 0}})
			return nil
		},
	} {
		err := tryProbe(forward)
		if err == nil {
			t.Fatalf("the probe passed, want %q", want)
		}
		testenv.Holds(t, err.Error(), want)
	}
}
