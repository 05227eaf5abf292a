package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/tabular/sheet"
)

func file(name string, lines ...string) File {
	return File{Name: name, Data: []byte(strings.Join(lines, "\n"))}
}

func TestBadFilesNameThePlaceAndTheCause(t *testing.T) {
	for _, c := range []struct {
		format Format
		file   File
		want   string
	}{
		{"snli", file("a.jsonl"), `"snli" is not a data set format; use one of fever, scifact`},
		{FEVER, file("a.jsonl"), "a.jsonl has no claims"},
		{FEVER, file("a.jsonl", `{"claim": "A."}`, "", `{"claim": "B.`), "a.jsonl, line 3: broken JSON"},
		{FEVER, file("a.json", `[{"claim": "A."},`), "the array is not closed"},
		{FEVER, file("a.jsonl", `{"text": "A."}`), `line 1: there is no "claim" field`},
		{FEVER, file("a.jsonl", `{"claim": 7}`), `line 1: "claim" is a JSON number`},
		{FEVER, file("a.jsonl", `{"claim": "A.", "evidence": [[[1, 2, "P"]]]}`), `"evidence" is not FEVER's`},
		{FEVER, file("a.jsonl", `{"claim": "A.", "evidence": [[[1, 2, "P", "0"]]]}`), `"evidence" is not FEVER's`},
		{FEVER, file("a.jsonl", `{"id": "P", "text": "", "lines": ""}`), "looks like a corpus of the format fever; give the claims as the file"},
		{FEVER, file("a.csv", "claim,label", "A.,true"), "read a table with the format claims or disfact"},
		{SciFact, file("a.jsonl", `{"claim": "A.", "evidence": {"1": [{"sentences": [0], "label": "YES"}]}}`), `"YES" is not one of SciFact's labels`},
		{WiCE, file("a.jsonl", `{"claim": "A.", "label": "supported", "evidence": ["B."], "supporting_sentences": [[1]]}`), "sentence 1 is not among the 1"},
		{VitaminC, file("a.jsonl", `{"claim": "A."}`), `"evidence" is missing`},
		{FM2, file("a.jsonl", `{"text": "A."}`), `"gold_evidence" is missing`},
		{Claims, file("a.csv", "claim,note", "A.,x"), `a.csv, line 2: there is no "verdict" or "label"`},
		{Claims, file("a.csv", "claim,label", "A.,true", "B.,mostly true"), `a.csv, line 3: "mostly true" is not a label`},
		{Claims, file("a.csv", "claim,label", "A.,1"), "data sets number their labels in different orders"},
		{Claims, file("a.csv", "claim,label,joint", "A.,true,perhaps"), `line 2: joint is "perhaps"`},
		{Claims, file("a.csv", "claim,label,as_of", "A.,true,01/02/2024"), "could be month first or day first"},
		{Claims, file("a.jsonl", `{"claim": "A.", "label": true, "evidence": [{"quote": "B."}]}`), "evidence must be a sentence"},
		{Claims, file("a.jsonl", `{"claim": "A.", "label": true, "evidence": [4]}`), "evidence must be a sentence"},
		{DisFact, file("a.csv", "Claim,Label", "A.,Supported"), `there is no "Article Text"`},
	} {
		_, err := Read(c.format, c.file)
		if _, bad := errors.AsType[*fact.InputError](err); !bad || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %q: got %v, want bad input with %q", c.format, c.file.Data, err, c.want)
		}
	}
}

func TestBadCorpusIsRefused(t *testing.T) {
	for _, c := range []struct {
		format     Format
		data, want string
	}{
		{FEVER, "", "c.jsonl has no documents"},
		{FEVER, `{"doc_id": 1, "abstract": []}`, "looks like a corpus of the format scifact, not a corpus of the format fever"},
		{FEVER, `{"url": "u", "text": "A."}`, `line 1: there is no "lines" field`},
		{SciFact, `{"url": "u", "text": "A."}`, `"abstract" is missing`},
		{FM2, "{}", "the format fm2 has no corpus file"},
	} {
		s := Set{Format: c.format}
		if err := s.AddCorpus(file("c.jsonl", c.data), false); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %q: got %v, want %q", c.format, c.data, err, c.want)
		}
	}
}

