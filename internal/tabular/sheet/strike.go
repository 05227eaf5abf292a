package sheet

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
)

// richText is a cell's text in runs, each of which may have a font of its own.
type richText struct {
	Runs []struct {
		Font *struct {
			Strike *struct {
				Value string `xml:"val,attr"`
			} `xml:"strike"`
		} `xml:"rPr"`
		Text string `xml:"t"`
	} `xml:"r"`
}

// unstruck returns the runs that are not crossed out, and whether any are. A run without a font has the cell's.
func (t richText) unstruck(cellStruck bool) (left string, struck bool) {
	var kept strings.Builder
	for _, run := range t.Runs {
		crossed := cellStruck
		if run.Font != nil {
			crossed = run.Font.Strike != nil && run.Font.Strike.Value != "0" && run.Font.Strike.Value != "false"
		}
		if !crossed {
			kept.WriteString(run.Text)
		}
		struck = struck || crossed
	}
	return kept.String(), struck || cellStruck && len(t.Runs) == 0
}

// readRichStrings keeps the shared strings that have runs.
func (w *openBook) readRichStrings() error {
	if w.richStrings != nil {
		return nil
	}
	w.richStrings, w.struckStyles = map[string]richText{}, map[int]bool{}
	index := 0
	return w.eachElement("xl/sharedStrings.xml", func(decoder *xml.Decoder, element xml.StartElement) error {
		if element.Name.Local != "si" {
			return nil
		}
		var text richText
		err := decoder.DecodeElement(&text, &element)
		if len(text.Runs) > 0 {
			w.richStrings[strconv.Itoa(index)] = text
		}
		index++
		return err
	})
}

// unstruck returns what is not crossed out of a cell, and whether anything is.
func (w *openBook) unstruck(c xmlCell) (left string, struck bool) {
	styled, known := w.struckStyles[c.Style]
	if !known {
		style, err := w.GetStyle(c.Style)
		styled = err == nil && style.Font != nil && style.Font.Strike
		w.struckStyles[c.Style] = styled
	}
	if c.Type == "s" && c.Value != nil {
		return w.richStrings[*c.Value].unstruck(styled)
	}
	return c.Inline.unstruck(styled)
}

// withoutStruck puts what is left in the place of each struck cell. A row whose first cell is crossed out is withdrawn as a whole.
func withoutStruck(cells []string, struck map[int]string) []string {
	first := slices.IndexFunc(cells, func(cell string) bool { return !blank(cell) })
	for column, left := range struck {
		if column == first && blank(left) {
			return nil
		}
		if column < len(cells) {
			cells[column] = left
		}
	}
	return cells
}
