package mail

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/fact"
	"factflow/internal/source/web"
	"factflow/internal/text/date"
)

// These stand in the text where a quotation opens and closes. They are Unicode's noncharacters, which no text has.
const (
	opens  = "\uFDD0"
	closes = "\uFDD1"
)

var withoutMarks = strings.NewReplacer(opens, "", closes, "")

// htmlLines reads an HTML body as any web page's markup is read.
func htmlLines(markup string, dates date.Parser) []line {
	doc := web.Fragment(markQuotations(markup), dates)
	if len(doc.Blocks) == 0 {
		return plainLines(withoutMarks.Replace(doc.Text))
	}
	var lines []line
	level, end := 0, 0
	for _, b := range doc.Blocks {
		marked := b.In(doc.Text)
		text := strings.TrimSpace(withoutMarks.Replace(marked))
		switch {
		case b.Role == fact.Prose && strings.Contains(text, "\n"): // a plain message, quoted as it was
			for _, l := range plainLines(text) {
				lines = append(lines, line{text: l.text, level: level + l.level})
			}
		case text != "":
			gap := strings.Count(doc.Text[end:b.Start], "\n") > 1
			lines = append(lines, line{text: text, level: level, block: &b, entry: doc.EntryAt(b.Start), gap: gap})
		}
		level = max(level+strings.Count(marked, opens)-strings.Count(marked, closes), 0)
		end = b.End
	}
	return lines
}

// markQuotations puts a paragraph with a mark at each end of a quoted message. It also turns Thunderbird's table of a
// forwarded message's header into lines, as the other programs write it.
func markQuotations(markup string) string {
	var out strings.Builder
	var quotes []bool // for each open blockquote, whether it is a quotation rather than an indent
	inHeader := false
	for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
		raw := string(z.Raw())
		token := z.Token()
		isStart, isEnd := token.Type == html.StartTagToken, token.Type == html.EndTagToken
		switch {
		case token.DataAtom == atom.Blockquote && isStart:
			quotes = append(quotes, mentions(token, "cite", "gmail_quote", "protonmail_quote"))
			if quotes[len(quotes)-1] {
				raw += "<p>" + opens + "</p>"
			}
		case token.DataAtom == atom.Blockquote && isEnd && len(quotes) > 0:
			if quotes[len(quotes)-1] {
				raw = "<p>" + closes + "</p>" + raw
			}
			quotes = quotes[:len(quotes)-1]
		case token.DataAtom == atom.Table && (inHeader || mentions(token, "moz-email-headers-table")):
			inHeader, raw = isStart, "<br>"
		case inHeader && token.DataAtom == atom.Tr:
			raw = "<br>"
		case inHeader && (isStart || isEnd):
			raw = " "
		}
		out.WriteString(raw)
	}
	return out.String()
}

// mentions reports whether a tag has one of the names as its type or as a class.
func mentions(tag html.Token, names ...string) bool {
	return slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool {
		isNamed := func(word string) bool { return slices.Contains(names, word) }
		return (a.Key == "type" || a.Key == "class") && slices.ContainsFunc(strings.Fields(a.Val), isNamed)
	})
}
