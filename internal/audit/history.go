package audit

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/base64"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// The kinds of stored history. A tick's is small only because it leaves out all that its manifest says.
const (
	// gzippedKind is the JSON, gzipped.
	gzippedKind = "history/1"
	// tickKind is the JSON with its payloads decoded, in zstd, with commonText and the run's manifest as the dictionary.
	tickKind = "history/2"
)

// commonText has what most histories hold. It is part of the format tickKind, so not a byte of it may change.
//
//go:embed history.dict
var commonText []byte

// dictionaryID is the lowest that zstd leaves to private use.
const dictionaryID = 32768

// payloadMark stands on both sides of a decoded payload. JSON never has this byte.
const payloadMark = "\x00"

var payloadPattern = regexp.MustCompile(`"data":"([A-Za-z0-9+/=]+)"`)

// packHistory returns a history as it is stored, and its kind. tickManifest is nil unless the run is a tick that has ended.
func packHistory(history, tickManifest []byte) (kind string, packed []byte, err error) {
	if tickManifest == nil || bytes.Contains(history, []byte(payloadMark)) {
		var out bytes.Buffer
		z := gzip.NewWriter(&out)
		_, _ = z.Write(history) // a buffer cannot fail
		_ = z.Close()
		return gzippedKind, out.Bytes(), nil
	}
	z, err := zstd.NewWriter(nil,
		zstd.WithEncoderDictRaw(dictionaryID, slices.Concat(commonText, tickManifest)),
		zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20))
	if err != nil {
		return "", nil, err
	}
	return tickKind, z.EncodeAll(decodePayloads(history), nil), z.Close()
}

// unpackHistory undoes packHistory.
func unpackHistory(kind string, packed, manifest []byte) ([]byte, error) {
	switch kind {
	case gzippedKind:
		z, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(z)
	case tickKind:
		dictionary := zstd.WithDecoderDictRaw(dictionaryID, slices.Concat(commonText, manifest))
		z, err := zstd.NewReader(nil, dictionary, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		defer z.Close()
		decoded, err := z.DecodeAll(packed, nil)
		return encodePayloads(decoded), err
	}
	return nil, fmt.Errorf("a history has the format %q, which this version of Factflow does not read; upgrade it", kind)
}

// decodePayloads takes the payloads out of base64, in which a compressor cannot see what they repeat. One that would not
// come back the same stays as it is.
func decodePayloads(history []byte) []byte {
	var out []byte
	done := 0
	for _, match := range payloadPattern.FindAllSubmatchIndex(history, -1) {
		start, end := match[2], match[3]
		payload, err := base64.StdEncoding.Strict().AppendDecode(nil, history[start:end])
		if err != nil || bytes.Contains(payload, []byte(payloadMark)) {
			continue
		}
		out = fmt.Append(out, string(history[done:start]), payloadMark, string(payload), payloadMark)
		done = end
	}
	return append(out, history[done:]...)
}

func encodePayloads(decoded []byte) []byte {
	var out []byte
	for i, piece := range bytes.Split(decoded, []byte(payloadMark)) {
		if i%2 == 0 {
			out = append(out, piece...)
		} else {
			out = base64.StdEncoding.AppendEncode(out, piece)
		}
	}
	return out
}
