package console

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"factflow/internal/source"
	"factflow/internal/tabular/textfile"
	"factflow/server/web/internal/order"
	"factflow/server/web/internal/problem"
)

// readForm keeps uploads in memory, which the gate has bounded.
func (v *visit) readForm() error {
	plain := v.ParseForm() // first, since ParseMultipartForm hides the errors of a plain form
	multipart := v.ParseMultipartForm(problem.MaxBody)
	err := cmp.Or(plain, multipart)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return problem.New(http.StatusBadRequest, "The form cannot be read: %s.", err)
	}
	return nil
}

// form is what a form shows: what was typed into it, or what it starts with.
type form struct {
	url.Values
	// Choices are the sources that have a box to tick.
	Choices []choice
}

type choice struct{ Source, Label, About string }

// Checked reports whether a box or button with that value is on.
func (f form) Checked(name, value string) bool { return slices.Contains(f.Values[name], value) }

func (v *visit) newForm(values url.Values) form {
	f := form{Values: values}
	for _, offer := range v.app.Checks.Offers() {
		f.Choices = append(f.Choices, choice{offer.Name, offer.Name, "offered by this server"})
	}
	f.offer(choice{"fema:rumors", "FEMA’s rumor pages", "fema:rumors"})
	f.offer(choice{"fema:news", "FEMA’s press releases", "fema:news; give a date under More options, or the first crawl takes days"})
	return f
}

func (f *form) offer(c choice) {
	if !slices.ContainsFunc(f.Choices, func(have choice) bool { return have.Source == c.Source }) {
		f.Choices = append(f.Choices, c)
	}
}

// lines returns those of a text that are not empty.
func lines(text string) (all []string) {
	for _, line := range textfile.Lines(text) {
		all = append(all, line)
	}
	return all
}

func (v *visit) field(name string) string { return strings.TrimSpace(v.Form.Get(name)) }

func (v *visit) uploads(name string) (uploads []source.Upload, err error) {
	if v.MultipartForm == nil {
		return nil, nil
	}
	for _, header := range v.MultipartForm.File[name] {
		f, err := header.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(f)
		f.Close()
		if err != nil {
			return nil, err
		}
		uploads = append(uploads, source.Upload{Name: header.Filename, Content: content})
	}
	return uploads, nil
}

func (v *visit) claims() (order.Claims, error) {
	files, err := v.uploads("claims_file")
	var file *source.Upload
	if len(files) > 0 {
		file = &files[0]
	}
	if v.field("kind") == "post" {
		return order.Claims{Text: v.field("claims"), TextFile: file}, err
	}
	return order.Claims{Pasted: v.PostForm.Get("claims"), ClaimsFile: file, Column: v.field("column")}, err
}

func (v *visit) sources() []string {
	return slices.Concat(v.PostForm["source"], lines(v.field("other_sources")))
}

func (v *visit) crawl() order.Crawl {
	return order.Crawl{Since: v.field("since"), State: v.field("state"), FollowLinks: v.field("follow_links") != ""}
}

func (v *visit) minConfidence() (float64, error) {
	percent, err := v.number("min_confidence", "the least confidence", 0, 100)
	return percent / 100, err
}
