package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"

	readability "codeberg.org/readeck/go-readability/v2"
	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/text"
)

// placeholder is what a page shows until its script has run.
var placeholder = regexp.MustCompile(`(?i)^(?:loading|please wait|redirecting)\W*$|^.{0,40}\b(?:enable|requires?) javascript.{0,60}$`)

// Kind is the HTML pages of any site.
var Kind = page.Kind{Extensions: []string{".htm", ".html", ".xhtml"}, Matches: isHTML, Read: read}

func isHTML(in page.Input) bool {
	return strings.Contains(page.MediaType(in.ContentType), "html") || page.MediaType(http.DetectContentType(in.Data)) == "text/html" ||
		strings.Contains(in.Extension(), "htm")
}

func read(_ context.Context, in page.Input) (page.Content, error) {
	doc, err := Parse(in)
	if err != nil {
		return page.Content{}, err
	}
	return ReadTree(in, doc)
}

// ReadTree returns the main text of any page as one document. It leaves doc as it is.
func ReadTree(in page.Input, doc *goquery.Document) (page.Content, error) {
	scope, marked := withoutFurniture(doc)
	lines := Lines(scope)
	date := published(doc, lines) // its line may lie outside the article
	if product := preformatted(scope, lines); product != nil {
		lines = product
	} else {
		lines = withoutTail(readable(scope, lines, marked))
	}
	title := titleOf(doc, scope)
	if len(lines) > 0 && lines[0].Role == fact.Heading && lines[0].Text == title {
		lines = lines[1:]
	}
	if !slices.ContainsFunc(lines, isStatement) {
		return page.Content{}, errors.New("the page has no text to read; if a script writes it, save it from a browser")
	}
	d := Document(lines)
	d.URL, d.Title, d.Language = in.URL, title, Language(doc)
	d.Date = cmp.Or(published(doc, lines), date)
	return page.Content{Documents: []fact.Document{d}}, nil
}

func isStatement(l Line) bool {
	return !l.link && strings.ContainsFunc(l.Text, text.IsLetterOrDigit) && !placeholder.MatchString(l.Text)
}

// preformatted returns the page's pre elements if they are most of its text, as with a weather
// bulletin. Readability judges by commas and paragraphs, and would choose the page's small print.
func preformatted(scope *goquery.Selection, all []Line) []Line {
	if scope.Find("h1 ~ p, h2 ~ p").Length() > 0 { // an article with long quotations
		return nil
	}
	isPre := func(l Line) bool { return strings.Contains(l.Text, "\n") }
	if countBytes(all, isPre) <= countBytes(all, func(l Line) bool { return !isPre(l) && !l.link }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(all), func(l Line) bool { return !isPre(l) })
}

// readable cuts a page's lines down to its article. Readability only says where that starts and ends,
// because it drops lists and tables that have few words or many links, and those hold the facts. It
// also takes one section for the whole at times, so it cannot cut a fact from a part marked as main.
func readable(scope *goquery.Selection, all []Line, marked bool) []Line {
	chosen := chosenLines(scope)
	if len(chosen) == 0 {
		return all
	}
	first, last := bounds(all, func(l Line) bool { return !l.link && chosen[l.Text] })
	if marked || first < 0 || 3*countBytes(all[first:last+1], mayBeFact) < countBytes(all, mayBeFact) {
		all = withoutLinksOutside(all, first, last)
		first, last = bounds(all, func(l Line) bool { return !l.link && chosen[l.Text] || mayBeFact(l) })
	}
	if first < 0 {
		return all
	}
	for first > 0 && adjoins(all[first-1]) {
		first--
	}
	for i := last + 1; i < len(all) && adjoins(all[i]); i++ {
		if all[i].Role != fact.Heading {
			last = i
		}
	}
	return all[first : last+1]
}

// maxWeight bounds the work given to readability, which reads each node once for every element above it.
const maxWeight = 20 << 20

// chosenLines returns the lines that readability takes for the article, or none if it cannot tell.
func chosenLines(scope *goquery.Selection) map[string]bool {
	if scope.Length() == 0 || weight(scope.Get(0), 1) > maxWeight {
		return nil
	}
	root, _ := html.Parse(strings.NewReader("")) // an empty page, which cannot fail
	goquery.NewDocumentFromNode(root).Find("body").AppendSelection(scope.Clone().Contents())
	article, err := readability.FromDocument(root, nil)
	if err != nil || article.Node == nil {
		return nil
	}
	chosen := map[string]bool{}
	for _, l := range Lines(goquery.NewDocumentFromNode(article.Node).Selection) {
		chosen[l.Text] = true
	}
	return chosen
}

func weight(n *html.Node, depth int) int {
	const perNode = 50 // a node costs about as much as this many bytes of text
	sum := depth * (perNode + len(n.Data))
	for child := range n.ChildNodes() {
		sum += weight(child, depth+1)
	}
	return sum
}

// bounds returns the indexes of the first and the last line that match, or -1 twice.
func bounds(lines []Line, match func(Line) bool) (first, last int) {
	for last, l := range slices.Backward(lines) {
		if match(l) {
			return slices.IndexFunc(lines, match), last
		}
	}
	return -1, -1
}

func withoutLinksOutside(lines []Line, first, last int) []Line {
	var kept []Line
	for i, l := range lines {
		if !l.link || first <= i && i <= last {
			kept = append(kept, l)
		}
	}
	return kept
}

func mayBeFact(l Line) bool {
	return !l.link && (l.Role == fact.TableRow || strings.HasSuffix(l.Text, ".") || strings.ContainsFunc(l.Text, unicode.IsDigit))
}

// countBytes adds up the lengths of the lines that match.
func countBytes(lines []Line, match func(Line) bool) (sum int) {
	for _, l := range lines {
		if match(l) {
			sum += len(l.Text)
		}
	}
	return sum
}

// adjoins reports whether a line next to the article belongs to it.
func adjoins(l Line) bool {
	return !l.link && (l.Role != fact.Prose || strings.HasSuffix(l.Text, ":") || strings.Contains(l.Text, "\n"))
}

// withoutTail drops the few lines, such as an offer of help or a link to the top, that sites put after
// the page's article elements. More text than that, or a list or table, is taken for content.
func withoutTail(lines []Line) []Line {
	const longestTail = 400 // bytes outside links
	end, tail, inside := 0, 0, 0
	for i, l := range lines {
		switch {
		case l.inArticle:
			end, tail, inside = i+1, 0, inside+len(l.Text)
		case l.link:
		case l.Role == fact.TableRow || l.Role == fact.ListItem:
			tail += longestTail + 1
		default:
			tail += len(l.Text)
		}
	}
	if tail > longestTail || inside <= 4*tail || end == 0 {
		return lines
	}
	return lines[:end]
}
