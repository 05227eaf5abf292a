package scope

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/text"
	"factflow/internal/text/sentence"
)

func document(title string, date fact.Date, text string, disasters ...int) *fact.Document {
	doc := &fact.Document{Title: title, Date: date, Text: text, Disasters: disasters}
	doc.Sentences = sentence.Split(*doc)
	return doc
}

var (
	stormRelease = document("Aid for Mississippians", "2031-09-02", "WASHINGTON – FEMA is helping people hit by Hurricane Zelda in Hancock, Tishomingo, Pearl River and Washington counties, and will go on doing so.\n"+
		"A center is open in Biloxi, Miss. on weekdays.\nMail appeals to Box 1, Laurel, MD 20707.\nCrews from Ohio have arrived.", 7001)
	notice      = document("7001-DR Amendment 2", "2031-09-09", "The notice is amended to include the following areas.\nStone and George Counties for Individual Assistance.", 7001)
	fireRelease = document("Funds to Fight the Elk Ridge Fire", "2030-07-01", "OAKLAND, Calif. – FEMA will help Oregon fight the Elk Ridge Fire, which is burning in Deschutes County and threatens homes there.\nThe grant covers camps.")
	roundup     = document("Hurricane Zelda: One Week On", "2031-09-05", "Help goes on.\nAlabama:\nFour centers are open.\nLouisiana:\nSix centers are open.\nIn Texas, power is back. Schools have reopened.")
	advice      = document("How to appeal", "", "You have sixty days to write to FEMA.")
	biography   = document("Ann Lee", "", "Ann Lee is a painter who was born in Utah. She lives in Utah.")
)

func gazetteer() *Gazetteer {
	return NewGazetteer([]fact.Document{*stormRelease, *notice, *fireRelease, *roundup, *advice, *biography})
}

func sentenceWith(t *testing.T, doc *fact.Document, words string) int {
	t.Helper()
	i := slices.IndexFunc(doc.Sentences, func(s fact.Sentence) bool { return strings.Contains(s.In(doc.Text), words) })
	if i < 0 {
		t.Fatalf("no sentence has %q", words)
	}
	return i
}

func TestOfTextFindsNamesHoweverWritten(t *testing.T) {
	g := gazetteer()
	for claim, want := range map[string]string{
		"West Virginians and people in N.J. can apply":   "[NJ WV] [] []",
		"zelda wrecked biloxi":                           "[MS] [zelda] [biloxi]",
		"ZELDA HIT TX":                                   "[TX] [zelda] []",
		"the elk ridge fire is out":                      "[] [elk ridge] []",
		"Tropical Storm Yann hit Washington County, Vt.": "[VT] [yann] [washington]",
		"Deschutes County gets aid.":                     "[OR] [] [deschutes]",
		"Deschutes County gets aid for Zelda.":           "[] [zelda] [deschutes]",
		"Hurricane Season Is Over":                       "[] [] []",
		"PA and IA grants are ok in or near Kansas City": "[] [] []",
		"George Washington was in Washington, D.C.":      "[] [] []",
		"a stone hit the Lakeside Fire Department":       "[] [] []",
	} {
		if s := g.OfText(claim); fmt.Sprint(s.States, s.Events, s.Places) != want {
			t.Errorf("%q: got %+v, want %s", claim, s, want)
		}
	}
}

