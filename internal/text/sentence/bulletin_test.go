package sentence

import (
	"slices"
	"testing"

	"factflow/internal/fact"
)

func TestWeatherBulletins(t *testing.T) {
	const zones = "#ALDER-BIRCH- INCLUDING THE CITIES OF...ELMFORD...OAKLEY"
	const headline = "...ICE STORM WARNING IN EFFECT UNTIL 6 PM CST THIS EVENING..."
	testLayout(t, false, []layoutCase{
		{
			"a segment is headed by its zones, and its bullets stand under its headline",
			"123\nWWUS43 KXYZ 021452\nWSWXYZ\n\nKSZ001-002-\n022300-\n/O.CON.KXYZ.IS.W.0003.000000T0000Z-250202T2300Z/\nALDER-BIRCH-\n" +
				"INCLUDING THE CITIES OF...ELMFORD...OAKLEY\n952 AM CST SUN FEB 2 2025\n\n" +
				"...ICE STORM WARNING IN EFFECT UNTIL 6 PM CST\nTHIS EVENING...\n\nICE IS BUILDING UP.\n\n" +
				"* AMOUNTS...Half an inch...mainly\n  in the north.\n\n&&\n\n$$\n\n" +
				"KSZ003-022300-\nCEDAR-\n952 AM CST SUN FEB 2 2025\n\n...WARNING IS CANCELLED...\n\nLAT...LON 3906 8587\n      3886 8599\n",
			[]string{
				"heading: ALDER-BIRCH- INCLUDING THE CITIES OF...ELMFORD...OAKLEY", headline + " " + zones, "ICE IS BUILDING UP. " + zones,
				"item: AMOUNTS...Half an inch...mainly in the north. <" + headline + "> " + zones,
				"heading: CEDAR-", "...WARNING IS CANCELLED... #CEDAR-",
			},
		},
		{
			"each list of coasts has its own warning, and a summary has one fact a line",
			"ZCZC MIATCPAT1 ALL\nTTAA00 KNHC DDHHMM\n\nSUMMARY\n-------\nMAXIMUM WINDS...90 MPH\nMOVEMENT...NORTH AT 9 MPH\n\n" +
				"A Hurricane Warning is in effect for...\n* Gull Point to\nTern Inlet\n\nA Hurricane Watch is in effect for...\n* Heron Bay\n\nNNNN",
			[]string{
				"heading: SUMMARY", "MAXIMUM WINDS...90 MPH #SUMMARY", "MOVEMENT...NORTH AT 9 MPH #SUMMARY",
				"A Hurricane Warning is in effect for... #SUMMARY",
				"item: Gull Point to Tern Inlet <A Hurricane Warning is in effect for...> #SUMMARY",
				"A Hurricane Watch is in effect for... #SUMMARY", "item: Heron Bay <A Hurricane Watch is in effect for...> #SUMMARY",
			},
		},
		{
			"a note above it stays, and a segment without names has no heading",
			"Leave Zone A now.\n\nWGUS83 KXYZ 061647\nFLSXYZ\n\nINC071-071647-\nALDER-\n1147 AM EST SAT DEC 6 2025\n\nRivers are rising.\n\n$$\n\n" +
				"INC073-071647-\n1147 AM EST SAT DEC 6 2025\n\nRivers are falling.",
			[]string{"Leave Zone A now.", "heading: ALDER-", "Rivers are rising. #ALDER-", "Rivers are falling."},
		},
		{
			"the first bullet says what was issued",
			"WFUS53 KXYZ 262159\nTORXYZ\n\nThe weather service has issued a\n\n* Tornado Warning for...\n  Alder County...\n\n* Until 600 PM CDT.",
			[]string{
				"The weather service has issued a", "item: Tornado Warning for... Alder County... <The weather service has issued a>",
				"item: Until 600 PM CDT. <Tornado Warning for... Alder County...>",
			},
		},
		{
			"a river's readings stand under its name",
			"WGUS83 KXYZ 061647\nFLSXYZ\n\nINC071-071647-\n1147 AM EST SAT DEC 6 2025\n\nThe Flood Warning is cancelled for\n  The Ash River.\n" +
				"* Flood stage is 12.0 feet.",
			[]string{
				"The Flood Warning is cancelled for The Ash River.",
				"item: Flood stage is 12.0 feet. <The Flood Warning is cancelled for The Ash River.>",
			},
		},
	})
}

func TestABulletinAsItIsSent(t *testing.T) {
	got := describe(fact.Document{Text: "WWUS43 KXYZ 021452\r\r\nWSWXYZ\r\r\n\r\r\n...WARNING IN EFFECT UNTIL\r\r\nNOON...\r\r\n"})
	if !slices.Equal(got, []string{"...WARNING IN EFFECT UNTIL NOON..."}) {
		t.Errorf("got %q", got)
	}
}
