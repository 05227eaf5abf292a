package admin

import (
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/lab/trained"
	"factflow/internal/run"
	"factflow/storage"
)

// SaveOutputs writes an experiment's or a training's files into dir, or else into the home, and returns the folder.
func (s Service) SaveOutputs(ctx context.Context, m run.Manifest, dir string) (string, error) {
	if dir == "" {
		dir = filepath.Join(s.env.Config.Home, "experiments", m.ID)
	}
	for _, output := range m.Outputs {
		if err := s.SaveArtifact(ctx, output.Content, filepath.Join(dir, filepath.Base(output.Name))); err != nil {
			return dir, err
		}
	}
	return dir, nil
}

// SaveArtifact writes stored content to a file, whose folder it makes if need be.
func (s Service) SaveArtifact(ctx context.Context, ref storage.Ref, file string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
		return err
	}
	content, err := storage.Read(ctx, s.env.Store, ref)
	if err != nil {
		return err
	}
	defer content.Close()
	return atomicfile.Replace(file, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
}

// findTrained is trained.Find, for which a name that no model has is an error.
func (s Service) findTrained(ctx context.Context, name string) (trained.Model, int, error) {
	m, part, err := trained.Find(ctx, s.env.Store, name)
	if err == nil && m.Name == "" {
		return m, part, fact.NotFound("there is no trained model %.80q; `factflow models list` shows those in %s", name, s.env.Store)
	}
	return m, part, err
}

// ExportModel writes a trained model into a new or empty folder, and both parts of a generator into one each inside it.
func (s Service) ExportModel(ctx context.Context, name, dir string) error {
	m, only, err := s.findTrained(ctx, name)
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
			if err := s.SaveArtifact(ctx, files[file], filepath.Join(folder, filepath.Base(file))); err != nil {
				return err
			}
		}
	}
	return nil
}

// RemoveModel forgets a trained model's version, or without a revision all of them.
func (s Service) RemoveModel(ctx context.Context, name string) error {
	m, part, err := s.findTrained(ctx, name)
	if err != nil {
		return err
	}
	if part >= 0 {
		return fact.BadInput("a generator's parts go together; name it as %s", m.Name)
	}
	for m.Name != "" {
		if err := trained.Remove(ctx, s.env.Store, m); err != nil || strings.Contains(name, "@") {
			return err
		}
		m, _, err = trained.Find(ctx, s.env.Store, name)
		if err != nil {
			return err
		}
	}
	return nil
}
