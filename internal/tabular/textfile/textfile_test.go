package textfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func gzipped(text string) string {
	var b bytes.Buffer
	z := gzip.NewWriter(&b)
	_, _ = z.Write([]byte(text))
	_ = z.Close()
	return b.String()
}

func wantBadInput(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*fact.InputError](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want bad input with %q", err, want)
	}
}

func TestDecodeGivesTheSameTextForEveryEncoding(t *testing.T) {
	for _, data := range []string{"añ", "\uFEFFañ", "\xff\xfea\x00\xf1\x00", "\xfe\xff\x00a\x00\xf1", gzipped("\uFEFFañ")} {
		if got, err := Decode("a.txt", []byte(data)); got != "añ" || err != nil {
			t.Errorf("Decode(%q) = %q, %v", data, got, err)
		}
	}
}

func TestDecodeNamesTheLineThatIsNotText(t *testing.T) {
	for data, want := range map[string]string{
		"one\r\ncaf\xe9 open": "a.txt, line 2: the text is not UTF-8",
		"\uFEFFone\r\r\x93":   "a.txt, line 3: the text is not UTF-8",
		"one\ntwo\x00":        "a.txt, line 2: there is a NUL",
		gzipped("one")[:15]:   "read a.txt: unexpected EOF",
	} {
		_, err := Decode("a.txt", []byte(data))
		wantBadInput(t, err, want)
	}
}

func TestFilesOverTheLimitAreRefused(t *testing.T) {
	testenv.Slow(t)
	path := filepath.Join(t.TempDir(), "big.txt")
	_, err := ReadFile(path)
	wantBadInput(t, err, "does not exist")

	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	_, err = ReadFile(path)
	wantBadInput(t, err, "more than 256 MiB")

	_, err = Unzip("big.gz", bytes.Repeat([]byte(gzipped(strings.Repeat("a", 1<<20))), MaxSize>>20+1))
	wantBadInput(t, err, "more than 256 MiB")
}
