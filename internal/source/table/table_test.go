package table

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// draw makes a table of lines with cells between bars. "!" before a cell marks a header; ">2" and "^2" after it span columns and rows.
func draw(picture string) (t Table) {
	for i, text := range strings.Split(picture, "\n") {
		row := Row{Number: i + 1}
		for text := range strings.SplitSeq(text, "|") {
			var c Cell
			text, c.Header = strings.CutPrefix(text, "!")
			text, rows, _ := strings.Cut(text, "^")
			text, columns, _ := strings.Cut(text, ">")
			c.Text = text
			c.Rows, _ = strconv.Atoi(rows)
			c.Columns, _ = strconv.Atoi(columns)
			row.Cells = append(row.Cells, c)
		}
		t = append(t, row)
	}
	return t
}

func statements(t testing.TB, table Table) []Statement {
	t.Helper()
	all, err := table.Statements(date.Parser{})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestRowsAreLaidOutWithTheirColumnNames(t *testing.T) {
	// In what is wanted, "#" stands before a title and "~" before a note.
	for name, c := range map[string]struct{ table, want string }{
		"a plain header": {
			"Shelter|Status|Pets\nArmory|Open|\n||\nGym|Full|✓", "Shelter: Armory; Status: Open\nShelter: Gym; Status: Full; Pets: ✓"},
		"a header in unknown words": {"Refugio|Ciudad|Encargado\nArmería|Lugo|Ana", "Refugio: Armería; Ciudad: Lugo; Encargado: Ana"},
		"titles, remarks and notes": {
			"Storm shelters\nPrepared by:|R. Ortiz\n\nShelter|Status|Beds\nArmory|Open|40\n\n* Beds are counted at night.",
			"#Storm shelters\n~Prepared by: R. Ortiz\nShelter: Armory; Status: Open; Beds: 40\n~* Beds are counted at night."},
		"a remark without a colon": {
			"Duty officer|R. Ortiz\nShelter|Status|Beds\nArmory|Open|40", "~Duty officer: R. Ortiz\nShelter: Armory; Status: Open; Beds: 40"},
		"cells merged down": {
			"!Town|!Site|!Status|!Pets\nLyle^2|Gym|Closed^2|No\nHall|Yes",
			"Town: Lyle; Site: Gym; Status: Closed; Pets: No\nTown: Lyle; Site: Hall; Status: Closed; Pets: Yes"},
		"a cell merged across": {"Site|Sat|Sun\nGym|Closed>2\nHall|9-5|9-1", "Site: Gym; Sat / Sun: Closed\nSite: Hall; Sat: 9-5; Sun: 9-1"},
		"two marked header rows": {
			"!Site^2|!Monday>2\n!Opens|!Closes\nGym|8 a.m.|5 p.m.", "Site: Gym; Monday Opens: 8 a.m.; Monday Closes: 5 p.m."},
		"three unmarked header rows": {
			"Site^3|Beds>4\nAdult>2|Child>2\nUsed|Free|Used|Free\nGym|1|2|3|4",
			"Site: Gym; Beds Adult Used: 1; Beds Adult Free: 2; Beds Child Used: 3; Beds Child Free: 4"},
		"two header rows saved as CSV": {
			"Site|Mon||Tue|\n|From|To|From|To\nGym|8:00|17:00|9:00|12:00",
			"Site: Gym; Mon From: 8:00; Mon To: 17:00; Tue From: 9:00; Tue To: 12:00"},
		"one group above the header": {"|Beds>2\nSite|Used|Free\nGym|1|2", "Site: Gym; Beds Used: 1; Beds Free: 2"},
		"a merged name over plain rows": {
			"Site|Address>2\nGym|Elm Way|Lyle\nHall|Oak Way|Dale",
			"Site: Gym; Address: Elm Way; Address: Lyle\nSite: Hall; Address: Oak Way; Address: Dale"},
		"a repeated header": {"Site|Status\nGym|Open\nSITE|STATUS\nHall|Closed", "Site: Gym; Status: Open\nSite: Hall; Status: Closed"},
		"sections and their total": {
			"Site|Beds\nOpen now>2\nGym|10\nClosed>2\nHall|20\nTotal|30",
			"Open now: Site: Gym; Beds: 10\nClosed: Site: Hall; Beds: 20\nTotal; Beds: 30"},
		"sections saved as CSV": {"Site|Beds\nNorth|\nGym|10\nSouth|\nHall|20", "North: Site: Gym; Beds: 10\nSouth: Site: Hall; Beds: 20"},
		"a row that is not filled in": {
			"Site|Beds\nGym|10\nArmory|\nHall|20", "Site: Gym; Beds: 10\nSite: Armory\nSite: Hall; Beds: 20"},
		"a first row that is not filled in": {"Site|Beds\nArmory|\nHall|20", "Site: Armory\nSite: Hall; Beds: 20"},
		"a note between rows": {
			"Site|Beds\nGym|10\nThe next two open at dusk.>2\nHall|20", "Site: Gym; Beds: 10\n~The next two open at dusk.\nSite: Hall; Beds: 20"},
		"names and values": {"Deaths|2\nHomes without power|1,200", "Deaths: 2\nHomes without power: 1,200"},
		"the record of a thing": {"Shelter|Lyle Gym\nStatus|Open\nPets|No",
			"Shelter: Lyle Gym\nShelter: Lyle Gym; Status: Open\nShelter: Lyle Gym; Pets: No"},
		"row headers":      {"!Curfew|Dusk to dawn\n!Water|Boil it", "Curfew: Dusk to dawn\nWater: Boil it"},
		"an empty corner":  {"|2023|2024\nFloods|3|5", "Floods; 2023: 3; 2024: 5"},
		"no header at all": {"Gym|4 Elm Way|Open\nHall|9 Oak Way|Closed", "Gym; 4 Elm Way; Open\nHall; 9 Oak Way; Closed"},
		"tables one below the other": {
			"Shelters\nSite|Beds\nGym|10\n\nRoads\nRoad|Status|Detour\nElm Way|Closed|Oak Way",
			"#Shelters\nSite: Gym; Beds: 10\n#Roads\nRoad: Elm Way; Status: Closed; Detour: Oak Way"},
		"an empty row within a table": {
			"Site|Town|Host\n\nGym|Lyle|Red Cross\n\nMill Road School|Dale|County",
			"Site: Gym; Town: Lyle; Host: Red Cross\nSite: Mill Road School; Town: Dale; Host: County"},
		"tables side by side": {
			"Site|Status||Road|Status\nGym|Open||Elm Way|Closed", "Site: Gym; Status: Open\nRoad: Elm Way; Status: Closed"},
		"an empty column within a table": {"Site|Town||Status|Pets\nGym|Lyle||Open|No", "Site: Gym; Town: Lyle; Status: Open; Pets: No"},
		"a list":                         {"!Closed roads\nElm Way\nOak Way", "Closed roads: Elm Way\nClosed roads: Oak Way"},
		"lines of text":                  {"Advice\nBoil all tap water first.", "#Advice\n~Boil all tap water first."},
		"rumors with their answers": {
			"Heard|Rumors|Fact\nMonday|The dam broke.|It holds.\nToday|Gas is gone.|", "~Rumor: The dam broke.\n~Fact: It holds. (Heard: Monday)"},
		"units below the header": {"Gauge|Stage|Flow\n|(ft)|(cfs)\nLyle|12.1|900", "Gauge: Lyle; Stage (ft): 12.1; Flow (cfs): 900"},
		"a record with figures": {
			"Incident|Elm Fire\nAcres|310\nCause|Lightning\nStart date|3/14/25",
			"Incident: Elm Fire\nIncident: Elm Fire; Acres: 310\nIncident: Elm Fire; Cause: Lightning\nIncident: Elm Fire; Start date: 3/14/25"},
		"a bare name among sections in capitals": {
			"Road|Status\nEAST|\nOak Way|\nElm Way|Open\nWEST|\nAsh Way|Open",
			"EAST: Road: Oak Way\nEAST: Road: Elm Way; Status: Open\nWEST: Road: Ash Way; Status: Open"},
		"a form of four columns": {
			"Incident|Elm Fire|Status|Active\nLocation|Lyle|Contact|R. Ortiz\nCause||Start time|noon",
			"Incident: Elm Fire; Status: Active\nLocation: Lyle; Contact: R. Ortiz\nCause; Start time: noon"},
		"four columns with names in only one": {
			"Service|Host|Town|Lead\nShelter|Red Cross|Lyle|Ana", "Service: Shelter; Host: Red Cross; Town: Lyle; Lead: Ana"},
		"only a header": {"Site|Status", ""},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, s := range statements(t, draw(c.table)) {
				got = append(got, map[fact.Role]string{fact.Heading: "#", fact.Prose: "~"}[s.Role]+s.Text)
			}
			if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRowIsDatedOnlyByWhenItWasWritten(t *testing.T) {
	for table, want := range map[string]string{
		"Site|Last updated\nGym|2025-03-10T16:00:00Z":                      "2025-03-10 16:00 UTC",
		"Site|Reported|EditDate\nGym|2025-03-01|2025-03-10":                "2025-03-10",
		"Site|Reported|Updated\nHall||2025-03-09\nGym|2025-03-01|":         "2025-03-01",
		"Shelters as of 2025-03-10\nSite|Status\nGym|Open":                 "2025-03-10",
		"Status|Open\nLast updated|2025-03-10\nPets|No":                    "2025-03-10",
		"Date|Time|Update\n3/14/2025|0915|The bridge is shut.":             "2025-03-14 09:15 UTC",
		"Gauge|Stage|Time measured\nLyle|12.1|2025-03-10 16:00":            "2025-03-10 16:00 UTC",
		"Site|Action taken\nGym|2025-03-10":                                "undated",
		"Site^2|Beds>2\nFree|Last updated\nGym|4|2025-03-10":               "2025-03-10",
		"Site^2|Next>2\nMeal|Update\nGym|noon|2025-03-10":                  "undated",
		"Site|Beds|Updated\nGym|4|2025-03-10\nHall|5|2025-03-09\nTotal|9|": "2025-03-10",
		"County|Reported\nLyle|2024":                                       "undated",
		"Site|Updated\nGym|this morning":                                   "undated",
		"Site|Expected to reopen|Opened\nGym|2025-03-10|2025-03-01":        "undated",
		"Site|Next update|Updated deadline\nGym|2025-03-10|3/14/25":        "undated",
		"Site|Date|Time\nGym|2025-03-10|9:00":                              "undated",
	} {
		all := statements(t, draw(table))
		if got := all[len(all)-1].When.String(); got != want {
			t.Errorf("%q: got %s, want %s", table, got, want)
		}
	}
}

func TestLongRowIsCutBetweenFieldsAndKeepsItsSubject(t *testing.T) {
	long := strings.Repeat("word ", 120)
	all := statements(t, draw("Site|Notes|Access|Status\nGym|"+long+"|"+long+"|Open"))
	if len(all) != 2 {
		t.Fatalf("got %d statements, want 2", len(all))
	}
	if !strings.HasPrefix(all[1].Text, "Site: Gym; Access: word") {
		t.Errorf("the second is %.40q", all[1].Text)
	}
}

func TestLongMergedCellIsGivenOnce(t *testing.T) {
	long := strings.Repeat("word ", 20_000)
	size := 0
	for _, s := range statements(t, draw("!Notes|!Site\n"+long+"^99999|Gym"+strings.Repeat("\nHall", 1000))) {
		size += len(s.Text)
	}
	if size > 5*len(long) {
		t.Errorf("a cell of %d bytes gave %d", len(long), size)
	}
}

func TestHugeSpansAreRefused(t *testing.T) {
	_, err := draw(strings.Repeat("a>999^99999|", 500) + strings.Repeat("\nb", 5000)).Statements(date.Parser{})
	if err == nil {
		t.Error("no error")
	}
}

func TestNoValueIsLost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"", "", "Site", "Status", "Open", "12", "Total", "Note:", "Updated", "3/14/2025", "It is shut for now."})
		cell := rapid.Custom(func(t *rapid.T) Cell {
			span := rapid.SampledFrom([]int{-1, 0, 0, 0, 0, 2, 3, 1 << 40})
			return Cell{Text: text.Draw(t, "text"), Header: rapid.Bool().Draw(t, "th"),
				Rows: span.Draw(t, "rows"), Columns: span.Draw(t, "columns")}
		})
		var table Table
		for i, cells := range rapid.SliceOfN(rapid.SliceOfN(cell, 0, 5), 0, 8).Draw(t, "rows") {
			table = append(table, Row{Number: i + 1, Cells: cells})
		}
		table = append(table, Row{Number: len(table) + 1, Cells: []Cell{{Text: "77 Last Way"}}})
		all, err := table.Statements(date.Parser{})
		if err == nil && !strings.Contains(fmt.Sprint(all), "77 Last Way") {
			t.Fatalf("the last row is not in %v", all)
		}
	})
}

func BenchmarkStatements(b *testing.B) {
	for _, rows := range []int{1000, 10_000} {
		table := draw("Site|Address|Status|Beds|Updated" + strings.Repeat("\nGym|4 Elm Way|Open|120|2025-03-10 16:00", rows))
		b.Run(strconv.Itoa(rows), func(b *testing.B) {
			for b.Loop() {
				statements(b, table)
			}
		})
	}
}
