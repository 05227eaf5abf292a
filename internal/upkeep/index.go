package upkeep

import (
	"context"
	"path"

	"factflow/internal/run"
	"factflow/storage"
)

// checkIndex notes the runs that lists would leave out.
func (v *survey) checkIndex(ctx context.Context) error {
	missing, err := run.MissingEntries(ctx, v.store)
	leaving := setOf(v.Pruning)
	for _, entry := range missing {
		if !leaving[path.Base(entry)] {
			v.note(entry, "it is missing, so no list has its run")
		}
	}
	return err
}

// reindex makes the index fit the runs again after some steps, which may have changed how a run ended.
func (r *repairer) reindex(ctx context.Context, steps []Step) error {
	changed := map[string]bool{}
	for _, step := range steps {
		changed[RunOf(step.Object)] = true
	}
	for _, entry := range r.under(run.IndexFolder + "/") {
		if !changed[path.Base(entry)] {
			continue
		}
		if err := storage.Delete(ctx, r.store, entry); err != nil {
			return err
		}
	}
	return run.Reindex(ctx, r.store)
}
