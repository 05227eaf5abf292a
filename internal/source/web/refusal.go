package web

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/text/date"
)

// The most bytes of its own text that a refusal has. Past the lower limit, only a title or an element
// can show one, and only on a page without a date of publication.
const (
	longestRefusal  = 1500
	longestUntitled = 600
)

// A refusal is a kind of page that servers send, often with status 200, in place of the one asked for.
type refusal struct {
	what   string
	title  *regexp.Regexp // a whole part of the title or the main heading
	line   *regexp.Regexp // the start of a line
	markup string         // a selector
}

func newRefusal(what, title, line, markup string) refusal {
	const apology = `(?:(?:oops|whoops|sorry|we.re sorry|we are sorry|lo sentimos|error|http)\W+(?:but )?){0,2}`
	return refusal{
		what:   what,
		title:  regexp.MustCompile(`(?i)^\W*` + apology + `(?:` + title + `)\W*$`),
		line:   regexp.MustCompile(`(?i)^\W*` + apology + `(?:` + line + `)`),
		markup: markup,
	}
}

const missingPage = `(?:the |this |that )?(?:requested )?(?:page|url)(?: \S+){0,6}? ` +
	`(?:(?:was |is |could |can)?(?:not|n.t|.t) (?:be )?found|does(?: not|n.t) exist|no longer exists)|` +
	`we (?:can.?t|cannot|could(?: not|n.t)) (?:seem to )?find (?:the|that|this) page`

var refusals = []refusal{
	newRefusal("a check for robots",
		`just a moment|one moment,? please|attention required|(?:human|bot|security|browser) (?:verification|check)|`+
			`are you (?:a )?(?:human|robot)|(?:please )?verify (?:that )?you are (?:a )?human|robot or human|captcha|`+
			`pardon our interruption|checking your browser|(?:client )?challenge(?: validation)?|ddos-guard|`+
			`making sure you.re not a bot`,
		`(?:please )?(?:verify|verifying|confirm|prove) (?:that )?you(?: are|.re) (?:a human|human|not a (?:ro)?bot)|`+
			`checking (?:your browser|if the site connection)|(?:please )?enable (?:javascript|js) and (?:cookies|disable)|`+
			`request unsuccessful\W+incapsula|our systems have detected unusual traffic`,
		`#challenge-form, #challenge-running, #cf-challenge-running, #px-captcha, #sec-if-cpt-container, `+
			`iframe[src*="_Incapsula_Resource"], iframe[src*="captcha-delivery"]`),
	newRefusal("a denial of access",
		`(?:40[13]\W*)?(?:access (?:is )?(?:denied|forbidden|blocked)|forbidden|unauthorized|acceso denegado)|`+
			`403(?: error)?|request (?:rejected|blocked)|you have been blocked|access to this page has been denied|`+
			`the request could not be satisfied`,
		`access denied\W*$|you (?:do not|don.t) have permission to access|you are not authorized to access this page|`+
			`the requested url was rejected`,
		`#cf-error-details`),
	newRefusal(`a "not found" page`,
		`(?:404\W*(?:error\W*)?)?(?:(?:page |file |content )?not found|p[aá]gina no encontrada)(?:\W+404)?|`+
			`404(?: error)?(?: page)?|(?:`+missingPage+`).{0,40}|no se (?:ha )?(?:encontr\S+|encuentra) la p[aá]gina`,
		`(?:404\W*)?(?:page )?not found\W*$|`+missingPage,
		`body.error404`),
	newRefusal("a notice that it is out of service",
		`(?:5\d\d\W*)?(?:service (?:temporarily )?unavailable|internal server error|bad gateway|gateway time-?out)|`+
			`(?:429\W*)?too many requests|(?:site )?(?:under|down for) maintenance`,
		`the website encountered an unexpected error`,
		`body.maintenance-page`),
}

var titleParts = regexp.MustCompile(`\s+[|·•»–—-]\s+`)

// checkRefusal wants two signs, a telling title, line or element and little else to read, so that an
// article about such pages passes.
func checkRefusal(doc *goquery.Document) error {
	scope, _ := withoutFurniture(doc)
	lines := Lines(scope)
	size := countBytes(lines, func(l Line) bool { return !l.link })
	if size > longestRefusal || size > longestUntitled && isDated(doc, lines) {
		return nil
	}
	// What a dash sets off inside the heading is part of a headline, and no title of its own.
	heading := Phrase(scope.Find("h1").First())
	titles := slices.DeleteFunc(titleParts.Split(headTitle(doc), -1), func(part string) bool { return strings.Contains(heading, part) })
	titles = append(titles, heading)
	// A refusal comes to the point at once: after a heading or two, if it has any.
	opening := lines[:min(len(lines), 3)]
	for _, r := range refusals {
		says := func(l Line) bool { return r.line.MatchString(l.Text) }
		if slices.ContainsFunc(titles, r.title.MatchString) || doc.Find(r.markup).Length() > 0 ||
			size <= longestUntitled && slices.ContainsFunc(opening, says) {
			return fmt.Errorf("the server sent %s instead of the page", r.what)
		}
	}
	return nil
}

func isDated(doc *goquery.Document, lines []Line) bool {
	return metadataOf(doc, date.Parser{}).published.Date != "" || timeIn(openingOf(lines, ""), date.Parser{}).Date != ""
}

// headTitle passes over the titles of drawings.
func headTitle(doc *goquery.Document) string {
	for _, n := range doc.Find("title").Nodes {
		if n.Namespace == "" && n.FirstChild != nil {
			return collapse(n.FirstChild.Data)
		}
	}
	return ""
}
