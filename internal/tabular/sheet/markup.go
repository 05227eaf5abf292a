package sheet

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"
)

// markup is what a worksheet says of its cells beside their values. excelize tells it only after loading the whole sheet
// and filling in every empty row and cell, which a small file can make into gigabytes.
type markup struct {
	merged []Range
	// hidden has the numbers of the hidden rows that are not in an outline, and filtered says that a filter may have hidden them.
	hidden   map[int]bool
	filtered bool
	// struck has, by row number and column, what is left of each cell that is wholly or partly crossed out.
	struck       map[int]map[int]string
	uncalculated []string
}

type xmlRow struct {
	Number  int       `xml:"r,attr"`
	Hidden  bool      `xml:"hidden,attr"`
	Outline int       `xml:"outlineLevel,attr"`
	Cells   []xmlCell `xml:"c"`
}

type xmlCell struct {
	Name    string    `xml:"r,attr"`
	Style   int       `xml:"s,attr"`
	Type    string    `xml:"t,attr"`
	Formula *struct{} `xml:"f"`
	Value   *string   `xml:"v"`
	Inline  richText  `xml:"is"`
}

func (w *openBook) markup(sheet string) (markup, error) {
	m := markup{hidden: map[int]bool{}, struck: map[int]map[int]string{}}
	name, err := w.partOf(sheet)
	if err != nil {
		return m, err
	}
	if err := w.readRichStrings(); err != nil {
		return m, err
	}
	number := 0
	err = w.eachElement(name, func(decoder *xml.Decoder, element xml.StartElement) error {
		switch element.Name.Local {
		case "filterColumn", "tablePart":
			m.filtered = true
		case "mergeCell":
			m.addMerged(attribute(element, "ref"))
		case "row":
			var row xmlRow
			if err := decoder.DecodeElement(&row, &element); err != nil {
				return err
			}
			number = cmp.Or(row.Number, number+1)
			m.addRow(w, number, row)
		}
		return nil
	})
	return m, err
}

func (m *markup) addMerged(reference string) {
	first, last, _ := strings.Cut(reference, ":")
	left, top, errFirst := excelize.CellNameToCoordinates(first)
	right, bottom, errLast := excelize.CellNameToCoordinates(last)
	if errFirst == nil && errLast == nil && left <= right && top <= bottom {
		m.merged = append(m.merged, Range{Top: top, Left: left - 1, Bottom: bottom, Right: right - 1})
	}
}

func (m *markup) addRow(w *openBook, number int, row xmlRow) {
	if row.Hidden && row.Outline == 0 {
		m.hidden[number] = true
	}
	column := -1
	for _, c := range row.Cells {
		column++
		if named, _, err := excelize.CellNameToCoordinates(c.Name); err == nil {
			column = named - 1
		}
		// A formula that gives text may rightly give none.
		if c.Formula != nil && (c.Value == nil || *c.Value == "" && c.Type != "str") {
			m.uncalculated = append(m.uncalculated, cmp.Or(c.Name, fmt.Sprint("row ", number)))
		}
		left, struck := w.unstruck(c)
		if !struck {
			continue
		}
		if m.struck[number] == nil {
			m.struck[number] = map[int]string{}
		}
		m.struck[number][column] = left
	}
}

// partOf returns the name of the part of the archive that holds a sheet.
func (w *openBook) partOf(sheet string) (name string, err error) {
	id := ""
	for _, s := range w.WorkBook.Sheets.Sheet {
		if s.Name == sheet {
			id = s.ID
		}
	}
	err = w.eachElement("xl/_rels/workbook.xml.rels", func(_ *xml.Decoder, element xml.StartElement) error {
		if attribute(element, "Id") == id {
			name = strings.ReplaceAll(attribute(element, "Target"), `\`, "/")
		}
		return nil
	})
	if path.IsAbs(name) {
		return name[1:], err
	}
	return path.Join("xl", name), err
}

// eachElement visits the elements of a part. One that is not there has none.
func (w *openBook) eachElement(name string, visit func(*xml.Decoder, xml.StartElement) error) error {
	part, _ := w.Pkg.Load(name)
	data, _ := part.([]byte)
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = charset.NewReaderLabel
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if err := visit(decoder, element); err != nil {
			return err
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
