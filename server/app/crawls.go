package app

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/converter"

	"factflow/internal/crawl"
	"factflow/internal/run"
)

// crawlsOf returns what a run's crawls said in their last heartbeats.
func crawlsOf(state *workflowservice.DescribeWorkflowExecutionResponse) (crawls []crawl.Progress) {
	for _, activity := range state.GetPendingActivities() {
		var p crawl.Progress
		if activity.GetActivityType().GetName() == "Crawl" && converter.GetDefaultDataConverter().FromPayloads(activity.GetHeartbeatDetails(), &p) == nil && p.Source != "" {
			crawls = append(crawls, p)
		}
	}
	return crawls
}

func crawlProgress(crawls []crawl.Progress) run.Progress {
	all := run.Progress{Stage: run.CrawlStage}
	for _, p := range crawls {
		all.Done, all.Total = all.Done+p.Pages, all.Total+p.Pages+p.Ahead
	}
	return all
}

func timeLeft(p crawl.Progress) time.Duration { return time.Duration(p.Ahead) * p.Delay }

func isSlow(p crawl.Progress) bool { return timeLeft(p) >= 20*time.Second }

func estimate(p crawl.Progress) string {
	now := time.Now()
	return fmt.Sprintf("%s: at least %s to go, at one every %s, which takes %s or more. A repeat crawl asks only for what is new.",
		p.Source, english.Plural(p.Ahead, "page", ""), p.Delay, strings.TrimSpace(humanize.RelTime(now, now.Add(timeLeft(p)), "", "")))
}
