package pdf

import (
	"math"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// maxShapes bounds the objects and corners that are looked at on one page. Only a map has more.
const maxShapes = 30_000

// A drawing is what a page shows besides its letters.
type drawing struct {
	// rules are the thin lines that run along or across the page.
	rules []box
	// frames are the boxes that are drawn in outline.
	frames []box
	// strikeOuts are the areas that annotations cross out.
	strikeOuts []box
	// pictured is the area of the images, in square points.
	pictured float64
	// curves counts the paths that are not a few straight lines.
	curves int
}

// A box is a rectangle in the page's own coordinates.
type box = structs.FPDF_FS_RECTF

func width(b box) float64  { return math.Abs(float64(b.Right - b.Left)) }
func height(b box) float64 { return math.Abs(float64(b.Top - b.Bottom)) }

type point struct{ x, y float32 }

// boxAround needs at least one point.
func boxAround(points ...point) box {
	b := box{Left: points[0].x, Right: points[0].x, Top: points[0].y, Bottom: points[0].y}
	for _, p := range points {
		b = box{Left: min(b.Left, p.x), Right: max(b.Right, p.x), Top: max(b.Top, p.y), Bottom: min(b.Bottom, p.y)}
	}
	return b
}

// A placement takes a point of a path or a form to the page.
type placement func(point) point

// A surveyor collects the drawing of one page.
type surveyor struct {
	pdfium pdfium.Pdfium
	drawing
	// shapes counts the objects and corners seen so far.
	shapes int
}

func drawingOf(p pdfium.Pdfium, at requests.Page) (drawing, error) {
	s := surveyor{pdfium: p}
	count, err := p.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: at})
	if err != nil {
		return drawing{}, err
	}
	for i := 0; i < count.Count && s.shapes < maxShapes; i++ {
		object, err := p.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: at, Index: i})
		if err != nil {
			return drawing{}, err
		}
		if err := s.object(object.PageObject, func(p point) point { return p }); err != nil {
			return drawing{}, err
		}
	}
	err = s.annotations(at)
	return s.drawing, err
}

func (s *surveyor) object(object references.FPDF_PAGEOBJECT, place placement) error {
	kind, err := s.pdfium.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})
	if err != nil {
		return err
	}
	switch kind.Type {
	case enums.FPDF_PAGEOBJ_PATH:
		s.shapes++
		return s.path(object, place)
	case enums.FPDF_PAGEOBJ_FORM, enums.FPDF_PAGEOBJ_IMAGE:
		s.shapes++
	default:
		return nil
	}
	place, err = s.within(object, place)
	if err != nil {
		return err
	}
	if kind.Type == enums.FPDF_PAGEOBJ_FORM {
		return s.form(object, place)
	}
	image := boxAround(place(point{0, 0}), place(point{1, 1})) // an image fills the unit square
	s.pictured += width(image) * height(image)
	return nil
}

// within returns the placement of an object's own points, given that of the object.
func (s *surveyor) within(object references.FPDF_PAGEOBJECT, outer placement) (placement, error) {
	found, err := s.pdfium.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: object})
	if err != nil {
		return nil, err
	}
	m := found.Matrix
	return func(p point) point { return outer(point{m.A*p.x + m.C*p.y + m.E, m.B*p.x + m.D*p.y + m.F}) }, nil
}

// form surveys a group of objects. PDFium bounds how deeply forms nest.
func (s *surveyor) form(form references.FPDF_PAGEOBJECT, place placement) error {
	count, err := s.pdfium.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: form})
	if err != nil {
		return err
	}
	for i := 0; i < count.Count && s.shapes < maxShapes; i++ {
		object, err := s.pdfium.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: form, Index: uint64(i)})
		if err != nil {
			return err
		}
		if err := s.object(object.PageObject, place); err != nil {
			return err
		}
	}
	return nil
}
