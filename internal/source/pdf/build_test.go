package pdf

import (
	"fmt"
	"strings"
)

const annotated = "\n%annotations\n"

// build makes a PDF of letter-size pages from their content streams. What follows annotated in one is the page's annotations.
func build(trailer string, pages ...string) []byte {
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"}
	var kids strings.Builder
	for _, content := range pages {
		content, annotations, _ := strings.Cut(content, annotated)
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R/Annots[%s]>>",
				len(objects)+2, annotations),
			fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(pages), &kids)

	data, index := []byte("%PDF-1.4\n"), fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index = fmt.Appendf(index, "%010d 00000 n \n", len(data))
		data = fmt.Appendf(data, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(data, "%strailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", index, len(objects)+1, trailer, len(data))
}

// put draws lines in 10 points, with y measured from the top.
func put(x, y float64, lines ...string) string { return putSized(10, x, y, lines...) }

func putSized(size, x, y float64, lines ...string) string {
	var content strings.Builder
	for i, l := range lines {
		fmt.Fprintf(&content, "BT /F %g Tf %g %g Td (%s) Tj ET\n", size, x, 792-y-1.2*size*float64(i), l)
	}
	return content.String()
}
