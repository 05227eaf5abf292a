package pdf

import (
	"math"
	"regexp"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
	"golang.org/x/text/unicode/norm"
)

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

// words returns the words that run in each of the four directions.
func (l letters) words() ([4][]word, error) {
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
		_, right, _, _ := way.rect(box.Rect)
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
