package activities

import (
	"cmp"
	"context"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/finetune"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// readLabelled reads files of any mix of formats, and lists them in the outcome. A corpus may be among any of them.
func (a *CPU) readLabelled(ctx context.Context, in PrepareTrainingInput, outcome *finetune.Outcome) (data, test dataset.Set, err error) {
	lists := map[string]storage.Ref{"data": in.Data.Train, "test": in.Data.Test, "corpus": in.Data.Corpus}
	sets := map[string][]*dataset.Set{}
	corpora := map[string]dataset.Format{}
	for _, use := range []string{"data", "test", "corpus"} {
		err := a.eachFile(ctx, []storage.Ref{lists[use]}, func(f dataset.File) error {
			format, isCorpus := dataset.Detect(f)
			input := finetune.Input{Use: "corpus", Name: f.Name, Digest: storage.Digest(f.Data), Format: format}
			switch {
			case isCorpus:
				corpora[f.Name] = format
			case use == "corpus":
				return fact.BadInput("%s is neither FEVER's pages nor SciFact's abstracts; name your own documents with --source", f.Name)
			default:
				set, err := dataset.Read(cmp.Or(in.Spec.Format, format), f)
				if err != nil {
					return err
				}
				sets[use] = append(sets[use], &set)
				input.Use, input.Format, input.Claims = use, set.Format, len(set.Examples)
			}
			outcome.Inputs = append(outcome.Inputs, input)
			return nil
		})
		if err != nil {
			return data, test, err
		}
	}
	if err := a.addEvidence(ctx, in, slices.Concat(sets["data"], sets["test"]), corpora); err != nil {
		return data, test, err
	}
	if ref := in.Data.Reviews; ref.Digest != "" {
		reviews, err := dataset.SetFormat.Get(ctx, a.Store, ref)
		if err != nil {
			return data, test, err
		}
		sets["data"] = append(sets["data"], &reviews)
		outcome.Notes = reviews.Notes
		input := finetune.Input{Use: "data", Name: "reviews", Digest: ref.Digest, Claims: len(reviews.Examples)}
		outcome.Inputs = append(outcome.Inputs, input)
	}
	return dataset.Merge(sets["data"]), dataset.Merge(sets["test"]), nil
}

// addEvidence gives each set the documents that its evidence points into: the run's sources, or the files
// that corpora names with their formats.
func (a *CPU) addEvidence(ctx context.Context, in PrepareTrainingInput, sets []*dataset.Set, corpora map[string]dataset.Format) error {
	docs, err := store.All(ctx, a.Store, run.DocumentsFormat, in.Corpus)
	if err != nil {
		return err
	}
	for _, set := range sets {
		if set.Format == dataset.Claims {
			set.AddDocuments(docs)
		}
		if !set.ByReference() {
			continue
		}
		err := a.eachFile(ctx, []storage.Ref{in.Data.Train, in.Data.Test, in.Data.Corpus}, func(f dataset.File) error {
			if corpora[f.Name] != set.Format {
				return nil
			}
			return set.AddCorpus(f, true)
		})
		if err != nil {
			return err
		}
		set.Finish()
	}
	return nil
}
