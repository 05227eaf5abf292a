package watch

import (
	"context"
	"slices"

	"factflow/internal/run"
	"factflow/internal/source/crawl"
	"factflow/storage"
)

// forgetRemoved drops the troubles of the sources that the completed run m no longer had. Those have not recovered.
func (s *State) forgetRemoved(ctx context.Context, from storage.Store, m run.Manifest) error {
	if len(s.Failing) == 0 {
		return nil
	}
	w, err := Revision(ctx, from, m.Watch, m.Tick.Revision)
	if err != nil {
		return err
	}
	// A crawl may go by another name than its source: the URL in a variable, or a saved feed in a folder.
	crawled, err := crawl.Names(ctx, from, m.Crawls)
	if err != nil {
		return err
	}
	s.Failing = slices.DeleteFunc(s.Failing, func(t Trouble) bool {
		return !t.isOfCheck() && !slices.Contains(w.Sources, t.Source) && !slices.Contains(crawled, t.Source)
	})
	return nil
}
