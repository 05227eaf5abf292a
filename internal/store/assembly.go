package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"factflow/storage"
)

// Layout says how to take apart a value that is stored again and again with few changes, as a watch's are at every tick.
// Its fields name members of JSON objects, at any depth. A layout decides only what is saved, never what is read back.
type Layout struct {
	// Apart are stored by themselves if they are large, so that other values which hold the same share them.
	Apart []string
	// Varying differ each time. All the rest is the template, which is stored once.
	Varying []string
}

// assembly is a value that was taken apart. Its template has a hole for each stretch of varying members.
type assembly struct {
	Format   string      `json:"format"`
	Template storage.Ref `json:"template"`
	// Values are objects, whose members fill the holes.
	Values []json.RawMessage `json:"values"`
	// Fills has, for the holes with each number, what goes into them in turn.
	Fills [][]fill `json:"fills"`
}

// fill is the index of a value, and how many holes in a row take it.
type fill [2]int

const (
	assemblyFormat Format[assembly]        = "assembly/1"
	partFormat     Format[json.RawMessage] = "part/1"
)

// The keys of the members that stand for a hole, by its number, and for a part, by its Ref.
const holeKey, partKey = "$", "@"

// PutShared is Put, but stores only what earlier values with the same layout do not have. Get reads either.
func (f Format[T]) PutShared(ctx context.Context, s storage.Store, v T, layout Layout) (storage.Ref, error) {
	a, err := f.takeApart(ctx, s, v, layout)
	if errors.Is(err, errReservedKey) {
		return f.Put(ctx, s, v)
	}
	if err != nil {
		return storage.Ref{}, err
	}
	return assemblyFormat.Put(ctx, s, a)
}

// CreateShared is to Create what PutShared is to Put. Read reads either.
func (f Format[T]) CreateShared(ctx context.Context, s storage.Store, name string, v T, layout Layout) error {
	a, err := f.takeApart(ctx, s, v, layout)
	if errors.Is(err, errReservedKey) {
		return f.Create(ctx, s, name, v)
	}
	if err != nil {
		return err
	}
	return assemblyFormat.Create(ctx, s, name, a)
}

var errReservedKey = errors.New("the value has a member that would be taken for a hole or a part")

// takeApart stores the template and the parts of v, and returns the rest.
func (f Format[T]) takeApart(ctx context.Context, s storage.Store, v T, layout Layout) (assembly, error) {
	const smallestPart = 256 // bytes; a Ref has about half as many
	a := assembly{Format: string(f)}
	data, err := json.Marshal(v)
	if err != nil {
		return a, err
	}
	if findKey(data, []string{holeKey, partKey}) >= 0 {
		return a, errReservedKey
	}
	data, err = replaceMembers(data, layout.Apart, func(members []byte) ([]byte, error) {
		if len(members) < smallestPart {
			return members, nil
		}
		ref, err := putPart(ctx, s, members)
		if err != nil {
			return nil, err
		}
		return json.Marshal(map[string]storage.Ref{partKey: ref})
	})
	if err != nil {
		return a, err
	}
	template, err := a.makeHoles(data, layout.Varying)
	if err != nil {
		return a, err
	}
	a.Template, err = putPart(ctx, s, template)
	return a, err
}

// makeHoles moves the varying members of data into a, and returns the template. Holes are numbered by their first key,
// and not by their value, so that the template is the same whichever values happen to be equal.
func (a *assembly) makeHoles(data []byte, varying []string) ([]byte, error) {
	holes, values := map[string]int{}, map[string]int{}
	return replaceMembers(data, varying, func(members []byte) ([]byte, error) {
		hole, isNew := numberOf(holes, string(keyAt(members[1:])))
		if isNew {
			a.Fills = append(a.Fills, nil)
		}
		value, isNew := numberOf(values, string(members))
		if isNew {
			a.Values = append(a.Values, members)
		}
		fills := a.Fills[hole]
		if last := len(fills) - 1; last >= 0 && fills[last][0] == value {
			fills[last][1]++
		} else {
			a.Fills[hole] = append(fills, fill{value, 1})
		}
		return fmt.Appendf(nil, "{%q:%d}", holeKey, hole), nil
	})
}

// numberOf counts texts from 0, in the order in which they first come.
func numberOf(numbers map[string]int, text string) (number int, isNew bool) {
	number, known := numbers[text]
	if !known {
		number = len(numbers)
		numbers[text] = number
	}
	return number, !known
}

