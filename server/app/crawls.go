package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"go.temporal.io/api/workflowservice/v1"

	"factflow/internal/run"
	"factflow/internal/source/crawl"
)

// crawlsOf returns what a run's crawls said in their last heartbeats.
func crawlsOf(state *workflowservice.DescribeWorkflowExecutionResponse) []crawl.Progress {
	return slices.DeleteFunc(heartbeats[crawl.Progress](state, "Crawl"), func(p crawl.Progress) bool { return p.Source == "" })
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
