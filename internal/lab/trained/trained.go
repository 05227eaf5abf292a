// Package trained keeps the models that `factflow train` made, by name, in the store.
package trained

import (
	"context"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/lab/finetune"
	"factflow/internal/model/hub"
	"factflow/internal/store"
	"factflow/storage"
)

const format store.Format[Model] = "trained-model/1"

const folder = "models/"

// The files that Factflow adds to those of transformers.
const (
	CardFile  = "README.md"
	LayerFile = "decision-layer.json"
)

// Model is one version of a name.
type Model struct {
	Name string       `json:"name"`
	Job  finetune.Job `json:"job"`
	Run  string       `json:"run"`
	// Folders has the files of each of Job.Parts.
	Folders []map[string]storage.Ref `json:"folders"`
	// Layer is the decision layer of a verifier.
	Layer storage.Ref `json:"layer,omitzero"`
}

// Checkpoint returns one of the model's parts.
func (m Model) Checkpoint(part int) hub.Checkpoint {
	return hub.Stored(path.Join(m.Name, m.Job.Parts()[part]), m.Folders[part])
}

var nameForm = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,63}$`)

// ParseName returns a name as it is stored, in lower case.
func ParseName(name string) (string, error) {
	if lower := strings.ToLower(strings.TrimSpace(name)); nameForm.MatchString(lower) {
		return lower, nil
	}
	return "", fact.BadInput("give the model a --name of up to 64 letters, digits, dots, dashes and underscores, " +
		"with a letter or digit first")
}

// Add makes m what its name stands for, unless a run that began later has.
func Add(ctx context.Context, s storage.Store, m Model) error {
	return format.Ensure(ctx, s, folder+m.Name+"/"+m.Run, m)
}

// Survey returns every version of every name, the older first. One whose record is damaged has only its error in skipped.
func Survey(ctx context.Context, s storage.Store) (all []Model, skipped []error, err error) {
	names, err := s.List(ctx, folder)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range names {
		m, err := format.Read(ctx, s, name)
		switch {
		case errors.Is(err, storage.ErrDamaged):
			skipped = append(skipped, err)
		case err != nil:
			return nil, nil, err
		default:
			all = append(all, m)
		}
	}
	return all, skipped, nil
}

// Find reads NAME, which is its newest version, or NAME@REVISION. A generator's NAME may be followed by /supported
// or /refuted; part is then its place, and otherwise -1. The Model is zero for any other name.
func Find(ctx context.Context, s storage.Store, name string) (_ Model, part int, err error) {
	name, revision, _ := strings.Cut(strings.ToLower(name), "@")
	name, partName, hasPart := strings.Cut(name, "/")
	part = slices.Index(finetune.Generator.Parts(), partName)
	if !nameForm.MatchString(name) || hasPart && part < 0 {
		return Model{}, part, nil
	}
	versions, err := format.ReadAll(ctx, s, folder+name+"/")
	if err != nil || len(versions) == 0 {
		return Model{}, part, err
	}
	for _, m := range slices.Backward(versions) {
		for i := range m.Folders {
			if (!hasPart || m.Job.Parts()[i] == partName) && strings.HasPrefix(m.Checkpoint(i).Revision, revision) {
				return m, part, nil
			}
		}
	}
	return Model{}, part, fact.NotFound("the trained model %s has no such part or revision; see `factflow models list`", name)
}

// Remove forgets a version. A prune then frees its files, unless a run or a watch has used them.
func Remove(ctx context.Context, s storage.Store, m Model) error {
	return storage.Delete(ctx, s, folder+m.Name+"/"+m.Run)
}
