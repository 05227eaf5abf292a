package activities

import (
	"cmp"
	"context"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/finetune"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// readLabelled reads files of any mix of formats, and lists them in the outcome. A corpus may be among any of them.
func (a *CPU) readLabelled(ctx context.Context, in LessonsInput, outcome *finetune.Outcome) (data, test dataset.Set, err error) {
	var sets [2][]dataset.Set
	corpora := map[string]dataset.Format{}
	lists := []storage.Ref{in.Data.Train, in.Data.Test, in.Data.Corpus}
	for use, list := range lists {
		err := a.eachFile(ctx, list, func(f dataset.File) error {
			format, isCorpus := dataset.Detect(f)
			input := finetune.Input{Use: "corpus", Name: f.Name, Digest: storage.Digest(f.Data), Format: format}
			switch {
			case isCorpus:
				corpora[f.Name] = format
			case use == len(sets):
				return fact.BadInput("%s is neither FEVER's pages nor SciFact's abstracts; name your own documents with --source", f.Name)
			default:
				set, err := dataset.Read(cmp.Or(in.Spec.Format, format), f)
				if sets[use] = append(sets[use], set); err != nil {
					return err
				}
				input.Use, input.Format, input.Claims = []string{"data", "test"}[use], set.Format, len(set.Examples)
			}
			outcome.Inputs = append(outcome.Inputs, input)
			return nil
		})
		if err != nil {
			return data, test, err
		}
	}

	var pointing []*dataset.Set
	docs, err := store.All(ctx, a.Store, run.DocumentsFormat, in.Corpus)
	for _, some := range sets {
		for i := range some {
			if some[i].ByReference() {
				pointing = append(pointing, &some[i])
			} else if some[i].Format == dataset.Claims {
				some[i].AddDocuments(docs)
			}
		}
	}
	for i := 0; i < len(lists) && err == nil; i++ {
		err = a.eachFile(ctx, lists[i], func(f dataset.File) (err error) {
			for _, set := range pointing {
				if set.Format == corpora[f.Name] && err == nil {
					err = set.AddCorpus(f, true)
				}
			}
			return err
		})
	}
	for _, set := range pointing {
		set.Finish()
	}
	if in.Data.Reviews.Digest != "" && err == nil {
		var reviews dataset.Set
		reviews, err = dataset.SetFormat.Get(ctx, a.Store, in.Data.Reviews)
		sets[0], outcome.Notes = append(sets[0], reviews), reviews.Notes
		outcome.Inputs = append(outcome.Inputs, finetune.Input{Use: "data", Name: "reviews", Digest: in.Data.Reviews.Digest, Claims: len(reviews.Examples)})
	}
	return dataset.Merge(sets[0]), dataset.Merge(sets[1]), err
}
