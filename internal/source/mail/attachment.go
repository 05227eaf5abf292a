package mail

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for the sizes of pictures
	_ "image/jpeg"
	_ "image/png"
	"path"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
)

var errPicture = errors.New("it is a picture; if it shows text, run it through OCR")

// An attachment is a part that is not the message's own text.
type attachment struct {
	// name may be empty.
	name, mediaType string
	// inline says that it is shown within the message.
	inline bool
	depth  int
	// err is why there is no data.
	data []byte
	err  error
}

// filesToRead leaves out signatures and visiting cards, and the logos of a mail that has text.
func (b body) filesToRead(hasText bool) []attachment {
	return slices.DeleteFunc(slices.Clone(b.files), func(a attachment) bool {
		isSignature := strings.HasSuffix(a.mediaType, "-signature") || a.mediaType == "application/pgp-keys"
		isCard := strings.HasSuffix(a.mediaType, "vcard") || strings.EqualFold(path.Ext(a.name), ".vcf")
		return isSignature || isCard || hasText && a.isLogo()
	})
}

// isLogo tells a logo, a banner or an icon from a flyer or a screenshot that was pasted in.
func (a attachment) isLogo() bool {
	const leastSide, leastArea = 300, 250_000 // in pixels, of a picture that may hold a notice
	if !a.inline || a.err != nil {
		return false
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(a.data))
	if err != nil {
		return strings.HasPrefix(a.mediaType, "image/") && len(a.data) < 50<<10
	}
	return min(size.Width, size.Height) < leastSide || size.Width*size.Height < leastArea
}

// attach adds the attachments' documents to a mail's content.
func (r *reader) attach(ctx context.Context, content *page.Content, address string, files []attachment, sent fact.When) error {
	taken := map[string]bool{}
	for i, a := range files {
		// A name is the sender's to choose, and must not pass for a path or an address.
		name := tidy(a.name[strings.LastIndexAny(a.name, `/\`)+1:])
		name = cmp.Or(name, fmt.Sprintf("part-%d", i+1))
		label := name
		if taken[name] {
			label = fmt.Sprintf("%d-%s", i+1, name)
		}
		taken[label] = true

		found, err := r.attachment(ctx, a, name, sent)
		if ctx.Err() != nil || errors.Is(err, errTooMany) {
			return cmp.Or(ctx.Err(), err)
		}
		if err != nil {
			reason := strings.TrimPrefix(strings.TrimPrefix(err.Error(), name+": "), name+", ")
			content.Unread = append(content.Unread, page.Unread{Part: "attachment " + label, Reason: reason})
			continue
		}
		for _, unread := range found.Unread {
			content.Unread = append(content.Unread, page.Unread{Part: "attachment " + label + ", " + unread.Part, Reason: unread.Reason})
		}
		for _, doc := range found.Documents {
			if rest, ok := strings.CutPrefix(doc.URL, name); ok {
				doc.URL = address + "#" + label + strings.Replace(rest, "#", "/", 1)
			}
			content.Documents = append(content.Documents, doc)
		}
	}
	return nil
}

// attachment reads one as the file that it would be if it were saved. What such a file leaves undated was said when it was sent.
func (r *reader) attachment(ctx context.Context, a attachment, name string, sent fact.When) (page.Content, error) {
	if a.err != nil {
		return page.Content{}, a.err
	}
	data, err := r.unpack(a.data)
	if err != nil {
		return page.Content{}, err
	}
	in := page.Input{URL: name, Data: data, Zone: r.zone}
	if a.mediaType == "message/rfc822" || in.Extension() == "" { // only its type tells its kind, as with a response
		in.ContentType, in.Remote = a.mediaType, true
	}
	switch {
	case strings.HasPrefix(a.mediaType, "image/"):
		return page.Content{}, errPicture
	case strings.HasSuffix(a.mediaType, "ms-tnef"):
		return page.Content{}, errors.New("it is in Outlook's own format; ask the sender to send the mail as HTML")
	case matches(in):
		return r.mail(ctx, in, a.depth+1)
	}
	content, err := r.readFile(ctx, in)
	for i, doc := range content.Documents {
		if doc.Date == "" {
			content.Documents[i].SetWhen(sent)
		}
	}
	return content, err
}

// unpack undoes gzip, and counts what a zip such as a Word file or a workbook will unpack to.
func (r *reader) unpack(data []byte) ([]byte, error) {
	const gzipMagic = "\x1f\x8b"
	if bytes.HasPrefix(data, []byte(gzipMagic)) {
		packed, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, errCutShort
		}
		data, err = r.readAll(packed)
		if err != nil {
			return nil, err
		}
	}
	if bytes.HasPrefix(data, []byte(gzipMagic)) {
		return nil, errors.New("it is compressed twice over; unpack it")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return data, nil // it is no zip
	}
	size := 0
	for _, part := range archive.File {
		size += int(min(part.UncompressedSize64, maxBytes+1))
	}
	if size > r.room {
		return nil, errTooLarge
	}
	r.room -= size
	return data, nil
}
