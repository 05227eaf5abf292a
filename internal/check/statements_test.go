package check_test

import (
	"testing"
	"time"

	"factflow/internal/check"
	"factflow/internal/fact"
)

func TestAStatementSeesWhatWasSaidByItsTime(t *testing.T) {
	chicago := fact.Zone("America/Chicago").Location()
	local := func(hour int) time.Time { return time.Date(2025, time.March, 10, hour, 0, 0, 0, chicago) }
	noon := check.AsOf{Day: "2025-03-10", Moment: local(12)}
	now := check.AsOf{Day: "2025-03-10", Now: local(22)}
	tomorrowInUTC := fact.At(local(21).UTC())
	for name, test := range map[string]struct {
		run       check.AsOf
		own, said fact.When
		want      bool
	}{
		"the morning, as of noon":               {run: noon, said: fact.At(local(7)), want: true},
		"noon itself":                           {run: noon, said: fact.At(local(12).UTC()), want: true},
		"the evening, as of noon":               {run: noon, said: fact.At(local(18))},
		"that day without a time":               {run: noon, said: fact.When{Date: "2025-03-10"}, want: true},
		"undated":                               {run: noon, want: true},
		"the claim's day replaces the run's":    {run: noon, own: fact.When{Date: "2025-03-10"}, said: fact.At(local(18)), want: true},
		"the claim's moment replaces the run's": {run: now, own: fact.At(local(6)), said: fact.At(local(7))},
		"a day goes by the document's own":      {run: check.AsOf{Day: "2025-03-10"}, said: tomorrowInUTC},
		"now sees what UTC dates tomorrow":      {run: now, said: tomorrowInUTC, want: true},
	} {
		t.Run(name, func(t *testing.T) {
			claim := fact.Claim{Text: "The bridge is open"}
			claim.SetAsOf(test.own)
			statement := check.Search{}.Split(claim, test.run).Statements[0]
			if got := statement.Sees(test.said); got != test.want {
				t.Errorf("Sees = %t, want %t", got, test.want)
			}
		})
	}
}
