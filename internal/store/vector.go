package store

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
)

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
