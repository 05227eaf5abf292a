package console

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"factflow/internal/source"
	"factflow/server/web/internal/problem"
)

// MaxUploads is the most that a form with files may send. Only problem.MaxBody of it is kept: the rest is read to
// reach the fields that follow, and since a browser shows no answer until it has sent all.
const MaxUploads = 1 << 30

// HasFiles reports whether a request is a form that may have files.
func HasFiles(r *http.Request) bool {
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // a malformed one is of no kind
	return kind == "multipart/form-data"
}

// upload is a file from one of a form's fields.
type upload struct {
	field string
	source.Upload
}

// readForm reads the request's fields and files, of which it keeps at most room bytes. A file that does not fit, or
// any file unless keepFiles is set, gets a Fault. After an error the visit has all that came before it.
func (v *visit) readForm(room int, keepFiles bool) error {
	err := v.ParseForm()
	if err == nil && HasFiles(v.Request) {
		err = v.readParts(room, keepFiles)
	}
	if err == nil {
		return nil
	}
	v.cut = true
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	return problem.New(http.StatusBadRequest, "The form cannot be read: %s.", err)
}

func (v *visit) readParts(room int, keepFiles bool) error {
	// overhead is charged for each part, which bounds their number. spare is kept from the files, for the fields after them.
	const overhead, spare = 256, 64 << 10
	parts, err := v.MultipartReader()
	if err != nil {
		return err
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // one that is wrapped says that the form broke off
			return nil
		} else if err != nil {
			return err
		}
		room -= overhead + len(part.FormName()) + len(part.FileName())
		var size int
		switch {
		case room < 0:
			return &http.MaxBytesError{}
		case part.FileName() == "":
			size, err = v.readField(part, room)
		case keepFiles:
			size, err = v.readFile(part, room-spare)
		default:
			size, err = v.readFile(part, 0)
		}
		if err != nil {
			return err
		}
		room -= size
	}
}

func (v *visit) readField(part *multipart.Part, room int) (size int, err error) {
	value, err := io.ReadAll(http.MaxBytesReader(nil, part, int64(room)))
	v.PostForm.Add(part.FormName(), string(value))
	v.Form.Add(part.FormName(), string(value))
	return len(value), err
}

func (v *visit) readFile(part *multipart.Part, room int) (size int, err error) {
	file := upload{part.FormName(), source.Upload{Name: part.FileName()}}
	file.Content, err = io.ReadAll(io.LimitReader(part, int64(room)+1))
	if len(file.Content) > room {
		file.Content, file.Fault = nil, tooLargeFault()
	}
	v.files = append(v.files, file)
	return len(file.Content), err
}

func tooLargeFault() string {
	return fmt.Sprintf("it does not fit into the %d MiB that one form takes; split it, or ask the operator to offer it as a source",
		problem.MaxBody>>20)
}

// uploads returns the files of a field.
func (v *visit) uploads(field string) (uploads []source.Upload) {
	for _, file := range v.files {
		if file.field == field {
			uploads = append(uploads, file.Upload)
		}
	}
	return uploads
}
