package watch_test

import (
	"testing"

	"factflow/internal/testenv"
)

func TestAStoredForecastZoneIsStillAskedForAndItsGapIsTold(t *testing.T) {
	f := newFixture(t)
	f.watch.Sources = []string{"nws:TXZ213"}
	r := f.begin()
	equal(t, "the crawls", len(r.Crawls), 1)
	testenv.Holds(t, r.Tick.Unread[0].Reason, "nws:TXC")
}
