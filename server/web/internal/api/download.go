package api

import (
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
)

const bytesType = "application/octet-stream"

// download answers with a file that a browser saves and never shows, since it may be a source's own page.
func (a *API) download(name, mediaType string, write func(io.Writer) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		ctx.SetHeader("Content-Type", mediaType)
		ctx.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		if err := write(ctx.BodyWriter()); err != nil {
			if ctx.Context().Err() == nil {
				a.log.Error("a download broke off", "file", name, "error", err)
			}
			panic(http.ErrAbortHandler) // so that half a file does not pass for a whole one
		}
	}}
}

func (a *API) stream(name string, content io.ReadCloser, err error) (*huma.StreamResponse, error) {
	return a.download(name, bytesType, func(w io.Writer) error {
		defer content.Close()
		_, err := io.Copy(w, content)
		return err
	}), err
}
