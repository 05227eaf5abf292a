// Package mail reads a saved e-mail. What its sender wrote, each message that it quotes or forwards, and each attachment
// are documents of their own, since each was said at its own time.
//
// The MIME parts (part.go) give lines of text (line.go, html.go) and attachments (attachment.go). The lines are cut into
// messages (thread.go) at the header lines that mail programs put above a quotation (quote.go).
package mail

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/emersion/go-message"

	"factflow/internal/fact"
	"factflow/internal/source/page"
)

// The limits are for a mail together with all that is attached to it, at any depth. Mail servers pass 25 to 50 MB.
const (
	maxParts = 1000
	maxDepth = 30
	// maxBytes is for the parts once they are decoded and unpacked, and maxLines for the lines of text.
	maxBytes = 128 << 20
	maxLines = 500_000
)

var (
	errOutlook   = errors.New("it is an Outlook .msg file; open it and save it as .eml")
	errNotMail   = errors.New("it does not start with a mail's header; save the message as .eml from a mail program")
	errEncrypted = errors.New("the mail is encrypted or sealed with S/MIME; open it, and save its text and attachments as files")
	errTooMany   = fmt.Errorf("the mail has more than %d parts, or parts nested more than %d deep, which is the limit", maxParts, maxDepth)
	errTooLong   = fmt.Errorf("the mail has more than %d lines, which is the limit", maxLines)
)

// Kind returns the kind for mails. readFile reads an attachment of any other kind.
func Kind(readFile func(context.Context, page.Input) (page.Content, error)) page.Kind {
	read := func(ctx context.Context, in page.Input) (page.Content, error) {
		r := reader{readFile: readFile, zone: cmp.Or(in.Zone, time.UTC), room: maxBytes}
		return r.mail(ctx, in, 0)
	}
	return page.Kind{Extensions: []string{".eml"}, Matches: matches, Read: read}
}

var (
	headerField = regexp.MustCompile(`^[\w-]+:`)
	// Every mail has a sender, and only a mail that a program wrote has one of the other fields.
	senderField  = regexp.MustCompile(`(?im)^from:`)
	programField = regexp.MustCompile(`(?im)^(?:received|message-id|mime-version):`)
	headerEnd    = regexp.MustCompile(`\n\r?\n`)
)

// matches reports whether the input is called a mail, or begins as one.
func matches(in page.Input) bool {
	const longestHeader = 64 << 10
	if in.Extension() == ".eml" || page.MediaType(in.ContentType) == "message/rfc822" || isOutlook(in.Data) {
		return true
	}
	head := page.TrimStart(in.Data[:min(len(in.Data), longestHeader)])
	if !headerField.Match(head) {
		return false
	}
	header := headerEnd.Split(string(head), 2)[0]
	name, _, _ := strings.Cut(strings.ToLower(in.URL), "?")
	return senderField.MatchString(header) && (programField.MatchString(header) || path.Ext(name) == ".eml")
}

// isOutlook reports whether data is a compound file with the streams of a .msg, whose names are in UTF-16.
func isOutlook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) && bytes.Contains(data, []byte("_\x00_\x00s\x00u\x00b\x00s\x00t\x00g\x00"))
}

// A reader reads one mail and those attached to it.
type reader struct {
	readFile func(context.Context, page.Input) (page.Content, error)
	zone     *time.Location
	// parts and lines count what has been read, and room is the bytes that are left.
	parts, lines, room int
}

// mail reads a mail that lies depth parts deep in the file.
func (r *reader) mail(ctx context.Context, in page.Input, depth int) (page.Content, error) {
	entity, err := open(in.Data)
	if err != nil {
		return page.Content{}, err
	}
	subject, _ := entity.Header.Text("Subject") // which is as written if its charset is unknown
	own := &letter{subject: tidy(subject)}
	var content page.Content
	dates := in.Dates()
	own.when, err = r.sent(in, entity.Header.Get("Date"))
	if err != nil {
		content.Unread = append(content.Unread, page.Unread{Part: "Date header", Reason: "it is not a date, so the mail is undated"})
	}
	dates.Near = own.when

	b, err := r.body(entity, dates, depth)
	if err != nil {
		return page.Content{}, err
	}
	content.Unread = append(content.Unread, b.unread...)
	letters := thread(own, b.lines, dates)
	content.Documents = documents(in.URL, letters)
	files := b.filesToRead(len(content.Documents) > 0)
	if len(content.Documents)+len(files)+len(b.unread) == 0 && own.subject != "" { // the subject is the whole message
		own.lines = []line{{text: own.subject}}
		content.Documents = documents(in.URL, letters)
	}
	err = r.attach(ctx, &content, in.URL, files, origin(letters))
	return content, err
}

func open(data []byte) (*message.Entity, error) {
	if isOutlook(data) {
		return nil, errOutlook
	}
	data = page.TrimStart(data)
	if bytes.HasPrefix(data, []byte("From ")) { // the line with which a mailbox parts its mails
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	entity, _ := message.Read(bytes.NewReader(data)) // with an unknown charset or encoding, it is given as it is
	if entity == nil || entity.Header.Len() == 0 {
		return nil, errNotMail
	}
	mediaType := firstWord(entity.Header.Get("Content-Type"))
	if mediaType == "multipart/encrypted" || strings.HasSuffix(mediaType, "pkcs7-mime") {
		return nil, errEncrypted
	}
	return entity, nil
}

// sent reads a Date header. Servers such as Exchange write it in UTC wherever the sender is, so such a time is put in
// the user's zone: that is the likelier one for its day, and for the times in the text.
func (r *reader) sent(in page.Input, header string) (fact.When, error) {
	when, err := in.Dates().Parse(header)
	if err != nil {
		moment, err := netmail.ParseDate(header) // which knows the header's comments and older forms
		if err != nil {
			return fact.When{}, err
		}
		when = fact.At(moment)
	}
	if _, offset := when.Issued.Zone(); offset == 0 && !when.Issued.IsZero() {
		return fact.At(when.Issued.In(r.zone)), nil
	}
	return when, nil
}
