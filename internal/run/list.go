package run

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"factflow/internal/fact"
	"factflow/storage"
)

// Listing is a page of runs, newest first.
type Listing struct {
	Rows []Row
	// Damaged has the first of the runs that the list met and could not read whole, and MoreDamaged counts the rest.
	Damaged     []Damage
	MoreDamaged int
}

// Row is a run with what tells it from the others in a list.
type Row struct {
	Manifest
	Preview
}

// Preview is what a list shows of a run beyond its manifest.
type Preview struct {
	// FirstClaims has the first few claims or, in a search, the first few that were found. MoreClaims counts the rest of them.
	FirstClaims []fact.Claim `json:"first_claims,omitempty"`
	MoreClaims  int          `json:"more_claims,omitempty"`
	// Settings and Pipelines are an experiment's.
	Settings  string     `json:"settings,omitempty"`
	Pipelines []Accuracy `json:"pipelines,omitempty"`
}

// Accuracy is the share of right verdicts of one pipeline. It is nil until the experiment has ended, and for claims without labels.
type Accuracy struct {
	Name     string   `json:"name"`
	Accuracy *float64 `json:"accuracy,omitempty"`
}

// Damage names a run that a list left out, or shows only in part. Its words name no path, so that anyone may see them.
type Damage struct {
	Run     string `json:"run"`
	Problem string `json:"problem"`
	Remedy  string `json:"remedy"`
}

// Warnings returns a line for each damaged run.
func (l Listing) Warnings() []string {
	var lines []string
	for _, d := range l.Damaged {
		lines = append(lines, fmt.Sprintf("%s: %s %s", d.Run, d.Problem, d.Remedy))
	}
	if l.MoreDamaged > 0 {
		lines = append(lines, fmt.Sprintf("%d more cannot be read either.", l.MoreDamaged))
	}
	return lines
}

// note adds a damaged run. consequence is what the list does about it.
func (l *Listing) note(id, consequence string, err error) {
	const mostNamed = 20
	if len(l.Damaged) == mostNamed {
		l.MoreDamaged++
		return
	}
	d := Damage{
		Run: id, Problem: consequence + ", since something that it stored is damaged or missing.",
		Remedy: "`factflow store check` names the object, and `factflow store repair` mends the store.",
	}
	if errors.Is(err, fs.ErrPermission) {
		d.Problem = consequence + ", since there is no permission to read what it stored."
		d.Remedy = "Give the store's files to the account that runs Factflow."
	}
	l.Damaged = append(l.Damaged, d)
}

// Lister lists the runs of a store. Its functions tell what this package cannot.
type Lister struct {
	Store storage.Store
	// Current returns a run that has no manifest, with its status.
	Current func(ctx context.Context, id string) (Manifest, error)
	// Claims returns all of a run's claims, and Figures the rest of its preview.
	Claims  func(context.Context, storage.Store, Manifest) ([]fact.Claim, error)
	Figures func(context.Context, storage.Store, Manifest) (Preview, error)
}

// List returns the newest runs that the filter admits, up to limit of them. One that cannot be read stops no list.
func (l Lister) List(ctx context.Context, f Filter, limit int) (Listing, error) {
	left, err := findCandidates(ctx, l.Store, f)
	if err != nil {
		return Listing{}, err
	}
	l.Store = readOnce{l.Store, map[string][]byte{}}
	var listing Listing
	for len(listing.Rows) < limit {
		id, from, err := left.next(ctx)
		if err != nil || from == nil {
			return listing, err
		}
		m, admitted, err := l.load(ctx, f, id)
		if storage.IsUnreadable(err) {
			listing.note(id, "The run is left out", err)
			continue
		}
		if err != nil {
			return listing, err
		}
		if !admitted {
			continue
		}
		preview, err := l.preview(ctx, f, m)
		if err != nil && !storage.IsUnreadable(err) {
			return listing, err
		}
		if err != nil {
			listing.note(id, "The run's claims or figures are left out", err)
		}
		if f.searches() && len(preview.FirstClaims) == 0 {
			left.dropSameClaims(from)
			continue
		}
		listing.Rows = append(listing.Rows, Row{m, preview})
	}
	return listing, nil
}

// load returns a run, and whether it passes all of the filter but the search.
func (l Lister) load(ctx context.Context, f Filter, id string) (m Manifest, admitted bool, err error) {
	m, err = Load(ctx, l.Store, id)
	if err == nil && m.Status == "" && f.admits(m.Request) {
		m, err = l.Current(ctx, id)
	}
	if errors.Is(err, fact.ErrNotFound) { // it was pruned
		return m, false, nil
	}
	return m, f.admits(m.Request) && (f.Status == "" || f.Status == m.Status), err
}

// preview returns as much as can be read, also along with an error.
func (l Lister) preview(ctx context.Context, f Filter, m Manifest) (Preview, error) {
	const mostClaims = 3
	count := m.ClaimCount
	isWhole := f.searches() || m.Kind != Check
	if !isWhole {
		m.Claims = m.Claims[:min(len(m.Claims), 1)]
	}
	claims, claimsErr := l.Claims(ctx, l.Store, m)
	claims = f.matching(claims)
	if isWhole {
		count = len(claims)
	}
	if f.searches() && count == 0 {
		return Preview{}, claimsErr
	}
	p, err := l.Figures(ctx, l.Store, m)
	for _, c := range claims[:min(len(claims), mostClaims)] {
		c.Within = nil
		p.FirstClaims = append(p.FirstClaims, c)
	}
	p.MoreClaims = max(count-len(p.FirstClaims), 0)
	return p, errors.Join(claimsErr, err)
}

// readOnce keeps the first artifacts that one list reads, since the ticks of a watch share most of theirs.
type readOnce struct {
	storage.Store
	artifacts map[string][]byte
}

func (s readOnce) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	const mostKept, largestKept = 500, 64 << 10
	if !strings.HasPrefix(name, "artifacts/") {
		return s.Store.Open(ctx, name)
	}
	data, known := s.artifacts[name]
	if known {
		return io.NopCloser(bytes.NewReader(data)), nil
	}
	data, err := storage.ReadObject(ctx, s.Store, name)
	if err != nil {
		return nil, err
	}
	if len(data) <= largestKept && len(s.artifacts) < mostKept {
		s.artifacts[name] = data
	}
	return io.NopCloser(bytes.NewReader(data)), nil
}
