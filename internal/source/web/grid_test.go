package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/source/page"
	"factflow/internal/text/date"
)

func TestTablesBecomeStatements(t *testing.T) {
	const head = "<table><tr><th>Shelter<th>Pets"
	long := strings.Repeat("Crews are out. ", 50) + "Stay home."
	for name, test := range map[string]struct{ markup, want string }{
		"a merged cell in any column": {
			"<table><tr><th>Shelter<th>Status<th>Pets<tr><td>Elm<td rowspan=2>Closed<td>No<tr><td>Oak<td>Yes</table>",
			"Shelter: Elm; Status: Closed; Pets: No\nShelter: Oak; Status: Closed; Pets: Yes",
		},
		"a span ends with its group": {
			"<table><thead><tr><th rowspan=5>Shelter<th>Pets<tbody><tr><td>Elm<td rowspan=0>No<tr><td>Oak</table>",
			"Shelter: Elm; Pets: No\nShelter: Oak; Pets: No",
		},
		"a caption, and a foot that is written first": {
			"<table><caption>Beds</caption><tfoot><tr><td>Oak<td>9<thead><tr><td>Site<td>Cots<tbody><tr><td>Elm<td>4</table>",
			"Beds\nSite: Elm; Cots: 4\nSite: Oak; Cots: 9",
		},
		"roles in place of elements": {
			"<div role=grid><div role=rowgroup><div role=row><span role=columnheader>Road</span>" +
				"<span role=columnheader>Status</span></div></div>" +
				"<div role=row><span role=gridcell>Mill Road</span><span role=gridcell>Closed</span></div></div>",
			"Road: Mill Road; Status: Closed",
		},
		"a struck cell keeps its place": {
			"<table><tr><th>Shelter<th>Status<th>Pets<tr><td>Elm<td style='text-decoration:line-through'>Open<td>No</table>", "Shelter: Elm; Pets: No",
		},
		"lines in a cell":         {head + "<tr><td>Elm<td><ul><li>Dogs<li>Cats</ul></table>", "Shelter: Elm; Pets: Dogs, Cats"},
		"a table in a cell":       {head + "<tr><td>Elm<td><table><tr><td>Dogs<td>Cats</table></table>", "Shelter: Elm; Pets: Dogs, Cats"},
		"an image":                {head + "<tr><td>Elm<td><img alt=No></table>", "Shelter: Elm; Pets: No"},
		"a label":                 {head + "<tr><td>Elm<td><span aria-label=No>✗</span></table>", "Shelter: Elm; Pets: No"},
		"a title on the cell":     {head + "<tr><td>Elm<td title=No><i class='fa fa-paw'></i></table>", "Shelter: Elm; Pets: No"},
		"a drawing":               {head + "<tr><td>Elm<td><svg><title>No</title><path/></svg></table>", "Shelter: Elm; Pets: No"},
		"an icon font":            {head + "<tr><td>Elm<td><i class='fa fa-times'></i></table>", "Shelter: Elm; Pets: ✗"},
		"an icon beside its word": {head + "<tr><td>Elm<td><img alt=No> No</table>", "Shelter: Elm; Pets: No"},
		"a tooltip on a word":     {head + "<tr><td>Elm<td><span title='Ask first'>No</span></table>", "Shelter: Elm; Pets: No"},
		"a link's hidden hint": {head + "<tr><td><a href=/>Elm<span class=sr-only>(new window)</span></a>" +
			"<td>No</table>", "Shelter: Elm; Pets: No"},
		"a status icon in a list": {"<ul><li><img alt=No>Pets<li><img alt='A dog'>Showers</ul>", "No Pets\nShowers"},
		"words for screen readers": {head + "<tr><td>Elm<td><i class=material-icons aria-hidden=true>close</i>" +
			"<b class=sr-only>No</b></table>", "Shelter: Elm; Pets: No"},

		"layout by its role": {"<table role=presentation><tr><td>One<td>Two<tr><td>Three<td>Four</table>", "One\nTwo\nThree\nFour"},
		"layout with spacers": {"<table><tr><td>&nbsp;<td>Stay home.<td><tr><td><img alt=Logo><td>Boil water.<td>" +
			"</table>", "Stay home.\nBoil water."},
		"layout side by side": {"<table><tr><td><p>Clay<p>12 Main St<td>" +
			"<p>Sioux<p>4 Oak St</table>", "Clay\n12 Main St\nSioux\n4 Oak St"},
		"layout around prose": {"<table><tr><td>County<td>News<tr><td>Menu<td>" + long + "</table>", "County\nNews\nMenu\n" + long},
		"layout around a table": {"<table><tr><td><p>Hello.</p>" + head + "<tr><td>Elm<td>No</table>" +
			"</table>", "Hello.\nShelter: Elm; Pets: No"},
		"layout in header cells": {
			"<table><tr><th>Stay at home.<th class=expander></tr><tr><th><p>Boil water.<th class=expander>" +
				"</table>", "Stay at home.\nBoil water.",
		},
	} {
		if got := Fragment(test.markup, date.Parser{}).Text; got != test.want {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, test.want)
		}
	}
}

func TestARowHasItsNumberAndTime(t *testing.T) {
	doc := mustRead(t, `<table><tr><th><button>Road</button><th>Status<th>Updated<tr><td>Mill<td>Closed<td>March 10, 2025 7:15 a.m. CDT`+
		`<tr class=share><td>Oak<td>Open<td><time datetime="2025-03-10T09:00:00-05:00">2 hours ago</time></table>`)
	var got []string
	for _, e := range doc.Entries {
		got = append(got, fmt.Sprintf("%d %s %.9s", e.Row, e.When, e.In(doc.Text)))
	}
	want := []string{"2 2025-03-10 07:15 -05:00 Road: Mil", "3 2025-03-10 09:00 -05:00 Road: Oak"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestATableFarFromTheProseIsKept(t *testing.T) {
	prose := "<div><p>" + strings.Repeat("Crews cleared the roads, opened a shelter, and handed out water. ", 20) + "</div>"
	doc := mustRead(t, prose+"<div><a href=/>Map</a></div><div><table><tr><th>Road<th>Status<tr><td>"+
		"<a href=/m>Mill</a><td>Closed</table></div>")
	if !strings.HasSuffix(doc.Text, "Road: Mill; Status: Closed") {
		t.Errorf("got %q", doc.Text)
	}
}

func BenchmarkRead(b *testing.B) {
	const (
		row  = `<tr><td>Shelter %d<td class=old>Open<td><img alt=No><td>March 10, 2025 7:15 a.m.`
		post = `<article><h2>Update %d</h2><time datetime="2025-03-10T07:15:00Z">2 hours ago</time>` +
			`<p>The road is open, and crews are out.</article>`
	)
	for name, form := range map[string]struct{ start, item string }{
		"rows":  {"<style>main .old{text-decoration:line-through}</style><main><table><tr><th>Shelter<th>Status<th>Pets<th>Updated", row},
		"posts": {"<main><h1>Updates</h1>", post},
	} {
		for _, items := range []int{200, 2000} {
			markup := []byte(form.start)
			for i := range items {
				markup = fmt.Appendf(markup, form.item, i)
			}
			b.Run(fmt.Sprint(items, name), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if _, err := readPage(page.Input{Data: markup}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
