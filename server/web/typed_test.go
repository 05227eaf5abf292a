package web

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/host/auth"
	"factflow/internal/testenv"
	"factflow/server/web/internal/problem"
)

const typedClaims = "The <Harvey> shelter is \"open\".\nIt takes pets & livestock."

// formFile is a file of some size for a form's field.
type formFile struct {
	field, name string
	size        int
}

// submit posts a form as a browser would, with its files before its other fields, and returns the answer and its page.
func (f *front) submit(want int, path, cookie string, fields url.Values, files ...formFile) (http.Header, *goquery.Document) {
	f.t.Helper()
	must := func(err error) {
		if err != nil {
			f.t.Fatal(err)
		}
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, file := range files {
		part, err := form.CreateFormFile(file.field, file.name)
		must(err)
		_, err = part.Write(make([]byte, file.size))
		must(err)
	}
	for name, values := range fields {
		for _, value := range values {
			must(form.WriteField(name, value))
		}
	}
	must(form.Close())
	r, w := httptest.NewRequest(http.MethodPost, "http://localhost"+path, &body), httptest.NewRecorder()
	r.Header.Set("Content-Type", form.FormDataContentType())
	r.Header.Set("Cookie", cookie)
	f.handler.ServeHTTP(w, r)
	if w.Code != want {
		f.t.Fatalf("%s gave %d, want %d: %.3000s", path, w.Code, want, w.Body)
	}
	page, err := goquery.NewDocumentFromReader(w.Body)
	must(err)
	return w.Header(), page
}

func hiddenFields(page *goquery.Document) url.Values {
	fields := url.Values{}
	for _, input := range page.Find("main input[type=hidden]").EachIter() {
		fields.Add(input.AttrOr("name", ""), input.AttrOr("value", ""))
	}
	return fields
}

func TestAFormOutlastsItsSession(t *testing.T) {
	f := newFront(t)
	operator, auditor := f.token("desk", auth.Operator), f.token("inspector", auth.Auditor)
	typed := url.Values{"claims": {typedClaims}, "source": {"fema:rumors", "fema:news"}, "as_of": {"2025-03-10"}}
	_, page := f.submit(401, "/checks", "factflow_session=old", typed, formFile{"documents", "memo.pdf", 2 * smallBody})
	testenv.Holds(t, page.Find("#unsent").Text(), typedClaims)

	login := func(want int, token string) (header http.Header, sent url.Values) {
		sent = hiddenFields(page)
		sent.Set("token", token)
		header, page = f.submit(want, "/login", "", sent)
		return header, sent
	}
	login(401, "fft_mistyped")
	login(403, auditor)
	header, sent := login(307, operator)
	_, page = f.submit(422, header.Get("Location"), header.Get("Set-Cookie"), sent)
	testenv.Holds(t, page.Find("#claims").Text(), typedClaims)
	testenv.Holds(t, page.Find("[role=alert]").Text(), "memo.pdf")
	testenv.Holds(t, page.Find("#as_of").AttrOr("value", ""), "2025-03-10")
	if ticked := page.Find("[name=source][checked]").Length(); ticked != 2 {
		t.Errorf("%d sources are ticked", ticked)
	}
	if html, _ := page.Html(); strings.Contains(html, operator) {
		t.Error("the page repeats the token")
	}
}

func TestAnotherSitesFormIsNotOfferedForSending(t *testing.T) {
	w := newFront(t).ask(403, "POST /checks", "claims=planted", "Content-Type: application/x-www-form-urlencoded", "Origin: http://other.test")
	if strings.Contains(w.Body.String(), "planted") {
		t.Error("the page carries the form")
	}
}

func TestAnOversizedFileLeavesTheFormAsItWasTyped(t *testing.T) {
	typed := url.Values{"claims": {typedClaims}, "state": {"Illinois"}}
	_, page := newFront(t).submit(413, "/checks", "", typed, formFile{"claims_file", "rumors.csv", problem.MaxBody + 1})
	testenv.Holds(t, page.Find("#claims").Text(), typedClaims)
	testenv.Holds(t, page.Find("#state").AttrOr("value", ""), "Illinois")
	testenv.Holds(t, page.Find("[role=alert]").Text(), "rumors.csv", "64 MiB")
}

func TestARefusalNamesTheFormsOwnField(t *testing.T) {
	typed := url.Values{"claims": {`{"what": "It is open."}`}, "source": {"fema:rumors"}}
	_, page := newFront(t).submit(422, "/checks", "", typed)
	testenv.Holds(t, page.Find("[role=alert]").Text(), "“"+page.Find("label[for=column]").Text()+"”")
}
