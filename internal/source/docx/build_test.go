package docx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv/readers"
)

// german has Word's styles under the ids that a German Word gives them, and some of an office's own.
const german = `<styles>
<style type="paragraph" default="1" styleId="Standard"><name val="Normal"/><rPr><sz val="22"/></rPr></style>
<style type="paragraph" styleId="Titel"><name val="Title"/></style>
<style type="paragraph" styleId="berschrift1"><name val="heading 1"/></style>
<style type="paragraph" styleId="Lage"><name val="Lage"/><basedOn val="berschrift1"/></style>
<style type="paragraph" styleId="Punkt"><name val="List Bullet 2"/><pPr><numPr><numId val="3"/></numPr></pPr></style>
<style type="paragraph" styleId="Verzeichnis1"><name val="toc 1"/></style>
<style type="paragraph" styleId="Alt"><name val="Alt"/><basedOn val="Alt"/><rPr><strike/></rPr></style>
<style type="character" styleId="Weg"><name val="Weg"/><rPr><dstrike/></rPr></style>
</styles>`

// build makes a Word file of a body and of further parts, each named as the type or id of its link is.
func build(t testing.TB, body string, parts map[string]string) []byte {
	t.Helper()
	files := map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="/word/document.xml"/>` +
			`<Relationship Type="x/core-properties" Target="word/core.xml"/></Relationships>`,
		"word/document.xml": "<document><body>" + body + "</body></document>",
		"word/styles.xml":   german,
	}
	links := `<Relationship Type="x/styles" Target="styles.xml"/>`
	for name, markup := range parts {
		files["word/"+name+".xml"] = "<part>" + markup + "</part>"
		links += fmt.Sprintf(`<Relationship Id="%s" Type="x/%[1]s" Target="%[1]s.xml"/>`, name)
	}
	files["word/_rels/document.xml.rels"] = "<Relationships>" + links + "</Relationships>"
	return zipped(t, files)
}

func zipped(t testing.TB, files map[string]string) []byte {
	t.Helper()
	var data bytes.Buffer
	z := zip.NewWriter(&data)
	for name, content := range files {
		w, err := z.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := w.Write([]byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func run(text string) string { return runWith("", text) }
func runWith(format, text string) string {
	return "<r><rPr>" + format + "</rPr><t>" + text + "</t></r>"
}
func par(text string) string             { return "<p>" + run(text) + "</p>" }
func parWith(format, text string) string { return "<p><pPr>" + format + "</pPr>" + run(text) + "</p>" }
func styled(style, text string) string   { return parWith(`<pStyle val="`+style+`"/>`, text) }
func fieldMark(kind string) string       { return `<r><fldChar fldCharType="` + kind + `"/></r>` }
func tbl(rows ...string) string          { return "<tbl>" + strings.Join(rows, "") + "</tbl>" }

// row makes a cell of each text, or of its markup if it has some.
func row(cells ...string) string {
	var markup strings.Builder
	for _, c := range cells {
		if !strings.HasPrefix(c, "<") {
			c = par(c)
		}
		markup.WriteString("<tc>" + c + "</tc>")
	}
	return "<tr>" + markup.String() + "</tr>"
}

func readOne(t *testing.T, name, body string, parts map[string]string) fact.Document {
	t.Helper()
	content := readers.Must(Kind)(t, page.Input{URL: name, Data: build(t, body, parts)})
	if len(content.Documents) != 1 {
		t.Fatalf("there are %d documents", len(content.Documents))
	}
	return content.Documents[0]
}

// outline gives the blocks, each after a sign for its role.
func outline(doc fact.Document) string {
	signs := map[fact.Role]string{fact.Heading: "# ", fact.ListItem: "* ", fact.TableRow: "= "}
	var lines []string
	for _, b := range doc.Blocks {
		lines = append(lines, strings.Repeat(" ", b.Depth)+signs[b.Role]+b.In(doc.Text))
	}
	return strings.Join(lines, "\n")
}
