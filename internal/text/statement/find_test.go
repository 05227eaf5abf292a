package statement

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFindChecksWhatAssertsSomethingAndListsTheRest(t *testing.T) {
	data, err := os.ReadFile("testdata/posts.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range strings.Split(string(data), "\n== ")[1:] {
		lines := strings.Split(example, "\n")
		var post, wantStatements, wantLeftOut []string
		for _, line := range lines[1:] {
			switch {
			case strings.HasPrefix(line, "+ "):
				wantStatements = append(wantStatements, line[2:])
			case strings.HasPrefix(line, "x "):
				wantLeftOut = append(wantLeftOut, line[2:])
			default:
				post = append(post, line)
			}
		}
		statements, leftOut := Find(strings.Join(post, "\n"))
		if diff := cmp.Diff(wantStatements, statements); diff != "" {
			t.Errorf("%s, statements (-want +got):\n%s", lines[0], diff)
		}
		if diff := cmp.Diff(wantLeftOut, leftOut); diff != "" {
			t.Errorf("%s, left out (-want +got):\n%s", lines[0], diff)
		}
	}
}
