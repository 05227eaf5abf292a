package run

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/check/judge"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/storage"
)

// The formats of a run's inputs and outputs. docs/storage.md lists every format.
const (
	SnapshotsFormat store.Format[[]source.Snapshot]               = "snapshots/1"
	FailuresFormat  store.Format[[]fact.Failure]                  = "failures/1"
	DocumentsFormat store.Format[retrieve.Corpus]                 = "documents/1"
	ClaimsFormat    store.Format[[]fact.Claim]                    = "claims/1"
	LeftOutFormat   store.Format[[]string]                        = "left-out/1"
	ResultsFormat   store.Format[[]fact.Result]                   = "results/1"
	FindingsFormat  store.Format[check.ByStatement[judge.Answer]] = "findings/2"
	CasesFormat     store.Format[[]decide.Case]                   = "cases/1"
	LayerFormat     store.Format[decide.Layer]                    = decide.LayerFormat

	requestFormat  store.Format[Request]  = "run-request/1"
	manifestFormat store.Format[Manifest] = "run-manifest/1"
)

const requestFile, manifestFile = "request.json", "manifest.json"

var idPattern = regexp.MustCompile(`^[a-z]+-[0-9A-Z]{26}$`)

// IsID reports whether id has the form of a run's.
func IsID(id string) bool { return idPattern.MatchString(id) }

// Register stores a run's request, before its workflow starts. The error for one that is there already is fs.ErrExist.
func Register(ctx context.Context, s storage.Store, r Request) error {
	if err := createRecord(ctx, s, requestFormat, RequestName(r.ID), r, r.Watch != ""); err != nil {
		return err
	}
	return index(ctx, s, r.ID)
}

// Finish stores a run's manifest, with who cancelled it. The first one stays.
func Finish(ctx context.Context, s storage.Store, m Manifest) error {
	if err := m.LoadCancellation(ctx, s); err != nil {
		return err
	}
	err := createRecord(ctx, s, manifestFormat, ManifestName(m.ID), m, m.Watch != "")
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return index(ctx, s, m.ID)
}

// Load returns what the store knows of a run. Until it has finished that is the Request, and no Status.
func Load(ctx context.Context, s storage.Store, id string) (Manifest, error) {
	unknown := fact.NotFound("there is no run %.80q; `factflow runs list` shows the runs in %s", id, s)
	if !IsID(id) {
		return Manifest{}, unknown
	}
	m, err := manifestFormat.Read(ctx, s, ManifestName(id))
	if errors.Is(err, fs.ErrNotExist) {
		m.Request, err = LoadRequest(ctx, s, id)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return m, unknown
	}
	return m, err
}

// StoredManifest returns a finished run's manifest byte for byte, which is what seals and chains cover.
func StoredManifest(ctx context.Context, s storage.Store, id string) ([]byte, error) {
	return store.ReadWhole(ctx, s, ManifestName(id))
}

// IDs lists the runs, newest first.
func IDs(ctx context.Context, s storage.Store) ([]string, error) {
	ids, _, err := list(ctx, s)
	return ids, err
}

// Unfinished lists the runs that have no manifest, newest first.
func Unfinished(ctx context.Context, s storage.Store) ([]string, error) {
	ids, finished, err := list(ctx, s)
	return slices.DeleteFunc(ids, func(id string) bool { return finished[id] }), err
}

// list returns the ids of all runs, newest first, and which of them have a manifest.
func list(ctx context.Context, s storage.Store) (ids []string, finished map[string]bool, err error) {
	names, err := s.List(ctx, "runs/")
	finished = map[string]bool{}
	for _, name := range names {
		if id := path.Base(path.Dir(name)); path.Base(name) == requestFile && IsID(id) {
			ids = append(ids, id)
		} else if path.Base(name) == manifestFile {
			finished[id] = true
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return strings.Compare(timePart(b), timePart(a)) })
	return ids, finished, err
}

// timePart returns the part of an id that sorts by time.
func timePart(id string) string { return id[strings.IndexByte(id, '-')+1:] }

// Key is an idempotency key: it lets a caller repeat a request without starting a second run. The zero Key never matches.
type Key struct {
	// Name is the caller's choice, and Request identifies what was asked under it.
	Actor, Name, Request string
}

// keyUse is the record of a key's first use.
type keyUse struct {
	Request string `json:"request"`
	Run     string `json:"run"`
}

const keyFormat store.Format[keyUse] = "request-key/1"

// KeysFolder holds the record of each key's first use.
const KeysFolder = "request-keys"

func (k Key) record() string { return KeysFolder + "/" + store.Name(k.Actor+"\n"+k.Name) }

// Find returns the id that the key is bound to, if any. A key that came with another request is an error.
func (k Key) Find(ctx context.Context, s storage.Store) (id string, err error) {
	if k.Name == "" {
		return "", nil
	}
	use, err := keyFormat.Read(ctx, s, k.record())
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err == nil && use.Request != k.Request {
		return "", fact.Conflict("the idempotency key %.80q was used for a different request", k.Name)
	}
	return use.Run, err
}

// Bind ties the key to a run, and returns the id that it then stands for: this one, unless another came first.
func (k Key) Bind(ctx context.Context, s storage.Store, id string) (string, error) {
	if k.Name == "" {
		return id, nil
	}
	if err := keyFormat.Create(ctx, s, k.record(), keyUse{k.Request, id}); !errors.Is(err, fs.ErrExist) {
		return id, err
	}
	return k.Find(ctx, s)
}

// KeyRun returns the id in one of the records of KeysFolder.
func KeyRun(ctx context.Context, s storage.Store, record string) (string, error) {
	use, err := keyFormat.Read(ctx, s, record)
	return use.Run, err
}

// LoadFailures returns the files and pages that could not be read.
func (r Reading) LoadFailures(ctx context.Context, s storage.Store) ([]fact.Failure, error) {
	if r.SourcesFailed == 0 {
		return nil, nil
	}
	return FailuresFormat.Get(ctx, s, r.Failures)
}

// LoadLeftOut returns the sentences of a post that were not checked.
func (r Request) LoadLeftOut(ctx context.Context, s storage.Store) ([]string, error) {
	if r.LeftOut.Digest == "" {
		return nil, nil
	}
	return LeftOutFormat.Get(ctx, s, r.LeftOut)
}
