package app

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/config"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
)

func someUploads() []source.Upload {
	return []source.Upload{
		{Name: "memo.txt", Content: []byte("The shelter is open.")},
		{Name: "broken.docx", Content: []byte("PK no more")},
		{Name: "photo.heic", Content: []byte("a picture")},
		{Name: "huge.txt", Fault: "it does not fit"},
	}
}

func TestACheckGoesOnWithTheUploadsThatCanBeRead(t *testing.T) {
	f := newFixture(t, config.Config{})
	opts := checkOf()
	opts.Sources.Uploads = someUploads()
	r := f.request(f.Checks.Submit(t.Context(), Caller{}, opts, run.Key{}))
	files, err := run.SnapshotsFormat.Get(t.Context(), f.Store, r.Files)
	f.must(err)
	found, err := source.Gather(t.Context(), f.Store, files, r.Filter)
	f.must(err)
	if len(found.Documents) != 1 {
		t.Errorf("%d documents were read", len(found.Documents))
	}
	var unread []string
	for _, failure := range found.Failures {
		unread = append(unread, failure.URL)
	}
	if diff := cmp.Diff([]string{"upload:broken.docx", "upload:photo.heic", "upload:huge.txt"}, unread); diff != "" {
		t.Error(diff)
	}

	opts.Sources.Uploads = someUploads()[2:]
	_, err = f.Checks.Submit(t.Context(), Caller{}, opts, run.Key{})
	wantRefusal(t, err, `"photo.heic" (it is of no kind`)
}

func TestADraftHasWhatACheckWasAsked(t *testing.T) {
	f := newFixture(t, config.Config{}).withSharedWorkers()
	opts := checkOf(f.offers[0].Source, f.private, "https://news.test/feed")
	opts.Sources.Uploads = someUploads()
	opts.Sources.FollowLinks, opts.Sources.Since = true, "2025-01-02"
	opts.AsOf.Date = "2025-03-10"
	d, err := f.Checks.Draft(t.Context(), f.request(f.Checks.New(t.Context(), commandLine(), opts)).ID)
	f.must(err)
	for name, diff := range map[string]string{
		"claims":  cmp.Diff(opts.Claims, d.Claims),
		"sources": cmp.Diff([]string{"bulletins", "https://news.test/feed"}, d.Sources),
		"date":    cmp.Diff(opts.AsOf, d.AsOf),
		"since":   cmp.Diff(opts.Sources.Since, d.Crawl.Since),
		"links":   cmp.Diff(true, d.Crawl.FollowLinks),
		"uploads": cmp.Diff(2, len(d.Uploads)),
		"dropped": cmp.Diff(3, len(d.Dropped)),
	} {
		if diff != "" {
			t.Fatalf("%s: %s", name, diff)
		}
	}
	content, err := f.Checks.ReadUpload(t.Context(), d.Uploads[0])
	f.must(err)
	testenv.Holds(t, string(content), "The shelter is open.")
}
