package run

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check/decide"
	"factflow/internal/testenv"
	"factflow/storage"
)

const firstLayer = `{"format": "decision-layer/1", "verifier": "ours@1", "stance": {"supports": {"yes": 2}}, "verdict": {"supported": {"support": 3}}}`

func TestAStoredLayerOfTheFirstFormatGivesWayToTheBuiltInOne(t *testing.T) {
	s := testenv.Store(t)
	ref, err := storage.Put(t.Context(), s, decide.FirstLayerFormat, []byte(`{"format": "decision-layer/1", "data": `+firstLayer+`}`))
	if err != nil {
		t.Fatal(err)
	}
	got, err := LoadLayer(t.Context(), s, ref)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := decide.BuiltInLayer()
	if diff := cmp.Diff(want, got); diff != "" || got.Fits("ours@1") {
		t.Errorf("got another layer than the built-in one:\n%s", diff)
	}
}

func TestALayerFileOfTheFirstFormatIsRefusedWithTheCommandThatRefitsIt(t *testing.T) {
	_, err := decide.ParseLayer("ours.json", []byte(firstLayer))
	if err == nil || !strings.Contains(err.Error(), "factflow calibrate RUN --out ours.json") {
		t.Errorf("got %v", err)
	}
}
