package web

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/fact"
	"factflow/internal/source/page"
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
	siteWideName = anyWord(`site-?alerts?|site-?wide|global`)

	noticeName = anyWord(`cookies?|consent|gdpr|privacy|newsletter|subscribe|subscription|sign-?up|browser|browserupgrade|outdated|` +
		`no-?js|usa-banner|carousel|slider-status|announcer|validation|invalid-feedback|form-error|messages-(?:status|error)`)
	// siteNotice is what a site says of itself, in a box that looks like an alert.
	siteNotice = regexp.MustCompile(`(?i)\b(?:us(?:e|es|ing)|accept|utiliza\w*|usa\w*)\b.{0,40}\bcookies\b|\bcookies? (?:policy|settings|to )|` +
		`\bofficial (?:\S+ ){0,3}website of\b|^an official\b.{0,40}\bwebsite|sitio (?:web )?oficial de|\bjavascript\b|\binternet explorer\b|` +
		`\b(?:outdated|unsupported|old|modern|upgrade your|update your) (?:web )?browser|\bbrowser (?:is|does|you)\b|` +
		`\byour session (?:has|will|is)\b|\byour (?:submission|message|form|subscription) (?:has been|was)\b|\byou are (?:now )?leaving\b|` +
		`\b(?:page|content|site)\b.{0,30}\b(?:translated|available in english)\b|\{\{|\$\{|<%|lorem ipsum`)
	// bannerControl is a line that is part of a banner's frame, or of one that has nothing to tell.
	bannerControl = regexp.MustCompile(`(?i)^\W*(?:(?:close|dismiss|hide|previous|next|pause|play)(?: (?:this |the )?(?:alerts?|banner|message))?|` +
		`x|(?:read|learn|view|see) (?:more|on|all)(?: alerts)?|more(?: info\w*)?|details|loading.{0,30}|\d+ (?:of|/) \d+|` +
		`(?:there are )?(?:currently )?no (?:\w+ ){0,2}(?:alerts|emergencies).{0,30}|` +
		`(?:sign up|subscribe|register) (?:for|to|now)\b[^.]*\b(?:alerts?|newsletter|updates|notifications|e-?mails?)\b[^.]*|` +
		`(?:get|receive) [^.]{0,30}(?:alerts|updates|news) (?:by|in|via)\b[^.]*|thanks?(?: you)? for (?:subscribing|signing|contacting|your).*|` +
		`please (?:enter|fill|correct)\b.*|.{0,30}\b(?:field is required|something went wrong|error occurred).*|` +
		`(?:showing )?\d+ results?\b.*|slide \d.*)\W*$`)
)

// Banners takes the alerts that a site shows on all its pages out of doc, and returns a document for each. They are no
// part of the page's article, and do not have its time. Alerts that are hidden or say nothing are only taken out.
func Banners(in page.Input, doc *goquery.Document) []fact.Document {
	var docs []fact.Document
	seen := map[string]bool{}
	inArticle := articleTest(doc)
	for _, n := range alertsIn(doc.Get(0)) {
		lines := bannerLines(n)
		if inArticle(n) && !siteWideName.MatchString(namesOf(n)) {
			// A live region in the content may hold anything, and a box there may quote any words.
			if closest(n, isUndisplayed) != nil || len(lines) == 0 && isSiteNotice(n) && isAlertByRole(n) {
				n.Parent.RemoveChild(n)
			}
			continue
		}
		if len(lines) == 0 && !isAlertByRole(n) && closest(n, isUndisplayed) == nil && !isSiteNotice(n) {
			continue
		}
		n.Parent.RemoveChild(n)
		d := Document(lines, in.Dates())
		if len(lines) == 0 || seen[d.Text] { // sites have one copy for wide screens and one for narrow
			continue
		}
		seen[d.Text] = true
		address, _, _ := strings.Cut(in.URL, "#")
		d.URL, d.Title, d.Language, d.Banner = address+bannerFragment(len(docs)), "Site alert", Language(doc), true
		d.SetWhen(bannerTime(lines, date.Parser{Zone: in.Zone}))
		docs = append(docs, d)
	}
	return docs
}