// putPart stores a part, and replaces a damaged copy of any size, which would otherwise spoil every value that shares it.
func putPart(ctx context.Context, s storage.Store, data []byte) (storage.Ref, error) {
	return partFormat.Put(storage.Verifying(ctx), s, data)
}

// Loader returns the bytes of an artifact, from a store or from a bundle.
type Loader func(storage.Ref) ([]byte, error)

// partsIn loads parts from s. A missing one is damage to the value that needs it, and not that value's absence.
func partsIn(ctx context.Context, s storage.Store) Loader {
	return func(ref storage.Ref) ([]byte, error) {
		data, err := storage.Get(ctx, s, ref)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("the part %s is missing, so what was made with it is damaged: %w", ref.Digest, storage.ErrDamaged)
		}
		return data, err
	}
}

// Assemble returns an artifact as Put stores it, whether Put or PutShared did. It calls load for ref and for each of its parts.
func Assemble(ref storage.Ref, load Loader) ([]byte, error) {
	data, err := load(ref)
	if err != nil || ref.Kind != string(assemblyFormat) {
		return data, err
	}
	var stored envelope
	if err := json.Unmarshal(data, &stored); err != nil {
		return nil, err
	}
	whole, err := stored.assemble(load)
	if err != nil {
		return nil, err
	}
	return json.Marshal(whole)
}

// ReadWhole returns a record's bytes as Create stores them, whether Create or CreateShared did.
func ReadWhole(ctx context.Context, s storage.Store, name string) ([]byte, error) {
	data, err := storage.ReadObject(ctx, s, name)
	if err != nil {
		return nil, err
	}
	var stored envelope
	isAssembly := bytes.HasPrefix(data, []byte(`{"format":"`+assemblyFormat+`"`)) && json.Unmarshal(data, &stored) == nil
	if !isAssembly || storage.Digest(stored.Data) != stored.Digest {
		return data, nil // whoever compares a damaged record with its seal finds out
	}
	whole, err := stored.assemble(partsIn(ctx, s))
	if err != nil {
		return nil, err
	}
	whole.Digest = storage.Digest(whole.Data)
	return json.Marshal(whole)
}

// assemble returns the value that the assembly in e stands for.
func (e envelope) assemble(load Loader) (envelope, error) {
	var a assembly
	if err := json.Unmarshal(e.Data, &a); err != nil {
		return e, err
	}
	template, err := loadPart(a.Template, load)
	if err != nil {
		return e, err
	}
	data, err := a.fillHoles(template)
	if err != nil {
		return e, err
	}
	data, err = replaceWithin(data, partKey, func(value []byte) ([]byte, error) {
		var ref storage.Ref
		if err := json.Unmarshal(value, &ref); err != nil {
			return nil, err
		}
		return loadPart(ref, load)
	})
	return envelope{Format: a.Format, Data: data}, err
}

// fillHoles uses up a.Fills.
func (a assembly) fillHoles(template []byte) ([]byte, error) {
	return replaceWithin(template, holeKey, func(value []byte) ([]byte, error) {
		var hole int
		if err := json.Unmarshal(value, &hole); err != nil {
			return nil, err
		}
		if hole < 0 || hole >= len(a.Fills) || len(a.Fills[hole]) == 0 {
			return nil, errMalformed
		}
		next := &a.Fills[hole][0]
		if next[0] < 0 || next[0] >= len(a.Values) {
			return nil, errMalformed
		}
		next[1]--
		if next[1] <= 0 {
			a.Fills[hole] = a.Fills[hole][1:]
		}
		return a.Values[next[0]], nil
	})
}

// replaceWithin puts in place of each member with that key the members of the object that replace makes of its value.
// A bundle's assemblies come from anyone, so the result is bounded.
func replaceWithin(data []byte, key string, replace func(value []byte) ([]byte, error)) ([]byte, error) {
	const mostBytes = 512 << 20
	size := len(data)
	return replaceMembers(data, []string{key}, func(members []byte) ([]byte, error) {
		object, err := replace(members[len(`{"":`)+len(key) : len(members)-1])
		size += len(object)
		if err == nil && size > mostBytes {
			return nil, errMalformed
		}
		return object, err
	})
}

func loadPart(ref storage.Ref, load Loader) ([]byte, error) {
	data, err := load(ref)
	if err != nil {
		return nil, err
	}
	var part envelope
	if err := json.Unmarshal(data, &part); err != nil {
		return nil, err
	}
	return part.Data, partFormat.accept(ref.Digest, part.Format)
}
