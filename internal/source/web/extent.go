package web

import (
	"slices"
	"strings"
	"unicode"

	readability "codeberg.org/readeck/go-readability/v2"
	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"factflow/internal/fact"
)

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
	isChosen := func(l Line) bool { return !l.link && (chosen[l.Text] || l.alert || l.grid != nil && len(*l.grid) > 1) }
	first, last := bounds(all, isChosen)
	if marked || first < 0 || 3*countBytes(all[first:last+1], mayBeFact) < countBytes(all, mayBeFact) {
		all = withoutLinksOutside(all, first, last)
		first, last = bounds(all, func(l Line) bool { return isChosen(l) || mayBeFact(l) || !l.link && l.when.Date != "" })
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
	body := goquery.NewDocumentFromNode(root).Find("body").AppendSelection(scope.Clone().Contents())
	// Readers' comments are gone by now, and readability would take a notice of public comment for them.
	body.Find(`[class*="omment"], [id*="omment"]`).RemoveAttr("class").RemoveAttr("id")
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
		case l.Role == fact.TableRow || l.Role == fact.ListItem || l.alert || l.when.Date != "" || invitation.MatchString(l.Text):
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
