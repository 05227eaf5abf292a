package run

import (
	"context"
	"encoding/json"
	"path"

	"factflow/internal/store"
	"factflow/storage"
)

// RequestName returns the name of a run's request in the store.
func RequestName(id string) string { return path.Join("runs", id, requestFile) }

// ManifestName returns the name of a run's manifest in the store.
func ManifestName(id string) string { return path.Join("runs", id, manifestFile) }

// LoadRequest returns a run's request, whatever has become of its manifest.
func LoadRequest(ctx context.Context, s storage.Store, id string) (Request, error) {
	return requestFormat.Read(ctx, s, RequestName(id))
}

// RequestRecord returns a request as the store holds it.
func RequestRecord(r Request) ([]byte, error) { return requestFormat.Encode(r) }

// ManifestRecord returns a manifest as the store holds it. It takes JSON, since this version would not write
// an older version's manifest byte for byte.
func ManifestRecord(manifest json.RawMessage) ([]byte, error) {
	return store.Format[json.RawMessage](manifestFormat).Encode(manifest)
}
