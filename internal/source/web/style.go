package web

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxStyleSteps bounds how often a part of a selector is tried on an element.
const maxStyleSteps = 50_000_000

// applyStyles empties what the page crosses out, which its publisher has withdrawn. It gives the hidden attribute to
// what a style does not display.
func (b *builder) applyStyles(root *html.Node) error {
	sheet := styleSheetOf(root)
	defer func() { b.styleSteps += sheet.steps }()
	for n := range root.Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		look := sheet.lookOf(n)
		if b.styleSteps+sheet.steps > maxStyleSteps {
			return fmt.Errorf("the page's style rules take more than %d steps to apply", maxStyleSteps)
		}
		if look[struck].on {
			empty(n)
			n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return slices.Contains(textAttributes(), a.Key) })
		}
		if look[undisplayed].on && !hasAttribute(n, "hidden") {
			n.Attr = append(n.Attr, html.Attribute{Key: "hidden"})
		}
	}
	// Some sites hide the whole page until their script has run, or while a dialog is open.
	content := goquery.NewDocumentFromNode(root).Find("main, [role=main]").First()
	content.AddSelection(content.Parents()).RemoveAttr("hidden").RemoveAttr("aria-hidden")
	return nil
}

// textAttributes are those that may be read in place of an empty element's text.
func textAttributes() []string { return []string{"alt", "aria-label", "title", "datetime"} }

// lookOf settles each effect as the cascade does: an important declaration beats the rest, then a more specific one,
// and then a later one.
func (s *styleSheet) lookOf(n *html.Node) (look [effects]declaration) {
	look[struck].on = isMarkedStruck(n)
	apply := func(declarations []declaration) {
		for _, d := range declarations {
			if slices.Compare(d.priority[:], look[d.effect].priority[:]) >= 0 {
				look[d.effect] = d
			}
		}
	}
	for _, key := range keysOf(n) {
		for _, r := range s.rules[key] {
			if s.matches(r, n) {
				apply(r.declarations)
			}
		}
	}
	apply(inlineDeclarations(attribute(n, "style")))
	return look
}

// isMarkedStruck knows the elements that cross text out, and the classes with which common style sheets do.
func isMarkedStruck(n *html.Node) bool {
	return n.DataAtom == atom.S || n.DataAtom == atom.Del || n.DataAtom == atom.Strike || attribute(n, "role") == "deletion" ||
		hasClass(n, "line-through", "linethrough", "text-line-through", "text-decoration-line-through", "strike", "text-strike",
			"strikethrough", "strike-through", "text-strikethrough", "strikeout", "strike-out", "struck", "struck-out", "crossed-out")
}

// keysOf returns the keys under which a styleSheet keeps the rules that may match an element.
func keysOf(n *html.Node) []string {
	keys := []string{"", n.Data, "#" + attribute(n, "id")}
	for class := range strings.FieldsSeq(attribute(n, "class")) {
		keys = append(keys, "."+class)
	}
	return keys
}

// A rule is one selector with its declarations.
type rule struct {
	// parts are the selector's compounds, the last first.
	parts        []selectorPart
	declarations []declaration
}

type selectorPart struct {
	cascadia.Sel
	// parent says that the element must be the parent, and not any ancestor, of the one matched before.
	parent bool
}

var (
	// plainSelector leaves out pseudo-classes and siblings, which mostly describe what happens on a click.
	plainSelector = regexp.MustCompile(`^[\pL\d_.#*\[\]="'^$|> -]{1,300}$`)
	selectorKey   = regexp.MustCompile(`^[^\[]*([.#][\pL\d_-]+)|^([a-zA-Z][\w-]*)`)
)

// add keeps a rule under a class, id or tag that its element must have. It passes over a selector that is not plain.
func (s *styleSheet) add(selector string, declarations []declaration) {
	compounds := strings.Fields(strings.ReplaceAll(selector, ">", " > "))
	if len(compounds) == 0 || !plainSelector.MatchString(selector) {
		return
	}
	r := rule{declarations: slices.Clone(declarations)}
	var specificity cascadia.Specificity
	for i, compound := range slices.Backward(compounds) {
		if compound == ">" {
			continue
		}
		sel, err := cascadia.Parse(compound)
		if err != nil {
			return
		}
		specificity = specificity.Add(sel.Specificity())
		r.parts = append(r.parts, selectorPart{Sel: sel, parent: i+1 < len(compounds) && compounds[i+1] == ">"})
	}
	if len(r.parts) == 0 {
		return
	}
	s.added++
	for i := range r.declarations {
		copy(r.declarations[i].priority[bySpecificity:], specificity[:])
		r.declarations[i].priority[byOrder] = s.added
	}
	var key string
	if m := selectorKey.FindStringSubmatch(compounds[len(compounds)-1]); m != nil {
		key = m[1] + strings.ToLower(m[2])
	}
	s.rules[key] = append(s.rules[key], r)
}

// matches takes the nearest ancestor that fits each part. To try the others too, as cascadia would, takes exponential time.
func (s *styleSheet) matches(r rule, n *html.Node) bool {
	for i, part := range r.parts {
		for ; n != nil && !part.Match(n); n = n.Parent {
			s.steps++
			if i == 0 || part.parent {
				return false
			}
		}
		if n == nil {
			return false
		}
		s.steps++
		n = n.Parent
	}
	return true
}

var (
	shownOnWideScreens = regexp.MustCompile(`(?:^|\s)(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl|tablet|` +
		`desktop):(?:display-)?)(?:block|flex|grid)`)
	openedByClick = anyWord(`accordion|collapse|collapsible|tabs?|pane|panel|toggle`)
)

// isUndisplayed reports whether an element is kept from view, and is no part of an accordion or of tabs.
func isUndisplayed(n *html.Node) bool {
	byClass := hasClass(n, "hidden", "hide", "is-hidden", "d-none", "display-none", "invisible", "ng-hide") &&
		!shownOnWideScreens.MatchString(attribute(n, "class"))
	if !byClass && !hasAttribute(n, "hidden") && attribute(n, "aria-hidden") != "true" {
		return false
	}
	whole := n.DataAtom == atom.Html || n.DataAtom == atom.Body
	return !whole && attribute(n, "role") != "tabpanel" && !openedByClick.MatchString(namesOf(n))
}
