package app

import (
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/converter"

	"factflow/internal/crawl"
	"factflow/internal/run"
)

// followCrawls shows how far the run's crawls are, and tells how long a slow one will take: at first,
// and again when its listings turn out to be much longer.
func (w *lookout) followCrawls(pending []*workflow.PendingActivityInfo) {
	const worthTelling = 20 * time.Second
	all := run.Progress{Stage: run.CrawlStage}
	for _, activity := range pending {
		var p crawl.Progress
		if activity.GetActivityType().GetName() != "Crawl" || converter.GetDefaultDataConverter().FromPayloads(activity.GetHeartbeatDetails(), &p) != nil {
			continue
		}
		all.Done, all.Total = all.Done+p.Pages, all.Total+p.Pages+p.Ahead
		if left := time.Duration(p.Ahead) * p.Delay; left >= worthTelling && left >= 2*w.estimates[p.Source] {
			w.estimates[p.Source] = left
			now := time.Now()
			w.tell("%s: at least %s to go, at one every %s, which takes %s or more. A repeat crawl asks only for what is new.",
				p.Source, english.Plural(p.Ahead, "page", ""), p.Delay, strings.TrimSpace(humanize.RelTime(now, now.Add(left), "", "")))
		}
	}
	if all.Total > 0 && w.app.opts.OnProgress != nil {
		w.app.opts.OnProgress(all)
	}
}
