package web

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
)

const (
	rumorWord  = `(rumou?r|myth|mito)`
	answerWord = `(facts?|truth|reality|realidad|hecho)`
	numbering  = `(?:\s*(?:#|no\.)?\s*\d+)`
)

var (
	loneRumorLabel  = regexp.MustCompile(`(?i)^` + rumorWord + numbering + `?\s*[:.]?$`)
	loneAnswerLabel = regexp.MustCompile(`(?i)^` + answerWord + numbering + `?\s*[:.]?$`)
	numberedRumor   = regexp.MustCompile(`(?i)^` + rumorWord + numbering + `\s*[:.)]\s+`)
	rumorColumns    = regexp.MustCompile(`(?i)^` + rumorWord + `s? \| ` + answerWord + `$`)
)

// labelRumors puts each rumor on one line with its label, as "Myth: ...". Where only a heading or a
// column marks it as one, a rumor would read as the page's own statement.
func labelRumors(lines []Line) []Line {
	out := make([]Line, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		l, more := lines[i], i+1 < len(lines)
		if m := rumorColumns.FindStringSubmatch(l.Text); m != nil && l.Role == fact.TableRow {
			for ; i+1 < len(lines) && lines[i+1].Role == fact.TableRow && lines[i+1].grid == l.grid; i++ {
				rumor, answer, answered := strings.Cut(lines[i+1].Text, " | ")
				out = append(out, l.labelled(m[1], rumor))
				if answered {
					out = append(out, l.labelled(m[2], answer))
				}
			}
			continue
		}
		if m := loneRumorLabel.FindStringSubmatch(l.Text); m != nil && more {
			i++
			out = append(out, l.labelled(m[1], lines[i].Text))
			if i+2 < len(lines) {
				if m := loneAnswerLabel.FindStringSubmatch(lines[i+1].Text); m != nil {
					i += 2
					out = append(out, l.labelled(m[1], lines[i].Text))
				}
			}
			continue
		}
		if m := numberedRumor.FindStringSubmatch(l.Text); m != nil && !usualNumbering.MatchString(m[0][len(m[1]):]) {
			l.Text = l.labelled(m[1], l.Text[len(m[0]):]).Text
		}
		out = append(out, l)
	}
	return out
}

var usualNumbering = regexp.MustCompile(`^ #?\d+ ?:`)

// labelled returns a line of prose that has l's time.
func (l Line) labelled(label, text string) Line { return Line{Text: label + ": " + text, when: l.when} }