func TestElsewhereIsOnlyAnotherDisasterOrState(t *testing.T) {
	g := gazetteer()
	for _, c := range []struct {
		claim    string
		doc      *fact.Document
		sentence string
		want     bool
	}{
		{"Mississippi has a center.", stormRelease, "A center", false},
		{"Washington has a center.", stormRelease, "FEMA is helping", true},
		{"Mississippians can appeal by mail.", stormRelease, "Mail", false},
		{"Crews came to Mississippi.", stormRelease, "Crews", false},
		{"Hurricane Yann victims get help.", stormRelease, "A center", true},
		{"The 2035 hurricane brought crews.", stormRelease, "Crews", true},
		{"Crews stay until 2035.", stormRelease, "Crews", false},
		{"Flood victims have a center.", stormRelease, "A center", false},
		{"Earthquake victims have a center.", stormRelease, "A center", true},
		{"Stone County gets Zelda aid.", notice, "Stone", false},
		{"Hurricane Yann aid is growing.", notice, "Stone", true},
		{"DR-7002 was amended.", notice, "Stone", true},
		{"California got a grant.", fireRelease, "The grant", true},
		{"Zelda grants cover camps.", fireRelease, "The grant", true},
		{"Alabama has six centers.", roundup, "Six", true},
		{"Louisiana has six centers.", roundup, "Six", false},
		{"Schools are open in Alabama.", roundup, "Schools", true},
		{"Texans have sixty days after Zelda.", advice, "sixty", false},
		{"Ann Lee was born in Maine.", biography, "born", false},
	} {
		evidence := g.OfSentence(c.doc, sentenceWith(t, c.doc, c.sentence), g.OfDocument(c.doc))
		if fit := Match(g.OfText(c.claim), evidence); fit.Elsewhere() != c.want {
			t.Errorf("%q against %q: %+v from %+v", c.claim, c.sentence, fit, evidence)
		}
	}
}

func TestListingTellsFullListsFromOpenOnes(t *testing.T) {
	const claim, left = "Noble County gets aid.", "[Noble] 2 %t Adams County gets aid."
	full, open := fmt.Sprintf(left, true), fmt.Sprintf(left, false)
	g := gazetteer()
	for _, c := range []struct{ claim, text, want string }{
		{claim, "Aid goes to Adams and Brown counties, including renters.", full},
		{claim, "Aid goes to the counties of Adams and Brown.", full},
		{claim, "Aid goes to these counties:\n- Adams\n- Brown", full},
		{claim, "Aid goes to many counties, including Adams and Brown.", open},
		{claim, "Aid goes to Adams and Brown counties, among others.", open},
		{claim, "Adams and Brown counties were added.", open},
		{claim, "It covers Adams County and Brown County.\nIt covers Noble County and Pike County.", open},
		{claim, "Aid goes to all except Adams and Brown counties.", ""},
		{claim, "Aid goes to Adams County.", ""},
		{claim, "Aid goes to Noble, Adams or St. Joseph County.", "[] 3 true " + claim},
		{"Van Wert is one of the counties with aid.", "Aid goes to Adams and Brown counties.", "[Van Wert] 2 true Adams is one of the counties with aid."},
		{"Biloxi gets aid.", "Aid goes to Adams and Brown counties.", ""},
	} {
		got := ""
		if l, ok := g.Listing(text.Verbatim(c.claim), document("Aid", "", c.text), 0); ok {
			got = fmt.Sprintf("%v %d %t %s", l.Missing, l.Size, l.Exhaustive, l.Rewritten)
		}
		if got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.claim, c.text, got, c.want)
		}
	}
	if l, ok := g.Listing(text.Verbatim(claim), notice, sentenceWith(t, notice, "Stone")); !ok || l.Exhaustive {
		t.Errorf("an amendment gave %+v, %t", l, ok)
	}
}

func TestAnyTextFitsItselfAndItsOwnList(t *testing.T) {
	pieces := append(strings.Fields("Hurricane Zelda zelda County counties of and , . : Adams Brown St. Fire the in Ohio N.C. 2031 DR-7001 flood city ’s is among É"), "\n", "\n- ", "\xff")
	texts := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30), func(s []string) string { return strings.Join(s, " ") }))
	testenv.Property(t, func(t *rapid.T) {
		claim, doc := texts.Draw(t, "claim"), document(texts.Draw(t, "title"), "", texts.Draw(t, "text"))
		g := NewGazetteer([]fact.Document{*doc})
		if s := g.OfText(claim); Match(s, s).Elsewhere() || Match(s, Scope{}).Elsewhere() {
			t.Fatalf("%+v is elsewhere", s)
		}
		for i := range doc.Sentences {
			if s := g.OfSentence(doc, i, g.OfDocument(doc)); !slices.IsSorted(s.States) || !slices.IsSorted(s.Events) || !slices.IsSorted(s.Places) {
				t.Fatalf("%+v is not sorted", s)
			}
			if l, ok := g.Listing(text.Verbatim(claim), doc, i); ok && (l.Size < 2 || len(l.Missing) == 0 && l.Rewritten != claim) {
				t.Fatalf("got %+v", l)
			}
		}
	})
}
