package docx

import (
	"cmp"
	"slices"
)

// passFieldMark keeps track of fields. A field is a code and then its result, and either may hold other fields.
func (p *paragraph) passFieldMark(kind string) {
	if kind == "begin" {
		p.fields = append(p.fields, false)
		p.inCode++
		return
	}
	last := len(p.fields) - 1
	if last < 0 {
		return
	}
	if !p.fields[last] {
		p.fields[last] = true
		p.inCode--
	}
	if kind == "end" {
		p.fields = p.fields[:last]
	}
}

// formValue returns what a check box or a drop-down list of an older kind of form shows. A text field has its result in runs.
func formValue(field *element) string {
	if box := field.child("checkBox"); box != nil {
		if cmp.Or(box.child("checked"), box.child("default")).on() {
			return "☒"
		}
		return "☐"
	}
	list := field.child("ddList")
	entries := slices.Collect(list.find("listEntry"))
	chosen := cmp.Or(list.child("result"), list.child("default")).number()
	if chosen < 0 || chosen >= len(entries) {
		return ""
	}
	return entries[chosen].value()
}
