// Package textfile turns the bytes of a user's file into text and rows. Its errors name the file and
// the line.
package textfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/editorconfig-checker/editorconfig-checker/v3/pkg/encoding"

	"factflow/internal/fact"
)

// MaxSize is the largest file that is read, before and after decompression.
const MaxSize = 256 << 20

// ReadFile reads a file of up to MaxSize bytes.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fact.BadInput("the file %s does not exist", path)
	}
	if err != nil {
		return nil, fact.BadInput("%w", err)
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > MaxSize {
		return nil, tooLarge(path)
	}
	return ReadAll(path, f)
}

// ReadAll reads up to MaxSize bytes, and refuses more.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, fact.BadInput("read %s: %w", name, err)
	}
	if len(data) > MaxSize {
		return nil, tooLarge(name)
	}
	return data, nil
}

func tooLarge(name string) error {
	return fact.BadInput("%s holds more than %d MiB, the limit for one file; split it", name, MaxSize>>20)
}

// Extension returns the name's extension in lower case, looking past a final ".gz".
func Extension(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// IsFile reports whether a mode is that of a file with content, unlike that of a folder, link, pipe or device. Unlike
// IsRegular, it accepts the files of a folder that OneDrive keeps, which Go calls irregular.
func IsFile(mode fs.FileMode) bool { return (mode &^ fs.ModeIrregular).IsRegular() }

// Unzip returns data decompressed if it is gzip, and otherwise as it is.
func Unzip(name string, data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return data, nil
	}
	z, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fact.BadInput("read %s: %w", name, err)
	}
	return ReadAll(name, z)
}

// Decode returns the text of a file, without its byte order mark. The file may be gzipped, and in UTF-8, UTF-16 or a code page
// such as Windows-1252.
func Decode(name string, data []byte) (string, error) {
	data, err := Unzip(name, data)
	if err != nil {
		return "", err
	}
	text, _, err := encoding.Decode(data)
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", fact.BadInput("%s, line %d: there is a NUL character; remove it, or save the file as UTF-8", name, 1+Breaks(before))
	}
	if err != nil || !utf8.ValidString(text) {
		return "", fact.BadInput("%s is not text in an encoding that can be told; save the file as UTF-8", name)
	}
	return strings.TrimPrefix(text, "\uFEFF"), nil
}

// Lines yields each line that is not blank, trimmed, with its number. A line ends in LF, CRLF or CR.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number := 1; text != ""; number++ {
			line := text
			if end := strings.IndexAny(text, "\r\n"); end >= 0 {
				line = text[:end]
			}
			text = strings.TrimPrefix(strings.TrimPrefix(text[len(line):], "\r"), "\n")
			// Files joined with cat keep their byte order marks.
			line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
			if line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// Fence reports whether a line only opens or closes a block of Markdown code, as around a pasted list.
func Fence(line string) bool {
	kind, ok := strings.CutPrefix(strings.TrimSpace(line), "```")
	return ok && !strings.Contains(kind, " ")
}

// Breaks counts the line breaks in text, as Lines does.
func Breaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}
