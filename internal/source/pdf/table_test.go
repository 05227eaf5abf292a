package pdf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/source/page"
)

// ruled draws a table from 200 points down, with a box around each cell. A cell's lines are parted by "/". The cell "^" is merged
// with the one above it.
func ruled(rows ...[]string) string {
	const width, height = 150, 30
	var content strings.Builder
	for i, cells := range rows {
		for j, cell := range cells {
			if cell == "^" {
				continue
			}
			span := 1
			for i+span < len(rows) && rows[i+span][j] == "^" {
				span++
			}
			x, y := 72+width*j, 200+height*i
			fmt.Fprintf(&content, "%d %d %d %d re S\n", x, 792-y-span*height, width, span*height)
			content.WriteString(put(float64(x+4), float64(y+12), strings.Split(cell, "/")...))
		}
	}
	return content.String()
}

func TestARuledTablesRowsCarryTheirColumnNames(t *testing.T) {
	head, gym, hall := []string{"Town", "Shelter", "Beds"}, []string{"Alva", "High School/Gym", "40"}, []string{"Troy", "Hall", "15"}
	want := []string{"= Town: Alva; Shelter: High School Gym; Beds: 40", "= Town: Troy; Shelter: Hall; Beds: 15"}
	for name, test := range map[string]struct{ pages, want []string }{
		"between paragraphs": {
			[]string{put(72, 150, "These are open.") + ruled(head, gym, hall) + put(72, 330, "Bring water.")},
			[]string{"These are open.", want[0], want[1], "Bring water."},
		},
		"merged cells": {[]string{ruled(head, gym, []string{"^", "Hall", ""})}, []string{want[0], "= Town: Alva; Shelter: Hall"}},
		"continued overleaf": {
			[]string{ruled(head, gym), ruled(hall, []string{"Ida", "Inn", "2"})}, append(want[:2:2], "= Town: Ida; Shelter: Inn; Beds: 2"),
		},
		"its header repeated": {[]string{ruled(head, gym), ruled(head, hall)}, want},
		"a struck cell": {
			[]string{ruled(head, gym, hall) + "375 523 m 389 523 l S"}, []string{want[0], "= Town: Troy; Shelter: Hall"},
		},
		"rows without rules between them": {
			[]string{ruled([]string{"Town", "Beds", "Pets"}, []string{"Alva/Troy", "40/15", "3/9"}, []string{"Total", "55", "12"})},
			[]string{"= Town | Beds | Pets", "= Alva | 40 | 3", "= Troy | 15 | 9", "= Total | 55 | 12"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, outline(mustRead(t, page.Input{Data: build("", test.pages...)}))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestARowHasItsOwnTimeAndTheFileKeepsItsOwn(t *testing.T) {
	rows := ruled([]string{"Road", "Status", "Updated"}, []string{"Elm St", "Open", "March 9, 2025"},
		[]string{"Oak St", "Closed", "March 11, 2025"})
	doc := mustRead(t, page.Input{Data: build("", put(72, 100, "March 10, 2025")+rows)})
	got := []string{doc.When().String()}
	for _, entry := range doc.Entries {
		got = append(got, fmt.Sprint(entry.Row, " ", entry.When))
	}
	if diff := cmp.Diff([]string{"2025-03-10", "2 2025-03-09", "3 2025-03-11"}, got); diff != "" {
		t.Error(diff)
	}
}
