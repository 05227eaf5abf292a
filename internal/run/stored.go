package run

import "time"

// StoredSources is what a watch's tick has read. A check that has them reads no source itself.
type StoredSources struct {
	Watch string `json:"watch"`
	// Run is the tick's, and ReadAt is when it started.
	Run     string    `json:"run"`
	ReadAt  time.Time `json:"read_at"`
	Reading Reading   `json:"reading"`
}
