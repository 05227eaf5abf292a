package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// A file is what PDFium finds in a PDF.
type file struct {
	title  string // from the metadata, where it is often a file's name or a template's
	sheets []sheet
}

// A sheet is one page, turned so that its text is upright.
type sheet struct {
	top, bottom float64
	words       []word
}

// extract counts against limit only the time for this file, not the wait for the engine.
func extract(ctx context.Context, data []byte, limit time.Duration) (file, error) {
	pool, err := engine()
	if err != nil {
		return file{}, fmt.Errorf("start the PDF reader: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return file{}, cmp.Or(ctx.Err(), fmt.Errorf("start the PDF reader: %w", err))
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	// Only Kill interrupts a call that is under way.
	spare := context.AfterFunc(limited, func() { _ = instance.Kill() })
	f, err := readFile(instance, data)
	if spare() {
		_ = instance.Close() // its memory is dropped either way
	}
	switch {
	case ctx.Err() != nil:
		return file{}, ctx.Err()
	case limited.Err() != nil:
		return file{}, errTooSlow
	}
	return f, err
}

func readFile(p pdfium.Pdfium, data []byte) (file, error) {
	opened, err := p.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return file{}, errEncrypted
	}
	if err != nil {
		return file{}, errDamaged
	}
	count, err := p.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || count.PageCount == 0 {
		return file{}, errDamaged
	}
	if count.PageCount > maxPages {
		return file{}, fmt.Errorf("the PDF has %d pages and the limit is %d; split it into smaller files", count.PageCount, maxPages)
	}
	var f file
	if title, err := p.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: opened.Document, Tag: "Title"}); err == nil {
		f.title = title.Value
	}
	for i := range count.PageCount {
		s, err := readSheet(p, opened.Document, i)
		if errors.Is(err, errCrowded) {
			return file{}, fmt.Errorf("page %d of the PDF has %w", i+1, err)
		}
		if err != nil {
			// PDFium's own error is a code or a stack trace, of no use to the reader.
			return file{}, fmt.Errorf("page %d cannot be read: %w", i+1, errDamaged)
		}
		f.sheets = append(f.sheets, s)
	}
	return f, nil
}

var errCrowded = fmt.Errorf("more than %d letters, which is the limit", maxLetters)

func readSheet(p pdfium.Pdfium, doc references.FPDF_DOCUMENT, index int) (sheet, error) {
	at := requests.Page{ByIndex: &requests.PageByIndex{Document: doc, Index: index}}
	box, err := p.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: at})
	if err != nil {
		return sheet{}, err
	}
	text, err := p.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: at})
	if err != nil {
		return sheet{}, err
	}
	words, err := letters{p, text.TextPage}.words()
	if err != nil {
		return sheet{}, err
	}
	// Text that runs another way than most is a watermark, a stamp or the label of an axis.
	var most turn
	for t := range words {
		if len(words[t]) > len(words[most]) {
			most = turn(t)
		}
	}
	s := sheet{words: words[most]}
	_, _, s.top, s.bottom = most.rect(box.Rect)
	_, err = p.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text.TextPage})
	return s, err
}
