package openfema

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/source/fema"
	"factflow/internal/text/state"
)

// A designation is one row: an area of a disaster, with the disaster's own facts repeated.
type designation struct {
	DisasterNumber                                      int
	State, DeclarationType, DeclarationTitle            string
	IncidentType, DesignatedArea                        string
	DeclarationDate, IncidentBeginDate, IncidentEndDate stamp
	LastIAFilingDate, DisasterCloseoutDate, LastRefresh stamp
	// A flag is nil when $select left it out, which is not the same as false.
	IHProgramDeclared, IAProgramDeclared *bool
	PAProgramDeclared, HMProgramDeclared *bool
}

var programs = [...]string{"Individual Assistance", "Public Assistance", "Hazard Mitigation assistance"}

// What the rows say of a program in an area. The greater wins when an area has several rows.
const (
	untold = iota
	withheld
	granted
)

type area struct {
	name     string
	programs [len(programs)]int
	deadline stamp
}

func (d designation) programs() [len(programs)]int {
	told := func(flag *bool) int {
		switch {
		case flag == nil:
			return untold
		case *flag:
			return granted
		}
		return withheld
	}
	// FEMA counts an area as having Individual Assistance if either flag is set.
	individual := max(told(d.IHProgramDeclared), told(d.IAProgramDeclared))
	if individual == withheld && (d.IHProgramDeclared == nil || d.IAProgramDeclared == nil) {
		individual = untold
	}
	return [...]int{individual, told(d.PAProgramDeclared), told(d.HMProgramDeclared)}
}

func declarationDocuments(rows []designation, w window) ([]fact.Document, error) {
	var order []int
	groups := map[int][]designation{}
	for i, row := range rows {
		if row.DisasterNumber == 0 || row.State == "" || row.DeclarationType == "" {
			return nil, fmt.Errorf("row %d lacks disasterNumber, state or declarationType; "+
				"ask for version 2 of the data set, without $select", i+1)
		}
		if groups[row.DisasterNumber] == nil {
			order = append(order, row.DisasterNumber)
		}
		groups[row.DisasterNumber] = append(groups[row.DisasterNumber], row)
	}
	var docs []fact.Document
	for _, number := range order {
		whole := w.whole(number == rows[0].DisasterNumber, number == rows[len(rows)-1].DisasterNumber)
		docs = append(docs, declarationDocument(groups[number], whole))
	}
	return docs, nil
}

func declarationDocument(rows []designation, whole bool) fact.Document {
	d := slices.MaxFunc(rows, func(a, b designation) int { return cmp.Compare(a.LastRefresh, b.LastRefresh) })
	where := cmp.Or(state.Name(d.State), d.State)
	event := titleCase(cmp.Or(d.DeclarationTitle, d.IncidentType, "disaster"))
	code := fmt.Sprintf("%s-%d-%s", d.DeclarationType, d.DisasterNumber, d.State)
	name := fmt.Sprintf("%s %s (%s)", where, event, code)

	var t text
	kind := cmp.Or(declarationKinds[d.DeclarationType], "A declaration")
	t.say("%s was made for %s on %s for %s (FEMA disaster %d, %s).", kind, where, d.DeclarationDate.words(), event, d.DisasterNumber, code)
	t.say("The incident type of %s is %s.", name, strings.ToLower(strings.ReplaceAll(d.IncidentType, "(s)", "s")))
	declared, ended := d.DeclarationDate.date(), d.IncidentEndDate.date()
	if ended == "" || ended > declared {
		t.say("The incident period of %s began on %s.", name, d.IncidentBeginDate.words())
		t.sayOn(ended, "The incident period of %s ended on %s.", name, ended.InWords())
	} else {
		t.say("The incident period of %s began on %s and ended on %s.", name, d.IncidentBeginDate.words(), ended.InWords())
	}
	t.sayOn(d.DisasterCloseoutDate.date(), "FEMA closed out the finances of %s on %s.", name, d.DisasterCloseoutDate.words())
	areas := areasOf(rows)
	t.deadlines(d, areas, name)
	t.lists(areas, name, whole)
	t.designations(areas, where, code)

	return fact.Document{
		Title: name,
		// The last refresh is a reload of the whole data set, so it dates only rows that were asked for without their own date.
		Date:      cmp.Or(declared, d.LastRefresh.date()),
		Text:      t.lines.String(),
		Entries:   t.entries,
		Disasters: []int{d.DisasterNumber},
	}
}

