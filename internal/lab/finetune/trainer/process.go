// Package trainer runs the Python program in training/, which does nothing but gradient steps: it is handed
// each batch as tokens, with its rate.
package trainer

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"factflow/internal/fact"
	"factflow/internal/lab/finetune"
)

const (
	programName = "factflow-train"
	// protocol is PROTOCOL in training/factflow_train/serve.py.
	protocol = 2
)

// Find returns the program: the one that is named, or else the one on PATH or in the cache.
func Find(named, cache string) (string, error) {
	venv := filepath.Join(cache, "trainer")
	programs, advice := inVenv(runtime.GOOS, venv)
	places := []string{programName, filepath.Join(programs, programName)}
	if named != "" {
		places = []string{named}
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	if named != "" {
		return "", fact.BadInput("the trainer %s (FACTFLOW_TRAINER, or trainer in config.yaml) is no program", named)
	}
	return "", fact.BadInput("training needs the Python package %s (Python 3.11 or newer, and 6 GB with PyTorch). "+
		"In Factflow's folder, run: %s", programName, advice)
}

// inVenv returns where on a system a Python environment has its programs, and the command that installs the trainer there.
func inVenv(system, venv string) (programs, command string) {
	if system == "windows" {
		programs = filepath.Join(venv, "Scripts")
		return programs, fmt.Sprintf(`py -m venv "%s"; & "%s" install ./training`, venv, filepath.Join(programs, "pip")) // for PowerShell
	}
	programs = filepath.Join(venv, "bin")
	pip := shellescape.Quote(filepath.Join(programs, "pip"))
	return programs, fmt.Sprintf("python3 -m venv %s && %s install ./training", shellescape.Quote(venv), pip)
}

// Fault is a failure that the program has reported itself, and that would come again.
type Fault string

func (f Fault) Error() string { return "the trainer failed: " + string(f) }

// opening is the first order.
type opening struct {
	Protocol int          `json:"protocol"`
	Job      finetune.Job `json:"job"`
	Base     string       `json:"base"`
	// BaseAdapter is the folder of the adapter that the base has, if any.
	BaseAdapter string `json:"base_adapter"`
	// Adapter, if set, is trained in place of the model's own weights.
	Adapter *adapter `json:"adapter"`
	// Labels are those of a new classifier, if the base's own will not do.
	Labels []string `json:"labels"`
	Device string   `json:"device"`
	Seed   uint64   `json:"seed"`
	Resume string   `json:"resume"`
}

// adapter is Request in training/factflow_train/adapter.py.
type adapter struct {
	Rank     int    `json:"rank"`
	Layers   int    `json:"layers"`
	Base     string `json:"base"`
	Revision string `json:"revision"`
}

type order struct {
	Rows       []row   `json:"rows,omitempty"`
	Rate       float64 `json:"rate"`
	Seed       uint64  `json:"seed"`
	Checkpoint string  `json:"checkpoint,omitempty"`
	Save       string  `json:"save,omitempty"`
}

type reply struct {
	Loss                    float32
	Device, Software, Error string
}

// process ends with its context, and by itself if the worker dies, since its input then closes.
type process struct {
	cmd     *exec.Cmd
	orders  *json.Encoder
	replies *json.Decoder
	log     string
}

func start(ctx context.Context, program, dir string) (*process, error) {
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.CommandContext(ctx, program)
	// glibc would hand each large tensor's memory back to the kernel, and a step on a CPU then spends much of its time on page faults.
	cmd.Env = append([]string{"MALLOC_MMAP_THRESHOLD_=2000000000", "MALLOC_TRIM_THRESHOLD_=2000000000"}, os.Environ()...)
	cmd.Stderr = log
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start %s: %w", program, err)
	}
	return &process{cmd, json.NewEncoder(in), json.NewDecoder(out), log.Name()}, nil
}

// ask calls meanwhile, if it is not nil, while the program works.
func (p *process) ask(order any, meanwhile func()) (r reply, err error) {
	if p.orders.Encode(order) == nil && meanwhile != nil { // if not, the reply or its lack tells why
		meanwhile()
	}
	if p.replies.Decode(&r) != nil {
		p.stop()
		log, _ := os.ReadFile(p.log)
		last := strings.TrimSpace(string(log))
		return r, fmt.Errorf("the trainer ended without an answer (%s), as it does when memory runs out: %.300s",
			p.cmd.ProcessState, last[strings.LastIndexByte(last, '\n')+1:])
	}
	if r.Error != "" {
		return r, Fault(r.Error)
	}
	return r, nil
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // it may have ended already
	_ = p.cmd.Wait()
}
