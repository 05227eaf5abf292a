package sheet

import (
	"archive/zip"
	"bytes"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

const (
	zipMagic = "PK\x03\x04"
	// compoundMagic opens .xls and .doc files, and workbooks that have a password.
	compoundMagic = "\xd0\xcf\x11\xe0"
)

// readWorkbook returns the visible sheets of an .xlsx file.
func readWorkbook(name string, data []byte) ([]grid, error) {
	if err := checkArchive(name, data); err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, damaged(name, err)
	}
	defer book.Close()
	props, err := book.GetWorkbookProps()
	if err != nil {
		return nil, damaged(name, err)
	}

	var grids []grid
	var total usage
	for _, sheet := range book.GetSheetList() {
		if visible, err := book.GetSheetVisible(sheet); err == nil && !visible {
			continue
		}
		g := grid{file: name, sheet: sheet, date1904: props.Date1904 != nil && *props.Date1904}
		if err := g.fill(book, &total); err != nil {
			return nil, err
		}
		grids = append(grids, g)
	}
	return grids, nil
}

// checkArchive refuses, from the zip directory alone, what is no workbook or unpacks to too much.
// archive/zip holds each part to the size that the directory gives.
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
		return fact.BadInput("%s unpacks to more than %d MiB, the limit for a workbook; split it, or save it as CSV UTF-8",
			name, maxUnpacked>>20)
	}
	return nil
}

func damaged(name string, err error) error {
	return fact.BadInput("%s is damaged or cut short (%w); open it and save it again as .xlsx", name, err)
}

// usage adds up a workbook's sheets. Its size bounds none of these: a cell may lie far to the right, and
// any number of cells may share one long string.
type usage struct{ rows, cells, bytes int }

// fill reads the rows of the grid's sheet.
func (g *grid) fill(book *excelize.File, total *usage) error {
	rows, err := book.Rows(g.sheet)
	if err != nil {
		return damaged(g.file, err)
	}
	defer rows.Close()
	for number := 1; rows.Next(); number++ {
		// Formatted, a date would be in the order of its author's country.
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return damaged(g.file, err)
		}
		r := record{line: number, cells: cells}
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

// date turns a worksheet's count of days into a date. Numbers outside the years 1927 to 2173, such as
// 2024 or 20241118, are left as they are.
func (g grid) date(cell string) string {
	days, err := strconv.ParseFloat(cell, 64)
	if err != nil || !(days >= 10_000 && days < 100_000) {
		return cell
	}
	t, _ := excelize.ExcelDateToTime(days, g.date1904) // which refuses only negative numbers
	return t.Format(time.DateTime)
}
