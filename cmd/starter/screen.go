package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"factflow/internal/host/terminal"
	"factflow/internal/run"
)

// screen is standard error: notices always, and one progress bar if it is a terminal.
type screen struct {
	out *os.File

	lock         sync.Mutex
	bar          *progressbar.ProgressBar
	label        string
	total        int64
	downloadSeen time.Time
	closed       bool
}

func (s *screen) notice(message string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.clear()
	fmt.Fprintln(s.out, terminal.Line(message))
}

// progress gives way to a download that is under way.
func (s *screen) progress(p run.Progress) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if time.Since(s.downloadSeen) > 2*time.Second && p.Stage != "" {
		s.show(p.Stage, int64(p.Done), int64(p.Total), false)
	}
}

func (s *screen) download(name string, done, total int64) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.downloadSeen = time.Now()
	s.show("Fetching "+name, done, total, total > 0)
}

func (s *screen) show(label string, done, total int64, inBytes bool) {
	if s.closed {
		return
	}
	if total <= 1 {
		total = -1 // a spinner
	}
	if s.bar == nil || label != s.label || total != s.total {
		s.clear()
		const longestLabel = 32 // so that the line fits 80 columns
		s.label, s.total = label, total
		s.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(s.out), progressbar.OptionSetDescription(fmt.Sprintf("%.*s", longestLabel, terminal.Line(label))),
			progressbar.OptionSetWidth(12), progressbar.OptionShowBytes(inBytes), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish(), progressbar.OptionSpinnerType(9),
			progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = s.bar.Set64(done)
}

// close ends progress for good, before results are printed.
func (s *screen) close() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.clear()
	s.closed = true
}

func (s *screen) clear() {
	if s.bar != nil {
		_ = s.bar.Clear()
		s.bar = nil
	}
}
