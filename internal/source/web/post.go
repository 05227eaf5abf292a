package web

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// A post is one update in a log of them.
type post struct {
	// stamp is the index of the line that gives its time. Its lines are those from start to just before end.
	stamp, start, end int
	when              fact.When
	// element is the largest that holds no other post's time.
	element *html.Node
}

// datePosts finds the posts of a log by the page's markup, and gives each of their lines its post's time. If they are most of the
// page, it returns the latest. A log that is only typed, with nothing around each post, is left to package updates.
func datePosts(lines []Line, dates date.Parser) (last fact.When) {
	for _, p := range postsIn(lines, dates) {
		for i := p.start; i < p.end; i++ {
			lines[i].when = cmp.Or(lines[i].when, p.when)
		}
		last = latest(last, p.when)
	}
	dated := countBytes(lines, func(l Line) bool { return !l.link && l.when.Date != "" })
	if 2*dated < countBytes(lines, func(l Line) bool { return !l.link }) {
		return fact.When{}
	}
	return last
}

// postsIn returns the posts that have text, and others like them. A page's own byline makes none.
func postsIn(lines []Line, dates date.Parser) []post {
	posts := stampsIn(lines, dates)
	stamps := map[*html.Node]int{}
	for _, p := range posts {
		for n := lines[p.stamp].node; n != nil; n = n.Parent {
			stamps[n]++
		}
	}
	next, headlines := len(lines), 0
	for i := range slices.Backward(posts) {
		p := &posts[i]
		p.element = closest(lines[p.stamp].node, func(n *html.Node) bool { return n.Parent == nil || stamps[n.Parent] > 1 })
		p.findLines(lines)
		if !p.hasText(lines) && lines[p.stamp].stamp != nil {
			p.takeSiblings(lines[:next])
		}
		next = p.start
		if holds(p.element, isH1) {
			headlines++
		}
	}
	posts = slices.DeleteFunc(posts, func(p post) bool { return !p.hasText(lines) || headlines == 1 && holds(p.element, isH1) })
	alike := map[atom.Atom]int{}
	for _, p := range posts {
		alike[p.element.DataAtom]++
	}
	posts = slices.DeleteFunc(posts, func(p post) bool { return alike[p.element.DataAtom] < 2 && !isItem(p.element) })
	if mayBeCalendar(posts, lines) {
		return nil
	}
	return posts
}

// mayBeCalendar reports whether posts run forward in time under bare dates, as coming events do. Only their words can tell.
func mayBeCalendar(posts []post, lines []Line) bool {
	for i, p := range posts {
		l := lines[p.stamp]
		labelled := postedLine.MatchString(l.Text) || updateLine.MatchString(l.Text)
		shown := date.Find(l.Text)
		if labelled || isArticle(p.element) || len(shown) == 0 || !shown[0].HasDay {
			return false
		}
		// Of two posts on one day, only the markup may tell the order.
		if i > 0 && (p.when.Compare(posts[i-1].when) < 0 || p.when.Date == posts[i-1].when.Date && !shown[0].HasTime) {
			return false
		}
	}
	return true
}

// stampsIn returns a post, without its lines, for each line that gives a time of posting.
// Of two such lines in a row, as with "Posted" and "Updated", it takes the later time.
func stampsIn(lines []Line, dates date.Parser) []post {
	var posts []post
	for i, l := range lines {
		when := postingTime(l, dates)
		if when.Date == "" {
			continue
		}
		last := len(posts) - 1
		if last >= 0 && posts[last].stamp == i-1 && closest(l.node, isItem) == closest(lines[i-1].node, isItem) &&
			len(l.Text) <= longestByline && !isSentence(lines[i-1].Text) && l.Role != fact.Heading {
			posts[last].when = latest(posts[last].when, when)
			continue
		}
		posts = append(posts, post{stamp: i, when: when})
	}
	return posts
}

func isItem(n *html.Node) bool {
	return n.DataAtom == atom.Article || n.DataAtom == atom.Li || n.DataAtom == atom.Details
}

var stampName = anyWord(`date|time|timestamp|dateline|posted|published|updated|byline|meta|created`)

// postingTime takes a line without a time element only if it has a label, or markup that says what it is.
func postingTime(l Line, dates date.Parser) fact.When {
	switch {
	case l.node == nil || l.grid != nil || l.when.Date != "":
		return fact.When{}
	case l.stamp != nil:
		return markedTime(l, dates)
	case len(l.Text) > longestByline || l.Role == fact.Heading || isOfEvent(l.node.Parent):
		return fact.When{}
	case postedLine.MatchString(l.Text) || updateLine.MatchString(l.Text) || stampName.MatchString(namesOf(l.node.Parent)):
		return dates.Head([]string{l.Text})
	}
	return fact.When{}
}

// findLines sets the post's lines to those of its element. A heading right above a bare time belongs to it too.
func (p *post) findLines(lines []Line) {
	p.start, p.end = p.stamp, p.stamp+1
	for p.start > 0 && within(lines[p.start-1].node, p.element) {
		p.start--
	}
	for p.end < len(lines) && within(lines[p.end].node, p.element) {
		p.end++
	}
	if p.start == p.stamp && p.start > 0 && !p.hasText(lines) && lines[p.stamp].Role != fact.Heading {
		above := lines[p.start-1]
		if above.Role == fact.Heading && closest(above.node, isH1) == nil {
			p.start--
		}
	}
}

// hasText reports whether the post's lines are more than a heading and a time.
func (p *post) hasText(lines []Line) bool {
	if isItem(p.element) && p.end-p.start > 1 {
		return true
	}
	for i := p.start; i < p.end; i++ {
		l := lines[i]
		stampedItem := l.Role == fact.ListItem && l.stamp != nil
		opensItem := stampedItem && hasWords(strings.TrimPrefix(l.Text, phraseOf(l.stamp))) && !date.IsHeader(l.Text)
		if isSentence(l.Text) || opensItem || i != p.stamp && l.Role != fact.Heading && l.stamp == nil {
			return true
		}
	}
	return false
}

// takeSiblings extends a post that has no element around it to the end of its parent, or to a heading of its own rank.
func (p *post) takeSiblings(lines []Line) {
	own := closest(lines[p.start].node, isHeading)
	for ; p.end < len(lines) && within(lines[p.end].node, p.element.Parent); p.end++ {
		heading := closest(lines[p.end].node, isHeading)
		if own != nil && heading != nil && heading.Data <= own.Data {
			return
		}
	}
}
