package publish

import (
	"embed"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source"
)

// The names of a site's files. Each language's folder has an index, a feed and a page for each item.
const (
	IndexName = "index.html"
	feedName  = "feed.xml"
	styleName = "rumors.css"
	iconName  = "rumors.svg"
)

// fileName matches every name that a site may have, with the claim's key as it names an item's page.
var fileName = regexp.MustCompile(`^(rumors\.(css|svg)|(es/)?(index\.html|feed\.xml|[0-9a-f]{16}\.html))$`)

// mark stands in every file of a site. A file without it is someone else's, whatever its name.
const mark = source.PublishedMark

//go:embed theme
var theme embed.FS

// Files lists the site's files, with slashes in their names. The indexes are last, so that they lead to no page that is not written yet.
func (s Site) Files() []string {
	names := []string{styleName, iconName}
	for _, item := range s.pages() {
		for _, lang := range languages {
			names = append(names, lang.Folder+item.page())
		}
	}
	for _, lang := range languages {
		names = append(names, lang.Folder+feedName, lang.Folder+IndexName)
	}
	return names
}

func (i Item) page() string { return i.Key + ".html" }

// File returns the content of one of the site's files. The error for any other name is fs.ErrNotExist. address is where the public
// finds the site, as ParseAddress gives it. Without one, the feed and ClaimReview have relative links.
func (s Site) File(name, address string) ([]byte, error) {
	if name == styleName || name == iconName {
		return theme.ReadFile("theme/" + name)
	}
	folder, file := path.Split(name)
	lang := slices.IndexFunc(languages, func(l *labels) bool { return l.Folder == folder })
	if lang < 0 {
		return nil, fs.ErrNotExist
	}
	e := edition{site: s, Labels: languages[lang], address: address}
	switch file {
	case IndexName:
		return e.indexPage()
	case feedName:
		return e.feed()
	}
	for _, items := range [][]Item{s.Items, s.TakenBack} {
		i := slices.IndexFunc(items, func(item Item) bool { return item.page() == file })
		if i >= 0 {
			return e.itemPage(items[i])
		}
	}
	return nil, fs.ErrNotExist
}

// ParseAddress returns the URL of a site's folder, ending in a slash. An empty one stays empty.
func ParseAddress(address string) (string, error) {
	if strings.TrimSpace(address) == "" {
		return "", nil
	}
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || u.RawQuery+u.Fragment != "" {
		return "", fact.BadInput("a site's address is a URL without a password or a query, such as https://example.org/rumors/")
	}
	return strings.TrimRight(strings.TrimSuffix(u.String(), "/"+IndexName), "/?") + "/", nil
}
