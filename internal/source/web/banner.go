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

var (
	noticeName = anyWord(`cookies?|consent|gdpr|privacy|newsletter|subscribe|subscription|sign-?up|browser|browserupgrade|outdated|` +
		`no-?js|usa-banner|announcer|validation|invalid-feedback|form-error|messages-(?:status|error)`)
	// siteNotice is what a site says of itself, in a box that looks like an alert.
	siteNotice = regexp.MustCompile(`(?i)\b(?:us(?:e|es|ing)|accept|utiliza\w*|usa\w*)\b.{0,40}\bcookies\b|` +
		`\bcookies? (?:policy|settings|to )|` +
		`\bofficial (?:\S+ ){0,3}website of\b|^an official\b.{0,40}\bwebsite|sitio (?:web )?oficial de|\bjavascript\b|` +
		`\binternet explorer\b|` +
		`\b(?:outdated|unsupported|old|modern|upgrade your|update your) (?:web )?browser|\bbrowser (?:is|does|you)\b|` +
		`\byour session (?:has|will|is)\b|\byour (?:submission|message|form|subscription) (?:has been|was)\b|` +
		`\byou are (?:now )?leaving\b|` +
		`\b(?:page|content|site)\b.{0,30}\b(?:translated|available in english)\b|\{\{|\$\{|<%|lorem ipsum`)
	// bannerControl is a line that is part of a banner's frame, or of one that has nothing to tell.
	bannerControl = regexp.MustCompile(`(?i)^\W*(?:(?:close|dismiss|hide|previous|next|pause|play)(?: (?:this |` +
		`the )?(?:alerts?|banner|message))?|` +
		`x|(?:read|learn|view|see) (?:more|on|all)(?: alerts)?|more(?: info\w*)?|details|loading.{0,30}|\d+ (?:of|/) \d+|` +
		`(?:there are )?(?:currently )?no (?:\w+ ){0,2}(?:alerts|emergencies).{0,30}|` +
		`(?:sign up|subscribe|register) (?:for|to|now)\b[^.]*\b(?:alerts?|newsletter|updates|notifications|e-?mails?)\b[^.]*|` +
		`(?:get|receive) [^.]{0,30}(?:alerts|updates|news) (?:by|in|via)\b[^.]*|thanks?(?: you)? for (?:subscribing|signing|` +
		`contacting|your).*|` +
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

// bannerLines returns what an alert says, or nothing if it is hidden, empty or only about the site.
func bannerLines(n *html.Node) []Line {
	if closest(n, isUndisplayed) != nil || isSiteNotice(n) {
		return nil
	}
	said := goquery.NewDocumentFromNode(n).Clone()
	said.Find("a, button, span").FilterFunction(isControl).Remove()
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

// isControl reports whether an element is a "Close" or a "Read more" that is no part of a sentence.
func isControl(_ int, element *goquery.Selection) bool {
	words, after := Phrase(element), element.Get(0).NextSibling
	if element.Is("button") {
		return !hasWords(words) || bannerControl.MatchString(words)
	}
	last := after == nil || after.Type == html.TextNode && strings.TrimSpace(after.Data) == ""
	return words == "×" || last && bannerControl.MatchString(words)
}

var (
	stateWord = regexp.MustCompile(`(?i)\b(?:closed|open|cancell?ed|lifted|evacuate|warning|delayed)\b`)
	menuWord  = regexp.MustCompile(`(?i)\b(?:alerts|notifications|alert center|sign[ -]?up|subscribe|notify me)\b`)
)

// isNews tells a line that says something from a label, such as "Emergency alert".
func isNews(l Line) bool {
	const longestMenuItem = 5 // words
	words := len(strings.Fields(l.Text))
	if l.link && words <= longestMenuItem && menuWord.MatchString(l.Text) {
		return false
	}
	enough := words > 2 || words == 2 && stateWord.MatchString(l.Text)
	return enough && !bannerControl.MatchString(l.Text) && !alertLabel.MatchString(l.Text)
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
