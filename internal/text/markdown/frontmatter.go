package markdown

import "regexp"

// maxFrontMatter is in bytes. The YAML library's time grows with the square of the number of keys.
const maxFrontMatter = 16 << 10

var (
	betweenRules = regexp.MustCompile(`(?s)\A\s*---[ \t]*[\r\n].*?[\r\n](?:---|\.\.\.)[ \t]*(?:\r\n?|\n|\z)`)
	// onlySettings matches front matter that opens with a key and has no line of prose.
	onlySettings = regexp.MustCompile(`\A\s*---\s+(?:#.*\s+)*["']?[\w.-]+["']?[ \t]*:(?:[ \t\r].*)?\n` +
		`(?:(?:.*:.*|[ \t\r#.\]}-].*|)(?:\n|\z))*\z`)
)

// FrontMatter returns the start of a document up to its second rule, if it opens with one, or else "".
// Whether that is YAML is for the caller to find out.
func FrontMatter(document string) string {
	return betweenRules.FindString(document[:min(len(document), maxFrontMatter)])
}
