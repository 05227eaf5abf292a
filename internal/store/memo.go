package store

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"maps"
	"path"

	"factflow/storage"
)

// A memo record maps the digests of items to a model's outputs for them.
const memoFormat = "memo/1"

// Memo returns a model's output for each item, and how many of them were new. Only items that were
// never seen in the same group go to compute, each once.
//
// The group must hold all else that an output depends on, such as the model and the claim. A call adds
// at most one record to its group, so reuse is by item without an object for every item.
func Memo[T any](ctx context.Context, s storage.Store, st Stage, group any, items []string,
	compute func([]string) ([]T, error),
) ([]T, int, error) {
	prefix, err := st.Key(ctx, group)
	if err != nil {
		return nil, 0, err
	}
	known, records, err := readMemo[T](ctx, s, prefix+"/")
	if err != nil {
		return nil, 0, err
	}

	digests := make([]string, len(items))
	var missing []string
	for i, item := range items {
		digests[i] = storage.Digest([]byte(item))
		if _, seen := known[digests[i]]; !seen {
			known[digests[i]] = *new(T) // a placeholder, so that a repeated item is computed once
			missing = append(missing, item)
		}
	}
	if len(missing) > 0 {
		outputs, err := compute(missing)
		if err != nil {
			return nil, 0, err
		}
		if len(outputs) != len(missing) {
			return nil, 0, fmt.Errorf("%s gave %d outputs for %d items", st, len(outputs), len(missing))
		}
		fresh := map[string]T{}
		for i, item := range missing {
			fresh[storage.Digest([]byte(item))] = outputs[i]
		}
		// With the count in its name, this record does not collide with a damaged one of the same items.
		name, _ := st.Key(ctx, []any{records, missing}) // a number and strings always marshal
		if err := Format[map[string]T](memoFormat).Ensure(ctx, s, prefix+"/"+path.Base(name), fresh); err != nil {
			return nil, 0, err
		}
		maps.Copy(known, fresh)
	}

	outputs := make([]T, len(items))
	for i, digest := range digests {
		outputs[i] = known[digest]
	}
	return outputs, len(missing), nil
}

// readMemo merges and counts a group's records. A damaged one only costs its work again.
func readMemo[T any](ctx context.Context, s storage.Store, prefix string) (map[string]T, int, error) {
	names, err := s.List(ctx, prefix)
	if err != nil {
		return nil, 0, err
	}
	known := map[string]T{}
	for _, name := range names {
		record, err := Format[map[string]T](memoFormat).Read(ctx, s, name)
		if err != nil && !storage.IsUnreadable(err) {
			return nil, 0, err
		}
		maps.Copy(known, record)
	}
	return known, len(names), nil
}

// Vector is a model's output. In JSON it is little-endian float32 in base64: exact, and a third of the
// size of decimals.
type Vector []float32

// MarshalText implements encoding.TextMarshaler.
func (v Vector) MarshalText() ([]byte, error) {
	raw, err := binary.Append(nil, binary.LittleEndian, []float32(v))
	return base64.StdEncoding.AppendEncode(nil, raw), err
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Vector) UnmarshalText(text []byte) error {
	raw, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	if len(raw)%4 != 0 {
		return fmt.Errorf("%d bytes are not a vector of float32", len(raw))
	}
	*v = make(Vector, len(raw)/4)
	_, err = binary.Decode(raw, binary.LittleEndian, []float32(*v))
	return err
}
