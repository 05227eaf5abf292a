package api

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"factflow/internal/testenv"
	"factflow/server/app"
)

var update = flag.Bool("update", false, "write docs/openapi.yaml anew")

func TestTheOpenAPIFileIsThatOfTheHandlers(t *testing.T) {
	file := filepath.Join(testenv.Root(t), "docs", "openapi.yaml")
	want, err := New(app.Services{}, nil).OpenAPI().YAML()
	if err == nil && *update {
		err = os.WriteFile(file, want, 0o600)
	}
	if got, _ := os.ReadFile(file); err != nil || !bytes.Equal(got, want) {
		t.Errorf("docs/openapi.yaml is out of date (%v); `go test ./server/web/internal/api -update` writes it", err)
	}
}
