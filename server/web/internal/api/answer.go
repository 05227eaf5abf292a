package api

import (
	"io"
	"mime"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"factflow/internal/fact"
)

// body is an answer that is JSON and no more.
type body[T any] struct{ Body T }

func answer[T any](v T, err error) (*body[T], error) { return &body[T]{v}, err }

// Paging is part of every request for a list.
type Paging struct {
	Limit  int    `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	Cursor string `query:"cursor" maxLength:"100" doc:"The next_cursor of the page before."`
}

// Page is part of a list.
type Page[T any] struct {
	Items []T    `json:"items" nullable:"false"`
	Next  string `json:"next_cursor,omitempty" doc:"Left out on the last page."`
}

// place reads the cursor of a list that goes by position.
func (p Paging) place() (int, error) {
	if p.Cursor == "" {
		return 0, nil
	}
	place, err := strconv.ParseInt(p.Cursor, 10, 32)
	if err != nil || place < 0 {
		return 0, errCursor()
	}
	return int(place), nil
}

func errCursor() error { return fact.BadInput("the cursor is not one that this list gave out") }

// pageAt returns the page of items that start at from, in a list of total.
func pageAt[T any](items []T, from, total int) Page[T] {
	page := Page[T]{Items: append([]T{}, items...)}
	if next := from + len(items); next < total {
		page.Next = strconv.Itoa(next)
	}
	return page
}

// pageOf takes a page from a list that is at hand.
func pageOf[T any](p Paging, all []T) (Page[T], error) {
	from, err := p.place()
	from = min(from, len(all))
	return pageAt(all[from:min(from+p.Limit, len(all))], from, len(all)), err
}

// pageUpTo makes a page of items, of which there is one more than the limit unless it is the last.
func pageUpTo[T any](p Paging, items []T, cursor func(T) string) Page[T] {
	if len(items) <= p.Limit {
		return Page[T]{Items: append([]T{}, items...)}
	}
	return Page[T]{Items: items[:p.Limit], Next: cursor(items[p.Limit-1])}
}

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
