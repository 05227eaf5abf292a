// Package ortlib brings ONNX Runtime's shared library into the cache.
package ortlib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"factflow/internal/model/download"
)

// Installer installs one build of the library.
type Installer struct {
	dir        string
	build      build
	releaseURL string
	progress   download.Progress
}

// New returns the installer for this machine's build, with or without the CUDA provider.
func New(cache string, cuda bool, progress download.Progress) (Installer, error) {
	name := runtime.GOOS + "-" + runtime.GOARCH
	if cuda {
		name += "-cuda"
	}
	b, ok := builds[name]
	if !ok {
		return Installer{}, fmt.Errorf("there is no pinned ONNX Runtime for %s; "+
			"install version %s or newer and set FACTFLOW_ONNXRUNTIME to its library", name, releaseVersion)
	}
	return Installer{dir: filepath.Join(cache, releaseVersion+"-"+name), build: b, releaseURL: releaseURL, progress: progress}, nil
}

// Installed reports whether the library is in the cache and whole.
func (in Installer) Installed() bool { return download.Intact(in.dir) }

// Install returns the library's path, fetching it if need be: as Microsoft's wheel through the user's
// pip, which honours their mirror, or else from Microsoft's release page.
func (in Installer) Install(ctx context.Context) (string, error) {
	err := download.Derive(ctx, in.dir, func(dir string) error {
		wheelErr := in.fromWheel(ctx, dir)
		if wheelErr == nil {
			return nil
		}
		if err := in.fromRelease(ctx, dir); err != nil {
			const advice = "to use a library of your own, set FACTFLOW_ONNXRUNTIME"
			return cmp.Or(ctx.Err(), fmt.Errorf("%w (the other route failed too: %w); %s", err, wheelErr, advice))
		}
		return nil
	})
	return filepath.Join(in.dir, libraryName()), err
}

func (in Installer) fromWheel(ctx context.Context, dir string) error {
	pip, err := exec.LookPath("pip3")
	if err != nil {
		pip, err = exec.LookPath("pip")
	}
	if err != nil {
		return errors.New("there is no pip")
	}
	scratch := filepath.Join(dir, "wheel")
	defer os.RemoveAll(scratch)

	const name = "ONNX Runtime (through pip)"
	in.progress.Report(name, 0, 0)
	out, err := exec.CommandContext(ctx, pip, "download", "--quiet", "--no-input", "--disable-pip-version-check", "--retries=1",
		"--no-deps", "--only-binary=:all:", "--python-version=3.12", "--platform="+in.build.platform,
		"--dest="+scratch, in.build.project+"=="+wheelVersion).CombinedOutput()
	if err != nil {
		lines := strings.Split(strings.TrimSpace(string(out)), "\n")
		return fmt.Errorf("pip: %s", cmp.Or(strings.TrimSpace(lines[len(lines)-1]), err.Error()))
	}
	files, _ := os.ReadDir(scratch)
	if len(files) != 1 {
		return fmt.Errorf("pip fetched %d files, not one wheel", len(files))
	}
	wheel := filepath.Join(scratch, files[0].Name())
	if err := (download.Content{Digest: "sha256:" + in.build.wheelSHA256}).Check(wheel); err != nil {
		return fmt.Errorf("the wheel from pip is corrupt: %w", err)
	}
	if info, err := files[0].Info(); err == nil {
		in.progress.Report(name, info.Size(), info.Size())
	}
	return unpack(wheel, dir)
}

func (in Installer) fromRelease(ctx context.Context, dir string) error {
	// Outside dir, so that an interrupted download is still there next time.
	archive := filepath.Join(filepath.Dir(in.dir), in.build.archive)
	err := download.File(ctx, download.Request{
		Name: "ONNX Runtime", URL: in.releaseURL + "/" + in.build.archive,
		Want: download.Content{Digest: "sha256:" + in.build.archiveSHA256}, Progress: in.progress,
	}, archive)
	if err != nil {
		return err
	}
	defer os.Remove(archive)
	return unpack(archive, dir)
}
