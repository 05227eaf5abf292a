package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// longestBanner, in bytes, tells a banner from a part of the page that has the same name.
const longestBanner = 5000

var (
	alertName = regexp.MustCompile(`(?:^|-)(?:alerts?|(?:site|sitewide|emergency)alerts?|alert(?:bar|banner|box)|breaking|` +
		`(?:emergency|urgent|announcements?|notifications?|notice|warning|message|news)-(?:banner|bar|ticker|ribbon|strip)|` +
		`(?:emergency|urgent|site|sitewide|site-wide|global)-(?:messages?|notices?|notifications?|announcements?)|` +
		`banner-(?:emergency|urgent|warning|notice))(?:$|-)|^emergency$`)
	// notAlertName is in a name that tells the state of a wrapper, or that of a menu's item.
	notAlertName = regexp.MustCompile(`(?:^|-)(?:has|with|no|menu|category|tag|icon|fa)(?:$|-)`)
	alertLabel   = regexp.MustCompile(`(?i)^(?:\w+ ){0,2}(?:alerts?|emergency (?:banner|notice|message))\W*$`)
	// widgetName is that of a live region which changes as a visitor clicks.
	widgetName   = anyWord(`carousel|slider|slides?|slideshow|swiper|slick|splide|owl|search|results|cart|chat`)
	siteWideName = anyWord(`site-?alerts?|site-?wide|global`)
)

func isAlertByRole(n *html.Node) bool {
	role := attribute(n, "role")
	return role == "alert" || role == "alertdialog" || attribute(n, "aria-live") == "assertive"
}

// isAlert reports whether an element is marked as an alert, whatever it says.
func isAlert(n *html.Node) bool {
	if n.Type != html.ElementNode || n.DataAtom == atom.Html || n.DataAtom == atom.Body || isRow(n) || isCell(n) {
		return false
	}
	if isAlertByRole(n) || isBlock(n) && alertLabel.MatchString(attribute(n, "aria-label")) {
		return true
	}
	if attribute(n, "aria-live") == "polite" && !widgetName.MatchString(namesOf(n)+" "+namesOf(cmp.Or(n.Parent, n))) {
		return true
	}
	for name := range strings.FieldsSeq(namesOf(n)) {
		if alertName.MatchString(name) && !notAlertName.MatchString(name) {
			return true
		}
	}
	return false
}

// alertsIn returns each alert by itself, though several may share a wrapper.
func alertsIn(root *html.Node) []*html.Node {
	isWrapper := func(n *html.Node) bool {
		return isMain(n) || isH1(n) && closest(n, isAlertByRole) == nil || n.DataAtom == atom.Nav
	}
	var alerts []*html.Node
	for _, n := range outermost(root, func(n *html.Node) bool { return isHidden(n) || isAlert(n) }) {
		switch {
		case isHidden(n):
		case isWrapper(n) && n.DataAtom != atom.Nav || isLonger(n, longestBanner) || holds(n, isWrapper):
			alerts = append(alerts, alertsIn(n)...)
		default:
			alerts = append(alerts, split(n)...)
		}
	}
	return alerts
}

// split returns the alerts in a wrapper, which are alike and have all its sentences, or else the alert itself.
func split(n *html.Node) []*html.Node {
	partsOf := func(whole *html.Node) []*html.Node {
		return slices.DeleteFunc(outermost(whole, isAlert), func(part *html.Node) bool { return !showsWords(part) })
	}
	inner := partsOf(n)
	said := func(nodes ...*html.Node) int { return countBytes(linesOf(nodes...), isNews) }
	for len(inner) == 1 {
		inner = partsOf(inner[0])
	}
	if len(inner) == 0 || said(inner...) < said(n) {
		return []*html.Node{n}
	}
	kind := func(part *html.Node) string {
		name, _, _ := strings.Cut(namesOf(part), " ")
		return part.Data + " " + name
	}
	if !isBlock(inner[0]) && inner[0].DataAtom != atom.Li && inner[0].DataAtom != atom.A ||
		inner[0].DataAtom == atom.P || slices.ContainsFunc(inner, func(part *html.Node) bool { return kind(part) != kind(inner[0]) }) {
		return []*html.Node{n}
	}
	return inner
}

// articleTest returns a test of whether an element lies in the page's own content, below its heading.
func articleTest(doc *goquery.Document) func(*html.Node) bool {
	isContent := func(n *html.Node) bool { return isMain(n) || isArticle(n) }
	hasMain := holds(doc.Get(0), isMain)
	isBeside := func(n *html.Node) bool {
		role := attribute(n, "role")
		landmark := slices.Contains([]atom.Atom{atom.Header, atom.Nav, atom.Aside, atom.Footer}, n.DataAtom)
		return landmark || role == "banner" || role == "alertdialog"
	}
	inContent := func(n *html.Node) bool {
		if closest(n, isArticle) != nil {
			return true
		}
		return closest(n, isBeside) == nil && (!hasMain || closest(n, isContent) != nil)
	}
	// Drupal and others put a site's alerts into the main part, above the heading.
	above := map[*html.Node]bool{}
	headed := false
	for n := range doc.Get(0).Descendants() {
		headed = isH1(n) && (inContent(n) || closest(n, isContent) != nil)
		if headed {
			break
		}
		above[n] = true
	}
	headings := doc.Find("h1")
	return func(n *html.Node) bool {
		if headings.Length() == 1 && within(headings.Get(0), n) { // the alert is what the page is about
			return true
		}
		if !headed && !hasMain { // only what stands before all other text is the site's
			return inContent(n) && followsText(n)
		}
		return inContent(n) && (!headed || !above[n] || closest(n, isArticle) != nil)
	}
}

// followsText reports whether a paragraph or a heading stands before an element.
func followsText(n *html.Node) bool {
	const farthest = 20
	before := n.PrevSibling
	for i := 0; i < farthest && before != nil; i++ {
		if before.DataAtom == atom.P || isHeading(before) {
			return true
		}
		before = before.PrevSibling
	}
	return false
}

// dateAlerts marks the lines of the alerts that stand in a page's content, and gives them any time that they state.
func dateAlerts(scope *html.Node, lines []Line, dates date.Parser) {
	alerts := map[*html.Node]bool{}
	for _, n := range alertsIn(scope) {
		alerts[n] = attribute(n, "aria-live") != "polite"
	}
	alertOf := func(l Line) *html.Node { return closest(l.node, func(n *html.Node) bool { return alerts[n] }) }
	for start, end := 0, 1; start < len(lines) && len(alerts) > 0; start, end = end, end+1 {
		alert := alertOf(lines[start])
		if alert == nil {
			continue
		}
		for end < len(lines) && alertOf(lines[end]) == alert {
			end++
		}
		var when fact.When
		if slices.ContainsFunc(lines[start:end], func(l Line) bool { return isSentence(l.Text) }) { // or else it is the page's byline
			when = bannerTime(lines[start:end], dates)
		}
		for i := start; i < end; i++ {
			lines[i].alert, lines[i].when = true, when
		}
	}
}
