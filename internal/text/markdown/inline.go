package markdown

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxInline is the longest passage, in bytes, that Plain parses. Matching brackets and emphasis can take
// goldmark time that grows with the square of the length.
const maxInline = 4096

// inlineParser knows no blocks but paragraphs, so a passage that starts with "1." or "#" keeps it.
var inlineParser = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 1),
		util.Prioritized(parser.NewLinkParser(), 2),
		util.Prioritized(wordEmphasis{parser.NewEmphasisParser()}, 3),
	))

var (
	quoteMarks = regexp.MustCompile(`[\r\n](?: {0,3}>)+`)
	// halfBold finds the mark of bold type whose other end lies in another sentence. The first group is
	// no such mark: "2 ** 10".
	halfBold = regexp.MustCompile(`( \*+ )|\B\*\*+|\*\*+\B|\b__+|__+\b`)
)

// Plain returns a passage of a document on one line, without the marks of emphasis, code, links and block
// quotes, and with escapes and entities decoded. What is crossed out is left out. Other HTML tags stay, since they
// may carry meaning. A passage longer than maxInline keeps its inline markup.
func Plain(passage string) string {
	passage = strings.Join(strings.Fields(quoteMarks.ReplaceAllString(WithoutStruck(passage), " ")), " ")
	if len(passage) > maxInline || !strings.ContainsAny(passage, "*_`[&\\") {
		return passage
	}
	source := []byte(passage)
	return strings.Join(strings.Fields(string(appendText(nil, inlineParser.Parse(text.NewReader(source)), source))), " ")
}

func appendText(out []byte, parent ast.Node, source []byte) []byte {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		t, isText := node.(*ast.Text)
		// Marks that found no partner are nodes of their own, and halfBold must see what is beside them.
		for isText && node.NextSibling() != nil && t.Merge(node.NextSibling(), source) {
			parent.RemoveChild(parent, node.NextSibling())
		}
		switch {
		case !isText:
			out = appendText(out, node, source)
		case t.IsRaw():
			out = append(out, t.Value(source)...)
		default:
			words := util.UnescapePunctuations(halfBold.ReplaceAll(t.Value(source), []byte("$1")))
			out = append(out, util.ResolveEntityNames(util.ResolveNumericReferences(words))...)
		}
	}
	return out
}

// wordEmphasis is a parser of emphasis that, unlike CommonMark, lets it enclose whole words only. So "5*3*2"
// does not become "532", and an address keeps its "/_layouts_/".
type wordEmphasis struct{ parser.InlineParser }

func (p wordEmphasis) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	d, ok := p.InlineParser.Parse(parent, block, pc).(*parser.Delimiter)
	if !ok {
		return nil
	}
	after, _ := utf8.DecodeRune(block.Source()[d.Segment.Stop:])
	d.CanOpen = d.CanOpen && strings.ContainsRune("\n ([|\"'“‘¿¡—–*_~", before) && after != ')'
	d.CanClose = d.CanClose && !unicode.In(after, unicode.Letter, unicode.Digit)
	return d
}