var declarationKinds = map[string]string{
	"DR": "A major disaster declaration", "EM": "An emergency declaration",
	"FM": "A fire management assistance declaration", "FS": "A fire suppression authorization",
}

// areasOf merges the rows of each area, and sorts by name so that the text does not depend on their order.
func areasOf(rows []designation) []area {
	areas := map[string]area{}
	for _, row := range rows {
		name := areaName(row.DesignatedArea)
		a := area{name: name, deadline: max(areas[name].deadline, row.LastIAFilingDate)}
		for p, status := range row.programs() {
			a.programs[p] = max(areas[name].programs[p], status)
		}
		areas[name] = a
	}
	delete(areas, "") // rows that name no area
	return slices.SortedFunc(maps.Values(areas), func(a, b area) int { return cmp.Compare(a.name, b.name) })
}

// lists names the areas of each program. Only a list that is known to be whole may rule an area out.
func (t *text) lists(areas []area, name string, whole bool) {
	const longest = 40 // areas in a sentence that a model can still read whole
	for p, program := range programs {
		var names []string
		told := len(areas) > 0
		for _, a := range areas {
			if a.programs[p] == granted {
				names = append(names, a.name)
			}
			told = told && a.programs[p] != untold
		}
		if whole && told && !slices.Contains(names, statewide) {
			t.say("%s", fema.DesignatedAreas(names, longest, program, name))
		}
	}
}

func (t *text) designations(areas []area, where, code string) {
	var wide area
	if i := slices.IndexFunc(areas, func(a area) bool { return a.name == statewide }); i >= 0 {
		wide = areas[i]
	}
	for _, a := range areas {
		var has, lacks []string
		for p, status := range a.programs {
			switch {
			case status == granted:
				has = append(has, programs[p])
			// A county's row and the statewide row each leave out what the other grants.
			case status == withheld && a.name != statewide && wide.programs[p] != granted:
				lacks = append(lacks, programs[p])
			}
		}
		subject := a.name + " in " + where
		if a.name == statewide {
			subject = where + ", statewide,"
		}
		t.say("%s is designated for %s under %s.", subject, english.WordSeries(has, "and"), code)
		t.say("%s is not designated for %s under %s.", subject, english.WordSeries(lacks, "or"), code)
	}
}

const statewide = "Statewide"

var (
	metroArea = regexp.MustCompile(`\s*\(in \(?P?\)?MSA[^)]*\)`)
	areaKind  = regexp.MustCompile(`\s*\((County|Parish|Borough|Census Area|Municipio|Municipality|Island|District|Indian Reservation)\)`)
)

// areaName turns "Kent (County)(in PMSA 6480)" into "Kent County".
func areaName(designated string) string {
	name := strings.ReplaceAll(metroArea.ReplaceAllString(designated, ""), "(County-equivalent)", "")
	return oneLine(areaKind.ReplaceAllString(name, " $1"))
}

// titleCase undoes the capitals in which the API writes the names of events.
func titleCase(s string) string {
	words := strings.Fields(s)
	for i, word := range words {
		switch lower := strings.ToLower(word); {
		case i > 0 && slices.Contains([]string{"and", "of", "the", "in", "from", "to"}, lower):
			words[i] = lower
		case !strings.ContainsFunc(word, unicode.IsDigit): // COVID-19 stays
			var before rune
			words[i] = strings.Map(func(r rune) rune {
				if !unicode.IsLetter(before) && before != '\'' {
					r = unicode.ToUpper(r)
				}
				before = r
				return r
			}, lower)
		}
	}
	return strings.Join(words, " ")
}
