// Package site serves the Rumor and Fact site of a watch: to the public where the operator has turned that on, and as a preview.
package site

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/publish"
	"factflow/server/app"
	"factflow/storage"
)

// PublicPath is where the public sites are, each under its watch's name.
const PublicPath = "/public/"

// contentTypes does not rely on the system's table, which may lack these or be wrong.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".xml": "application/atom+xml; charset=utf-8",
	".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
}

// Serve answers with the file of a site that the route's {file...} names. A missing one is fact.ErrNotFound.
func Serve(w http.ResponseWriter, r *http.Request, s publish.Site) error {
	name := r.PathValue("file")
	scheme := "http"
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https"
	}
	address := scheme + "://" + r.Host + strings.TrimSuffix(r.URL.Path, name)
	if name == "" || strings.HasSuffix(name, "/") {
		name += publish.IndexName
	}
	content, err := s.File(name, address)
	if errors.Is(err, fs.ErrNotExist) {
		return fact.NotFound("the site has no such page")
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("ETag", `"`+storage.Digest(content)+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return nil
}

// Public serves the sites of the named watches under PublicPath. It tells a stranger nothing of any other watch, or of any fault.
func Public(sites *app.Sites, watches []string, log *slog.Logger) http.Handler {
	serve := func(w http.ResponseWriter, r *http.Request) error {
		if !slices.Contains(watches, r.PathValue("name")) {
			return fact.ErrNotFound
		}
		s, err := sites.Get(r.Context(), r.PathValue("name"))
		if err != nil {
			return err
		}
		w.Header().Set("Cache-Control", "no-cache") // a browser may keep a page, but has to ask whether it still holds
		return Serve(w, r, s)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+PublicPath+"{name}/{file...}", func(w http.ResponseWriter, r *http.Request) {
		err := serve(w, r)
		switch {
		case errors.Is(err, fact.ErrNotFound):
			http.Error(w, "There is no such page.\nEsta página no existe.", http.StatusNotFound)
		case err != nil && r.Context().Err() == nil:
			log.Error("a public site cannot be shown", "watch", r.PathValue("name"), "error", err)
			http.Error(w, "Please try again in a moment.\nVuelva a intentarlo en un momento.", http.StatusServiceUnavailable)
		}
	})
	return mux
}
