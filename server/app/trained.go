package app

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/lab/trained"
)

// TrainedModels lists the models in the store, with the newest version of a name last.
func (a *App) TrainedModels(ctx context.Context) (infos []ModelInfo, err error) {
	all, err := trained.All(ctx, a.store)
	for i, m := range all {
		for part := range m.Folders {
			info := a.describe(m.Checkpoint(part))
			info.Run, info.TrainedFor, info.Replaced = m.Run, m.Job, i+1 < len(all) && all[i+1].Name == m.Name
			infos = append(infos, info)
		}
	}
	return infos, err
}

func (a *App) findTrained(ctx context.Context, name string) (trained.Model, int, error) {
	m, part, err := trained.Find(ctx, a.store, name)
	if err == nil && m.Name == "" {
		err = fact.NotFound("there is no trained model %.80q; `factflow models list` shows those in %s", name, a.store)
	}
	return m, part, err
}

// ExportModel writes a trained model into a new or empty folder, and both parts of a generator into one each inside it.
func (a *App) ExportModel(ctx context.Context, name, dir string) error {
	m, only, err := a.findTrained(ctx, name)
	if err != nil {
		return err
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && !os.IsNotExist(err) {
		return fact.BadInput("%s is in the way; name a new or empty folder", dir)
	}
	for i, files := range m.Folders {
		folder := filepath.Join(dir, m.Job.Parts()[i])
		if only == i {
			folder = dir
		} else if only >= 0 {
			continue
		}
		for _, file := range slices.Sorted(maps.Keys(files)) {
			if err := a.SaveArtifact(ctx, files[file], filepath.Join(folder, filepath.Base(file))); err != nil {
				return err
			}
		}
	}
	return nil
}

// RemoveModel forgets a trained model's version, or without a revision all of them.
func (a *App) RemoveModel(ctx context.Context, name string) error {
	m, part, err := a.findTrained(ctx, name)
	if err == nil && part >= 0 {
		return fact.BadInput("a generator's parts go together; name it as %s", m.Name)
	}
	for err == nil && m.Name != "" {
		if err = trained.Remove(ctx, a.store, m); err != nil || strings.Contains(name, "@") {
			break
		}
		m, _, err = trained.Find(ctx, a.store, name)
	}
	return err
}