func TestParseFormat(t *testing.T) {
	got, err := ParseFormat("VitaminC")
	equal(t, "format", []any{got, err}, []any{VitaminC, nil})
	if _, err := ParseFormat("dev.jsonl"); err == nil {
		t.Error("a file's name was taken for a format")
	}
}

func TestPagesJoinAcrossFilesAndUnicodeForms(t *testing.T) {
	claims := mustRead(t, FEVER, file("dev.jsonl",
		`{"id": 1, "label": "SUPPORTS", "claim": "She sings.", "evidence": [[[1, 1, "Gone", 0]], [[1, 2, "Rene\u0301e_-LRB-singer-RRB-", 2]]]}`,
		`{"id": 2, "label": "NOT ENOUGH INFO", "claim": "The mayor of New York's port met Renée.", "evidence": [[[1, null, null, null]]]}`,
		`{"id": 3, "label": "REFUTES", "claim": "It is lost.", "evidence": [[[1, 3, "Gone", 0]]]}`))
	s := mustJoin(t, claims, true,
		file("1.jsonl", `{"id": "", "lines": ""}`, `{"id": "Ren\u00e9e_-LRB-singer-RRB-", "lines": "0\tShe lives .\tlink\n1999\n1\t\n2\tShe sings .\n3\t"}`),
		file("2.jsonl", `{"id": "York", "lines": "0\tA."}`, `{"id": "New_York", "lines": "0\tB."}`, `{"id": "The", "lines": "0\tC."}`, `{"id": "Mayor", "lines": "0\tD."}`))
	const page = "Renée_-LRB-singer-RRB-"
	equal(t, "given", s.Examples[0].Given, []Quote{{Document: page, Title: "Renée (singer)", Line: 3, Text: "She sings."}})
	equal(t, "own", s.Examples[1].Own, []string{"New_York", page})
	equal(t, "text", s.Corpus[0].Text, "She lives.\n\nShe sings.")
	equal(t, "sentences and pages", []int{len(s.Corpus[0].Sentences), len(s.Corpus)}, []int{2, 3})
	s.Finish()
	equal(t, "notes", s.Notes, []string{"The corpus lacks the evidence for 1 of 3 claims, so no retriever can find it."})
}

func TestBlindSetsHaveNoLabels(t *testing.T) {
	for _, format := range []Format{FEVER, SciFact} {
		s := mustRead(t, format, file("test.jsonl", `{"id": 7, "claim": "It rains."}`)).TwoLabels()
		equal(t, "examples", s.Examples, []Example{{Claim: fact.Claim{ID: "7", Text: "It rains."}}})
		equal(t, "notes", s.Notes, []string{"The claims have no labels, so their answers are not scored."})
	}
}

func TestFirstSymmetricRelease(t *testing.T) {
	s := mustRead(t, FEVER, file("v1.jsonl", `{"id": "1", "label": "REFUTES", "claim": "It rains .", "evidence_sentence": "It is dry ."}`))
	equal(t, "examples", s.Examples, []Example{{Claim: fact.Claim{ID: "1", Text: "It rains."}, Label: fact.Refuted, Given: []Quote{{Text: "It is dry."}}}})
}

func TestDetokenize(t *testing.T) {
	for in, want := range map[string]string{
		"Savages -LRB- 2012 -RRB- is n't Stone 's best , is it ?": "Savages (2012) isn't Stone's best, is it?",
		"It made $ 1.5 million -LSB- 91 % -RSB- .":                "It made $1.5 million [91%].",
		"They sang `` Hello '' in 1961 -- 62 .":                   `They sang "Hello" in 1961 – 62.`,
		"Prose, already (so it stays).":                           "Prose, already (so it stays).",
	} {
		equal(t, in, detokenize(in), want)
	}
}

