package store

import (
	"errors"
	"testing"

	"factflow/internal/testenv"
	"factflow/storage"
)

const visits Log[int] = "visits/1"

func TestLogReturnsTheNewestRecordOfItsKey(t *testing.T) {
	const key = "https://example.org/a/../b?c=d"
	s := testenv.Store(t)
	for want := range 20 {
		if err := visits.Append(t.Context(), s, key, want); err != nil {
			t.Fatal(err)
		}
		if got, found, err := visits.Last(t.Context(), s, key); got != want || !found || err != nil {
			t.Fatalf("Last = %v, %v, %v; want %v", got, found, err, want)
		}
	}
	if _, found, err := visits.Last(t.Context(), s, "https://example.org/a"); found || err != nil {
		t.Errorf("another key gave %v, %v", found, err)
	}
	if records := list(t, s, "visits/"); len(records) != 20 {
		t.Errorf("%d records of 20 were kept", len(records))
	}
}

func TestLogDoesNotPassOffAnOlderRecordForADamagedOne(t *testing.T) {
	s := testenv.Store(t)
	if err := errors.Join(visits.Append(t.Context(), s, "k", 1), visits.Append(t.Context(), s, "k", 2)); err != nil {
		t.Fatal(err)
	}
	edit(t, s, list(t, s, "visits/")[1], truncated)
	if _, found, err := visits.Last(t.Context(), s, "k"); found || !errors.Is(err, storage.ErrDamaged) {
		t.Errorf("got %v, %v", found, err)
	}
}
