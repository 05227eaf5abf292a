package run

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/artifact"
	"factflow/internal/dataset"
	"factflow/internal/experiment"
	"factflow/internal/fact"
	"factflow/internal/retrieve"
	"factflow/internal/score"
	"factflow/internal/source"
	"factflow/internal/verify"
	"factflow/storage"
)

// The formats of a run's inputs and outputs. docs/storage.md lists every format.
const (
	SnapshotsFormat   artifact.Format[[]source.Snapshot]  = "snapshots/1"
	FailuresFormat    artifact.Format[[]fact.Failure]     = "failures/1"
	DocumentsFormat   artifact.Format[retrieve.Corpus]    = "documents/1"
	ClaimsFormat      artifact.Format[[]fact.Claim]       = "claims/1"
	ResultsFormat     artifact.Format[[]fact.Result]      = "results/1"
	SetFormat         artifact.Format[dataset.Set]        = "data-set/1"
	PredictionsFormat artifact.Format[[]score.Prediction] = "predictions/1"
	CasesFormat       artifact.Format[[]verify.Case]      = "cases/1"
	LayerFormat       artifact.Format[verify.Layer]       = verify.LayerFormat
	HeadFormat        artifact.Format[Head]               = "head/1"
	OutcomeFormat     artifact.Format[experiment.Outcome] = "outcome/1"

	requestFormat  artifact.Format[Request]  = "run-request/1"
	manifestFormat artifact.Format[Manifest] = "run-manifest/1"
)

const requestFile, manifestFile = "request.json", "manifest.json"

var idForm = regexp.MustCompile(`^[a-z]+-[0-9A-Z]{26}$`)

// IsID reports whether id has the form of a run's.
func IsID(id string) bool { return idForm.MatchString(id) }

// Register adds a run to the index, before its workflow starts.
func Register(ctx context.Context, s storage.Store, r Request) error {
	return requestFormat.Create(ctx, s, path.Join("runs", r.ID, requestFile), r)
}

// Finish stores a run's manifest. The first one stays.
func Finish(ctx context.Context, s storage.Store, m Manifest) error {
	if err := manifestFormat.Create(ctx, s, path.Join("runs", m.ID, manifestFile), m); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Load returns what the store knows of a run. Until it has finished that is the Request, and no Status.
func Load(ctx context.Context, s storage.Store, id string) (Manifest, error) {
	unknown := fact.BadInput("there is no run %q in %s; `factflow runs list` shows the runs", id, s)
	if !idForm.MatchString(id) {
		return Manifest{}, unknown
	}
	m, err := manifestFormat.Read(ctx, s, path.Join("runs", id, manifestFile))
	if errors.Is(err, fs.ErrNotExist) {
		m.Request, err = requestFormat.Read(ctx, s, path.Join("runs", id, requestFile))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return m, unknown
	}
	return m, err
}

// StoredManifest returns a finished run's manifest byte for byte, which is what seals and chains cover.
func StoredManifest(ctx context.Context, s storage.Store, id string) ([]byte, error) {
	r, err := s.Open(ctx, path.Join("runs", id, manifestFile))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

// IDs lists the runs, newest first.
func IDs(ctx context.Context, s storage.Store) ([]string, error) {
	names, err := s.List(ctx, "runs/")
	var ids []string
	for _, name := range names {
		if id := path.Base(path.Dir(name)); path.Base(name) == requestFile && idForm.MatchString(id) {
			ids = append(ids, id)
		}
	}
	ulidOf := func(id string) string { return id[strings.IndexByte(id, '-'):] }
	slices.SortFunc(ids, func(a, b string) int { return strings.Compare(ulidOf(b), ulidOf(a)) })
	return ids, err
}
