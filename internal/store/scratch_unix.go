//go:build unix

package store

import "os"

// createScratch makes a file that is gone once it is neither open nor mapped, however the process ends.
func createScratch() (*os.File, error) {
	file, err := os.CreateTemp("", "factflow-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // if it stays, it is one more temporary file
	return file, nil
}
