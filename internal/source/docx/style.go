package docx

import (
	"cmp"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// A format is what styles and direct formatting say of a paragraph or a run. Each field is the setting's own element, and
// nil if nothing sets it.
type format struct {
	strike, doubleStrike, hidden, bold, size, fonts, position *element
	outline, list, level                                      *element
	// name is that of the nearest of Word's own styles, in lower case. It is English in every language, as the id is not.
	name string
}

// formatOf reads the properties of a paragraph and of a run.
func formatOf(paragraph, run *element) format {
	return format{
		strike: run.child("strike"), doubleStrike: run.child("dstrike"), hidden: run.child("vanish"),
		bold: run.child("b"), size: run.child("sz"), fonts: run.child("rFonts"), position: run.child("vertAlign"),
		outline: paragraph.child("outlineLvl"), list: paragraph.child("numPr", "numId"), level: paragraph.child("numPr", "ilvl"),
	}
}

// over fills in what f leaves open from the format that it is based on.
func (f format) over(base format) format {
	return format{
		strike: cmp.Or(f.strike, base.strike), doubleStrike: cmp.Or(f.doubleStrike, base.doubleStrike),
		hidden: cmp.Or(f.hidden, base.hidden), bold: cmp.Or(f.bold, base.bold),
		size: cmp.Or(f.size, base.size), fonts: cmp.Or(f.fonts, base.fonts),
		position: cmp.Or(f.position, base.position), outline: cmp.Or(f.outline, base.outline),
		list: cmp.Or(f.list, base.list), level: cmp.Or(f.level, base.level), name: cmp.Or(f.name, base.name),
	}
}

// withdrawn reports whether text in this format is not the author's word.
func (f format) withdrawn() bool {
	return f.strike.on() || f.doubleStrike.on() || f.hidden.on() || f.name == "placeholder text"
}

// role returns a paragraph's role, and for a list item its depth.
func (f format) role() (fact.Role, int) {
	const bodyLevel, deepest = 9, 8
	switch {
	case f.name == "title", f.outline != nil && f.outline.number() < bodyLevel, f.outline == nil && strings.HasPrefix(f.name, "heading "):
		return fact.Heading, 0
	case f.list.number() == 0: // which switches a style's list off
		return fact.Prose, 0
	case f.level == nil && strings.HasPrefix(f.name, "list "): // "List Bullet 2" is a list of its own
		return fact.ListItem, strings.IndexByte("2345", f.name[len(f.name)-1]) + 1
	}
	return fact.ListItem, min(max(f.level.number(), 0), deepest)
}

// styles has each style's format by its id, and that of a paragraph without a style under "".
type styles map[string]format

func stylesOf(part *element) styles {
	const longestChain = 20 // a style may be based on itself
	byID := map[string]*element{}
	for style := range part.find("style") {
		byID[style.attribute("styleId")] = style
	}
	delete(byID, "")
	defaults := part.child("docDefaults")
	plain := formatOf(defaults.child("pPrDefault", "pPr"), defaults.child("rPrDefault", "rPr"))

	own, bases := map[string]format{}, map[string]string{}
	for id, style := range byID {
		f := formatOf(style.child("pPr"), style.child("rPr"))
		f.name = builtInName(style.child("name").value())
		own[id], bases[id] = f, style.child("basedOn").value()
	}
	all := styles{"": plain}
	for style := range part.find("style") {
		id := style.attribute("styleId")
		var f format
		for base, steps := id, 0; base != "" && steps < longestChain; base, steps = bases[base], steps+1 {
			f = f.over(own[base])
		}
		if style.attribute("type") != "character" {
			f = f.over(plain)
		}
		all[id] = f
		if style.attribute("type") == "paragraph" && slices.Contains([]string{"1", "true"}, style.attribute("default")) {
			all[""] = f
		}
	}
	return all
}

// builtInName returns a style's name in lower case if it is one that tells a role, and otherwise "".
func builtInName(name string) string {
	name = strings.ToLower(name)
	first, _, _ := strings.Cut(name, " ")
	if name == "title" || name == "subtitle" || name == "placeholder text" || first == "heading" || first == "list" || first == "toc" {
		return name
	}
	return ""
}

func (s styles) paragraph(p *element) format {
	id := p.child("pPr", "pStyle").value()
	style, ok := s[id]
	if !ok { // some programs name Word's styles without defining them
		style = format{name: builtInName(strings.Replace(id, "Heading", "Heading ", 1))}.over(s[""])
	}
	return formatOf(p.child("pPr"), nil).over(style)
}

func (s styles) run(r *element, paragraph format) format {
	f := formatOf(nil, r.child("rPr"))
	if id := r.child("rPr", "rStyle").value(); id != "" {
		f = f.over(s[id])
	}
	return f.over(paragraph)
}
