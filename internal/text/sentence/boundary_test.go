package sentence

import (
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
)

func texts(doc fact.Document) []string {
	var out []string
	for _, s := range Split(doc) {
		out = append(out, s.In(doc.Text))
	}
	return out
}

// Each case is a paragraph with ¦ where a sentence ends.
func TestBoundaries(t *testing.T) {
	tests := map[string][]string{
		"plain stops, questions and cries end sentences": {
			"The levee held. ¦ Did the bridge? ¦ It did! ¦ 40 crews checked it.",
			"Se abrió el refugio. ¦ ¿Necesita ayuda? ¦ Llame hoy.",
		},
		"a short month runs on to its day": {
			"The shelter opened on Oct. 19 and shut on Nov. 2. ¦ Nobody was turned away.",
			"Rain began in Sept. ¦ Rivers rose for a month.",
		},
		"a time runs on to its day or zone": {
			"Doors shut at 5 p.m. Monday and open at 8 a.m. CDT on Friday.",
			"Lines open at 6 a.m. Eastern Time and close at 9 p.m. (local time) each day.",
			"Hours are 9 a.m. – 4 p.m. Mon.–Fri. and 9 a.m. – 1 p.m. Sat. until spring.",
		},
		"a time can end a sentence": {
			"It is open from 7 a.m. to 7 p.m. ¦ The center has ramps.",
			"On Friday, the site closes at 6 p.m. ¦ Renters may still call.",
			"Agents answer until 9 p.m. MT. ¦ Interpreters are on hand.",
			"Curfew starts at 9 p.m. ¦ Local police will patrol.",
		},
		"a time that opens a sentence does not end it": {"On Sunday at 4 a.m. Gov. Reyes ordered the town cleared."},
		"U.S. runs on to a name but not to an opener": {
			"Loans come from the U.S. Small Business Administration.",
			"It was the wettest storm in the U.S. ¦ Many roads are shut.",
			"Los préstamos de EE. UU. siguen disponibles.",
		},
		"names keep their titles, initials and suffixes": {
			"Joseph R. Biden, Jr. declared an emergency for St. Clair County.",
			"Lt. Gov. Ana A. Ortiz met Chief Advisor Dr. Brown at Ft. Myers.",
		},
		"a name goes on after a suffix, a county or a company": {
			"Banks shut on Martin Luther King Jr. Day and Birch Co. Transit will not run. ¦ Parking is free.",
			"The Birch Co. Sheriff said that Oak Twp. Hall is open and Birch Cty. Schools are not.",
			"The Elm St. Bridge is shut, as is Lincoln Elem. School in Pt. Pleasant.",
			"Ask the Health Dept. Annex for a kit from Miller Bros. Hardware on Friday.",
		},
		"a suffix, a county or a company can end a sentence": {
			"Roads are shut in Birch Co. ¦ Crews are out.",
			"The order was signed by Sam Hale Jr. ¦ It ends on Friday.",
			"Kits are at the Health Dept. ¦ Bring a bottle.",
			"The plant belongs to Acme Inc. ¦ Production has stopped.",
		},
		"a category's letter is no initial": {
			"Funds cover Categories A and B. ¦ Counties must apply.",
			"Funds cover Categories C-G. ¦ Counties must apply.",
		},
		"numbers and citations of law stay whole": {
			"Amendment No. 4 adds $2.1 billion under 44 C.F.R. Part 206 and Pub. L. No. 100-707.",
			"No. ¦ Grants are not loans.",
			"The disaster's number is 4999. ¦ Quote it when calling.",
		},
		"a dateline belongs to its sentence": {"OAKLAND, Calif. – The fire is out.", "RALEIGH, N.C. — Aid is coming."},
		"a street runs on to its town": {
			"Go to 205 S. Main St. Council Bluffs, Iowa.",
			"Go to 18 Elm St. ¦ Parking is free.",
		},
		"words spelt like abbreviations end sentences": {
			"Apply at DisasterAssistance.gov. ¦ Next, wait for a call.",
			"Floodwater can make you ill. ¦ Boil it first.",
		},
		"closing quotes and brackets stay with their sentence": {
			"She said, “Leave now.” ¦ Most did. ¦ (A few stayed.) ¦ All are safe.",
			`"Is it over?" asked the mayor.`,
			"**Bring proof.** ¦ A bill will do.",
		},
		"an aside or a short quotation is not split": {
			"Call the desk (Is it urgent? Dial 911.) before noon.",
			"The sign read “Stop. Turn back.” in red.",
		},
		"a long quotation is split":        {"“We have sent water to every county that asked for it. ¦ More will come this week,” he said."},
		"a stray bracket swallows nothing": {"Roads (mostly rural are shut. ¦ Crews are out."},
		"an ellipsis ends a sentence only before a new one": {
			"The water rose... and rose . . . ¦ Then it fell.",
			"A WARNING COVERS THE COAST... INCLUDING THE KEYS.",
		},
		"references stay with their sentence": {"The loss was large.[7][8] ¦ This is an estimate. [9] ¦ It may grow."},
		"a section number is no sentence":     {"IV. Comments are due in a month."},
		"text without capitals is split too":  {"the dam broke at 5 a.m. today. ¦ get out now"},
	}
	for name, cases := range tests {
		t.Run(name, func(t *testing.T) {
			for _, c := range cases {
				want := strings.Split(c, " ¦ ")
				if got := texts(fact.Document{Text: strings.Join(want, " ")}); !slices.Equal(got, want) {
					t.Errorf("got  %q\nwant %q", got, want)
				}
			}
		})
	}
}

func TestSentencesWithoutASpaceBetweenThem(t *testing.T) {
	for _, want := range [][]string{
		{"The road is open.", "Drivers should go slowly."},
		{"See Ready.Gov or write to Pat.Green@example.org today."},
		{"请撤离。", "道路已关闭。"},
	} {
		if got := texts(fact.Document{Text: strings.Join(want, "")}); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}
