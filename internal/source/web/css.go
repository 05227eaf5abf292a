package web

import (
	"regexp"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// An effect is one of the things that a style can do to what a page says.
type effect int

const (
	struck effect = iota
	undisplayed
	effects // how many there are
)

// A declaration turns an effect on or off.
type declaration struct {
	effect   effect
	on       bool
	priority [byOrder + 1]int
}

// The places in a declaration's priority, the weightiest first. Specificity takes three.
const (
	byImportance  = 0
	byInline      = 1
	bySpecificity = 2
	byOrder       = 5
)

// A styleSheet has those rules of a page's style elements that bear on an effect.
type styleSheet struct {
	rules        map[string][]rule
	added, steps int
}

var (
	everyScreen = regexp.MustCompile(`(?i)^\s*(?:only )?(?:screen|all)?\s*(?:,.*)?$`)
	// Old pages and mail programs wrap a style sheet in an HTML comment.
	commentMarks = strings.NewReplacer("<!--", " ", "-->", " ")
)

func styleSheetOf(root *html.Node) *styleSheet {
	s := &styleSheet{rules: map[string][]rule{}}
	for n := range root.Descendants() {
		if n.DataAtom == atom.Style && n.FirstChild != nil && everyScreen.MatchString(attribute(n, "media")) {
			s.read(commentMarks.Replace(n.FirstChild.Data))
		}
	}
	return s
}

// read passes over the rules that are nested in others, or are only for print or for screens of some size.
func (s *styleSheet) read(source string) {
	var selectors string
	var declarations []declaration
	skipped := 0 // how many of the open blocks are passed over
	for p := css.NewParser(parse.NewInputString(source), false); ; {
		switch grammar, _, name := p.Next(); {
		case grammar == css.ErrorGrammar && !p.HasParseError():
			return
		case grammar == css.BeginAtRuleGrammar:
			if skipped > 0 || string(name) != "@layer" && !everyScreen.MatchString(valuesOf(p)) {
				skipped++
			}
		case grammar == css.BeginRulesetGrammar && (skipped > 0 || selectors != ""):
			skipped++
		case grammar == css.BeginRulesetGrammar:
			selectors, declarations = valuesOf(p), nil
		case skipped > 0:
			if grammar == css.EndAtRuleGrammar || grammar == css.EndRulesetGrammar {
				skipped--
			}
		case grammar == css.DeclarationGrammar:
			declarations = appendDeclaration(declarations, string(name), valuesOf(p))
		case grammar == css.EndRulesetGrammar:
			for selector := range strings.SplitSeq(selectors, ",") {
				if len(declarations) > 0 {
					s.add(selector, declarations)
				}
			}
			selectors = ""
		}
	}
}

func inlineDeclarations(style string) []declaration {
	if style == "" {
		return nil
	}
	var declarations []declaration
	for p := css.NewParser(parse.NewInputString(style), true); ; {
		grammar, _, name := p.Next()
		if grammar == css.ErrorGrammar && !p.HasParseError() {
			break
		}
		if grammar == css.DeclarationGrammar {
			declarations = appendDeclaration(declarations, string(name), valuesOf(p))
		}
	}
	for i := range declarations {
		declarations[i].priority[byInline] = 1
	}
	return declarations
}

// appendDeclaration adds a declaration that bears on an effect, in place of the earlier ones that it overrides.
func appendDeclaration(declarations []declaration, property, value string) []declaration {
	var d declaration
	value = strings.ToLower(value)
	switch {
	case property == "text-decoration" || property == "text-decoration-line":
		d = declaration{effect: struck, on: strings.Contains(value, "line-through")}
	case property == "display":
		d = declaration{effect: undisplayed, on: strings.HasPrefix(value, "none")}
	case property == "visibility" && strings.HasPrefix(value, "hidden"):
		d = declaration{effect: undisplayed, on: true}
	default:
		return declarations
	}
	if strings.HasSuffix(value, "!important") {
		d.priority[byImportance] = 1
	}
	for i, earlier := range declarations {
		if earlier.effect == d.effect && earlier.priority == d.priority {
			declarations[i] = d
			return declarations
		}
	}
	return append(declarations, d)
}

func valuesOf(p *css.Parser) string {
	var values strings.Builder
	for _, token := range p.Values() {
		values.Write(token.Data)
	}
	return values.String()
}
