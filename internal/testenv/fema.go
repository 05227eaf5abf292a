package testenv

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"
)

var pagedFile = regexp.MustCompile(`/page-(\d+)\.html$`)

// FEMAPages returns the archived files of fema.gov by address, such as "/disaster/4819" or
// "/disaster/4819/news-media?page=2".
func FEMAPages(t testing.TB) map[string][]byte {
	t.Helper()
	f, err := os.Open(Shared(t, "data/disaster/site.tar.gz"))
	must(t, err)
	defer f.Close()
	unzipped, err := gzip.NewReader(f)
	must(t, err)
	pages := map[string][]byte{}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return pages
		}
		must(t, err)
		if header.Typeflag != tar.TypeReg {
			continue
		}
		address := strings.TrimSuffix(strings.TrimPrefix(path.Clean(header.Name), "site"), "/index.html")
		pages[pagedFile.ReplaceAllString(address, "?page=$1")], err = io.ReadAll(archive)
		must(t, err)
	}
}

// FEMASite stands in for fema.gov. It serves the archive with validators, and 404 for what the
// archive lacks.
func FEMASite(t testing.TB) http.Handler {
	t.Helper()
	pages := FEMAPages(t)
	crawled := time.Date(2024, time.November, 20, 12, 0, 0, 0, time.UTC)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		address := path.Clean(r.URL.Path)
		data, found := pages[address]
		if n := r.URL.Query().Get("page"); n != "" {
			if paged, ok := pages[address+"?page="+n]; ok || n != "0" {
				data, found = paged, ok
			}
		}
		if !found {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
		http.ServeContent(w, r, address, crawled, bytes.NewReader(data))
	})
}
