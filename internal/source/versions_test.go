package source

import (
	"slices"
	"testing"

	"factflow/internal/fact"
	"factflow/storage"
)

func TestAnEditedPageKeepsWhatItNoLongerSays(t *testing.T) {
	page := func(name, text string) Versions {
		digest := storage.Digest([]byte(text))
		return Versions{[]fact.Document{{URL: name, Text: text, Snapshot: digest}}, []Snapshot{{Name: name, Content: storage.Ref{Digest: digest}}}}
	}
	var v Versions
	for _, step := range []struct {
		name, text string
		former     []string
	}{
		{"a", "The road is open. Drive slowly.", nil},
		{"a", "The road is open. Drive slowly. Bring water.", nil},
		{"a", "The road is closed. Drive slowly.", []string{"The road is open.", "Bring water."}},
		{"a", "The road is closed. Drive slowly.", []string{"The road is open.", "Bring water."}},
		{"a", "The road is open. Drive slowly.", []string{"The road is closed.", "Bring water."}},
		{"b", "The ferry runs.", nil},
	} {
		v = page(step.name, step.text).WithEarlier(v)
		var former []string
		for _, doc := range v.Documents {
			for _, s := range doc.Sentences {
				if doc.Replaced && !s.Repeated {
					former = append(former, s.In(doc.Text))
				}
			}
		}
		if !slices.Equal(former, step.former) {
			t.Errorf("after %q, the page formerly said %q", step.text, former)
		}
	}
}
