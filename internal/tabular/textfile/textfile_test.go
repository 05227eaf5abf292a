package textfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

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

func TestDecodeReadsWindows1252WhereverItsOneSignStands(t *testing.T) {
	rows := strings.Repeat("Gym,4 Elm St,Open\r\n", 5000)
	for data, want := range map[string]string{
		"The county\x92s gym":  "The county’s gym",
		"Open at the caf\xe9":  "Open at the café",
		"9\x965, 90\xb0F\r\n":  "9–5, 90°F\r\n",
		rows + "Pe\xf1uelas,,": rows + "Peñuelas,,",
	} {
		got, err := Decode("a.csv", []byte(data))
		if got != want || err != nil {
			t.Errorf("got …%q, %v; want …%q", got[max(len(got)-20, 0):], err, want[max(len(want)-20, 0):])
		}
	}
}

func TestDecodeLeavesUTF8AsItIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("ab ,\n\t\f\x1b~{}\u00a0é’中😀"))).Draw(t, "text")
		got, err := Decode("a.txt", []byte(text))
		if got != text || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestDecodeRefusesWhatIsNotText(t *testing.T) {
	for data, want := range map[string]string{
		"\x01\x02\xe9\x03":  "a.txt is not text",
		"one\ntwo\x00":      "a.txt, line 2: there is a NUL",
		gzipped("one")[:15]: "read a.txt: unexpected EOF",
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

func TestAFileThatOneDriveKeepsIsAFile(t *testing.T) {
	for mode, want := range map[fs.FileMode]bool{
		0o644: true, fs.ModeIrregular | 0o666: true,
		fs.ModeDir | fs.ModeIrregular: false, fs.ModeSymlink: false, fs.ModeNamedPipe: false, fs.ModeDevice: false,
	} {
		if got := IsFile(mode); got != want {
			t.Errorf("IsFile(%v) = %t", mode, got)
		}
	}
}
