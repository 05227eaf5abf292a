package run

import "cmp"

// The task queues that `factflow worker` polls.
const (
	CPUQueue = "cpu"
	GPUQueue = "gpu"
	// UrgentQueue is polled by the workers of GPUQueue, with slots of its own, and its work goes first.
	UrgentQueue = "gpu-urgent"
	// TrainQueue is polled by those of them that have the trainer installed.
	TrainQueue = "gpu-train"
)

// Queues names a run's task queues: the shared ones, or its own.
type Queues struct {
	CPU   string `json:"cpu"`
	GPU   string `json:"gpu"`
	Train string `json:"train,omitempty"`
}

// Of returns the queue that takes the place of CPUQueue, GPUQueue or TrainQueue.
func (q Queues) Of(kind string) string {
	switch kind {
	case GPUQueue:
		return q.GPU
	case TrainQueue:
		return cmp.Or(q.Train, TrainQueue)
	}
	return q.CPU
}

// Shared reports whether the run needs no worker of its own.
func (q Queues) Shared() bool { return !q.Own(CPUQueue) && !q.Own(GPUQueue) && !q.Own(TrainQueue) }

// Own reports whether the run has a queue of its own in the place of a shared one.
func (q Queues) Own(kind string) bool { return q.Of(kind) != kind && q.Of(kind) != UrgentQueue }

// OwnQueues returns the queues that only the command attending the run polls.
func OwnQueues(id string) Queues { return Queues{CPU: CPUQueue + "-" + id, GPU: GPUQueue + "-" + id} }
