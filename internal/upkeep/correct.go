package upkeep

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"path"
	"regexp"
	"slices"
)

// recordStart matches a record of a first version, up to its data.
var recordStart = regexp.MustCompile(`^\{"format":"[a-z-]+/1","digest":"sha256:([0-9a-f]{64})","data":`)

// maxCorrectable is in bytes. The search for a wrong byte grows with the square of the size, and takes seconds at this one.
const maxCorrectable = 12 << 10

// correct returns the object from which a damaged one differs in a single byte of text, or nil. The digest proves it right.
func correct(ctx context.Context, name string, damaged []byte) []byte {
	if len(damaged) == 0 || len(damaged) > maxCorrectable {
		return nil
	}
	if !isArtifact(name) {
		return correctRecord(ctx, name, damaged)
	}
	// A JSON value ends in a brace, so without one only that byte can be the wrong one.
	if end := len(damaged) - 1; bytes.HasPrefix(damaged, []byte(valuePrefix)) && damaged[end] != '}' {
		closed := slices.Concat(damaged[:end], []byte("}"))
		if !intact(name, closed) {
			return nil
		}
		return closed
	}
	data := slices.Clone(damaged)
	digest, err := hex.DecodeString(path.Base(name))
	if err != nil || !correctData(ctx, data, digest) {
		return nil
	}
	return data
}

func correctRecord(ctx context.Context, name string, damaged []byte) []byte {
	const longestHead = 140 // bytes before a record's data
	record := slices.Clone(damaged)
	end := len(record) - 1
	head := recordStart.FindSubmatch(record)
	if head != nil && record[end] == '}' {
		digest, _ := hex.DecodeString(string(head[1])) // the pattern admits only digits
		data := record[len(head[0]):end]
		if correctData(ctx, data, digest) && intact(name, record) {
			return record
		}
	}
	// What the digest does not cover has a fixed form.
	record = slices.Clone(damaged)
	record[end] = '}'
	if record[end] != damaged[end] {
		return ifSound(name, record)
	}
	for i := range min(len(record), longestHead) {
		for _, b := range []byte(`abcdefghijklmnopqrstuvwxyz0123456789{":,/-`) {
			record[i] = b
			if ifSound(name, record) != nil {
				return record
			}
		}
		record[i] = damaged[i]
	}
	return nil
}

func ifSound(name string, record []byte) []byte {
	if recordStart.Match(record) && intact(name, record) {
		return record
	}
	return nil
}

// correctData reports whether data has the digest, after changing one of its bytes if that is what it takes.
func correctData(ctx context.Context, data, digest []byte) bool {
	const firstText, lastASCII, lastUTF8 = ' ', 0x7f, 0xf4
	before := sha256.New().(hash.Cloner)
	for i := 0; i < len(data) && ctx.Err() == nil; i++ {
		found := data[i]
		last := byte(lastASCII)
		if slices.Max(data[max(i-1, 0):min(i+2, len(data))]) > lastASCII {
			last = lastUTF8
		}
		for data[i] = firstText; data[i] <= last; data[i]++ {
			whole, _ := before.Clone() // SHA-256 can be cloned
			whole.Write(data[i:])
			if bytes.Equal(whole.Sum(nil), digest) {
				return true
			}
		}
		data[i] = found
		before.Write(data[i : i+1])
	}
	return false
}
