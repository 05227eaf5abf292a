// Package model runs transformer models with ONNX Runtime. It is the only package that uses cgo.
package model

import (
	"context"
	"path/filepath"
	"runtime"
	"sync"

	"factflow/internal/fact"
	"factflow/internal/model/download"
	"factflow/internal/model/graph"
	"factflow/internal/model/hub"
	"factflow/storage"
)

// Precision is the number format of a model's weights.
type Precision string

// The precisions. The zero Precision is the device's own: Int8 on the CPU and FP16 on CUDA.
const (
	Int8 Precision = "int8"
	FP16 Precision = "fp16"
	FP32 Precision = "fp32"
	// AsGiven is reported for a ready-made model.onnx.
	AsGiven Precision = "as-given"
)

// Options configures a Runtime.
type Options struct {
	// Cache is the folder for the library, the models and their graphs.
	Cache string
	// Library is the path of the user's own ONNX Runtime, if any.
	Library string
	Device  Device

	HubEndpoint, HubToken string
	// Store holds the models that were named by folder.
	Store storage.Store

	// Progress, if set, is told of downloads.
	Progress download.Progress
}

// The folders of the cache.
const (
	libraryFolder = "onnxruntime"
	modelFolder   = "models"
	graphFolder   = "graphs"
)

// mostThreads bounds memory: each sequence in flight holds its own activations.
const mostThreads = 32

// Runtime loads each model once, on first use, and keeps it until Close. It is safe for concurrent use.
type Runtime struct {
	opts Options
	// gates has a slot for each batch that a device may compute at one time, for any model.
	gates map[Device]*gate

	deviceLock sync.Mutex
	choice     Choice

	loadLock sync.Mutex
	loaded   map[loadKey]*loading
}

// loading holds a model once it has been opened. Its lock lets the first caller open it while the others wait.
type loading struct {
	sync.Mutex
	*loaded
}

type loadKey struct {
	Identity
	head graph.Head
}

// NewRuntime returns a Runtime that has loaded nothing yet.
func NewRuntime(opts Options) *Runtime {
	gates := map[Device]*gate{CPU: {slots: min(runtime.GOMAXPROCS(0), mostThreads)}, CUDA: {slots: 1}}
	return &Runtime{opts: opts, gates: gates, loaded: map[loadKey]*loading{}}
}

// Hub returns the hub that the Runtime takes its models from.
func (r *Runtime) Hub() hub.Hub {
	o := r.opts
	return hub.Hub{Endpoint: o.HubEndpoint, Token: o.HubToken, Dir: r.folder(modelFolder), Store: o.Store, Progress: o.Progress}
}

func (r *Runtime) folder(name string) string { return filepath.Join(r.opts.Cache, name) }

// Close frees the models, none of which may be in use.
func (r *Runtime) Close() {
	r.loadLock.Lock()
	defer r.loadLock.Unlock()
	for _, l := range r.loaded {
		if l.loaded != nil {
			l.close()
		}
	}
	clear(r.loaded)
}

// Spec asks for a model.
type Spec struct {
	Checkpoint hub.Checkpoint `json:"checkpoint"`
	Precision  Precision      `json:"precision,omitempty"`
	Device     Device         `json:"device,omitempty"`
}

// Identity is all that a model's outputs depend on, apart from its inputs.
type Identity struct {
	Checkpoint string
	Precision  Precision
	Device     Device
	Graph      int
}

// Model is a pinned checkpoint on a device. It is loaded only when something has to be computed.
type Model struct {
	Identity
	runtime    *Runtime
	checkpoint hub.Checkpoint
}

// Model settles the device and precision for spec, whose checkpoint must be pinned.
func (r *Runtime) Model(ctx context.Context, spec Spec) (Model, error) {
	device := CPU
	if spec.Device != CPU {
		choice, err := r.Device(ctx)
		if err != nil {
			return Model{}, err
		}
		if spec.Device == CUDA && choice.Device != CUDA {
			return Model{}, fact.BadInput("CUDA was asked for, and the worker on the gpu queue runs on the %s", choice)
		}
		device = choice.Device
	}
	precision := spec.Precision
	switch {
	case spec.Checkpoint.Has(hub.GraphFile):
		precision = AsGiven
	case precision == "" && device == CUDA:
		precision = FP16
	case precision == "":
		precision = Int8
	}
	return Model{Identity{spec.Checkpoint.ID(), precision, device, graph.Version}, r, spec.Checkpoint}, nil
}

// PrecisionWith returns the one in which the model computes with that head. T5 overflows in float16.
func (m Model) PrecisionWith(head graph.Head) Precision {
	if m.Precision == FP16 && head == graph.Text {
		return FP32
	}
	return m.Precision
}
