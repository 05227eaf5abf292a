package console

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"factflow/internal/check"
	"factflow/internal/source"
	"factflow/internal/tabular/textfile"
	"factflow/server/web/internal/order"
	"factflow/server/web/internal/problem"
)

// form is what a form shows: what was typed into it, or what it starts with.
type form struct {
	url.Values
	// Choices are the sources that have a box to tick.
	Choices []choice
	// Verifiers are those that the server offers.
	Verifiers []check.Verifier
}

type choice struct{ Source, Label, About string }

// Checked reports whether a box or button with that value is on.
func (f form) Checked(name, value string) bool { return slices.Contains(f.Values[name], value) }

func (v *visit) newForm(values url.Values) form {
	f := form{Values: values, Verifiers: v.app.Checks.Verifiers()}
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

func (v *visit) claims() (order.Claims, error) {
	if err := v.refuseIncomplete(); err != nil {
		return order.Claims{}, err
	}
	var file *source.Upload
	if files := v.uploads("claims_file"); len(files) > 0 {
		file = &files[0]
	}
	if file != nil && file.Fault != "" {
		return order.Claims{}, problem.New(http.StatusRequestEntityTooLarge,
			"The file %.80q does not fit into the %d MiB that one form takes. Split it.", file.Name, problem.MaxBody>>20)
	}
	if v.field("kind") == "post" {
		return order.Claims{Text: v.field("claims"), TextFile: file}, nil
	}
	return order.Claims{Pasted: v.PostForm.Get("claims"), ClaimsFile: file, Column: v.field("column")}, nil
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
