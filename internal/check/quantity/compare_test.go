package quantity

import (
	"cmp"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// written is a Tuesday.
const written = "2025-11-04"

func compareEnglish(claim, sentence, context string, day fact.Date) Comparison {
	return Compare(text.Verbatim(claim), text.Verbatim(sentence), text.Verbatim(context), day)
}

func TestCompareRelatesFigures(t *testing.T) {
	for _, test := range []struct {
		claim, sentence string
		want            Relation
	}{
		{"The bridge is shut.", "The bridge shut on Nov. 2.", None},
		{"40 barns burned.", "Crews used 12 helicopters.", None},
		{"The grant is $500.", "The grant takes 10 days.", None},

		{"Repairs cost $344 million.", "Repairs cost $343.6 million.", Agrees},
		{"Repairs cost about $340M.", "Repairs cost $343.6 million.", Agrees},
		{"Repairs cost $343.6 million.", "Repairs cost $344 million.", Open},
		{"Repairs cost $3.4bn.", "Repairs cost $3.4 million.", Differs},
		{"repairs cost half a billion", "Repairs cost $500 million.", Agrees},
		{"A quarter million meals went out.", "Kitchens served 250,000 meals.", Agrees},
		{"Two hundred and fifty homes flooded.", "Water entered 250 houses.", Agrees},
		{"40 towns flooded.", "39 towns flooded.", Differs},
		{"The state pays three quarters.", "The state pays 75 percent.", Agrees},
		{"One in four wells is dry.", "Half of the wells are dry.", Differs},
		{"You get two months to appeal.", "Appeal within 60 days.", Agrees},
		{"You get three months to appeal.", "You have 60 days to appeal.", Differs},
		{"The fire is about 16 km away.", "The fire is 10 miles away.", Agrees},
		{"Expect 4 inches of rain.", "Expect 3 to 5 inches of rain.", Open},
		{"Expect over a foot of rain, up to 14 inches.", "Expect 3 to 5 inches of rain.", Differs},
		{"Damage is over $1 million.", "Damage is $2-3 million.", Agrees},

		{"The fire covers 4,263 acres.", "Acres Burned: 3935 | Percent Contained: 65", Differs},
		{"The fire is three quarters contained.", "Acres Burned: 3935 | Percent Contained: 75", Agrees},
		{"The water is over a meter deep, at 1.5 meters.", "Road: Mill Road. Depth (ft): about 2.", Differs},
		{"Expect 4 inches of rain.", "Rainfall in inches: 3 to 5", Open},
		{"The fire covers 3,000 acres.", "Acres Burned: 2000 | Percent Contained: 5", Differs},
		{"Over 2,000 personnel are on the fire.", "Personnel Involved: 2023 | Crews Involved: 9", Agrees},
		{"The dam was built in 1962.", "Dam: Alder. Year built: 1926.", Differs},
		{"The site is open 9 to 6.", "Hours: 9 to 5", Differs},
		{"The site is open until 6 p.m.", "The site runs from 8:30 to 5", Differs},
		{"The watch lasts until 6 a.m.", "A Flood Watch remains in effect until 600 AM EDT.", Agrees},
		{"The storm is near Alder at 5:15 p.m.", "The storm will be near Alder around 1015 PM CDT.", Differs},
		{"The lane is closed from 9 a.m. to 3 p.m.", "One lane is closed from 0900 hrs to 1500 hrs.", Agrees},
		{"Volunteers gave 1,500 hours.", "Volunteers gave 1500 hours.", Agrees},
		{"The warning is in effect until 5 PM.", "At 448 PM MDT, a spotter reported flooding.", None},
		{"The dam was completed in 1962.", "Dam: Alder; Completed: 1926", Differs},
		{"The last flood damaged 300 homes.", "Last flood: 2019", None},
		{"120 structures are close.", "Structures within 5 miles: 120", Agrees},
		{"The line is 30 miles long.", "Detroit, MI: 1,200", None},
		{"The fire covers 12,000 acres.", "Acres (thousands): 12", None},
		{"The fire covers 12 square miles.", "Square miles burned: 12", Agrees},
		{"Winds reach 45 mph.", "Wind (miles per hour): 45", Agrees},
		{"Volunteers gave 1,500 hours.", "Volunteers gave close to 1500 hours.", Agrees},
		{"The slide is 20 miles long.", "Mile marker: 12", None},
		{"The fire covers 300 acres.", "Acres burned: unknown. Engines: 40", None},

		{"More than 200 homes burned.", "More than 900 homes burned.", Agrees},
		{"More than 200 homes burned.", "200 homes burned.", Differs},
		{"At least 200 homes burned.", "200 homes burned.", Agrees},
		{"150 homes burned.", "More than 200 homes burned.", Differs},
		{"Fewer than 150 homes burned.", "More than 200 homes burned.", Differs},
		{"220 homes burned.", "More than 200 homes burned.", Open},
		{"900 homes burned.", "More than 200 homes burned.", Differs},
		{"Nearly 200 homes burned.", "194 homes burned.", Agrees},
		{"No more than 50 homes burned.", "60 homes burned.", Differs},
		{"Losses have not topped $5 million.", "Losses are $3 million.", Agrees},
		{"You can get up to $9,000.", "Grants cannot exceed $5,000.", Differs},
		{"You can get $2,000.", "You can get up to $5,000.", Open},
		{"Over 10 people died.", "Officials count 80 injuries and 4 deaths.", Differs},
		{"At the peak over 4 million homes were dark.", "2 million homes are dark, down from a peak of 4.2 million.", Agrees},
		{"Lake County gets $2 million.", "Lake County gets $7 million, and Pine County gets $3 million.", Differs},

		{"The dam failed on 10/19.", "The dam failed on the 19th of October.", Agrees},
		{"the dam failed oct 18th", "The dam failed Oct. 19, 2025.", Differs},
		{"The dam failed in mid-October.", "The dam failed on Oct. 15.", Agrees},
		{"The dam failed before Halloween.", "The dam failed on Oct. 15.", Agrees},
		{"The dam failed after Labor Day.", "The dam failed on Aug. 15.", Differs},
		{"The dam failed on Oct. 15.", "The dam failed in October.", Open},
		{"The dam failed on a Monday.", "The dam failed on Oct. 15.", Differs},
		{"The dam failed on Nov. 3.", "The dam failed yesterday.", Agrees},
		{"The dam failed in 2024.", "The dam failed on Oct. 15.", Differs},
		{"The school reopens Nov. 10.", "The school reopens next Monday.", Agrees},
		{"The school reopens tomorrow.", "The school reopens Nov. 10.", None},
		{"The flood began on May 3.", "The flood lasted from May 3 to June 9.", Agrees},
		{"The flood ended on May 3.", "The flood lasted from May 3 to June 9.", Differs},
		{"You have until November 19 to apply.", "You have until December 13 to apply.", Differs},
		{"You must apply by Dec 1.", "The deadline is December 13.", Differs},
		{"You can still apply on December 1.", "You have until December 13 to apply.", Agrees},
		{"You can still apply on December 20.", "The deadline is December 13.", Differs},
		{"The deadline is after Christmas.", "Apply by Jan. 9.", Agrees},
		{"The deadline is not Dec. 1.", "The deadline is Dec. 13.", Agrees},
		{"The deadline is Nov. 19.", "The deadline was extended from Nov. 19 to Dec. 13.", Differs},
		{"The May 3 storm hit Elm.", "The June 9 storm hit Elm.", None},

		{"The shelter opens at nine.", "Hours: 9 a.m. – 5 p.m.", Agrees},
		{"The shelter closes at 7pm.", "Hours: 9 a.m. – 5 p.m.", Differs},
		{"It is open 9 to 5.", "Hours: 9:00 a.m. to 5:00 p.m.", Agrees},
		{"It is open until 5 p.m. on Saturdays.", "It is open 8 a.m. to 5 p.m. weekdays and 9 a.m. to 1 p.m. Saturdays.", Differs},
		{"It is open on Sundays.", "It is open Mon. – Sat.", Differs},
		{"Call (800) 555-0142.", "Call 1-800-555-0142.", Agrees},
		{"Call 800-555-0143.", "Call 1-800-555-0142.", Differs},
		{"It is at 12 Elm Street.", "It is at 120 Elm St.", Differs},
		{"It was a Cat 3 storm.", "It landed as a Category 4 storm.", Differs},
	} {
		if got := compareEnglish(test.claim, test.sentence, "", written); got.Relation != test.want {
			t.Errorf("%q against %q: %+v, want %v", test.claim, test.sentence, got, test.want)
		}
	}
}

func TestCompareRewritesAndExplains(t *testing.T) {
	for _, test := range []struct{ claim, sentence, rewritten, reason string }{
		{"Aid is $5 million.", "Aid came to $5 million.", "", ""},
		{"Aid is more than $200 million.", "Aid is $344 million.", "Aid is $344 million.", "“$344 million” is more than $200 million"},
		{"Aid hasn't topped $2 million.", "Aid is over $3 million.", "Aid has reached over $3 million.", "the source gives “more than $3 million”, not “at most $2 million”"},
		{"Only six roads closed.", "Nearly 40 roads closed.", "Nearly 40 roads closed.", "the source gives “nearly 40”, not “six”"},
		{"There is a 30-day pause.", "The pause lasts 90 days.", "There is a 90-day pause.", "the source gives “90 days”, not “30-day”"},
		{"Apply by Dec 1.", "The deadline is December 13.", "Apply by December 13.", "the source gives “December 13”, not “Dec 1”"},
		{"You must apply before Thanksgiving.", "Apply by December 13.", "You must apply by December 13.", "the source gives “December 13”, not “before Thanksgiving”"},
		{"It fell in June.", "It fell on July 2.", "It fell on July 2.", "the source gives “July 2”, not “June”"},
		{"It fell on a Monday in October.", "It fell on Oct. 15.", "It fell on Oct. 15.", "the source gives “Oct. 15”, a Wednesday, not “a Monday”"},
		{"It closes at 3.", "Hours are 9 a.m.-6 p.m.", "It closes at 6 p.m.", "the source gives “6 p.m.”, not “3”"},
	} {
		got := compareEnglish(test.claim, test.sentence, "", written)
		if got.Rewritten != cmp.Or(test.rewritten, test.claim) || got.Reason != test.reason {
			t.Errorf("%q against %q: %q, because %s", test.claim, test.sentence, got.Rewritten, got.Reason)
		}
	}
}

func TestContextAnswersForFiguresThatNameTheEvent(t *testing.T) {
	const sentence = "Renters can apply."
	for _, test := range []struct {
		claim, context string
		paired, unseen int
	}{
		{"Renters hit by the May 3 storms can apply.", "Help after the storms of May 2-4", 1, 0},
		{"Renters hit by the May 3 storms can apply.", "Help after the storms of June 9", 0, 1},
		{"Renters hit in 2025 can apply.", "", 1, 0},
		{"Renters can apply under DR-1234.", "Notice 1234-DR", 1, 0},
		{"Renters can apply for $900.", "A grant of $900", 0, 0},
	} {
		got := compareEnglish(test.claim, sentence, test.context, written)
		if got.Figures != 1 || got.Paired != test.paired || got.Unseen != test.unseen {
			t.Errorf("%q in %q: %+v", test.claim, test.context, got)
		}
	}
}

func TestNoDateOfAListExcludesAnother(t *testing.T) {
	const sentence = "The clinic is shut on March 3, April 18, May 5, and June 9."
	for claim, differs := range map[string]bool{"The clinic is shut on June 9": false, "The clinic is shut on May 5": false, "The clinic is shut on May 6": true} {
		got := compareEnglish(claim, sentence, sentence, "2025-03-01")
		if (got.Relation == Differs) != differs {
			t.Errorf("%s: got %+v", claim, got)
		}
	}
}

func TestAnotherZoneOrRoadIsANeighbour(t *testing.T) {
	for claim, want := range map[string]bool{
		"Zone 9 is at level 2.": true,
		"Zone 8 is at level 3.": false,
	} {
		got := compareEnglish(claim, "Zone 8 is at level 2.", "", written)
		if got.Relation != Differs || got.Neighbour != want {
			t.Errorf("%q: got %+v", claim, got)
		}
	}
}
