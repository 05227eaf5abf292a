package publish_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"factflow/internal/fact"
	"factflow/internal/publish"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/testenv/watched"
	"factflow/internal/watch"
	"factflow/storage"
)

// publisher is a desk that has answered its claim, with a folder for the site.
type publisher struct {
	desk
	registry publish.Registry
	folder   publish.Folder
}

func newPublisher(t *testing.T, foreign map[string]string) publisher {
	d := newDesk(t, rumor)
	d.Tick(fact.Refuted)
	d.Answer(answer)
	registry := publish.Registry{Store: d.Store, File: filepath.Join(t.TempDir(), "published.json")}
	return publisher{d, registry, must(publish.ParseFolder(testenv.Folder(t, foreign)))}
}

func (p publisher) publish(keep bool) error {
	_, err := p.registry.Publish(p.t.Context(), p.Watch, p.folder, "", keep)
	return err
}

func (p publisher) refresh() error { return p.registry.Refresh(p.t.Context(), p.ID) }

func (p publisher) path(name string) string { return filepath.Join(string(p.folder), name) }

// files returns the folder's by their names.
func (p publisher) files() map[string]string {
	files := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(string(p.folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = string(must(os.ReadFile(p.path(name))))
		}
		return err
	}))
	return files
}

func (p publisher) written() (all string) {
	for _, content := range p.files() {
		all += content
	}
	return all
}

func TestAFolderFollowsItsRulings(t *testing.T) {
	p := newPublisher(t, nil)
	must(p.registry.Publish(t.Context(), p.Watch, p.folder, address, true))
	page := p.itemPage()
	testenv.Holds(t, p.files()[page], answer)

	p.Tick(fact.Supported)
	must(0, p.refresh())
	testenv.Holds(t, p.files()[page], "being checked again")
	lacks(t, "the folder", p.written(), answer)

	p.review(watch.Review{})
	must(0, p.publish(true))
	lacks(t, "the folder", p.written(), rumor)
	equal(t, "files", len(p.files()), len(p.site().Files()))
	testenv.Holds(t, p.files()["feed.xml"], address)
}

func TestAFolderThatIsWrittenOnceStaysAsItIs(t *testing.T) {
	p := newPublisher(t, nil)
	must(0, p.publish(true))
	must(0, p.publish(false))
	before := p.files()
	p.Tick(fact.Supported)
	must(0, p.refresh())
	equal(t, "the folder", p.files(), before)
}

func TestAFileThatHasNotChangedIsNotTouched(t *testing.T) {
	p := newPublisher(t, nil)
	must(0, p.publish(true))
	before := must(os.Stat(p.path("index.html")))
	must(0, p.refresh())
	equal(t, "it is the same file", os.SameFile(before, must(os.Stat(p.path("index.html")))), true)
}

func TestForeignFilesOutlastTheSite(t *testing.T) {
	foreign := map[string]string{"about.html": "ours", "0123456789abcdef.html": "ours too", "es/mapa.html": "nuestro"}
	p := newPublisher(t, foreign)
	must(0, p.publish(true))
	must(p.registry.Remove(t.Context(), p.Name, p.folder))
	must(0, p.refresh())
	equal(t, "the folder", p.files(), foreign)
}

func TestAFolderWithAnIndexOfItsOwnIsRefusedWhole(t *testing.T) {
	foreign := map[string]string{"index.html": "The county's home page"}
	p := newPublisher(t, foreign)
	equal(t, "it is a conflict", errors.Is(p.publish(true), fact.ErrConflict), true)
	equal(t, "the folder", p.files(), foreign)
	equal(t, "targets", len(must(p.registry.Targets())), 0)
}

func TestAFileThatSomeoneReplacedHoldsUpNoWithdrawal(t *testing.T) {
	p := newPublisher(t, nil)
	must(0, p.publish(true))
	must(0, os.WriteFile(p.path("rumors.css"), []byte("their style"), 0o600))
	must(0, os.WriteFile(p.path(".factflow-killed"), []byte(p.files()["index.html"]), 0o600))
	p.Tick(fact.Supported)
	equal(t, "it is a conflict", errors.Is(p.refresh(), fact.ErrConflict), true)
	equal(t, "their file", p.files()["rumors.css"], "their style")
	lacks(t, "the folder", p.written(), answer)
}

