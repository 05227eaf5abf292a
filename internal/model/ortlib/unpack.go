package ortlib

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/natefinch/atomic"
)

var (
	mainLibrary     = regexp.MustCompile(`^(libonnxruntime\.so[\d.]*|libonnxruntime[\d.]*\.dylib|onnxruntime\.dll)$`)
	providerLibrary = regexp.MustCompile(`^(lib)?onnxruntime_providers_(shared|cuda)\.(so|dll)$`)
)

func libraryName() string {
	switch runtime.GOOS {
	case "windows":
		return "onnxruntime.dll"
	case "darwin":
		return "libonnxruntime.dylib"
	}
	return "libonnxruntime.so"
}

// unpack copies the libraries out of a wheel or a release archive into dir.
func unpack(archive, dir string) error {
	walk := walkZip
	if strings.HasSuffix(archive, ".tgz") {
		walk = walkTar
	}
	err := walk(archive, func(name string, r io.Reader) error {
		// Debug symbols for macOS lie deeper, under the library's own name.
		if parent := path.Base(path.Dir(name)); parent != "lib" && parent != "capi" {
			return nil
		}
		name = path.Base(name)
		switch {
		case mainLibrary.MatchString(name):
			return atomic.WriteFile(filepath.Join(dir, libraryName()), r)
		case providerLibrary.MatchString(name):
			return atomic.WriteFile(filepath.Join(dir, name), r)
		}
		return nil
	})
	_, missing := os.Stat(filepath.Join(dir, libraryName()))
	if err := cmp.Or(err, missing); err != nil {
		return fmt.Errorf("unpack %s: %w", filepath.Base(archive), err)
	}
	return nil
}

func walkZip(archive string, visit func(name string, r io.Reader) error) error {
	z, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer z.Close()
	for _, f := range z.File {
		r, err := f.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(visit(f.Name, r), r.Close()); err != nil {
			return err
		}
	}
	return nil
}

func walkTar(archive string, visit func(name string, r io.Reader) error) error {
	f, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer f.Close()
	z, err := gzip.NewReader(f)
	if err != nil {
		return err
	}
	for r := tar.NewReader(z); ; {
		h, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if h.Typeflag != tar.TypeReg {
			continue
		}
		if err := visit(h.Name, r); err != nil {
			return err
		}
	}
}
