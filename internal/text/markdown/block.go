// Package markdown reads Markdown with goldmark: Blocks finds a document's blocks by their offsets, and
// Plain takes the inline markup out of a passage.
//
// Sources are written by people who may never see them rendered, so the parsers that hide words are left
// out. HTML, link definitions and indented text are all read as paragraphs. So are tables, which Tables finds: GitHub's rules
// drop the cells that the header does not have, and pad short rows at a cost that grows with rows × columns.
package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"factflow/internal/fact"
)

// Block is a run of lines that belong together.
type Block struct {
	Heading, Code bool
	Lines         []Line
}

// IsText reports whether the block is a paragraph, or a list item with its marker.
func (b Block) IsText() bool { return !b.Heading && !b.Code }

// Line is a line with its indentation, but without the marks of a block quote or a heading.
type Line struct {
	fact.Span
	HardBreak bool
}

// maxDepth is how many quotes, lists and list items may hold one another. Every line costs goldmark a step
// for each of them. Deeper marks are left in the text.
const maxDepth = 16

var blockParser = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(parser.NewSetextHeadingParser(), 1),
	util.Prioritized(parser.NewThematicBreakParser(), 2),
	util.Prioritized(depthLimited{parser.NewListParser()}, 3),
	util.Prioritized(notesLine{parser.NewListItemParser()}, 4),
	util.Prioritized(parser.NewATXHeadingParser(), 5),
	util.Prioritized(parser.NewFencedCodeBlockParser(), 6),
	util.Prioritized(depthLimited{parser.NewBlockquoteParser()}, 7),
	util.Prioritized(anyIndent{parser.NewParagraphParser()}, 8),
))

// depthLimited is a parser of containers that opens none below maxDepth.
type depthLimited struct{ parser.BlockParser }

func (p depthLimited) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	if depth > maxDepth {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// notesLine is a parser that gives each node its first line, from its marker on, as the attribute "line".
// A node's own Pos is wrong after a tab.
type notesLine struct{ parser.BlockParser }

func (p notesLine) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, line := reader.PeekLine()
	node, state := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		node.SetAttributeString("line", line)
	}
	return node, state
}

// anyIndent is a parser of paragraphs that also takes the lines that CommonMark calls indented code.
type anyIndent struct{ parser.BlockParser }

func (anyIndent) CanAcceptIndentedLine() bool { return true }

// sameOffsets rewrites, byte for byte, what goldmark does not know: CR as a line break, and the byte order
// marks of files that were joined.
var sameOffsets = strings.NewReplacer("\r\n", "\r\n", "\r", "\n", "\uFEFF", "   ")

// Blocks returns the blocks of a document in order, without its front matter.
func Blocks(document string) []Block {
	w := walker{source: []byte(sameOffsets.Replace(document))}
	start := 0
	if matter := FrontMatter(document); onlySettings.Match(w.source[:len(matter)]) {
		start = len(matter)
	}
	for start < len(w.source) {
		end := pieceEnd(w.source, start)
		reader := text.NewReader(w.source[:end])
		reader.SetPosition(-1, text.NewSegment(start, start))
		reader.AdvanceLine()
		w.walk(blockParser.Parse(reader))
		start = end
	}
	return w.blocks
}

// pieceSize is about how many bytes are parsed at once, since goldmark's tree can be hundreds of times the
// size of its text. Lists, quotes and code blocks end with their piece.
const pieceSize = 1 << 20

var blankLine = regexp.MustCompile(`\n\r?\n`)

// pieceEnd returns the end of a blank line soon after pieceSize, or else of any line.
func pieceEnd(source []byte, start int) int {
	from := min(start+pieceSize, len(source))
	if blank := blankLine.FindIndex(source[from:min(from+pieceSize, len(source))]); blank != nil {
		return from + blank[1]
	}
	_, rest, _ := bytes.Cut(source[from:], []byte("\n"))
	return len(source) - len(rest)
}

// A walker collects blocks from goldmark's tree.
type walker struct {
	source []byte
	blocks []Block
	// end is where the latest line ends. The first line of a list item is taken whole, before what the item
	// holds, so that "2024. A wet year" and "- > 50 mph" lose nothing.
	end int
}

func (w *walker) walk(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.ListItem:
			w.item(n)
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
			// Several lines with a rule right below them are a paragraph, though CommonMark says otherwise.
			heading := n.Kind() == ast.KindHeading && n.Lines().Len() == 1
			if n.Lines().Len() > 0 && n.Lines().At(0).Start >= w.end {
				w.blocks = append(w.blocks, Block{Heading: heading})
			}
		case *ast.FencedCodeBlock:
			w.code(n)
		case *ast.Text:
			w.add(n.Segment, n.HardLineBreak())
		}
		w.walk(node)
	}
}

func (w *walker) item(n *ast.ListItem) {
	attribute, _ := n.AttributeString("line")
	line := attribute.(text.Segment)
	if line.Start < w.end {
		return
	}
	// A number right below a line of text may end that line's sentence, as in "October\n1. Then".
	list := n.Parent().(*ast.List)
	belowText := len(w.blocks) > 0 && w.blocks[len(w.blocks)-1].IsText() && !list.HasBlankPreviousLines()
	if !belowText || !list.IsOrdered() || n.PreviousSibling() != nil {
		w.blocks = append(w.blocks, Block{})
	}
	w.add(line, false)
}

func (w *walker) code(n *ast.FencedCodeBlock) {
	w.blocks = append(w.blocks, Block{Code: true})
	// One word after the fence names a language. More are text, as in "~~~ Leave now ~~~".
	if info := n.Info; info != nil && info.Segment.Start >= w.end && bytes.ContainsRune(info.Value(w.source), ' ') {
		w.add(info.Segment, false)
	}
	for i := range n.Lines().Len() {
		w.add(n.Lines().At(i), false)
	}
}

// add appends a line to the latest block, or ends the first line of a list item where its text does.
func (w *walker) add(line text.Segment, hardBreak bool) {
	b := &w.blocks[len(w.blocks)-1]
	if line.Start >= w.end {
		indented := w.end + len(bytes.TrimRight(w.source[w.end:line.Start], " \t"))
		b.Lines = append(b.Lines, Line{Span: fact.Span{Start: indented}})
	}
	last := &b.Lines[len(b.Lines)-1]
	last.End, last.HardBreak = line.Stop, hardBreak
	w.end = line.Stop
}

// maxFrontMatter is in bytes. The YAML library's time grows with the square of the number of keys.
const maxFrontMatter = 16 << 10

var (
	betweenRules = regexp.MustCompile(`(?s)\A\s*---[ \t]*[\r\n].*?[\r\n](?:---|\.\.\.)[ \t]*(?:\r\n?|\n|\z)`)
	// onlySettings matches front matter that opens with a key and has no line of prose.
	onlySettings = regexp.MustCompile(`\A\s*---\s+(?:#.*\s+)*["']?[\w.-]+["']?[ \t]*:(?:[ \t\r].*)?\n` +
		`(?:(?:.*:.*|[ \t\r#.\]}-].*|)(?:\n|\z))*\z`)
)

// FrontMatter returns the start of a document up to its second rule, if it opens with one, or else "".
// Whether that is YAML is for the caller to find out.
func FrontMatter(document string) string {
	return betweenRules.FindString(document[:min(len(document), maxFrontMatter)])
}
