package console

import (
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/storage"
)

func TestTheBoxGivesOutOnlyTheAskedWatchsRuling(t *testing.T) {
	const answer = "Boil the water."
	var found result
	found.Ruling = &fact.Ruling{Watch: "flood", Answer: answer}
	for asked, want := range map[string]bool{"flood": true, "fire": false} {
		var r reply
		r.Run.Stored.Watch = asked
		r.setResult(&found)
		if (r.Text == answer) != want || (r.Ruling != nil) != want {
			t.Errorf("asking %s gives %q and the ruling %v", asked, r.Text, r.Ruling)
		}
	}
}

func TestTheBoxWarnsIfTheRulingsWereNotSearched(t *testing.T) {
	page := parsePages()["check"]
	for want, matches := range map[bool][]storage.Ref{true: nil, false: {{Digest: "matches"}}} {
		m := run.Manifest{}
		m.Matching.Rulings, m.Matches = storage.Ref{Digest: "rulings"}, matches
		var shown strings.Builder
		if err := page.ExecuteTemplate(&shown, "replynotes", m); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(shown.String(), "rulings not searched") != want {
			t.Errorf("with the matches %v it shows %q", matches, shown.String())
		}
	}
}
