package docx

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// guessedAlternative matches the text alternatives that no author wrote: Word's own guesses, and the names of files.
var guessedAlternative = regexp.MustCompile(`(?i)automatically generated|AI-generated content|` +
	`\.(?:png|jpe?g|gif|bmp|svg|emf|tiff?)\b|^cid:`)

// drawing returns what a picture, shape or embedded object says, and notes what cannot be read of it.
func (r *reader) drawing(e *element) []block {
	var blocks []block
	isPicture := false
	for part := range e.find("txbxContent", "textpath", "OLEObject", "control", "chart", "relIds", "blip", "imagedata") {
		switch part.name {
		case "txbxContent":
			blocks = append(blocks, r.blocks(part)...)
		case "textpath": // WordArt, which in a page header is the watermark
			blocks = append(blocks, block{text: withoutTabs(part.attribute("string"))})
		case "OLEObject", "control":
			r.skip("embedded object", "Factflow does not open a file inside a Word file; save it as a file of its own")
		case "chart", "relIds":
			r.skip("chart or diagram", "Factflow does not read these; give its facts in text or a table")
		default:
			isPicture = true
		}
	}
	r.hasPictures = r.hasPictures || isPicture
	if isPicture && fillsPage(e) && !r.inMargin {
		r.skip("full-page picture", "it may be a scan; run it through OCR")
	}
	about := cmp.Or(e.first("docPr"), e.first("shape"))
	alternative := cmp.Or(about.attribute("descr"), about.attribute("alt"), about.attribute("title"))
	if len(blocks) == 0 && alternative != "" && !guessedAlternative.MatchString(alternative) {
		return []block{{text: strings.Join(strings.Fields(alternative), " "), isPicture: true}}
	}
	return blocks
}

// fillsPage reports whether a drawing is about as large as a page, and is no background.
func fillsPage(drawing *element) bool {
	const inch, leastArea = 914_400.0, 40 // in the file's unit, and in square inches
	extent := drawing.first("extent")
	width, _ := strconv.ParseFloat(extent.attribute("cx"), 64)
	height, _ := strconv.ParseFloat(extent.attribute("cy"), 64)
	return width/inch*height/inch >= leastArea && drawing.child("anchor").attribute("behindDoc") != "1"
}
