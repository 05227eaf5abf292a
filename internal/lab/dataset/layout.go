package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// layout is what a file holds: the claims of a format, or its corpus.
type layout struct {
	format Format
	corpus bool
}

func claimsOf(f Format) layout { return layout{format: f} }
func corpusOf(f Format) layout { return layout{format: f, corpus: true} }

func (l layout) String() string {
	if l.corpus {
		return fmt.Sprintf("a corpus of the format %s", l.format)
	}
	return fmt.Sprintf("claims of the format %s", l.format)
}

// expect refuses a record that is plainly of another layout. Formats share field names, so one would
// otherwise be read as another, without its evidence.
func (r record) expect(want layout) error {
	switch found, ok := r.layout(); {
	case !ok, found == want, found == claimsOf(DisFact) && want == claimsOf(Claims):
		return nil
	case found.corpus && !want.corpus:
		return r.Errorf("this looks like %s; give the claims as the file, and this as their corpus", found)
	default:
		return r.Errorf("this looks like %s, not %s", found, want)
	}
}

func (r record) layout() (l layout, known bool) {
	members := r.members()
	has := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return members[name] == nil })
	}
	switch {
	case has("id", "lines"):
		return corpusOf(FEVER), true
	case has("doc_id", "abstract"):
		return corpusOf(SciFact), true
	case has("cited_doc_ids"):
		return claimsOf(SciFact), true
	case has("unique_id", "case_id"):
		return claimsOf(VitaminC), true
	case has("gold_evidence", "wikipedia_page"):
		return claimsOf(FM2), true
	case has("supporting_sentences", "meta"):
		return claimsOf(WiCE), true
	case has("verifiable", "label", "evidence"), has("gold_label", "evid"):
		return claimsOf(FEVER), true
	case has("claim", "article_text"), has("Claim", "Article Text"):
		return claimsOf(DisFact), true
	case has("claim", "verdict"):
		return claimsOf(Claims), true
	case has("id", "claim", "label") && bytes.HasPrefix(members["evidence"], []byte(`[{"page"`)):
		return claimsOf(FEVER), true
	}
	return layout{}, false
}

// Detect tells a file's format from its content, and whether it has a corpus rather than claims. What is of
// no benchmark's layout is taken for Claims, whose reader says what is wrong with it.
func Detect(f File) (format Format, corpus bool) {
	const mostRecords = 100
	enough := errors.New("enough")
	found, records := claimsOf(Claims), 0
	err := eachRecord(f, func(r record) error {
		records++
		l, known := r.layout()
		if known {
			found = l
		}
		if known || records == mostRecords {
			return enough
		}
		return nil
	})
	if records == 0 && err != nil {
		if _, err := Read(DisFact, f); err == nil {
			return DisFact, false
		}
	}
	return found.format, found.corpus
}
