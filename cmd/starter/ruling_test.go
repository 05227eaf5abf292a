package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func TestACheckCarriesTheRulingOnItsClaimInOtherWords(t *testing.T) {
	t.Parallel()
	folder := testenv.Folder(t, map[string]string{"2024-03-01.txt": "Engineers have inspected Mirror Lake Dam, and it has not failed."})
	u := newUser(t)
	u.run(0, "watch", "create", "dam", "Mirror Lake Dam has failed", "--source", folder, "--every", "1000d")
	u.tick(0, "dam")
	u.run(0, "review", "dam", "1", "--verdict", "refuted", "--by", "Duty officer", "--note", "A private note", "--answer", "The dam holds.")

	checked := u.run(0, "check", "--json", "--source", folder,
		"Mirror Lake Dam has not failed", "the dam broke!!! get out now", "Caller heard that the dam at Mirror Lake gave way",
		"Crystal Lake Dam has failed", "Mirror Lake Dam has failed")
	var answers []string
	var groups []int
	for _, r := range checked.results() {
		answers, groups = append(answers, modelAnswerOf(r)), append(groups, r.Group.Number)
	}
	if diff := cmp.Diff([]string{"", "The dam holds.", "The dam holds.", "", "The dam holds."}, answers); diff != "" {
		t.Errorf("the rulings' answers (-want +got):\n%s", diff)
	}
	// Among these claims "the dam" may be either of two, so it stands alone.
	if diff := cmp.Diff([]int{2, 3, 1, 4, 1}, groups); diff != "" {
		t.Errorf("the groups (-want +got):\n%s", diff)
	}
	if strings.Contains(checked.stdout.String(), "private note") {
		t.Error("the note leaks")
	}

	later := "Mirror Lake Dam has failed, and water is pouring into the valley."
	if err := os.WriteFile(filepath.Join(folder, "2024-03-02.txt"), []byte(later), 0o600); err != nil {
		t.Fatal(err)
	}
	u.tick(0, "dam")
	u.run(0, "check", "the dam broke", "--source", folder).prints("ruling in doubt: refuted, by Duty officer", "model: ")
	u.run(0, "runs", "reproduce", checked.results()[0].Run)
}

func modelAnswerOf(r fact.Result) string {
	if r.Ruling == nil {
		return ""
	}
	return r.Ruling.Answer
}
