package model

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"factflow/internal/model/graph"
	"factflow/internal/model/ortlib"
	"factflow/internal/model/tokenize"
)

// Device is where models run.
type Device string

// The devices. Auto is CUDA when it works and otherwise the CPU.
const (
	Auto Device = "auto"
	CPU  Device = "cpu"
	CUDA Device = "cuda"
)

// Choice is the device that a Runtime settled on.
type Choice struct {
	Device Device
	// Why says what ruled CUDA out.
	Why string
}

func (c Choice) String() string {
	if c.Why == "" {
		return string(c.Device)
	}
	return fmt.Sprintf("%s (%s)", c.Device, c.Why)
}

// Device settles where models run. If CUDA was asked for and does not work, it fails.
func (r *Runtime) Device(ctx context.Context) (Choice, error) {
	r.deviceLock.Lock()
	defer r.deviceLock.Unlock()
	if r.choice.Device != "" {
		return r.choice, nil
	}
	if r.opts.Device == CPU {
		return Choice{Device: CPU}, nil
	}
	err := r.tryCUDA(ctx)
	switch {
	case err == nil:
		r.choice = Choice{Device: CUDA}
	case ctx.Err() != nil:
		return Choice{}, ctx.Err()
	case r.opts.Device == CUDA:
		return Choice{}, fmt.Errorf("CUDA was asked for and cannot be used: %w", err)
	default:
		r.choice = Choice{Device: CPU, Why: "no CUDA: " + err.Error()}
	}
	return r.choice, nil
}

func (r *Runtime) tryCUDA(ctx context.Context) error {
	_, noDevice := os.Stat("/dev/nvidiactl")
	_, noTool := exec.LookPath("nvidia-smi")
	if noDevice != nil && noTool != nil {
		return errors.New("no NVIDIA driver was found")
	}
	if err := r.loadLibrary(ctx, true); err != nil {
		return err
	}
	return probe(CUDA)
}

// probe computes a small graph on a device. A session opens even where no step can run, as on a card that the
// library has no kernels for, or whose memory is taken.
func probe(device Device) error {
	options, err := sessionOptions(Identity{Device: device})
	if err != nil {
		return err
	}
	defer options.Destroy()
	s := session{inputs: []string{graph.InputIDs}}
	s.graph, err = ort.NewDynamicAdvancedSessionWithONNXData(graph.Probe(), s.inputs, []string{string(graph.Logits)}, options)
	if err != nil {
		return err
	}
	defer s.graph.Destroy()
	return tryProbe(s.runBatch)
}

// tryProbe has forward run graph.Probe, and checks its answer.
func tryProbe(forward func(batch []tokenize.Encoding, take func(i int, rows [][]float32)) error) error {
	var got []float32
	err := forward([]tokenize.Encoding{{IDs: []int64{1, 0}}}, func(_ int, rows [][]float32) { got = slices.Concat(rows...) })
	if err != nil {
		return fmt.Errorf("a trial computation failed: %w", err)
	}
	if want := []float32{15, 22, 7, 10}; !slices.Equal(got, want) { // small whole numbers, which every device has exactly
		return fmt.Errorf("a trial computation gave %v instead of %v", got, want)
	}
	return nil
}

// libraryLock guards ONNX Runtime's environment, of which a process has one.
var libraryLock sync.Mutex

// loadLibrary loads ONNX Runtime unless the process has it. The CUDA build runs on the CPU too.
func (r *Runtime) loadLibrary(ctx context.Context, cuda bool) error {
	libraryLock.Lock()
	defer libraryLock.Unlock()
	if ort.IsInitialized() {
		return nil
	}
	path := r.opts.Library
	if path == "" {
		installer, err := ortlib.New(r.folder(libraryFolder), cuda, r.opts.Progress)
		if err != nil {
			return err
		}
		path, err = installer.Install(ctx)
		if err != nil {
			return err
		}
	}
	// The library reads this as it starts; its DisableTelemetry call alone would come too late.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(path)
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("load ONNX Runtime (version 1.31 or newer) from %s, which needs %s: %w", path, ortlib.Needs(runtime.GOOS), err)
	}
	return ort.DisableTelemetry() // on Windows the library also reports to the system's own tracing
}

// Library loads ONNX Runtime, fetching it if need be, and returns its version.
func (r *Runtime) Library(ctx context.Context) (string, error) {
	if _, err := r.Device(ctx); err != nil {
		return "", err
	}
	if err := r.loadLibrary(ctx, false); err != nil {
		return "", err
	}
	return ort.GetVersion(), nil
}

// HasLibrary reports whether Library would need no download.
func (r *Runtime) HasLibrary() bool {
	for _, cuda := range []bool{false, true} {
		if installer, err := ortlib.New(r.folder(libraryFolder), cuda, nil); err == nil && installer.Installed() {
			return true
		}
	}
	return r.opts.Library != ""
}
