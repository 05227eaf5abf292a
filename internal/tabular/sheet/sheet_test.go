package sheet

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/testenv"
)

func query(column string) Query {
	return Query{Column: column, Bare: true, Hint: "use --column", Fields: []textfile.Field{
		{Key: "claim", Names: []string{"claim", "rumor"}},
		{Key: "id", Names: []string{"id"}},
		{Key: "as_of", Names: []string{"as of"}, Date: true},
	}}
}

func values(rows []textfile.Row, key string) (column []string) {
	for _, row := range rows {
		column = append(column, row.Fields[key])
	}
	return column
}

func wantColumn(t *testing.T, name, data, column, key string, want ...string) {
	t.Helper()
	rows, err := Read(name, []byte(data), query(column))
	if got := values(rows, key); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func wantRefusal(t *testing.T, name, data, column, want string) {
	t.Helper()
	rows, err := Read(name, []byte(data), query(column))
	if _, ok := errors.AsType[*fact.InputError](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got %q, %v; want bad input with %q", values(rows, "claim"), err, want)
	}
}

func TestEveryFormOfATableGivesTheSameRows(t *testing.T) {
	const first, second = "FEMA pays $1,000, they say.", "The shelter is shut."
	for name, form := range map[string]string{
		"clean":               "id,claim\n1,\"<1>\"\n2,<2>\n",
		"BOM and CRLF":        "\uFEFFid,claim\r\n1,\"<1>\"\r\n2,<2>\r\n",
		"CR":                  "id,claim\r1,\"<1>\"\r2,<2>",
		"semicolons":          "id;claim\n1;<1>\n2;<2>\n",
		"tabs":                "id\tclaim\n1\t<1>\n2\t<2>\n",
		"separator line":      "sep=|\nid|claim\n1|<1>\n2|<2>\n",
		"header case":         "ID, Claim: \n1, \"<1>\"\n2,<2>\n",
		"title rows":          "Rumor,\nExported by,Ann\nid,claim\n1,\"<1>\"\n2,<2>\n",
		"empty rows":          ",,\n,id,claim\n\n,1,\"<1>\"\n,,\n,2,<2>\n,,\n",
		"joined files":        "id,claim\n1,\"<1>\"\n\uFEFFid,claim\n2,<2>\n",
		"code fence":          "```csv\nid,claim\n1,\"<1>\"\n2,<2>\n```\n",
		"one column":          "claim\n<1>\n,,\n<2>\n",
		"no header":           "\"<1>\"\n<2>\n",
		"unknown lone header": "Post\n<1>\n<2>\n",
	} {
		t.Run(name, func(t *testing.T) {
			wantColumn(t, "a.csv", strings.NewReplacer("<1>", first, "<2>", second).Replace(form), "", "claim", first, second)
		})
	}
}

func TestQuotesInsideTextAreKept(t *testing.T) {
	wantColumn(t, "a.csv", "id,claim\n1,A 5\" pipe burst\n2,\"Free money\" is a scam\n3,\"Say \"\"no\"\"\r\ntwice\"\n", "", "claim",
		`A 5" pipe burst`, `"Free money" is a scam`, "Say \"no\"\r\ntwice")
}

func TestColumnIsChosenByHeaderLetterOrNumber(t *testing.T) {
	const rows = "Ann,The shelter is shut.\nBo,Renters get no help.\n"
	for _, c := range [][2]string{{"Who,What was said\n", "what was said"}, {"Who,Post\n", "B"}, {"Who,Post\n", "2"}, {"", "b"}, {"Who,Claim\n", "2"}} {
		wantColumn(t, "a.csv", c[0]+rows, c[1], "claim", "The shelter is shut.", "Renters get no help.")
	}
	wantRefusal(t, "a.csv", "Who,Post\n"+rows, "C", `no column "C" among A "Who", B "Post"`)
}

func TestUnclearTablesAreRefusedWithTheLine(t *testing.T) {
	for name, c := range map[string][2]string{
		"unknown header":        {"Who,Post\nAnn,It is shut.\n", `a.csv, line 1: there is no column "claim" among A "Who", B "Post"; use --column`},
		"a value like a header": {"Post,Kind\nFree money,rumor\nIt is shut.,fact\n", `line 1: there is no column "claim"`},
		"header twice":          {"Claim,claim\na,b\n", "line 1: two columns are named"},
		"unquoted comma":        {"id,claim\n1,\"a\nb\"\n2,It is shut, they say\n", "line 4: the row has 3 cells but the header has 2"},
		"text runs on":          {"claim,note\nFEMA pays $1,000 to all\n", "line 2: the text seems to go on"},
		"open quote":            {"id,claim\n1,\"It is shut\n2,It is open\n", "line 2: a quote"},
		"two stray quotes":      {"id,claim\n1,\"It is shut\n2,It is open\"\n", "line 2: a quote (\") on this line joins 2 lines"},
		"too many columns":      {"sep=,\n" + strings.Repeat("a,", maxColumns+1), "line 2: there are more than 16384 columns"},
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, "a.csv", c[0], "", c[1]) })
	}
}

func TestAnyTextGivesRowsInOrderOrBadInput(t *testing.T) {
	pieces := []string{"claim", "id", "It is shut.", ",", ";", "\t", `"`, "\n", "\r", " ", "$1", "000", "\uFEFF", "sep=;\n"}
	testenv.Property(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "text"), "")
		rows, err := Read("a.csv", []byte(text), query(rapid.SampledFrom([]string{"", "B", "1", "id"}).Draw(t, "column")))
		if _, ok := errors.AsType[*fact.InputError](err); err != nil && !ok {
			t.Fatalf("%v is not bad input", err)
		}
		for i, row := range rows {
			if row.Line > textfile.Breaks(text)+1 || i > 0 && row.Line <= rows[i-1].Line {
				t.Fatalf("row %d is on line %d", i, row.Line)
			}
		}
	})
}
