package page

import (
	"context"
	"regexp"

	"factflow/internal/fact"
)

// Kind is all that package source knows of a kind of source. Each reader's package has one.
type Kind struct {
	// Extensions, such as ".rss", say which files are taken from a folder or as an upload.
	Extensions []string
	// Matches reports whether a page or file is of this kind. It should not need the data to be whole,
	// so that Read can say when it is not.
	Matches func(Input) bool
	Read    func(context.Context, Input) (Content, error)
	// Site is nil unless the kind has a publisher that users name by a scheme, as in nws:IL.
	Site *Site
}

// Site is a publisher with a scheme of its own.
type Site struct {
	// Scheme is in lower case, and Forms lists the names under it for someone who has mistyped one.
	Scheme, Forms string
	// Seeds returns the pages at which a crawl starts, or none if what follows the colon names nothing.
	// state, a postal code, and since may be empty. byState says that a state narrows this source.
	Seeds func(name, state string, since fact.Date) (seeds []Link, byState bool)
	// Origin is the URL under which all its pages lie. Alias, if set, matches other ways to write that,
	// and has the slash that follows as its first group.
	Origin string
	Alias  *regexp.Regexp
	// MirrorVariable is the environment variable that may name a stand-in for Origin.
	MirrorVariable string
	// API says that the site is made for programs. Its robots.txt does not apply, and every answer goes to
	// the kind's reader whatever it looks like, so that a proxy's notice is never taken for a document.
	API bool
	// Public lets a caller on the web name the scheme. Its seeds are then fetched without the guard against
	// private addresses, so no name may lead outside Origin.
	Public bool
}
