package web

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/source/fetch"
	"factflow/internal/source/page"
)

const (
	// maxFrameDepth is how deep frames that carry their own markup are read inside one another.
	maxFrameDepth = 3
	// maxListedFrames is how many frames of a page are named. The rest are counted.
	maxListedFrames = 20
	// smallestFrame, in pixels, is the least width and height of a frame that is more than a tracker or a button.
	smallestFrame = 60
)

var (
	// widgetAddress is in the address of a player, tracker, advertisement, captcha, social plug-in, chat or form.
	widgetAddress = regexp.MustCompile(`(?i)(?://|\.)(?:` +
		`youtube|youtube-nocookie|youtu|vimeo|dailymotion|wistia|brightcove|kaltura|jwplayer|jwplatform|vidyard|panopto|` +
		`twitch|rumble|loom|` +
		`dvidshub|c-span|swagit|boxcast|livestream|soundcloud|spotify|podbean|buzzsprout|libsyn|megaphone|giphy|` +
		`googletagmanager|google-analytics|doubleclick|googlesyndication|googleadservices|amazon-adsystem|adnxs|adsrvr|criteo|taboola|` +
		`outbrain|demdex|hotjar|hcaptcha|recaptcha|cookiebot|onetrust|trustarc|` +
		`facebook|twitter|x|instagram|tiktok|linkedin|pinterest|addthis|addtoany|sharethis|disqus|` +
		`intercom|tawk|livechatinc|list-manage|constantcontact|jotform|wufoo|typeform|surveymonkey|formstack|hsforms|qualtrics|` +
		`paypal|stripe|donorbox)\.[a-z]{2,4}(?:[/:?]|$)|` +
		`//(?:ads?|adserver|player|players|videos?|pixel|widgets\.wp|challenges\.cloudflare|translate\.google|forms)\.|` +
		`captcha|/(?:ads?|adframe|pixel|player|videos?|forms|subscribe|subscriber|signup)(?:[/.?]|$)|/media/oembed|/mediaplayer|` +
		`\.(?:mp[34]|m4[av]|mov|webm|ogg|wav|wmv|swf|svg|png|jpe?g|gif|webp)(?:\?|$)`)
	// widgetLabel is in the title, name or class of such a frame, and of those that hold a frameset's menus.
	widgetLabel = anyWord(`video|player|youtube|vimeo|podcast|audio|webcam|ads?|advert|advertisement|adsbygoogle|sponsored|` +
		`(?:re|h)?captcha|` +
		`pixel|share[ -]?(?:this|buttons?|widget|on)|like-button|tweet|chat|chatbot|newsletter|subscribe|sign-?up|donate|` +
		`consent|cookies?|` +
		`(?:left|top|side)?(?:nav|menu)|navigation|banner|header|footer`)
	// documentAddress outweighs both, since an office keeps its notices under /forms/ too.
	documentAddress = regexp.MustCompile(`(?i)\.(?:pdf|docx?|xlsx?|csv)\b`)
	mediaType       = regexp.MustCompile(`(?i)^(?:image|video|audio)/|flash`)
	pixelSize       = regexp.MustCompile(`(?i)(?:^|[;\s])(?:width|height)\s*:\s*(\d+)(?:px)?\s*(?:[;!]|$)`)
)

func isFrame(n *html.Node) bool {
	return n.DataAtom == atom.Iframe || n.DataAtom == atom.Frame || n.DataAtom == atom.Embed || n.DataAtom == atom.Object
}

// holdsContent reports whether a frame shows something that the publisher may be saying.
func holdsContent(frame *html.Node) bool {
	label := namesOf(frame) + " " + strings.ToLower(attribute(frame, "title")+" "+attribute(frame, "name"))
	source := sourceOf(frame)
	widget := widgetAddress.MatchString(source) || mediaType.MatchString(attribute(frame, "type")) || widgetLabel.MatchString(label)
	if widget && !documentAddress.MatchString(source) {
		return false
	}
	if isTableau(frame) { // it is hidden until its script has run
		return closest(frame.Parent, isUndisplayed) == nil
	}
	return !isTiny(frame) && closest(frame, isUndisplayed) == nil
}

func isTableau(frame *html.Node) bool { return hasClass(frame, "tableauViz") }

