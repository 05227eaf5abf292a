package store_test

import (
	"strings"
	"testing"

	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/storage"
)

func TestAVerifyingStageMakesALargeDamagedArtifactAgain(t *testing.T) {
	const stage store.Stage = "test/1"
	ctx, s := t.Context(), testenv.Store(t)
	compute := func() (storage.Ref, error) {
		return storage.Put(storage.Verifying(ctx), s, "text/1", make([]byte, 1<<20))
	}
	ref, err := stage.Once(ctx, s, "input", compute)
	if err != nil {
		t.Fatal(err)
	}
	name, err := storage.ArtifactName(ref.Digest)
	if err != nil {
		t.Fatal(err)
	}
	if err := storage.Replace(ctx, s, name, strings.NewReader("x"), 1); err != nil {
		t.Fatal(err)
	}
	if _, err := stage.Once(storage.Verifying(ctx), s, "input", compute); err != nil {
		t.Fatal(err)
	}
	if err := storage.Verify(ctx, s, ref); err != nil {
		t.Error(err)
	}
}
