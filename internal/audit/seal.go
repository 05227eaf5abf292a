package audit

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Execution is one run of one workflow. A run has several if it has children or was continued.
type Execution struct {
	Run         string `json:"run"`
	WorkflowID  string `json:"workflow_id"`
	TemporalRun string `json:"temporal_run"`
}

// Seal is the signed record of an execution's history, made soon after it closed.
type Seal struct {
	Execution
	Workflow  string    `json:"workflow"`
	StartedAt time.Time `json:"started_at"`
	SealedAt  time.Time `json:"sealed_at"`
	// History is the digest of the history as JSON, and Manifest that of the run's, if it had ended.
	History  string `json:"history"`
	Manifest string `json:"manifest,omitempty"`
	// Stored is the history, compressed.
	Stored    storage.Ref       `json:"stored"`
	Key       ed25519.PublicKey `json:"key"`
	Signature []byte            `json:"signature"`
}

const sealFormat store.Format[Seal] = "history-seal/1"

func sealPrefix(id string) string { return "runs/" + id + "/seals/" }

func (e Execution) name() string { return sealPrefix(e.Run) + store.Name(e.TemporalRun) }

// Sealed reports whether the store has a seal of the execution.
func (e Execution) Sealed(ctx context.Context, s storage.Store) (bool, error) {
	return s.Has(ctx, e.name())
}

// message returns the bytes that the seal's signature covers.
func (s Seal) message() []byte {
	return fmt.Appendf(nil, "%s\n%s\n%s\n%s\n%s\n%s\n%s\n",
		sealFormat, s.Run, s.WorkflowID, s.TemporalRun, s.SealedAt.UTC().Format(time.RFC3339Nano), s.History, s.Manifest)
}

// Valid reports whether the seal was signed with its own key.
func (s Seal) Valid() bool { return signedBy(s.Key, s.message(), s.Signature) }

// Keep stores a history, as JSON, and completes and signs its seal. The first seal of an execution stays.
func Keep(ctx context.Context, s storage.Store, key ed25519.PrivateKey, seal Seal, history []byte) error {
	manifest, err := run.StoredManifest(ctx, s, seal.Run)
	if err == nil {
		seal.Manifest = storage.Digest(manifest)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	kind, packed, err := packHistory(history, manifestIfTick(manifest))
	if err != nil {
		return err
	}
	seal.Stored, err = storage.Put(ctx, s, kind, packed)
	if err != nil {
		return err
	}
	seal.History = storage.Digest(history)
	seal.SealedAt, seal.Key = time.Now().UTC(), Public(key)
	seal.Signature = ed25519.Sign(key, seal.message())
	return sealFormat.Ensure(ctx, s, seal.name(), seal)
}

// manifestIfTick returns a stored manifest if it is a tick's, and else nil.
func manifestIfTick(manifest []byte) []byte {
	var stored struct{ Data struct{ Watch string } }
	if json.Unmarshal(manifest, &stored) != nil || stored.Data.Watch == "" {
		return nil
	}
	return manifest
}

// Seals returns a run's seals, in the order in which their executions started.
func Seals(ctx context.Context, s storage.Store, id string) ([]Seal, error) {
	seals, err := sealFormat.ReadAll(ctx, s, sealPrefix(id))
	slices.SortStableFunc(seals, func(a, b Seal) int { return a.StartedAt.Compare(b.StartedAt) })
	return seals, err
}

// Open returns the sealed history, or an error if it, or the run's manifest, is not what was signed.
func (s Seal) Open(ctx context.Context, store storage.Store) ([]byte, error) {
	packed, err := storage.Get(ctx, store, s.Stored)
	if err != nil {
		return nil, err
	}
	forged := fmt.Errorf("the stored history of %s is not the one that was signed", s.WorkflowID)
	if !s.Valid() {
		return nil, forged
	}
	var manifest []byte
	if s.Manifest != "" {
		manifest, err = run.StoredManifest(ctx, store, s.Run)
		if err != nil || storage.Digest(manifest) != s.Manifest {
			return nil, errors.Join(fmt.Errorf("the manifest of %s is not the one that was signed", s.Run), err)
		}
	}
	history, err := unpackHistory(s.Stored.Kind, packed, manifest)
	if err != nil {
		return nil, err
	}
	if storage.Digest(history) != s.History {
		return nil, forged
	}
	return history, nil
}