func bannerFragment(index int) string {
	if index == 0 {
		return "#alert"
	}
	return "#alert-" + strconv.Itoa(index+1)
}

func isAlertByRole(n *html.Node) bool {
	role := attribute(n, "role")
	return role == "alert" || role == "alertdialog" || attribute(n, "aria-live") == "assertive"
}

// isAlert reports whether an element is marked as an alert, whatever it says.
func isAlert(n *html.Node) bool {
	if n.Type != html.ElementNode || n.DataAtom == atom.Html || n.DataAtom == atom.Body || isRow(n) || isCell(n) {
		return false
	}
	if isAlertByRole(n) || attribute(n, "aria-live") == "polite" || isBlock(n) && alertLabel.MatchString(attribute(n, "aria-label")) {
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
		return slices.Contains([]atom.Atom{atom.Header, atom.Nav, atom.Aside, atom.Footer}, n.DataAtom) || role == "banner" || role == "alertdialog"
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
	return func(n *html.Node) bool {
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

// bannerLines returns what an alert says, or nothing if it is hidden, empty or only about the site.
func bannerLines(n *html.Node) []Line {
	if closest(n, isUndisplayed) != nil || isSiteNotice(n) {
		return nil
	}
	said := goquery.NewDocumentFromNode(n).Clone()
	said.Find("a, button, .close, [role=button]").FilterFunction(func(_ int, control *goquery.Selection) bool {
		words := Phrase(control)
		return !hasWords(words) || bannerControl.MatchString(words)
	}).Remove()
	expands := holds(n, func(d *html.Node) bool { return hasAttribute(d, "aria-expanded") })
	lines := slices.DeleteFunc(Lines(said), func(l Line) bool {
		return !hasWords(l.Text) || bannerControl.MatchString(l.Text) || closest(l.node, isUndisplayed) != nil && !expands
	})
	inMenu := closest(n, func(a *html.Node) bool { return a.DataAtom == atom.Li }) != nil &&
		closest(n, isNav) != nil
	if !slices.ContainsFunc(lines, func(l Line) bool { return isNews(l) && !(l.link && inMenu) }) {
		return nil
	}
	// A banner is often all bold or all a heading, and a heading is not quoted as evidence.
	for i, l := range lines {
		if l.Role == fact.Heading && (i == len(lines)-1 || len(strings.Fields(l.Text)) > 3) {
			lines[i].Role = fact.Prose
		}
	}
	return lines
}

var stateWord = regexp.MustCompile(`(?i)\b(?:closed|open|cancell?ed|lifted|evacuate|warning|delayed)\b`)

// isNews tells a line that says something from a label, such as "Emergency alert".
func isNews(l Line) bool {
	words := len(strings.Fields(l.Text))
	return (words > 2 || words == 2 && stateWord.MatchString(l.Text)) && !bannerControl.MatchString(l.Text) && !alertLabel.MatchString(l.Text)
}

func isSiteNotice(n *html.Node) bool {
	const levels = 3 // a wrapper farther up may have such a name for the state of the whole page
	for i, a := 0, n; i < levels && a != nil && a.DataAtom != atom.Body; i, a = i+1, a.Parent {
		if noticeName.MatchString(namesOf(a)) {
			return true
		}
	}
	asksForAddress := func(d *html.Node) bool { return d.DataAtom == atom.Input && attribute(d, "type") == "email" }
	return holds(n, asksForAddress) || siteNotice.MatchString(phraseOf(n))
}

// bannerTime returns the time that an alert gives as its own.
func bannerTime(lines []Line, dates date.Parser) fact.When {
	when := timeIn(lines, dates)
	for _, l := range lines {
		if postingLabel.MatchString(l.Text) {
			when = latest(when, cmp.Or(markedTime(l, dates), statedTime(l.Text, dates)))
		}
	}
	return when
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