func isTiny(frame *html.Node) bool {
	sizes := []string{attribute(frame, "width"), attribute(frame, "height")}
	for _, m := range pixelSize.FindAllStringSubmatch(attribute(frame, "style"), -1) {
		sizes = append(sizes, m[1])
	}
	// A chart may have no width of its own, and be stretched to the page's.
	if strings.Contains(attribute(frame, "style"), "min-width") {
		sizes = sizes[1:2]
	}
	return slices.ContainsFunc(sizes, func(size string) bool {
		pixels, err := strconv.Atoi(strings.TrimSuffix(size, "px"))
		return err == nil && pixels < smallestFrame
	})
}

// sourceOf returns the address that a frame shows, at once or when it is scrolled to, or "" if it has none.
func sourceOf(frame *html.Node) string {
	for _, key := range []string{"data-src", "data-lazy-src", "src", "data"} {
		source := strings.TrimSpace(attribute(frame, key))
		if source != "" && !strings.HasPrefix(source, "about:") && !strings.HasPrefix(source, "javascript:") {
			return source
		}
	}
	parameters := map[string]string{}
	for child := range frame.ChildNodes() {
		parameters[attribute(child, "name")], _ = url.PathUnescape(attribute(child, "value"))
	}
	if isTableau(frame) {
		return parameters["host_url"] + "views/" + parameters["name"]
	}
	return parameters["src"]
}

// inlineFrames puts in the place of each frame that carries its own markup what that markup says.
func (b *builder) inlineFrames(root *html.Node, depth int) error {
	for _, frame := range outermost(root, isFrame) {
		markup := attribute(frame, "srcdoc")
		if markup == "" || !holdsContent(frame) {
			continue
		}
		if depth == maxFrameDepth {
			return fmt.Errorf("the page's frames are nested more than %d deep", maxFrameDepth)
		}
		inner, err := b.build([]byte(markup), depth+1)
		if err != nil {
			return err
		}
		body := goquery.NewDocumentFromNode(inner).Find("body")
		if body.Length() == 0 || !showsWords(body.Get(0)) && !holds(inner, isFrame) {
			continue
		}
		empty(frame)
		frame.Data, frame.DataAtom, frame.Attr = "div", atom.Div, nil
		goquery.NewDocumentFromNode(frame).AppendSelection(body.Contents())
	}
	return nil
}

// UnreadFrames lists the frames in sel that hold content from another address. pageURL may be a file's path.
func UnreadFrames(sel *goquery.Selection, pageURL string) []page.Unread {
	var unread []page.Unread
	listed := map[string]bool{}
	for _, n := range sel.Nodes {
		for _, frame := range outermost(n, isFrame) {
			source := sourceOf(frame)
			if source == "" || listed[source] || !holdsContent(frame) {
				continue
			}
			listed[source] = true
			if len(listed) <= maxListedFrames {
				unread = append(unread, unreadFrame(frame, source, pageURL))
			}
		}
	}
	if more := len(listed) - len(unread); more > 0 {
		unread = append(unread, page.Unread{Part: fmt.Sprintf("%d more frames", more), Reason: "what they show is not read"})
	}
	return unread
}

func unreadFrame(frame *html.Node, source, pageURL string) page.Unread {
	part := "frame"
	if title := collapse(cmp.Or(attribute(frame, "title"), attribute(frame, "aria-label"))); title != "" {
		part = fmt.Sprintf("frame %.80q", title)
	}
	if strings.HasPrefix(source, "data:") || strings.HasPrefix(source, "blob:") {
		return page.Unread{Part: part, Reason: "the file that it shows is not read; save that file and name it as a source"}
	}
	source, _, _ = strings.Cut(source, "#")
	if base, err := url.Parse(pageURL); err == nil && page.IsWeb(base) {
		if u, err := base.Parse(source); err == nil {
			source = u.String()
		}
	}
	reason := fmt.Sprintf("it shows %.500s, which is not read with the page", fetch.Public(source))
	return page.Unread{Part: part, Reason: reason, File: fileAt(source, pageURL)}
}

// fileAt returns the path that an address names in or below the folder of a saved page, or else "".
func fileAt(address, pagePath string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "" || u.Host != "" || !filepath.IsLocal(u.Path) {
		return ""
	}
	return filepath.Join(filepath.Dir(pagePath), u.Path)
}