func TestOwnClaimsReadAlikeInEveryForm(t *testing.T) {
	a, b := Quote{Document: "u", Text: "[Update] Aid is open."}, Quote{Document: "u", Text: "It ends in May."}
	want := []Example{
		{Claim: fact.Claim{ID: "1", Text: "Aid is open.", AsOf: "2024-11-18"}, Label: fact.Supported, Kind: "date", Own: []string{"u"}, Gold: [][]Quote{{a}, {b}}, Given: []Quote{a}},
		{Claim: fact.Claim{ID: "2", Text: "Aid ends in June."}, Label: fact.Refuted, Own: []string{"u"}, Gold: [][]Quote{{a, b}}, Given: []Quote{a, b}},
		{Claim: fact.Claim{ID: "3", Text: "Aid is taxed."}, Label: fact.NotEnoughInfo},
	}
	table := [][]string{
		{"Rumor", "Verdict", "Evidence", "Evidence URL", "Joint?", "Kind", "As of"},
		{"Aid is open.", "TRUE", a.Text + "\n" + b.Text, "u", "", "date", "11/18/2024"},
		{"Aid ends in June.", "Refutes ", `["[Update] Aid is open.", "It ends in May."]`, "u", "yes", "", ""},
		{"Aid is taxed.", "Not enough info", "N/A", "", "no", "", ""},
		{"Aid is slow.", "", "", "", "", "", ""},
	}
	var csv, workbook bytes.Buffer
	if err := errors.Join(sheet.WriteDelimited(&csv, ';', table), sheet.WriteWorkbook(&workbook, table)); err != nil {
		t.Fatal(err)
	}
	const listed = `[{"url": "u", "text": "[Update] Aid is open."}, {"url": "u", "text": "It ends in May."}]`
	objects := []string{
		`{"id": 1, "claim": "Aid is open.", "label": true, "kind": "date", "as_of": "2024-11-18", "evidence": ` + listed + `}`,
		`{"Claim": "Aid ends in June.", "Verdict": "refuted", "joint": true, "evidence": ` + listed + `}`,
		`{"claim": "Aid is taxed.", "label": "NEI", "evidence": [], "joint": null}`,
		`{"claim": "Aid is slow.", "label": null}`,
	}
	for _, f := range []File{
		{Name: "a.csv", Data: csv.Bytes()}, {Name: "stdin", Data: csv.Bytes()}, {Name: "a.xlsx", Data: workbook.Bytes()},
		file("stdin", objects...), file("a.json", "[", strings.Join(objects, ",\n"), "]"),
	} {
		s := mustRead(t, Claims, f)
		equal(t, f.Name, s.Examples, want)
		equal(t, "notes", s.Notes, []string{"Left out for want of a label: 1 of 4 claims."})
	}
}

func TestDisFactRowsShareTheirArticles(t *testing.T) {
	s := mustRead(t, DisFact, file("d.csv",
		"Claim,Evidence Sentence,Article Text,Article Title,Date,Label",
		`Aid is open.,Apply now.,Apply now. It is free.,Aid,"November 18, 2024",Supported`,
		`Aid costs money.,It is free.,Apply now.  It is free.,Aid,"November 18, 2024",Refuted`,
		`Roads are shut.,Roads closed.,Roads closed.,Roads,,Supported`))
	equal(t, "corpus", s.Corpus, []fact.Document{
		{URL: "article:1", Title: "Aid", Date: "2024-11-18", Text: "Apply now. It is free."},
		{URL: "article:2", Title: "Roads", Text: "Roads closed."},
	})
	evidence := []Quote{{Document: "article:1", Title: "Aid", Text: "It is free."}}
	equal(t, "example", s.Examples[1], Example{
		Claim: fact.Claim{ID: "2", Text: "Aid costs money."}, Label: fact.Refuted, Own: []string{"article:1"}, Gold: [][]Quote{evidence}, Given: evidence,
	})
}

func TestMissingTextIsCounted(t *testing.T) {
	s := mustRead(t, DisFact, file("d.csv", "Claim,Article Text,Label", "A.,Aid.,Supported", "B.,,Supported", ",Aid.,Refuted"))
	equal(t, "notes", s.Notes, []string{
		"The text of the article is missing for 1 of 3 claims.", "Empty or too long to check, and so scored as wrong: 1 of 3 claims.",
	})
}

