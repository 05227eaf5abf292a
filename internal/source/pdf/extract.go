package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"sync"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/text/unicode/norm"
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
	// pictured is the share of the page that images cover, and curves is as in drawing.
	pictured float64
	curves   int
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
	drawn, err := drawingOf(p, at)
	if err != nil {
		return sheet{}, err
	}
	words, err := letters{p, text.TextPage}.words(drawn)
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
	markStruck(words[most])
	markTables(words[most], drawn.grids(most), index)
	s := sheet{words: words[most], pictured: drawn.pictured / (width(box.Rect) * height(box.Rect)), curves: drawn.curves}
	_, _, s.top, s.bottom = most.rect(box.Rect)
	_, err = p.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text.TextPage})
	return s, err
}

const (
	// maxMemory is for one file, in WebAssembly's pages of 64 KiB: 512 MiB.
	maxMemory = 8192
	// maxAtOnce files are read at a time, and the rest wait.
	maxAtOnce = 2
)

// engine compiles PDFium on first use. Each file then gets an instance of its own, which sees no file
// system and whose memory is dropped afterwards.
var engine = sync.OnceValues(func() (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), 4),
		MaxTotal: maxAtOnce,
		FSConfig: wazero.NewFSConfig(), // nil would mount the root
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxMemory).
			WithCloseOnContextDone(true),
	})
})

// A turn is the direction of writing, in quarter turns counterclockwise.
type turn int

const slanted turn = -1

// point gives a place on the page as distances to the right and down for someone who reads that way.
func (t turn) point(x, y float64) (right, down float64) {
	for range t {
		x, y = y, -x
	}
	return x, -y
}

func (t turn) rect(r structs.FPDF_FS_RECTF) (left, right, top, bottom float64) {
	x1, y1 := t.point(float64(r.Left), float64(r.Top))
	x2, y2 := t.point(float64(r.Right), float64(r.Bottom))
	return min(x1, x2), max(x1, x2), min(y1, y2), max(y1, y2)
}

// letters are those of one page, in the order in which the file draws them.
type letters struct {
	pdfium pdfium.Pdfium
	page   references.FPDF_TEXTPAGE
}

// words returns the words that run in each of the four directions. A word also ends where a stroke through it does.
func (l letters) words(drawn drawing) ([4][]word, error) {
	var words [4][]word
	count, err := l.pdfium.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: l.page})
	if err != nil {
		return words, err
	}
	if count.Count > maxLetters {
		return words, errCrowded
	}
	var (
		w    word
		way  turn
		text []uint16
	)
	lines := map[turn]strokes{0: drawn.strokes(0), 1: drawn.strokes(1), 2: drawn.strokes(2), 3: drawn.strokes(3)}
	flush := func() {
		w.text = norm.NFC.String(ligatures.Replace(string(utf16.Decode(text))))
		if w.text != "" && way != slanted && w.size > 0 {
			words[way] = append(words[way], w)
		}
		text = text[:0]
	}
	for i := range count.Count {
		code, err := l.pdfium.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: l.page, Index: i})
		if err != nil {
			return words, err
		}
		r := plain(rune(code.Unicode))
		if unicode.IsSpace(r) {
			w.spaced = r != '\r' && r != '\n'
			flush()
		}
		if unicode.IsSpace(r) || r < 0 {
			continue
		}
		box, err := l.pdfium.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: l.page, Index: i})
		if err != nil {
			return words, err
		}
		origin, err := l.pdfium.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: l.page, Index: i})
		if err != nil {
			return words, err
		}
		x, y := way.point(origin.X, origin.Y)
		if len(text) == 0 || math.Abs(y-w.base) > 0.1*w.size || x > w.right+0.2*w.size || x < w.left-0.2*w.size {
			flush()
			w = word{}
			w.style, way, err = l.style(i)
			if err != nil {
				return words, err
			}
			w.left, w.base = way.point(origin.X, origin.Y)
			w.right = w.left
		}
		left, right, _, _ := way.rect(box.Rect)
		crossing := lines[way].through((left+right)/2, w.base, w.size)
		if len(text) > 0 && (crossing == nil) != (w.stroke == nil) {
			flush()
			w.left = left
		}
		w.stroke = crossing
		w.right = max(w.right, right)
		if utf16.IsSurrogate(r) { // PDFium gives the halves of a pair as two letters
			text = append(text, uint16(r))
		} else {
			text = utf16.AppendRune(text, r)
		}
	}
	flush()
	return words, nil
}

var boldFont = regexp.MustCompile(`(?i)bold|black|heavy|demi|-medi$|cmbx`)

func (l letters) style(i int) (style, turn, error) {
	size, err := l.pdfium.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: l.page, Index: i})
	if err != nil {
		return style{}, 0, err
	}
	matrix, err := l.pdfium.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: l.page, Index: i})
	if err != nil {
		return style{}, 0, err
	}
	a, b, c, d := float64(matrix.Matrix.A), float64(matrix.Matrix.B), float64(matrix.Matrix.C), float64(matrix.Matrix.D)
	s := style{size: math.Round(2*math.Abs(size.FontSize*(a*d-b*c))/math.Hypot(a, b)) / 2}
	// A font may have no name.
	if font, err := l.pdfium.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: l.page, Index: i}); err == nil {
		s.font, s.bold = font.FontName, boldFont.MatchString(font.FontName)
	}
	quarters := math.Atan2(b*size.FontSize, a*size.FontSize) / (math.Pi / 2)
	if math.Abs(quarters-math.Round(quarters)) > 0.1 {
		return s, slanted, nil
	}
	return s, turn(math.Round(quarters)+4) % 4, nil
}

// plain returns the letter that a code stands for, or -1 for one that is not seen.
func plain(r rune) rune {
	switch {
	case r == 2, r == '\uFFFE', r == '\u00AD', r == '‐', r == '‑': // the first two are PDFium's for a hyphen that ends a line
		return '-'
	case r == '\u200B', r == '\u2060', r == '\uFEFF':
		return -1
	case unicode.IsControl(r) && !unicode.IsSpace(r), unicode.Is(unicode.Co, r):
		return utf8.RuneError
	}
	return r
}
