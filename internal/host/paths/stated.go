package paths

import "strings"

// statedURLs finds the addresses that documents give as their own. One such as /news/flood looks like a path, but is none.
// Evidence tells which is which: its url is followed by its origin, and that by the file that it is from.
type statedURLs struct {
	lastField, lastURL string
	// urls and files are those of the evidence so far.
	urls, files map[string]bool
}

// note takes each string of a value in turn.
func (s *statedURLs) note(field, text string) {
	file, _, _ := strings.Cut(text, "#")
	switch {
	case field == "url":
		s.lastURL = file
	case field == "from" && s.lastField == "origin":
		s.urls[s.lastURL], s.files[file] = true, true
	}
	s.lastField = field
}

func (s *statedURLs) has(url string) bool { return s.urls[url] && !s.files[url] }
