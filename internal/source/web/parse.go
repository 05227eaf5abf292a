package web

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"factflow/internal/source/page"
)

// Limits on a page. The parser has one of its own: elements nest at most 512 deep.
const (
	maxBytes = 16 << 20
	maxTags  = 500_000
	// maxReopened bounds the bytes of unclosed tags that the parser may have to copy; see checkTags.
	maxReopened = 8 << 20
)

// Parse turns a page into a tree, without what is crossed out and what readers have written. It refuses a page that is too
// large or too deeply nested, and one that stands in for the page asked for: a bot check, a denial of access or a "not found".
func Parse(in page.Input) (*goquery.Document, error) {
	if len(in.Data) > maxBytes {
		return nil, fmt.Errorf("the page is larger than %d MiB", maxBytes>>20)
	}
	data, err := decode(in)
	if err != nil {
		return nil, fmt.Errorf("decoding the page: %w", err)
	}
	root, err := new(builder).build(data, 0)
	if err != nil {
		return nil, err
	}
	dropComments(root)
	doc := goquery.NewDocumentFromNode(root)
	if err := checkRefusal(doc); err != nil {
		return nil, err
	}
	return doc, nil
}

// A builder makes the trees of a page and of its frames, which share the limits.
type builder struct{ tags, reopened, styleSteps int }

// build makes the tree of markup that lies depth frames deep.
func (b *builder) build(markup []byte, depth int) (*html.Node, error) {
	if err := b.checkTags(markup); err != nil {
		return nil, err
	}
	root, err := html.Parse(bytes.NewReader(markup))
	if err != nil {
		return nil, fmt.Errorf("the page's markup is nested too deeply: %w", err)
	}
	if err := b.applyStyles(root); err != nil {
		return nil, err
	}
	return root, b.inlineFrames(root, depth)
}

// Mentions reports whether a page's markup has s anywhere. It is a quick test of whether Parse is worth while.
func Mentions(in page.Input, s string) bool {
	data, _ := decode(in) // Parse reports what cannot be decoded
	return bytes.Contains(data, []byte(s))
}

// decode believes valid UTF-8 before any label. Labels are often wrong, and the library, which looks at
// the first kilobyte only, takes a page that starts in ASCII for Windows-1252.
func decode(in page.Input) (data []byte, err error) {
	data = in.Data
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 { // UTF-16 can be valid UTF-8
		encoding, _, _ := charset.DetermineEncoding(data, in.ContentType)
		data, err = encoding.NewDecoder().Bytes(data)
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF")), err
}

// checkTags bounds the tree before it is built. Counting tags is not enough: HTML reopens each unclosed
// formatting tag, up to three of a kind, in every later paragraph, so a small page can make a huge tree.
func (b *builder) checkTags(data []byte) error {
	const alike = 3
	unclosed := 0
	open := map[atom.Atom][]string{}
	copies := map[string]int{}
	for z := html.NewTokenizer(bytes.NewReader(data)); ; {
		kind := z.Next()
		if kind == html.ErrorToken {
			return nil
		}
		if kind == html.TextToken {
			continue
		}
		tag := string(z.Raw())
		name, _ := z.TagName()
		switch a := atom.Lookup(name); {
		case !slices.Contains(formattingTags, a):
			b.reopened += unclosed
		case kind != html.EndTagToken:
			open[a] = append(open[a], tag)
			copies[tag]++
			if copies[tag] <= alike {
				unclosed += len(tag)
			}
		case len(open[a]) > 0:
			last := len(open[a]) - 1
			tag, open[a] = open[a][last], open[a][:last]
			copies[tag]--
			if copies[tag] < alike {
				unclosed -= len(tag)
			}
		}
		b.tags++
		if b.tags > maxTags {
			return fmt.Errorf("the page has more than %d tags", maxTags)
		}
		if b.reopened > maxReopened {
			return errors.New("the page's markup is nested too deeply: it leaves too many tags open")
		}
	}
}

// formattingTags leaves out links, since each closes the one before.
var formattingTags = []atom.Atom{
	atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U,
}
