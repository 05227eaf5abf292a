package hub

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"factflow/internal/fact"
	"factflow/internal/model/download"
)

var (
	commitForm = regexp.MustCompile(`^[0-9a-f]{40}$`)
	sha256Form = regexp.MustCompile(`^[0-9a-f]{64}$`)
)

// Pin finds the commit and the files that a hub id stands for. The hub is asked once: after that a
// name keeps its meaning, also without a network, until Repin.
func (h Hub) Pin(ctx context.Context, c Checkpoint) (Checkpoint, error) {
	if pinned, err := readPin(h.pinPath(c)); err == nil && c.Files == nil {
		return pinned, nil
	}
	return h.Repin(ctx, c)
}

// Repin is Pin that asks the hub again where a branch or tag now points.
func (h Hub) Repin(ctx context.Context, c Checkpoint) (Checkpoint, error) {
	if c.Files != nil {
		return c, nil
	}
	for _, b := range builtIn() {
		if b.Name == c.Name && (c.Revision == "" || c.Revision == b.Revision) {
			return b, nil
		}
	}
	if findShipped(c.Name).Name != "" {
		return c, errOtherAdapter(c)
	}
	pinned, err := h.ask(ctx, c)
	if err != nil {
		return c, err
	}
	data, err := json.Marshal(pinned)
	if err != nil {
		return c, err
	}
	if err := os.MkdirAll(filepath.Dir(h.pinPath(c)), 0o750); err != nil {
		return c, err
	}
	return pinned, atomic.WriteFile(h.pinPath(c), bytes.NewReader(data))
}

// Known returns the built-in checkpoints and those that were pinned into this cache.
func (h Hub) Known() []Checkpoint {
	known := builtIn()
	entries, _ := os.ReadDir(filepath.Join(h.Dir, "pins")) // none yet
	for _, e := range entries {
		c, err := readPin(filepath.Join(h.Dir, "pins", e.Name()))
		if err != nil {
			continue
		}
		if i := slices.IndexFunc(known, func(k Checkpoint) bool { return k.String() == c.String() }); i >= 0 {
			known[i] = c // as in Pin, a pin in the cache comes before a built-in one
		} else {
			known = append(known, c)
		}
	}
	return known
}

func (h Hub) pinPath(c Checkpoint) string {
	return filepath.Join(h.Dir, "pins", url.QueryEscape(c.String())+".json")
}

func readPin(path string) (Checkpoint, error) {
	var c Checkpoint
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	return c, c.checkComplete()
}

func (h Hub) ask(ctx context.Context, c Checkpoint) (Checkpoint, error) {
	pinned := Checkpoint{Name: c.Name, Revision: cmp.Or(c.Revision, "main"), Files: map[string]download.Content{}}
	for _, file := range hubFiles {
		var content download.Content
		var commit string
		err := download.Retry(ctx, func() (err error) {
			content, commit, err = h.head(ctx, h.url(pinned, file))
			return err
		})
		status, _ := errors.AsType[download.StatusError](err)
		absent := slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound}, status.Code)
		switch {
		case absent && file == ConfigFile:
			return c, fact.BadInput("%s is not a folder, and %s has no such model (%w); "+
				"check the name against `factflow models list`, or set HF_TOKEN for a private one", c, download.Host(h.Endpoint), err)
		case absent:
			continue
		case err != nil:
			return c, fmt.Errorf("look up the model %s on %s: %w", c, download.Host(h.Endpoint), err)
		}
		// The other files are asked for by commit, in case the branch moves meanwhile.
		pinned.Revision = commit
		pinned.Files[file] = content
	}
	return pinned, pinned.checkComplete()
}

// head asks for a file's hash and commit. For a large file the hub's answer is a redirect, mostly to
// another host, and it is the redirect that carries them.
func (h Hub) head(ctx context.Context, address string) (content download.Content, commit string, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodHead, address, nil)
	if err != nil {
		return content, "", err
	}
	req.Header = h.header()
	client := http.Client{Timeout: 5 * time.Minute, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.URL.Host != req.URL.Host || next.Response.Header.Get("X-Linked-Size") != "" || len(via) > 5 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	resp, err := client.Do(req)
	if err != nil {
		return content, "", download.Unreachable(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusBadRequest {
		return content, "", download.Refusal(resp)
	}

	content.Size, _ = strconv.ParseInt(resp.Header.Get("X-Linked-Size"), 10, 64)
	// The length of a redirect is that of its own text.
	if content.Size == 0 && resp.StatusCode == http.StatusOK {
		content.Size = max(resp.ContentLength, 0)
	}
	tag := strings.Trim(strings.TrimPrefix(cmp.Or(resp.Header.Get("X-Linked-Etag"), resp.Header.Get("Etag")), "W/"), `"`)
	switch {
	case sha256Form.MatchString(tag):
		content.Digest = "sha256:" + tag
	case commitForm.MatchString(tag):
		content.Digest = "git:" + tag
	}
	commit = resp.Header.Get("X-Repo-Commit")
	if content.Digest == "" || !commitForm.MatchString(commit) {
		return content, "", errors.New("the answer names no commit and hash to pin; copy the model into a folder and name that")
	}
	return content, commit, nil
}
