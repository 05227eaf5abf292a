// Package paths keeps a machine's absolute paths from those who see its records from outside. A source is shown by its own
// name, without the folders above it: /srv/county/bulletins/a.md becomes bulletins/a.md.
package paths

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Names has the name that is shown for each path that it knows of. It is not for concurrent use.
type Names struct {
	byPath map[string]string
	taken  map[string]int
	// starts has the bytes with which the paths begin, and longest is the length of the longest.
	starts  [256]bool
	longest int
}

// New returns Names that know of no path yet.
func New() *Names { return &Names{byPath: map[string]string{}, taken: map[string]int{}} }

// Set gives an absolute path a name, unless it has one. A name that another path has gets a number.
func (n *Names) Set(path, name string) {
	path = strings.TrimRightFunc(path, func(r rune) bool { return strings.ContainsRune(separators, r) })
	if !filepath.IsAbs(path) || n.byPath[path] != "" {
		return
	}
	n.taken[name]++
	if n.taken[name] > 1 {
		name = fmt.Sprintf("%s (%d)", name, n.taken[name])
	}
	n.starts[path[0]] = true
	clean := filepath.Clean(path)
	quoted := strings.ReplaceAll(clean, `\`, `\\`) // as a message that quotes a path of Windows has it
	for _, spelling := range []string{path, clean, filepath.ToSlash(clean), quoted} {
		n.byPath[spelling] = name
		n.longest = max(n.longest, len(spelling))
	}
}

// Name returns what is shown for a source. One that is no absolute path is shown as it is.
func (n *Names) Name(source string) string {
	n.Set(source, filepath.Base(source))
	return n.Text(source)
}

// Text replaces the known paths in a text. Of a path that lies under a known one, the rest stays.
func (n *Names) Text(text string) string {
	var shown strings.Builder
	done := 0
	for at := 0; at < len(text); at++ {
		if !n.starts[text[at]] || !startsWord(text, at) {
			continue
		}
		name, length := n.match(text[at:])
		if length > 0 {
			shown.WriteString(text[done:at] + name)
			done = at + length
			at = done - 1
		}
	}
	if done == 0 {
		return text
	}
	return shown.String() + text[done:]
}

// match returns the name and the length of the longest known path with which the text begins.
func (n *Names) match(text string) (name string, length int) {
	for end := min(len(text), n.longest); end > 0; end-- {
		next, _ := utf8.DecodeRuneInString(text[end:])
		if !isInName(next) && n.byPath[text[:end]] != "" {
			return n.byPath[text[:end]], end
		}
	}
	return "", 0
}

const separators = "/" + string(filepath.Separator)

func isInName(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }

// startsWord reports whether a path could begin at an offset, which it cannot within a URL or another path.
func startsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	return !isInName(before) && !strings.ContainsRune(separators+".", before)
}

// What a string is, by the name of its field in Go or in JSON, in lower case and without underscores.
var (
	// sourceFields name what a user chose to read, and fileFields what may have been found under that.
	sourceFields = []string{"source", "sources", "file", "corpus", "data", "test"}
	fileFields   = []string{"url", "name", "from", "ranks", "base"}
	// messageFields may have paths among their words.
	messageFields = []string{"reason", "error", "fault", "message"}
	// verbatimFields hold the words of a user or a source, which are never changed.
	verbatimFields = []string{"text", "claim", "claims", "statement", "note", "before", "after", "statedurl"}
)

var pathInMessage = regexp.MustCompile(`(?:^|[\s("'])((?:/|\\\\|[A-Za-z]:[/\\]\\?)[^\s/\\]+[/\\][^\s"',;:)]+)`)

// rewriter returns what stands for the string in a field.
type rewriter func(field, text string) string

// learn takes the paths from all strings that each visits: first the sources, so that their files are shown under them.
func (n *Names) learn(each func(rewriter)) {
	var sources, files []string
	stated := statedURLs{urls: map[string]bool{}, files: map[string]bool{}}
	each(func(field, text string) string {
		stated.note(field, text)
		switch {
		case slices.Contains(sourceFields, field):
			sources = append(sources, text)
		case slices.Contains(fileFields, field):
			file, _, _ := strings.Cut(text, "#")
			files = append(files, file)
		case slices.Contains(messageFields, field):
			for _, match := range pathInMessage.FindAllStringSubmatch(text, -1) {
				files = append(files, match[1])
			}
		}
		return text
	})
	for _, source := range sources {
		n.Set(source, filepath.Base(source))
	}
	for _, file := range files {
		if filepath.IsAbs(file) && !stated.has(file) && n.Text(file) == file {
			n.Set(file, filepath.Base(file))
		}
	}
}

func (n *Names) hide(field, text string) string {
	if slices.Contains(verbatimFields, field) {
		return text
	}
	return n.Text(text)
}

func fieldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