func TestAFolderThatIsGoneIsReportedAndNotMadeAgain(t *testing.T) {
	p := newPublisher(t, nil)
	must(0, p.publish(true))
	must(0, os.RemoveAll(string(p.folder)))
	equal(t, "it is reported", strings.Contains(p.refresh().Error(), "no longer there"), true)
	_, err := os.Stat(string(p.folder))
	equal(t, "it is still gone", errors.Is(err, fs.ErrNotExist), true)
	must(p.registry.Remove(t.Context(), p.Name, p.folder))
	must(0, p.refresh())
}

func TestADeletedWatchsAnswersAreWithdrawn(t *testing.T) {
	p := newPublisher(t, nil)
	must(0, p.publish(true))
	p.Deleted = true
	p.Save()
	must(0, p.refresh())
	lacks(t, "the folder", p.written(), rumor, answer)
	equal(t, "targets", len(must(p.registry.Targets())), 0)
}

func TestAFolderThatCannotHoldTheSiteIsRefused(t *testing.T) {
	for want, prepare := range map[string]func(*publisher){
		"watched folder": func(p *publisher) { p.Sources = []string{filepath.Dir(string(p.folder))} },
		"a folder of its own": func(p *publisher) {
			must(p.registry.Publish(p.t.Context(), watched.New(p.t, p.Store, "fire", rumor).Watch, p.folder, "", true))
		},
		"cannot be written there": func(p *publisher) { p.folder = publish.Folder(p.path("file.txt")) },
	} {
		t.Run(want, func(t *testing.T) {
			p := newPublisher(t, map[string]string{"file.txt": "text"})
			prepare(&p)
			err := p.publish(true)
			if !fact.IsBadInput(err) {
				t.Fatalf("got %v, want a refusal", err)
			}
			testenv.Holds(t, err.Error(), want)
		})
	}
}

func TestAnArchiveGivesWayOnlyToItsOwnWatch(t *testing.T) {
	p := newPublisher(t, nil)
	must(0, p.publish(false))
	archive, other := p.files(), watched.New(t, p.Store, "fire", rumor).Watch
	_, err := p.registry.Publish(t.Context(), other, p.folder, "", true)
	equal(t, "publishing is a conflict", errors.Is(err, fact.ErrConflict), true)
	for _, name := range []string{other.Name, "unknown"} {
		_, err = p.registry.Remove(t.Context(), name, p.folder)
		equal(t, "removing is a conflict", errors.Is(err, fact.ErrConflict), true)
	}
	equal(t, "the archive", p.files(), archive)

	must(0, p.publish(false))
	p.Deleted = true
	p.Save()
	must(p.registry.Remove(t.Context(), p.Name, p.folder))
	equal(t, "files", len(p.files()), 0)
}

func TestASiteIsNotReadAsEvidence(t *testing.T) {
	p := newPublisher(t, map[string]string{"notice.html": "<p>Boil your water.</p>"})
	must(0, p.publish(false))
	var local source.Local
	must(0, local.Add(string(p.folder)))
	equal(t, "files", len(local.Files), 1)
	equal(t, "the one that is read", local.Files[0].Name, p.path("notice.html"))
}

// hanging is a store on a share that gives no answer until the channel is closed.
type hanging struct {
	storage.Store
	until chan struct{}
}

func (h hanging) List(context.Context, string) ([]string, error) {
	<-h.until
	return nil, errors.New("the share is gone")
}

func TestAWriterThatHangsIsNotWaitedFor(t *testing.T) {
	p := newPublisher(t, nil)
	must(0, p.publish(true))
	synctest.Test(t, func(t *testing.T) {
		share := hanging{p.Store, make(chan struct{})}
		defer close(share.until)
		p.registry.Store = share
		testenv.Holds(t, p.registry.Refresh(t.Context(), p.ID).Error(), "not written within")
	})
}