func TestSpellingsOfAKindAreOneGroup(t *testing.T) {
	s := mustRead(t, Claims, file("c.csv", "claim,label,kind", "A.,true,As of", "B.,true,as_of."))
	equal(t, "kind", s.Examples[1].Kind, "As of")
}

func TestVersionsOfOneAddressStayApart(t *testing.T) {
	s := mustRead(t, DisFact, file("d.csv", "Claim,Article Text,Label,url", "A.,Old.,Supported,u", "B.,New.,Supported,u"))
	equal(t, "own", [][]string{s.Examples[0].Own, s.Examples[1].Own}, [][]string{{"u"}, {"u#2"}})
}

func TestGeneratedSetsAreReadBack(t *testing.T) {
	evidence := []Quote{{Document: "https://example.org/a", Title: "Aid", Text: `- $750, "at once"`}}
	want := Set{
		Format: DisFact,
		Corpus: []fact.Document{{URL: "https://example.org/a", Title: "Aid", Date: "2024-11-18", Text: "You get:\n- $750, \"at once\""}},
		Examples: []Example{{
			Claim: fact.Claim{ID: "g1", Text: "=You get $950."}, Label: fact.Refuted, Kind: "rules", Split: "test", Change: "$750 → $950",
			Own: []string{"https://example.org/a"}, Gold: [][]Quote{evidence}, Given: evidence,
		}},
	}
	var csv, lines bytes.Buffer
	if err := errors.Join(WriteCSV(&csv, want), WriteJSONLines(&lines, want)); err != nil {
		t.Fatal(err)
	}
	for _, f := range []File{{Name: "g.csv", Data: csv.Bytes()}, {Name: "g.jsonl", Data: lines.Bytes()}} {
		equal(t, f.Name, mustRead(t, DisFact, f), want)
		equal(t, "marked", bytes.Contains(f.Data, []byte("model-labelled")), true)
	}
	const opening = "\uFEFFClaim,Evidence Sentence,Article Text,Article Title,Date,Label,id,url,generator,split,change,labelling\n'=You get"
	equal(t, "opening", csv.String()[:len(opening)], opening)
}

func TestSamplesNestAndKeepOrder(t *testing.T) {
	var s Set
	for i := range 100 {
		s.add(Example{Claim: fact.Claim{ID: fmt.Sprintf("%02d", i)}})
	}
	ids := func(n int, seed uint64) (ids []string) {
		for _, e := range s.Sample(n, seed).Examples {
			ids = append(ids, e.ID)
		}
		return ids
	}
	small, large := ids(10, 1), ids(40, 1)
	equal(t, "sizes", []int{len(small), len(large), len(ids(0, 1)), len(ids(500, 1))}, []int{10, 40, 100, 100})
	equal(t, "in order", slices.IsSorted(large), true)
	equal(t, "nested", slices.ContainsFunc(small, func(id string) bool { return !slices.Contains(large, id) }), false)
	equal(t, "the same seed", ids(10, 1), small)
	equal(t, "another seed gives the same", slices.Equal(ids(10, 2), small), false)
}

func TestTwoLabels(t *testing.T) {
	s := Set{Notes: []string{leakNote}, Examples: []Example{{Label: fact.NotEnoughInfo}, {Label: fact.Outdated}, {Label: fact.Conflicting}, {Label: fact.Supported}}}
	two := s.TwoLabels()
	equal(t, "examples", two.Examples, []Example{{Label: fact.Refuted}, {Label: fact.Supported}})
	equal(t, "notes", two.Notes, []string{"Left out as neither supported nor refuted: 2 of 4 claims."})
	equal(t, "labels before", s.Labels(), []fact.Verdict{fact.Supported, fact.Outdated, fact.Conflicting, fact.NotEnoughInfo})
	equal(t, "notes before", s.Notes, []string{leakNote})
}
