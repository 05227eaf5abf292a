package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
)

var errMalformed = errors.New("the parts of a stored value do not fit together")

// replaceMembers rewrites compact JSON and leaves the rest of it as it is, byte for byte. Each stretch of neighbouring
// members with any of the keys goes to replace as an object, and the members of the object that comes back take its place.
func replaceMembers(data []byte, keys []string, replace func(members []byte) ([]byte, error)) ([]byte, error) {
	var out []byte
	for {
		start := findKey(data, keys)
		if start < 0 {
			return append(out, data...), nil
		}
		length, err := stretchLength(data[start:], keys)
		if err != nil {
			return nil, err
		}
		object, err := replace(slices.Concat([]byte("{"), data[start:start+length], []byte("}")))
		if err != nil {
			return nil, err
		}
		if !bytes.HasPrefix(object, []byte(`{"`)) {
			return nil, errMalformed
		}
		out = append(out, data[:start]...)
		out = append(out, object[1:len(object)-1]...)
		data = data[start+length:]
	}
}

// findKey returns where the first member with any of the keys starts, or -1. Within a string every quote follows a
// backslash, so a quote that follows a brace or a comma either opens a string or closes one, and no key follows the latter.
func findKey(data []byte, keys []string) int {
	for i := 1; i < len(data); i++ {
		if data[i] == '"' && (data[i-1] == '{' || data[i-1] == ',') && startsWithKey(data[i:], keys) {
			return i
		}
	}
	return -1
}

func startsWithKey(data []byte, keys []string) bool {
	key := keyAt(data)
	return slices.ContainsFunc(keys, func(wanted string) bool { return string(key) == wanted })
}

// keyAt returns the key of the member that data starts with, or nil if it starts with none.
func keyAt(data []byte) []byte {
	rest, isString := bytes.CutPrefix(data, []byte(`"`))
	key, rest, _ := bytes.Cut(rest, []byte(`"`))
	if !isString || !bytes.HasPrefix(rest, []byte(":")) {
		return nil
	}
	return key
}

// stretchLength measures the member that data starts with, and those right after it that have any of the keys.
func stretchLength(data []byte, keys []string) (length int, err error) {
	for {
		length += len(keyAt(data[length:])) + len(`"":`)
		decoder := json.NewDecoder(bytes.NewReader(data[length:]))
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return 0, err
		}
		length += int(decoder.InputOffset())
		next, hasNext := bytes.CutPrefix(data[length:], []byte(","))
		if !hasNext || !startsWithKey(next, keys) {
			return length, nil
		}
		length++
	}
}
