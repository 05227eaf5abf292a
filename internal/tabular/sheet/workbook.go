package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

const (
	zipMagic = "PK\x03\x04"
	// compoundMagic opens .xls and .doc files, and workbooks that have a password.
	compoundMagic = "\xd0\xcf\x11\xe0"
)

// openBook is an open .xlsx file.
type openBook struct {
	*excelize.File
	// raw and shown add up the cells that were read as they are stored, and as they are formatted.
	raw, shown usage
	// struckStyles tells by its number whether a style crosses text out, and richStrings has shared strings by their index.
	struckStyles map[int]bool
	richStrings  map[string]richText
}

// eachWorksheet visits the sheets of an .xlsx file that have rows or are hidden.
func eachWorksheet(name string, data []byte, visit func(grid) error) error {
	if err := checkArchive(name, data); err != nil {
		return err
	}
	// Excel writes its default dates in the order of the reader's country, which is not in the file.
	options := excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked, ShortDatePattern: "yyyy-mm-dd"}
	file, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return damaged(name, err)
	}
	defer file.Close()
	props, err := file.GetWorkbookProps()
	if err != nil {
		return damaged(name, err)
	}

	book := &openBook{File: file}
	for _, sheet := range book.GetSheetList() {
		visible, err := book.GetSheetVisible(sheet)
		g := grid{file: name, sheet: sheet, book: book, hidden: err == nil && !visible, date1904: props.Date1904 != nil && *props.Date1904}
		if !g.hidden {
			// Formatted, a date would be in the order of its author's country.
			if err := g.fill(&book.raw, excelize.Options{RawCellValue: true}); err != nil {
				return err
			}
		}
		if len(g.rows) == 0 && !g.hidden {
			continue
		}
		if err := visit(g); err != nil {
			return err
		}
	}
	return nil
}

// checkArchive refuses what is no workbook, unpacks to too much or is nested too deeply. It takes the size from the zip
// directory, to which archive/zip holds each part.
func checkArchive(name string, data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return damaged(name, err)
	}
	var size uint64
	workbook := false
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, maxUnpacked+1)
		workbook = workbook || part.Name == "xl/workbook.xml" || part.Name == `xl\workbook.xml`
	}
	if !workbook {
		return otherFormat(name)
	}
	if size > maxUnpacked {
		return fact.BadInput("%s unpacks to more than %d MiB, the limit for a workbook; split it, or save it as CSV",
			name, maxUnpacked>>20)
	}
	if slices.ContainsFunc(archive.File, isTooDeep) {
		return fact.BadInput("%s has markup that is nested more than %d deep, the limit for a workbook", name, maxDepth)
	}
	return nil
}

// isTooDeep reports whether a part's markup is nested beyond maxDepth, which would cost a decoder memory for each level.
// A part that is damaged or is no XML is left to excelize.
func isTooDeep(part *zip.File) bool {
	data, err := part.Open()
	if err != nil {
		return false
	}
	defer data.Close()
	decoder := xml.NewDecoder(data)
	decoder.CharsetReader = charset.NewReaderLabel
	for depth := 0; depth <= maxDepth; {
		token, err := decoder.RawToken()
		if err != nil {
			return false
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
	}
	return true
}

func damaged(name string, err error) error {
	return fact.BadInput("%s is damaged or cut short (%w); open it and save it again as .xlsx", name, err)
}

// usage adds up a workbook's sheets. Its size bounds none of these: a cell may lie far to the right, and
// any number of cells may share one long string.
type usage struct{ rows, cells, bytes int }

// fill reads the rows of the grid's sheet.
func (g *grid) fill(total *usage, options excelize.Options) error {
	rows, err := g.book.Rows(g.sheet)
	if err != nil {
		return damaged(g.file, err)
	}
	defer rows.Close()
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns(options)
		if err != nil {
			return damaged(g.file, err)
		}
		r := record{line: number, number: number, cells: cells}
		for _, cell := range cells {
			total.bytes += len(cell)
		}
		total.cells += max(len(cells), 1)
		if total.bytes > textfile.MaxSize || total.cells > maxCells || len(cells) > maxColumns || number > excelize.TotalRows {
			return g.row(r).Errorf("there are more than %d MiB of text or %d cells, the limit for one file; split it",
				textfile.MaxSize>>20, maxCells)
		}
		if r.filled() == 0 {
			continue
		}
		if err := g.add(r, total.rows, total.cells); err != nil {
			return err
		}
		total.rows++
	}
	if err := rows.Error(); err != nil {
		return damaged(g.file, err)
	}
	return nil
}

// date turns a worksheet's count of days into a day or a moment. Numbers outside the years 1927 to 2173, such as
// 2024 or 20241118, are left as they are.
func (g grid) date(cell string) string {
	days, err := strconv.ParseFloat(cell, 64)
	if err != nil || !(days >= 10_000 && days < 100_000) {
		return cell
	}
	t, _ := excelize.ExcelDateToTime(days, g.date1904) // which refuses only negative numbers
	if days == math.Trunc(days) {
		return t.Format(time.DateOnly)
	}
	return t.Format(time.DateTime)
}
