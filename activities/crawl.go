package activities

import (
	"context"

	"factflow/internal/source/crawl"
	"factflow/storage"
)

// CrawlInput is the input of Crawl.
type CrawlInput struct {
	Task
	From  storage.Ref `json:"from"`
	Pages int         `json:"pages"`
}

// CrawlOutput is the output of Crawl.
type CrawlOutput struct {
	Step storage.Ref `json:"step"`
	Done bool        `json:"done"`
}

// Crawl takes a source's crawl one step further. Its heartbeats carry a crawl.Progress.
func (a *CPU) Crawl(ctx context.Context, in CrawlInput) (CrawlOutput, error) {
	ctx, cancel := untilStop(ctx)
	defer cancel()
	step, done, err := crawl.Advance(ctx, a.Store, a.network, in.From, in.Pages, func(p crawl.Progress) { tell(ctx, p) })
	return CrawlOutput{step, done}, err
}
