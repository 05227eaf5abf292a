package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/text/date"
)

// editingDays is how long after publication a hidden time of change is taken for an edit, on a page of no known kind.
// A later one may be that of a whole site's being saved again.
const editingDays = 30

var (
	releaseType  = regexp.MustCompile(`\b(?:\w*Article|BlogPosting|PressRelease)\b`)
	releaseWords = regexp.MustCompile(`(?i)\b(?:(?:press|news|media) (?:release|advisory)|for immediate release|release date|` +
		`comunicado de prensa)\b`)
	releasePath = regexp.MustCompile(`(?i)/(?:news|newsroom|news-?releases?|press|press-?releases?|blog|CivicAlerts\.aspx|` +
		`20\d\d/\d\d)[/?]`)
	releaseClass = regexp.MustCompile(`\bsingle-post\b|\bnode-+type-(?:news|press|article|blog)`)
	statusTitle  = regexp.MustCompile(`(?i)\b(?:status|updates|closures|closings|conditions|outages|shelters|current|latest|live|` +
		`dashboard|tracker|locations|advisories|alerts)\b`)
	updateLine = regexp.MustCompile(`(?i)\b(?:updated?|modified|revised|edited|actualizad[oa]|actualización)\b`)
	siteLine   = regexp.MustCompile(`(?i)\b(?:web ?)?site\b|©|copyright|policy`)
)

// pageTime returns the time at which a page speaks. lines are those of its content, the title among them.
//
// What a page shows wins over what it hides, and a byline over the foot. A release is as old as its publication, since
// its time of change moves with every save. Any other page is as late as its update.
func pageTime(in page.Input, doc *goquery.Document, title string, lines []Line) fact.When {
	dates := in.Dates()
	m := metadataOf(doc, dates)
	dates.Near = near(latest(m.published, m.modified))
	opening := openingOf(lines, title)
	byline := timeIn(opening, dates)
	if byline.Date != "" {
		dates.Near = near(byline)
	}
	foot := footOf(lines[max(len(lines)-footLines, 0):], dates)
	updated := sharpened(foot.updated, m.modified, dates)

	shown := cmp.Or(byline, foot.posted)
	if hasShortLine(opening, updateLine) {
		shown = sharpened(shown, m.modified, dates)
	}
	shown = sharpened(shown, m.published, dates)
	published := cmp.Or(shown, m.published)

	release := isRelease(in, doc, m) || hasShortLine(opening, releaseWords)
	status := statusTitle.MatchString(title) || strings.Contains(m.types, "LiveBlogPosting")
	isEdit := func(changed fact.When) bool {
		if release != status {
			return status
		}
		return published.Date == "" || daysBetween(published.Date, changed.Date) <= editingDays
	}
	switch {
	case updated.Date != "" && (!release || published.Date == "" || isEdit(updated)):
		return latest(shown, sharpened(updated, m.published, dates))
	case shown.Date == "" && m.modified.Date != "" && isEdit(m.modified):
		return latest(published, m.modified)
	case published.Date == "" && !release:
		return footOf(Lines(doc.Find("body > footer, [role=contentinfo], #footer, .footer").First()), dates).updated
	}
	return published
}

// isRelease reports whether a page's markup, title or address makes it a piece of news.
func isRelease(in page.Input, doc *goquery.Document, m metadata) bool {
	return releaseType.MatchString(m.types) || in.Remote && releasePath.MatchString(in.URL) ||
		releaseClass.MatchString(doc.Find("body").AttrOr("class", "")) || releaseWords.MatchString(headTitle(doc))
}

func hasShortLine(lines []Line, pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(lines, func(l Line) bool { return len(l.Text) <= longestByline && pattern.MatchString(l.Text) })
}

func daysBetween(from, to fact.Date) int {
	start, _ := time.Parse(time.DateOnly, string(from))
	end, _ := time.Parse(time.DateOnly, string(to))
	return int(end.Sub(start).Hours() / 24)
}

// openingOf returns the lines in which a page may give its time: a few above its heading, and those below it as far as
// the text begins. A summary may stand between the heading and the byline.
func openingOf(lines []Line, title string) []Line {
	const above, below = 3, 10
	heading := slices.IndexFunc(lines, func(l Line) bool { return l.Role == fact.Heading && l.Text == title })
	if heading < 0 {
		heading = slices.IndexFunc(lines[:min(len(lines), below)], func(l Line) bool { return closest(l.node, isH1) != nil })
	}
	var opening []Line
	sentences := 0
	for i := max(heading-above, 0); i < len(lines) && len(opening) < above+below && sentences < 2; i++ {
		l := lines[i]
		isFoot := updateLine.MatchString(l.Text) && i == len(lines)-1
		isSection := !updateLine.MatchString(l.Text) && l.Role != fact.Prose
		switch {
		case sentences > 0 && (isFoot || isSection), l.grid != nil && !isLabelledRow(l):
			return opening
		case l.when.Date != "" || l.link && l.stamp == nil && !date.IsHeader(l.Text):
			continue
		case i > heading && isSentence(l.Text):
			sentences++
		}
		if l.grid != nil {
			l.Text = strings.Replace(l.Text, " | ", ": ", 1)
		}
		opening = append(opening, l)
	}
	return opening
}

// isLabelledRow reports whether a row is one such as "Date | March 10, 2025".
func isLabelledRow(l Line) bool {
	return strings.Count(l.Text, " | ") == 1 && date.IsHeader(strings.Replace(l.Text, " | ", ": ", 1))
}

func isSentence(line string) bool {
	closed := strings.HasSuffix(line, ".") && !strings.HasSuffix(strings.ToLower(line), ".m.")
	return len(line) > longestByline || closed && !date.IsHeader(line)
}

// footLines is how many of a page's last lines may give its time.
const footLines = 8

// foot has the times that a page gives below its text.
type foot struct{ posted, updated fact.When }

var postedLine = regexp.MustCompile(`(?i)^(?:this (?:entry|page|article) was )?(?:date )?(?:posted|published|publicado)\b`)

func footOf(lines []Line, dates date.Parser) foot {
	var f foot
	for i, l := range lines {
		if len(l.Text) > longestByline || l.when.Date != "" || l.grid != nil {
			continue
		}
		updated := updateLine.MatchString(l.Text)
		if !updated && !postedLine.MatchString(l.Text) || isOfSite(l) {
			continue
		}
		when := cmp.Or(markedTime(l, dates), statedTime(l.Text, dates))
		if when.Date == "" && i+1 < len(lines) && len(date.Find(l.Text)) == 0 { // a label on a line of its own
			next := lines[i+1]
			next.Text = l.Text + " " + next.Text
			when = timeIn([]Line{next}, dates)
		}
		if updated {
			f.updated = latest(f.updated, when)
		} else {
			f.posted = latest(f.posted, when)
		}
	}
	return f
}

// isOfSite reports whether a line dates the whole site, or another page in a list.
func isOfSite(l Line) bool {
	label := updateLine.FindStringIndex(l.Text)
	if label == nil {
		return l.Role == fact.ListItem
	}
	field := l.Text[strings.LastIndexAny(l.Text[:label[0]], ".|•·")+1 : label[0]]
	return siteLine.MatchString(field)
}

// isBesideContent reports whether an element is one in which a page shows other pages.
func isBesideContent(n *html.Node) bool {
	return n.Data == "aside" || n.Data == "nav" || n.Data == "li" && hasClass(n, "wp-block-post")
}
