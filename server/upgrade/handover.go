package upgrade

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/natefinch/atomic"
	"github.com/rogpeppe/go-internal/robustio"

	"factflow/activities"
)

const (
	replacedPrefix = "replaced-"
	// handoverFile lies in a replaced database's folder until a command has read it. The server itself cannot reach the store.
	handoverFile = "handover.json"
)

// HandOver sets aside the folder of an embedded database that is closed, with a list of the deliveries that waited in it.
func HandOver(folder string, waiting []activities.Unsent) error {
	data, err := json.Marshal(waiting)
	if err != nil {
		return err
	}
	if err := atomic.WriteFile(filepath.Join(folder, handoverFile), bytes.NewReader(data)); err != nil {
		return err
	}
	name := replacedPrefix + time.Now().UTC().Format("20060102-150405.000-") + filepath.Base(folder)
	return robustio.Rename(folder, filepath.Join(filepath.Dir(folder), name))
}

// TakeHandovers calls take for each database in dir that was handed over, until a call has succeeded for it.
func TakeHandovers(dir string, take func(folder string, waiting []activities.Unsent) error) error {
	names, _ := fs.Glob(os.DirFS(dir), replacedPrefix+"*/"+handoverFile) // the pattern is well formed
	for _, name := range names {
		file := filepath.Join(dir, name)
		data, err := os.ReadFile(file)
		if errors.Is(err, fs.ErrNotExist) { // another command has taken it
			continue
		}
		if err != nil {
			return err
		}
		var waiting []activities.Unsent
		if err := json.Unmarshal(data, &waiting); err != nil {
			return fmt.Errorf("%s is damaged (%w); delete it to go on", file, err)
		}
		if err := take(filepath.Dir(file), waiting); err != nil {
			return err
		}
		_ = os.Remove(file) // taking it twice does no harm
	}
	return nil
}
