package sentence

import (
	"slices"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
)

// bulletinOf has an overview, and then a segment of one sentence for each list of event codes.
func bulletinOf(segments ...string) string {
	content := "WWUS43 KXYZ 021452\nWSWXYZ\n\nA storm is coming.\n\n"
	for _, codes := range segments {
		content += "KSZ001-022300-\n" + codes + "952 AM CST SUN FEB 2 2025\n\nIce is building up.\n\n$$\n\n"
	}
	return content
}

func expiries(doc fact.Document) (all []string) {
	doc.Sentences = Split(doc)
	for i := range doc.Sentences {
		expires := "never"
		if !doc.ExpiryOf(i).IsZero() {
			expires = doc.ExpiryOf(i).Format(time.Kitchen)
		}
		all = append(all, expires)
	}
	return all
}

func TestASegmentExpiresWithTheLastOfItsHazards(t *testing.T) {
	const (
		untilSix    = "/O.NEW.KXYZ.IS.W.0003.250202T1500Z-250202T1800Z/\n"
		untilNine   = "/O.CON.KXYZ.WI.Y.0004.000000T0000Z-250202T2100Z/\n"
		cancelled   = "/O.CAN.KXYZ.WS.A.0001.000000T0000Z-250202T2300Z/\n"
		openEnded   = "/O.EXT.KXYZ.FL.W.0002.250202T1000Z-000000T0000Z/\n"
		riverDown   = "/O.CAN.KXYZ.FL.W.0002.000000T0000Z-000000T0000Z/\n"
		riversCrest = "/ASHK1.1.ER.250202T1000Z.250202T1200Z.250202T1400Z.NO/\n"
	)
	for name, test := range map[string]struct{ segments, want []string }{
		"each has its own end":           {[]string{untilNine, untilSix}, []string{"9:00PM", "9:00PM", "6:00PM"}},
		"two hazards":                    {[]string{untilNine + untilSix}, []string{"9:00PM", "9:00PM"}},
		"a river's times do not count":   {[]string{untilSix + riversCrest}, []string{"6:00PM", "6:00PM"}},
		"until further notice":           {[]string{untilSix, untilSix + openEnded}, []string{"never", "6:00PM", "never"}},
		"a cancellation stays true":      {[]string{cancelled}, []string{"never", "never"}},
		"it outlasts what it calls off":  {[]string{cancelled + untilSix}, []string{"11:00PM", "11:00PM"}},
		"it calls off an open-ended one": {[]string{riverDown + untilSix}, []string{"never", "never"}},
		"a statement that has no hazard": {[]string{""}, []string{"never", "never"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := expiries(fact.Document{Text: bulletinOf(test.segments...)})
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestOnlyTheBulletinOnAPageExpires(t *testing.T) {
	above, below := strings.Repeat("Our office serves twelve counties ", 5)+"in all.", "Call us at any time."
	bulletin := bulletinOf("/O.NEW.KXYZ.IS.W.0003.250202T1500Z-250202T1800Z/\n")
	var doc fact.Document
	for _, block := range []string{above, bulletin, below} {
		doc.Blocks = append(doc.Blocks, fact.Block{Span: fact.Span{Start: len(doc.Text), End: len(doc.Text) + len(block)}})
		doc.Text += block + "\n"
	}
	got, want := expiries(doc), []string{"never", "6:00PM", "6:00PM", "never"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
