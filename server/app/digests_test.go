package app

import (
	"testing"
	"time"

	"factflow/internal/config"
	"factflow/internal/watch"
)

func TestKeepersSendOneDigestForEachPeriod(t *testing.T) {
	f := newFixture(t, config.Config{})
	change := alertingWatch()
	change.Schedule.Zone = "UTC"
	change.DigestAt = []string{time.Now().UTC().Add(time.Hour).Format("15:04")}
	f.tick(f.createWatch(change), completes)
	f.must(f.keepAt(0))
	f.wantAlerts("before its time", watch.DigestDue, 0)
	for _, later := range []time.Duration{2 * time.Hour, 3 * time.Hour} {
		f.must(f.keepAt(later))
		f.wantAlerts("after its time", watch.DigestDue, 1)
	}
	f.must(f.keepAt(26 * time.Hour))
	f.wantAlerts("a day later", watch.DigestDue, 2)
}
