package console

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"factflow/internal/fact"
	"factflow/server/web/internal/problem"
)

// The fields that a form gains when a page carries it.
const (
	// lostField names each file that it had, and cutField says that its end was not read.
	lostField, cutField = "lost_file", "cut"
	// resendField has the login send it on.
	resendField = "resend"
)

// unsent is a form that did not reach its handler. The page that says so carries it in hidden fields, to be sent again.
type unsent struct {
	Action string
	Fields url.Values
	// Text is its chief part, which is shown.
	Text string
}

// Refuse answers a request that the gate did not let in, and keeps what was typed into its form.
func (c *Console) Refuse(w http.ResponseWriter, r *http.Request, err error) {
	// The fields have to fit into what may be sent without a session.
	const room = 900 << 10
	v := c.visit(w, r)
	p := v.problemOf(err)
	isOwn := p.Status != http.StatusForbidden && p.Status != http.StatusMisdirectedRequest // another site's form is not offered
	if r.Method == http.MethodPost && isOwn {
		most := int64(room)
		if HasFiles(r) {
			most = problem.MaxBody
		}
		r.Body = http.MaxBytesReader(w, r.Body, most)
		_ = v.readForm(room, false) // what came before an error is still worth keeping
	}
	v.refuse(p)
}

// refuse answers with a page that says what is wrong, or that asks for a token.
func (v *visit) refuse(p *problem.Problem) {
	form := v.unsent(v.URL.EscapedPath())
	if p.Status != http.StatusUnauthorized {
		v.showWith(p, "problem", p.Title, form)
		return
	}
	d := loginData{Next: "/", Unsent: form}
	switch {
	case v.Method == http.MethodGet:
		d.Next = v.URL.RequestURI()
	case form != nil:
		d.Next = form.Action
	}
	p.Detail = ""
	v.showWith(p, "login", "Log in", d)
}

// unsent returns the request's form as one for the path action, or nil if there is nothing to keep.
func (v *visit) unsent(action string) *unsent {
	fields := maps.Clone(v.PostForm)
	for _, name := range []string{"token", "next", resendField} { // the login's own
		fields.Del(name)
	}
	if len(fields) == 0 || !ownPath.MatchString(action) || action == "/login" {
		return nil
	}
	for _, file := range v.files {
		fields.Add(lostField, file.Name)
	}
	if v.cut {
		fields.Set(cutField, "yes")
	}
	return &unsent{action, fields, cmp.Or(fields.Get("claims"), fields.Get("question"), fields.Get("note"))}
}

// refuseIncomplete refuses a form that lost something while a page carried it, so that it is shown and not acted on.
func (v *visit) refuseIncomplete() error {
	var losses []string
	if v.PostForm.Has(cutField) {
		losses = append(losses, "the end of the form did not arrive, so look it over")
	}
	if files := v.PostForm[lostField]; len(files) > 0 {
		losses = append(losses, "a browser does not keep files, so choose these again: "+strings.Join(files, ", "))
	}
	if len(losses) == 0 {
		return nil
	}
	return fact.BadInput("nothing is done yet: %s", strings.Join(losses, "; and "))
}
