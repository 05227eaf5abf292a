package mail

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	gomail "github.com/emersion/go-message/mail"
	"golang.org/x/net/html/charset"

	"factflow/internal/source/page"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
)

// The library takes its charsets from here. Those of the web read a mail labelled Latin-1 as Windows-1252, as mail programs do.
func init() { message.CharsetReader = charset.NewReaderLabel }

var (
	errCutShort = errors.New("it is damaged or cut short; save the mail again")
	errTooLarge = fmt.Errorf("the mail unpacks to more than %d MiB, which is the limit; save its attachments as files", maxBytes>>20)
)

// A body is what the parts of one mail hold.
type body struct {
	lines  []line
	files  []attachment
	unread []page.Unread
}

func (b *body) add(other body) {
	b.lines, b.files, b.unread = append(b.lines, other.lines...), append(b.files, other.files...), append(b.unread, other.unread...)
}

func (b body) hasText() bool { return slices.ContainsFunc(b.lines, line.says) }

// body reads a part and those inside it.
func (r *reader) body(part *message.Entity, dates date.Parser, depth int) (body, error) {
	r.parts++
	if r.parts > maxParts || depth > maxDepth {
		return body{}, errTooMany
	}
	mediaType := firstWord(cmp.Or(part.Header.Get("Content-Type"), "text/plain"))
	if parts := part.MultipartReader(); parts != nil {
		return r.multipart(parts, mediaType == "multipart/alternative", dates, depth)
	}
	name, _ := (&gomail.AttachmentHeader{Header: part.Header}).Filename() // without one, it is read by its type
	file := attachment{name: name, mediaType: mediaType, depth: depth}
	file.inline = firstWord(part.Header.Get("Content-Disposition")) != "attachment"
	file.data, file.err = r.readAll(part.Body)
	if !file.inline || name != "" || mediaType != "text/plain" && mediaType != "text/html" {
		file.inline = file.inline || part.Header.Has("Content-Id")
		return body{files: []attachment{file}}, nil
	}
	if file.err != nil {
		return unreadText(file.err), nil
	}
	return r.text(part.Header, file, dates)
}

// firstWord returns a header's value without its parameters, in lower case.
func firstWord(header string) string {
	word, _, _ := strings.Cut(header, ";")
	return strings.ToLower(strings.TrimSpace(word))
}

// multipart reads the parts in order. Of alternatives it keeps the text of the last that has any, which is the richest: only
// there is struck text still struck.
func (r *reader) multipart(parts message.MultipartReader, alternatives bool, dates date.Parser, depth int) (body, error) {
	var whole body
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a mail that is cut short gives a wrapped EOF
			return whole, nil
		}
		if part == nil {
			whole.unread = append(whole.unread, page.Unread{Part: "the end of the mail", Reason: errCutShort.Error()})
			return whole, nil
		}
		b, err := r.body(part, dates, depth+1)
		if err != nil {
			return body{}, err
		}
		switch {
		case alternatives && b.hasText():
			whole.lines = nil
		case alternatives && whole.hasText():
			b.lines = nil
			// Such a text is the same message for a calendar or a watch.
			b.files = slices.DeleteFunc(b.files, func(a attachment) bool { return a.name == "" && strings.HasPrefix(a.mediaType, "text/") })
		}
		whole.add(b)
	}
}

// text reads a part that is the message itself.
func (r *reader) text(header message.Header, part attachment, dates date.Parser) (body, error) {
	const largest = 16 << 20
	if len(part.data) > largest {
		return unreadText(fmt.Errorf("it is larger than %d MiB, which is the limit", largest>>20)), nil
	}
	text, err := textfile.Decode("the text", part.data)
	if err != nil {
		return unreadText(err), nil
	}
	if r.lines+textfile.Breaks(text) > maxLines {
		return body{}, errTooLong
	}
	var b body
	_, parameters, _ := header.ContentType()
	switch {
	case part.mediaType == "text/html":
		b.lines = htmlLines(text, dates)
	case strings.EqualFold(parameters["format"], "flowed"):
		b.lines = unflow(plainLines(text), strings.EqualFold(parameters["delsp"], "yes"))
	default:
		b.lines = plainLines(text)
	}
	r.lines += len(b.lines)
	return b, nil
}

func unreadText(err error) body {
	return body{unread: []page.Unread{{Part: "the text of the mail", Reason: err.Error()}}}
}

// readAll reads as much as there is room for.
func (r *reader) readAll(from io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, int64(r.room)+1))
	if len(data) > r.room {
		r.room = 0
		return nil, errTooLarge
	}
	r.room -= len(data)
	if err != nil {
		return nil, errCutShort
	}
	return data, nil
}
