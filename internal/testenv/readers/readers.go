// Package readers has what the tests of the sources' readers share. It is apart from testenv, which the
// tests of the package fact import.
package readers

import (
	"os"
	"testing"

	"factflow/internal/source/page"
	"factflow/internal/testenv"
)

// Archive is a folder of the shared disaster data.
type Archive string

// Input returns one of its files.
func (a Archive) Input(t *testing.T, name string) page.Input {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "data/disaster/"+string(a)+"/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return page.Input{URL: name, Data: data}
}

// Must returns a function that reads an input which the kind must both match and accept.
func Must(kind page.Kind) func(*testing.T, page.Input) page.Content {
	return func(t *testing.T, in page.Input) page.Content {
		t.Helper()
		if !kind.Matches(in) {
			t.Fatal("it does not match")
		}
		content, err := kind.Read(t.Context(), in)
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
}
