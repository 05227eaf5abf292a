package store

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/testenv"
)

func TestVectorKeepsEveryBit(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		v := Vector(rapid.SliceOf(rapid.Map(rapid.Uint32(), math.Float32frombits)).Draw(t, "vector"))
		data, err := json.Marshal(v)
		if err != nil {
			t.Fatal(err)
		}
		var got Vector
		if err := json.Unmarshal(data, &got); err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(got, v, func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }) {
			t.Fatalf("%v came back as %v", v, got)
		}
	})
}

func TestVectorIsLittleEndianBase64(t *testing.T) {
	if data, err := json.Marshal(Vector{1}); err != nil || string(data) != `"AACAPw=="` {
		t.Errorf("got %s, %v", data, err)
	}
	for _, text := range []string{"not base64", "AACAPwA="} {
		var v Vector
		if err := v.UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was read as %v", text, v)
		}
	}
}
