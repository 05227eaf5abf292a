package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"

	ort "github.com/yalue/onnxruntime_go"
	"golang.org/x/sync/errgroup"

	"factflow/internal/fact"
	"factflow/internal/model/download"
	"factflow/internal/model/graph"
	"factflow/internal/model/hub"
)

// loaded is a model in memory.
type loaded struct {
	session
	Reader
	device  Device
	pooling pooling
	// decoder is set with the head graph.Text, whose session is the encoder.
	decoder decoder

	tokenLock sync.Mutex
	// tokenVectors has the tokens that EmbedTokens has embedded so far.
	tokenVectors map[int64][]float32
}

func (l *loaded) close() {
	for _, s := range []*ort.DynamicAdvancedSession{l.graph, l.decoder.graph} {
		if s != nil {
			_ = s.Destroy()
		}
	}
}

// Config returns the checkpoint's config.json.
func (m Model) Config(ctx context.Context) (graph.Config, error) {
	data, err := m.read(ctx, hub.ConfigFile)
	if err != nil {
		return graph.Config{}, err
	}
	config, err := graph.ParseConfig(data)
	return config, m.unusable(err)
}

// Check refuses a checkpoint whose graph could not be built with this head. It needs only the config.
func (m Model) Check(ctx context.Context, head graph.Head) error {
	config, err := m.Config(ctx)
	switch {
	case err != nil:
		return err
	case m.Precision != AsGiven:
		return m.unusable(graph.Check(config, head))
	case head == graph.Text || head == graph.Spans:
		return m.unusable(fmt.Errorf("a %s can only embed or classify; take it out of the folder, so that %s is used",
			hub.GraphFile, hub.WeightsFile))
	}
	return nil
}

// Pull brings into the cache all that the model needs to run without a network, and returns the path
// of its graph.
func (m Model) Pull(ctx context.Context, head graph.Head) (string, error) {
	if err := m.Check(ctx, head); err != nil {
		return "", err
	}
	for file := range m.checkpoint.Files {
		if file == hub.WeightsFile {
			continue // needed only if the graph is missing
		}
		if _, err := m.runtime.Hub().Fetch(ctx, m.checkpoint, file); err != nil {
			return "", err
		}
	}
	if m.checkpoint.Has(hub.GraphFile) {
		return m.runtime.Hub().Path(m.checkpoint, hub.GraphFile), nil
	}
	dir := m.graphFolder(head)
	err := download.Derive(ctx, dir, func(dir string) error { return m.writeGraph(ctx, dir, head) })
	return filepath.Join(dir, graph.File), err
}

func (m Model) graphFolder(head graph.Head) string {
	return filepath.Join(m.runtime.folder(graphFolder), fmt.Sprintf("%s-%s-%s-v%d", m.Checkpoint, head, m.Precision, m.Graph))
}

func (m Model) writeGraph(ctx context.Context, dir string, head graph.Head) error {
	defer debug.FreeOSMemory() // or the checkpoint would stay resident beside the session
	config, err := m.Config(ctx)
	if err != nil {
		return err
	}
	weights, err := m.read(ctx, hub.WeightsFile)
	if err != nil {
		return err
	}
	opts := graph.Options{Head: head, Int8: m.Precision == Int8, Float16: m.PrecisionWith(head) == FP16}
	opts.Adapter, err = m.adapter(ctx)
	if err != nil {
		return err
	}
	err = graph.Write(dir, config, weights, opts)
	if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
		return fmt.Errorf("write the graph of %s: %w", m.checkpoint.Name, err)
	}
	return m.unusable(err)
}

// adapter returns the zero Adapter for a checkpoint that has none.
func (m Model) adapter(ctx context.Context) (none graph.Adapter, _ error) {
	if !m.checkpoint.Adapted() {
		return none, nil
	}
	config, err := m.read(ctx, hub.AdapterConfigFile)
	if err != nil {
		return none, err
	}
	weights, err := m.read(ctx, hub.AdapterWeightsFile)
	if err != nil {
		return none, err
	}
	adapter, err := graph.ParseAdapter(config, weights)
	return adapter, m.unusable(err)
}

// Warm loads the model ahead of its use, if that needs no download. A failure shows when it is used.
func (m Model) Warm(ctx context.Context, head graph.Head) {
	if _, err := os.Stat(m.graphFolder(head)); err == nil && m.runtime.HasLibrary() {
		_, _ = m.load(ctx, head)
	}
}

func (m Model) load(ctx context.Context, head graph.Head) (_ *loaded, err error) {
	r, key := m.runtime, loadKey{m.Identity, head}
	r.loadLock.Lock()
	l := cmp.Or(r.loaded[key], &loading{})
	r.loaded[key] = l
	r.loadLock.Unlock()

	l.Lock()
	defer l.Unlock()
	if l.loaded == nil {
		l.loaded, err = m.open(ctx, head)
	}
	return l.loaded, err
}

func (m Model) open(ctx context.Context, head graph.Head) (*loaded, error) {
	r := m.runtime
	if _, err := r.Library(ctx); err != nil {
		return nil, err
	}
	path, err := m.Pull(ctx, head)
	if err != nil {
		return nil, err
	}
	config, err := m.Config(ctx)
	if err != nil {
		return nil, err
	}

	l := &loaded{device: m.Device, tokenVectors: map[int64][]float32{}}
	if head == graph.Hidden {
		l.pooling, err = m.readPooling(ctx)
		if err != nil {
			return nil, err
		}
	}
	var parsing errgroup.Group // a large vocabulary takes as long as the graph
	parsing.Go(func() (err error) {
		l.Reader, err = m.Reader(ctx)
		return err
	})
	graphErr := m.openGraphs(l, path, config, head)
	readerErr := parsing.Wait()
	if err := cmp.Or(readerErr, m.unusable(graphErr)); err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (m Model) read(ctx context.Context, file string) ([]byte, error) {
	path, err := m.runtime.Hub().Fetch(ctx, m.checkpoint, file)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// unusable blames the checkpoint for err, if there is one.
func (m Model) unusable(err error) error {
	if err == nil {
		return nil
	}
	return fact.BadInput("the model %s cannot be used: %w", m.checkpoint.Name, err)
}
