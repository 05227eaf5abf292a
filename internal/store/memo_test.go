package store

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"factflow/internal/testenv"
	"factflow/storage"
)

const embed Stage = "embed/1"

// wantComputed runs a model that gives each word's length, and checks which words reached it.
func wantComputed(t *testing.T, s storage.Store, group, words, want string) {
	t.Helper()
	items := strings.Fields(words)
	var computed []string
	outputs, fresh, err := Memo(t.Context(), s, embed, group, items, func(missing []string) (outputs []Vector, _ error) {
		computed = append(computed, missing...)
		for _, word := range missing {
			outputs = append(outputs, []float32{float32(len(word))})
		}
		return outputs, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if strings.Join(computed, " ") != want || fresh != len(computed) {
		t.Errorf("of %q, computed %q and counted %d; want %q", words, computed, fresh, want)
	}
	if !slices.EqualFunc(outputs, items, func(v Vector, word string) bool { return slices.Equal(v, Vector{float32(len(word))}) }) {
		t.Errorf("the outputs for %q are %v", words, outputs)
	}
}

func TestMemoComputesEachItemOncePerGroup(t *testing.T) {
	s := testenv.Store(t)
	wantComputed(t, s, "model", "", "")
	wantComputed(t, s, "model", "a bb a", "a bb")
	wantComputed(t, s, "model", "ccc bb a", "ccc")
	wantComputed(t, s, "model", "a ccc", "")
	wantComputed(t, s, "another model", "a", "a")
	if records := list(t, s, "cache/"); len(records) != 3 {
		t.Errorf("three calls computed, and left the records %q", records)
	}
}

func TestMemoRedoesADamagedRecordOnce(t *testing.T) {
	s := testenv.Store(t)
	wantComputed(t, s, "model", "a bb", "a bb")
	edit(t, s, list(t, s, "cache/")[0], truncated)
	wantComputed(t, s, "model", "a bb", "a bb")
	wantComputed(t, s, "model", "a bb", "")
}

func TestMemoKeepsNothingOfAFailedComputation(t *testing.T) {
	for name, compute := range map[string]func([]string) ([]Vector, error){
		"an error":         func([]string) ([]Vector, error) { return nil, errors.New("out of memory") },
		"too few outputs":  func([]string) ([]Vector, error) { return []Vector{{9}}, nil },
		"too many outputs": func([]string) ([]Vector, error) { return []Vector{{9}, {9}, {9}}, nil },
	} {
		s := testenv.Store(t)
		if _, _, err := Memo(t.Context(), s, embed, "model", []string{"a", "bb"}, compute); err == nil {
			t.Errorf("%s went unnoticed", name)
		}
		wantComputed(t, s, "model", "a bb", "a bb")
	}
}

func TestMemoSucceedsWhenAnotherWorkerFinishesFirst(t *testing.T) {
	s := testenv.Store(t)
	_, _, err := Memo(t.Context(), s, embed, "model", []string{"a"}, func([]string) ([]Vector, error) {
		wantComputed(t, s, "model", "a", "a")
		return []Vector{{1}}, nil
	})
	if records := list(t, s, "cache/"); err != nil || len(records) != 1 {
		t.Errorf("got %v and the records %q", err, records)
	}
}
