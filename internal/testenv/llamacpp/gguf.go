package llamacpp

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

// The numbers that GGUF has for the types of values and of tensors.
const (
	uint32Value, int32Value, float32Value, stringValue, arrayValue uint32 = 4, 5, 6, 8, 9
	float32Tensor                                                  uint32 = 0
)

// setting is an entry of a GGUF file's metadata.
type setting struct {
	key   string
	value any
}

type tensor struct {
	name string
	// shape has the rows first, as in PyTorch.
	shape []uint64
	// data has float32 numbers.
	data []byte
}

// writeGGUF writes version 3 of llama.cpp's file format.
func writeGGUF(to io.Writer, settings []setting, tensors []tensor) error {
	header := encoder("GGUF")
	header.add(uint32(3), uint64(len(tensors)), uint64(len(settings)))
	for _, s := range settings {
		header.add(s.key)
		if err := header.addTyped(s.value); err != nil {
			return fmt.Errorf("%s: %w", s.key, err)
		}
	}
	offset := 0
	for _, t := range tensors {
		shape := slices.Clone(t.shape)
		slices.Reverse(shape)
		header.add(t.name, uint32(len(shape)), shape, float32Tensor, uint64(offset))
		offset += len(t.data) + padding(t.data)
	}

	w := bufio.NewWriter(to)
	writePadded := func(data []byte) {
		// Flush reports any error.
		_, _ = w.Write(data)
		_, _ = w.Write(make([]byte, padding(data)))
	}
	writePadded(header)
	for _, t := range tensors {
		writePadded(t.data)
	}
	return w.Flush()
}

func padding(data []byte) int {
	const alignment = 32
	return (alignment - len(data)%alignment) % alignment
}

type encoder []byte

// add appends strings, and numbers of a fixed size or slices of them.
func (e *encoder) add(values ...any) {
	for _, value := range values {
		text, isText := value.(string)
		if isText {
			e.add(uint64(len(text)))
			*e = append(*e, text...)
			continue
		}
		*e, _ = binary.Append(*e, binary.LittleEndian, value) // it fails only for other types
	}
}

// addTyped appends a value after its type.
func (e *encoder) addTyped(value any) error {
	switch v := value.(type) {
	case uint32:
		e.add(uint32Value, v)
	case float32:
		e.add(float32Value, v)
	case string:
		e.add(stringValue, v)
	case []int32:
		e.add(arrayValue, int32Value, uint64(len(v)), v)
	case []string:
		e.add(arrayValue, stringValue, uint64(len(v)))
		for _, text := range v {
			e.add(text)
		}
	default:
		return fmt.Errorf("no encoding for %T", value)
	}
	return nil
}
