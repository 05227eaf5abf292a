package audit

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"

	"factflow/internal/testenv"
)

func TestAnUnsafeZipIsRefused(t *testing.T) {
	type entry struct {
		name string
		size int
		mode fs.FileMode
	}
	for _, c := range []struct {
		entries []entry
		want    string
	}{
		{[]entry{{name: "../up"}}, "escapes"},
		{[]entry{{name: "a/../../up"}}, "escapes"},
		{[]entry{{name: "/etc/passwd"}}, "escapes"},
		{[]entry{{name: `..\up`}}, "escapes"},
		{[]entry{{name: "C:/up"}}, "escapes"},
		{[]entry{{name: "link", mode: fs.ModeSymlink}}, "a link"},
		{[]entry{{name: indexFile}, {name: indexFile}}, "twice"},
		{[]entry{{name: "large", size: smallBundle + 1}}, "zip bomb"},
		{[]entry{{name: "a", size: smallBundle / 2}, {name: "b", size: smallBundle/2 + 1}}, "zip bomb"},
		{[]entry{{name: "a"}}, indexFile + " is missing"},
	} {
		var b bytes.Buffer
		z := zip.NewWriter(&b)
		for _, e := range c.entries {
			header := zip.FileHeader{Name: e.name, Method: zip.Deflate}
			header.SetMode(e.mode)
			w, _ := z.CreateHeader(&header)
			_, _ = w.Write(make([]byte, e.size))
		}
		_ = z.Close()
		if _, err := Verify(bytes.NewReader(b.Bytes()), int64(b.Len()), ""); err == nil {
			t.Errorf("%v passed", c.entries)
		} else {
			testenv.Holds(t, err.Error(), c.want)
		}
	}
}
