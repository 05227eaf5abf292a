package model

import (
	"context"
	"fmt"
	"path/filepath"

	"factflow/internal/model/graph"
	"factflow/internal/model/hub"
)

// CheckBase refuses a checkpoint that could not be run after it was trained with this head. It reports whether
// the checkpoint has that head already.
func (m Model) CheckBase(ctx context.Context, head graph.Head) (has bool, err error) {
	config, err := m.Config(ctx)
	if err != nil {
		return false, err
	}
	if !m.checkpoint.Has(hub.WeightsFile) {
		return false, m.unusable(fmt.Errorf("a %s cannot be trained; name a folder with %s in its place", hub.GraphFile, hub.WeightsFile))
	}
	if config.Head() == head {
		return true, m.unusable(graph.Check(config, head))
	}
	config.Architectures = nil // training replaces the head, so only the family matters
	if graph.Check(config, head) != nil {
		const families = "qa takes BERT or DistilBERT, verifier those, XLM-RoBERTa or DeBERTa, and generator T5"
		return false, m.unusable(fmt.Errorf("its model_type is %q; %s", config.Type, families))
	}
	return false, nil
}

// Folder fetches the checkpoint's config, tokenizer and weights, and returns where they lie.
func (m Model) Folder(ctx context.Context) (string, error) {
	return m.folderOf(ctx, hub.ConfigFile, hub.TokenizerFile, hub.WeightsFile)
}

// AdapterFolder is Folder for the checkpoint's adapter, and "" if it has none.
func (m Model) AdapterFolder(ctx context.Context) (string, error) {
	if !m.checkpoint.Adapted() {
		return "", nil
	}
	return m.folderOf(ctx, hub.AdapterConfigFile, hub.AdapterWeightsFile)
}

// Name returns the checkpoint's name and revision.
func (m Model) Name() (name, revision string) { return m.checkpoint.Name, m.checkpoint.Revision }

func (m Model) folderOf(ctx context.Context, files ...string) (dir string, err error) {
	for _, file := range files {
		path, err := m.runtime.Hub().Fetch(ctx, m.checkpoint, file)
		if err != nil {
			return "", err
		}
		dir = filepath.Dir(path)
	}
	return dir, nil
}
