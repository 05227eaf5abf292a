package activities

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
)

func TestAPassageIsEmbeddedOnceUnlessItsFirstCallerFails(t *testing.T) {
	for failure, want := range map[error]string{nil: "[ccc]", errors.New("stopped"): "[ccc bb]"} {
		synctest.Test(t, func(t *testing.T) {
			d, release := newDistinct(), make(chan struct{})
			go func() {
				_, _ = d.embed(t.Context(), "model", []string{"a", "bb"}, func([]string) ([][]float32, error) {
					<-release
					return [][]float32{{1}, {2}}, failure
				})
			}()
			synctest.Wait()
			var asked []string
			vectors, err := d.embed(t.Context(), "model", []string{"bb", "ccc"}, func(texts []string) ([][]float32, error) {
				if asked = append(asked, texts...); len(asked) == 1 {
					close(release)
				}
				return [][]float32{{float32(len(texts[0]))}}, nil
			})
			if err != nil || fmt.Sprint(vectors) != "[[2] [3]]" || fmt.Sprint(asked) != want {
				t.Errorf("after %v: asked for %q, and got %v, %v", failure, asked, vectors, err)
			}
		})
	}
}
