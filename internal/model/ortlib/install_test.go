package ortlib

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"factflow/internal/testenv"
)

// machine is an Installer whose build is pinned to two small archives. Its release page is on
// loopback, and its PATH is empty until a test adds a pip.
type machine struct {
	Installer
	bin, releases, wheel string
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	wheel := zipOf(t, fstest.MapFS{"onnxruntime/capi/libonnxruntime.so.1.31.1": file("from the wheel")})
	release := tgzOf(t, fstest.MapFS{"ort/lib/libonnxruntime.so.1.31.0": file("from the release")})
	m := &machine{bin: t.TempDir(), releases: testenv.Folder(t, map[string]string{"ort.tgz": release}), wheel: wheel}
	server := httptest.NewServer(http.FileServer(http.Dir(m.releases)))
	t.Cleanup(server.Close)
	m.Installer = Installer{dir: filepath.Join(t.TempDir(), "ort"), releaseURL: server.URL, build: build{
		project: "onnxruntime", platform: "some_platform", wheelSHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(wheel))),
		archive: "ort.tgz", archiveSHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(release))),
	}}
	t.Setenv("PATH", m.bin)
	return m
}

// addPip puts a shell script on PATH. It records its arguments in the file args beside it.
func (m *machine) addPip(t *testing.T, name, script string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for pip is a shell script")
	}
	script = "#!/bin/sh\nhere=$PATH PATH=/usr/bin:/bin\necho \"$@\" >\"$here/args\"\n" + script
	if err := os.WriteFile(filepath.Join(m.bin, name), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
}

func (m *machine) addPipThatFetches(t *testing.T, name, wheel string) {
	t.Helper()
	write(t, filepath.Join(m.bin, "ort.whl"), wheel)
	m.addPip(t, name, `for arg; do case $arg in --dest=*) dest=${arg#--dest=};; esac; done; mkdir -p "$dest"; cp "$here/ort.whl" "$dest"`)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func (m *machine) wantLibrary(t *testing.T, want string) (path string) {
	t.Helper()
	path, err := m.Install(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want || !m.Installed() {
		t.Errorf("the library is %q, %v; want %q; installed = %v", got, err, want, m.Installed())
	}
	for _, leftover := range []string{filepath.Join(m.dir, "wheel"), filepath.Join(m.dir, "..", m.build.archive)} {
		if _, err := os.Stat(leftover); err == nil {
			t.Errorf("%s was left behind", leftover)
		}
	}
	return path
}

func (m *machine) wantFailure(t *testing.T, want ...string) {
	t.Helper()
	_, err := m.Install(t.Context())
	for _, part := range append(want, "FACTFLOW_ONNXRUNTIME") {
		if !strings.Contains(fmt.Sprint(err), part) {
			t.Errorf("got %v; want %q", err, part)
		}
	}
	if _, err := os.Stat(m.dir); err == nil || m.Installed() {
		t.Error("something was installed")
	}
}

func TestPipIsPreferredAndAskedForOnePinnedWheel(t *testing.T) {
	for _, name := range []string{"pip3", "pip"} {
		m := newMachine(t)
		m.addPipThatFetches(t, name, m.wheel)
		m.wantLibrary(t, "from the wheel")
		args, err := os.ReadFile(filepath.Join(m.bin, "args"))
		for _, want := range []string{"download", "--no-deps", "--only-binary=:all:", "--platform=some_platform", "onnxruntime==" + wheelVersion} {
			if !slices.Contains(strings.Fields(string(args)), want) {
				t.Errorf("%s got %q, %v; want %s", name, args, err, want)
			}
		}
	}
}

func TestReleaseServesWherePipDoesNot(t *testing.T) {
	for name, prepare := range map[string]func(*testing.T, *machine){
		"no pip":          func(*testing.T, *machine) {},
		"a failing pip":   func(t *testing.T, m *machine) { m.addPip(t, "pip3", "exit 1") },
		"an idle pip":     func(t *testing.T, m *machine) { m.addPip(t, "pip3", "exit 0") },
		"a changed wheel": func(t *testing.T, m *machine) { m.addPipThatFetches(t, "pip3", m.wheel+"changed") },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			prepare(t, m)
			m.wantLibrary(t, "from the release")
		})
	}
}

func TestLibraryIsFetchedAgainOnlyWhenDamaged(t *testing.T) {
	m := newMachine(t)
	path := m.wantLibrary(t, "from the release")
	m.addPipThatFetches(t, "pip3", m.wheel)
	m.wantLibrary(t, "from the release")
	if write(t, path, "noise"); m.Installed() {
		t.Error("a damaged library counts as installed")
	}
	m.wantLibrary(t, "from the wheel")
}

func TestBothRoutesCheckTheHash(t *testing.T) {
	m := newMachine(t)
	other := fstest.MapFS{"ort/lib/libonnxruntime.so": file("another library")}
	m.addPipThatFetches(t, "pip3", zipOf(t, other))
	write(t, filepath.Join(m.releases, "ort.tgz"), tgzOf(t, other))
	m.wantFailure(t, "the download is corrupt", "the wheel from pip is corrupt")
}

func TestFailureGivesEachRoutesReason(t *testing.T) {
	for script, want := range map[string]string{
		"echo Retrying; echo 'ERROR: No matching distribution' >&2; exit 1": "pip: ERROR: No matching distribution",
		"exit 3": "pip: exit status 3",
	} {
		m := newMachine(t)
		m.build.archive = "missing.tgz"
		m.addPip(t, "pip3", script)
		m.wantFailure(t, "404 Not Found", want)
	}
}

func TestInterruptedInstallIsNoFailureOfARoute(t *testing.T) {
	m := newMachine(t)
	m.addPipThatFetches(t, "pip3", m.wheel)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	m.progress = func(string, int64, int64) { interrupt() }
	if _, err := m.Install(ctx); !errors.Is(err, context.Canceled) || strings.Contains(err.Error(), "route") || m.Installed() {
		t.Errorf("got %v; installed = %v", err, m.Installed())
	}
	m.wantLibrary(t, "from the wheel")
}

func TestEveryBuildIsPinnedToTheVersionsInUse(t *testing.T) {
	hash := regexp.MustCompile(`^[0-9a-f]{64}$`)
	for name, b := range builds {
		if !hash.MatchString(b.wheelSHA256) || !hash.MatchString(b.archiveSHA256) || !strings.Contains(b.archive, releaseVersion) {
			t.Errorf("%s is %+v", name, b)
		}
	}
}
