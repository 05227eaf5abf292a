package audit

import (
	"bytes"
	_ "embed"
	"html/template"
	"time"
)

//go:embed page.tmpl
var pageSource string

var pageTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"time": func(t time.Time) string { return t.UTC().Format("2006-01-02 15:04:05 UTC") }, "named": named, "fingerprint": Fingerprint,
}).Parse(pageSource))

// page is the story as HTML. It links to no snapshot, since a browser would run one.
func (story Story) page() ([]byte, error) {
	var b bytes.Buffer
	err := pageTemplate.Execute(&b, &story)
	return b.Bytes(), err
}
