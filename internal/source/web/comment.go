package web

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/fact"
)

var (
	commentName = regexp.MustCompile(`(?:^|-)(?:comments?|comment(?:list|form|box|s?wrap\w*)|comentarios?|disqus|dsq|wpdiscuz|commento|` +
		`(?:user|customer|reader|visitor|product)-(?:reviews?|repl(?:y|ies)))(?:$|-)|` +
		`^(?:replies|reviews|reviews?-(?:list|item|card)|repl(?:y|ies)-(?:list|item|form|body|content))$`)
	// notCommentName is in a name that tells the state of a post, that was made from a heading, or that is a record's field.
	notCommentName = regexp.MustCompile(`(?:^|-)(?:public|period|deadline|notice|submit|official|staff|editors?|agency|` +
		`has|no|with|open|closed|enabled|disabled|allowed|category|tag|field-name|views-field|how|for|from|to|on|of|and|the)(?:$|-)`)
	commentType = regexp.MustCompile(`(?:^|[/:])(?:Comment|UserComments|Review|UserReview)/?$`)

	// invitation is how a publisher asks for the public's opinion on a plan.
	invitation = regexp.MustCompile(`(?i)\bpublic (?:comment|review|hearing)|\bcomment (?:period|deadline)|\bhow to comment|` +
		`\b(?:written|accepting|accept|requests? for|submit(?:ting)?) comments\b|` +
		`\bcomments (?:are due|(?:must|may|can|will) be (?:received|submitted|sent|mailed|accepted))|comentarios? p[uú]blicos?`)

	commentsHeading = regexp.MustCompile(`(?i)^(?:(?:\d+|one) (?:comments?|comentarios?|repl(?:y|ies)|responses?|thoughts?|reviews?)` +
		`(?: (?:on|to|en) ["“«].*)?|comments ?\(\d+\)|(?:readers?['’]?|user|visitor|customer) (?:comments|reviews)|` +
		`leave a (?:reply|comment)|join the (?:discussion|conversation))\W*$`)
	bareHeading = regexp.MustCompile(`(?i)^(?:comments|comentarios|discussion|replies|reviews)\W*$`)
	readersSign = regexp.MustCompile(`(?i)\b(?:says|said|wrote|dice)(?:\.\.\.|…|:)$|^reply$|^(?:posted|submitted) by\b|\d \w+ ago$`)
)

// dropComments removes what readers have written on a page, and the forms in which they write.
func dropComments(root *html.Node) {
	for _, n := range outermost(root, isComment) {
		n.Parent.RemoveChild(n)
	}
	afterText := false // a count of comments may also stand in a byline, above the article
	for _, n := range outermost(root, func(n *html.Node) bool { return isHeading(n) || n.DataAtom == atom.P }) {
		switch {
		case isH1(n):
			afterText = false
		case n.DataAtom == atom.P:
			afterText = afterText || strings.Contains(phraseOf(n), ".")
		case afterText && n.Parent != nil:
			dropCommentSection(n)
		}
	}
}

func isComment(n *html.Node) bool {
	marked := commentType.MatchString(attribute(n, "itemtype")) || commentType.MatchString(attribute(n, "typeof")) ||
		slices.Contains([]string{"comment", "review"}, attribute(n, "itemprop")) || attribute(n, "role") == "comment"
	if !marked && !hasCommentName(n) || isMain(n) || holds(n, isMain) || holdsHeadline(n) {
		return false
	}
	return marked || closest(n, hasColumnNames) == nil && !invitesComment(n)
}

// holdsHeadline tells the wrapper of an article from a list of comments that has a main heading of its own.
func holdsHeadline(n *html.Node) bool {
	return holds(n, func(d *html.Node) bool {
		return isH1(d) && !commentsHeading.MatchString(phraseOf(d)) && !bareHeading.MatchString(phraseOf(d))
	})
}

func hasCommentName(n *html.Node) bool {
	container := isBlock(n) || slices.Contains([]atom.Atom{atom.Ul, atom.Ol, atom.Li, atom.Table}, n.DataAtom)
	if !container || isCell(n) {
		return false
	}
	for name := range strings.FieldsSeq(namesOf(n)) {
		if commentName.MatchString(name) && !notCommentName.MatchString(name) {
			return true
		}
	}
	return attribute(n, "id") == "respond" && holds(n, func(d *html.Node) bool { return d.DataAtom == atom.Textarea })
}

// hasColumnNames reports whether n is a table that opens with a header cell. There, "comments" is the name of a column.
func hasColumnNames(n *html.Node) bool {
	if !isTable(n) {
		return false
	}
	for d := range n.Descendants() {
		if isCell(d) {
			return isHeaderCell(d)
		}
	}
	return false
}

// invitesComment reports whether an element is the publisher's own notice of a time for comment.
func invitesComment(n *html.Node) bool {
	const opening, longestNotice = 400, 10_000
	if isLonger(n, longestNotice) {
		return invitation.MatchString(caption(n)) && !commentsHeading.MatchString(caption(n))
	}
	lines := linesOf(n)
	switch {
	case len(lines) == 0 || commentsHeading.MatchString(lines[0].Text):
		return false
	case lines[0].Role == fact.Heading && invitation.MatchString(lines[0].Text):
		return true
	}
	text := Join(lines, " ")
	return invitation.MatchString(text[:min(len(text), opening)]) && !holds(n, hasCommentName) && !hasReadersSign(lines)
}

func hasReadersSign(lines []Line) bool {
	return slices.ContainsFunc(lines, func(l Line) bool { return readersSign.MatchString(l.Text) })
}

// dropCommentSection removes a heading and what stands under it, if the heading is that of readers' comments.
func dropCommentSection(heading *html.Node) {
	title := phraseOf(heading)
	sure := commentsHeading.MatchString(title)
	if !sure && !bareHeading.MatchString(title) {
		return
	}
	section := []*html.Node{heading}
	for n := heading.NextSibling; n != nil && !(isHeading(n) && n.Data <= heading.Data) && !isMain(n); n = n.NextSibling {
		section = append(section, n)
	}
	lines := linesOf(section...)
	if hasReadersSign(lines) || sure && !invitation.MatchString(Join(lines, " ")) {
		for _, n := range section {
			n.Parent.RemoveChild(n)
		}
	}
}
