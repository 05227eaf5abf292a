package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"factflow/internal/testenv"
	"factflow/storage"
)

const anything Format[any] = "anything/1"

var testLayout = Layout{Apart: []string{"list"}, Varying: []string{"at", "run"}}

// anyJSON draws values whose keys and strings look like the members that a layout names.
func anyJSON(depth int) *rapid.Generator[any] {
	texts := rapid.SampledFrom([]string{
		"at", "run", "list", "x", "", ":", "{", ",", `"`, `\`, `,"at":1`, `{"$":0}`, awkward, strings.Repeat("long ", 60), "$", "@",
	})
	kinds := []*rapid.Generator[any]{texts.AsAny(), rapid.IntRange(-1, 20).AsAny(), rapid.Bool().AsAny()}
	if depth > 0 {
		inner := anyJSON(depth - 1)
		kinds = []*rapid.Generator[any]{rapid.OneOf(kinds...), rapid.SliceOfN(inner, 0, 4).AsAny(), rapid.MapOfN(texts, inner, 0, 4).AsAny()}
	}
	return rapid.OneOf(kinds...)
}

func TestASharedValueComesBackByteForByte(t *testing.T) {
	s := testenv.Store(t)
	load := func(ref storage.Ref) ([]byte, error) { return storage.Get(t.Context(), s, ref) }
	testenv.Property(t, func(r *rapid.T) {
		v := map[string]any{"at": anyJSON(2).Draw(r, "at"), "list": anyJSON(2).Draw(r, "list"), "rest": anyJSON(3).Draw(r, "rest")}
		want, err := json.Marshal(v)
		if err != nil {
			r.Fatal(err)
		}
		ref, err := anything.PutShared(t.Context(), s, v, testLayout)
		if err != nil {
			r.Fatal(err)
		}
		got, err := Assemble(ref, load)
		if err != nil {
			r.Fatal(err)
		}
		if diff := cmp.Diff(`{"format":"anything/1","data":`+string(want)+"}", string(got)); diff != "" {
			r.Fatal(diff)
		}
	})
}

// files is a list of n files, of which all but the first were read at the given time.
func files(n int, at string) any {
	list := []any{map[string]any{"name": "first", "at": "noon"}}
	for i := range n - 1 {
		list = append(list, map[string]any{"name": fmt.Sprint("file ", i), "at": at})
	}
	return list
}

func TestAValueThatOnlyVariesStoresOneSmallObject(t *testing.T) {
	s := testenv.Store(t)
	if _, err := anything.PutShared(t.Context(), s, files(2000, "noon"), testLayout); err != nil {
		t.Fatal(err)
	}
	before := len(list(t, s, "artifacts/"))
	ref, err := anything.PutShared(t.Context(), s, files(2000, "dusk"), testLayout)
	if err != nil {
		t.Fatal(err)
	}
	if added := len(list(t, s, "artifacts/")) - before; added != 1 || ref.Size > 300 {
		t.Errorf("%d objects were added, the value's own with %d bytes", added, ref.Size)
	}
	got, err := anything.Get(t.Context(), s, ref)
	if err != nil || !cmp.Equal(got, files(2000, "dusk")) {
		t.Errorf("it came back changed: %v", err)
	}
	if _, err := note.Get(t.Context(), s, ref); err == nil {
		t.Error("it was read in another format")
	}
}

func TestASharedRecordWithoutItsTemplateIsDamagedUntilTheNextOneIsStored(t *testing.T) {
	for name, harm := range map[string]func(*testing.T, storage.Store, string){
		"damaged": func(t *testing.T, s storage.Store, name string) { edit(t, s, name, truncated) },
		"missing": func(t *testing.T, s storage.Store, name string) {
			if err := storage.Delete(t.Context(), s, name); err != nil {
				t.Fatal(err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, v := testenv.Store(t), files(12_000, "noon") // too large for Put to mend
			if err := anything.CreateShared(t.Context(), s, "first", v, testLayout); err != nil {
				t.Fatal(err)
			}
			harm(t, s, list(t, s, "artifacts/")[0])
			if _, err := anything.Read(t.Context(), s, "first"); !errors.Is(err, storage.ErrDamaged) {
				t.Errorf("got %v, want ErrDamaged", err)
			}
			if err := anything.CreateShared(t.Context(), s, "second", files(12_000, "dusk"), testLayout); err != nil {
				t.Fatal(err)
			}
			got, err := ReadWhole(t.Context(), s, "first")
			if err != nil {
				t.Fatal(err)
			}
			if want, _ := anything.Encode(v); string(got) != string(want) {
				t.Error("the record is not what Create would have stored")
			}
		})
	}
}

func TestPartsThatDoNotFitAreRefused(t *testing.T) {
	for _, c := range [][2]string{
		{`{"$":1}`, `"values":[{"a":1}],"fills":[[[0,1]]]`},
		{`{"$":0}`, `"values":[{"a":1}],"fills":[[[-1,1]]]`},
		{`[{"$":0},{"$":0}]`, `"values":[{"a":1}],"fills":[[[0,1]]]`},
		{`{"$":0}`, `"values":[7],"fills":[[[0,1]]]`},
		{`{"@":7}`, `"values":[],"fills":[]`},
	} {
		_, err := Assemble(storage.Ref{Kind: string(assemblyFormat)}, func(ref storage.Ref) ([]byte, error) {
			if ref.Kind == string(assemblyFormat) {
				return []byte(`{"data":{` + c[1] + `}}`), nil
			}
			return []byte(`{"format":"part/1","data":` + c[0] + `}`), nil
		})
		if err == nil {
			t.Errorf("%s was filled from %s", c[0], c[1])
		}
	}
}
