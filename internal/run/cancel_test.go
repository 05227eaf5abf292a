package run

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"testing"

	"factflow/internal/testenv"
	"factflow/storage"
)

func TestAManifestNamesWhoCancelled(t *testing.T) {
	refused := errors.New("refused")
	type ask struct {
		actor  string
		answer error
	}
	for name, c := range map[string]struct {
		asks   []ask
		status Status
		want   string
	}{
		"the first who asked":        {[]ask{{"bob", nil}, {"eve", nil}}, Cancelled, "bob"},
		"not one who was refused":    {[]ask{{"bob", refused}, {"eve", nil}}, Cancelled, "eve"},
		"nobody, if it was too late": {[]ask{{"bob", nil}}, Completed, ""},
		"nobody, if none is known":   {nil, Cancelled, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s, id := testenv.Store(t), NewID(Check)
			for _, ask := range c.asks {
				if err := Cancel(t.Context(), s, id, ask.actor, func() error { return ask.answer }); !errors.Is(err, ask.answer) {
					t.Fatalf("%s got %v", ask.actor, err)
				}
			}
			if err := Finish(t.Context(), s, Manifest{Request: Request{ID: id, Actor: "ann"}, Status: c.status}); err != nil {
				t.Fatal(err)
			}
			m, err := Load(t.Context(), s, id)
			if err != nil {
				t.Fatal(err)
			}
			if m.CancelledBy != c.want {
				t.Errorf("it was cancelled by %q, want %q", m.CancelledBy, c.want)
			}
		})
	}
}

// othersObject is a store in which one object belongs to another account.
type othersObject struct {
	storage.Store
	name string
}

func (s othersObject) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if name == s.name {
		return nil, fs.ErrPermission
	}
	return s.Store.Open(ctx, name)
}

func TestARunEndsThoughAnotherAccountCancelledIt(t *testing.T) {
	id := NewID(Check)
	s := othersObject{testenv.Store(t), cancellationName(id)}
	if err := Finish(t.Context(), s, Manifest{Request: Request{ID: id}, Status: Cancelled}); err != nil {
		t.Fatal(err)
	}
}
