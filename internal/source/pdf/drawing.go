package pdf

import (
	"math"
	"slices"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

const (
	// maxShapes bounds the objects and corners that are looked at on one page. Only a map has more.
	maxShapes = 30_000
	// thickestRule, in points, tells a line from a box.
	thickestRule = 3.0
)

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

func (outer placement) after(m structs.FPDF_FS_MATRIX) placement {
	return func(p point) point { return outer(point{m.A*p.x + m.C*p.y + m.E, m.B*p.x + m.D*p.y + m.F}) }
}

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
	if !slices.Contains([]enums.FPDF_PAGEOBJ{enums.FPDF_PAGEOBJ_PATH, enums.FPDF_PAGEOBJ_IMAGE, enums.FPDF_PAGEOBJ_FORM}, kind.Type) {
		return nil
	}
	s.shapes++
	matrix, err := s.pdfium.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: object})
	if err != nil {
		return err
	}
	place = place.after(matrix.Matrix)
	switch kind.Type {
	case enums.FPDF_PAGEOBJ_PATH:
		return s.path(object, place)
	case enums.FPDF_PAGEOBJ_FORM:
		return s.form(object, place)
	}
	image := boxAround(place(point{0, 0}), place(point{1, 1})) // an image fills the unit square
	s.pictured += width(image) * height(image)
	return nil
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

func (s *surveyor) path(path references.FPDF_PAGEOBJECT, place placement) error {
	mode, err := s.pdfium.FPDFPath_GetDrawMode(&requests.FPDFPath_GetDrawMode{PageObject: path})
	if err != nil {
		return err
	}
	figures, err := s.figures(path, place)
	if err != nil {
		return err
	}
	if len(figures) == 0 {
		s.curves++
	}
	for _, figure := range figures {
		thickness, length := min(width(figure), height(figure)), max(width(figure), height(figure))
		if thickness > thickestRule && mode.Stroke {
			s.frames = append(s.frames, figure)
		}
		switch {
		case thickness <= thickestRule && length > 2*thickness && !s.isBroad(path, mode.Stroke, place):
			s.rules = append(s.rules, figure)
		case thickness > thickestRule && mode.FillMode != enums.FPDF_FILLMODE_NONE && len(figures) == 1:
			s.paintOver(path, figure)
		}
	}
	return nil
}

// figures returns a box around each connected part of a path, or none if the path is curved or very long.
func (s *surveyor) figures(path references.FPDF_PAGEOBJECT, place placement) ([]box, error) {
	const mostCorners = 500 // a longer path is a picture
	count, err := s.pdfium.FPDFPath_CountSegments(&requests.FPDFPath_CountSegments{PageObject: path})
	if err != nil || count.Count > mostCorners {
		return nil, err
	}
	var figures []box
	var corners []point
	for i := range count.Count {
		s.shapes++
		segment, err := s.pdfium.FPDFPath_GetPathSegment(&requests.FPDFPath_GetPathSegment{PageObject: path, Index: i})
		if err != nil {
			return nil, err
		}
		kind, err := s.pdfium.FPDFPathSegment_GetType(&requests.FPDFPathSegment_GetType{PathSegment: segment.PathSegment})
		if err != nil || kind.Type == enums.FPDF_SEGMENT_BEZIERTO {
			return nil, err
		}
		corner, err := s.pdfium.FPDFPathSegment_GetPoint(&requests.FPDFPathSegment_GetPoint{PathSegment: segment.PathSegment})
		if err != nil {
			return nil, err
		}
		if kind.Type == enums.FPDF_SEGMENT_MOVETO && len(corners) > 0 {
			figures, corners = append(figures, boxAround(corners...)), nil
		}
		corners = append(corners, place(point{corner.X, corner.Y}))
	}
	if len(corners) > 0 {
		figures = append(figures, boxAround(corners...))
	}
	return figures, nil
}

// isBroad reports whether a path is stroked with a broad pen, as a highlighter's is.
func (s *surveyor) isBroad(path references.FPDF_PAGEOBJECT, stroked bool, place placement) bool {
	if !stroked {
		return false
	}
	pen, err := s.pdfium.FPDFPageObj_GetStrokeWidth(&requests.FPDFPageObj_GetStrokeWidth{PageObject: path})
	if err != nil {
		return false
	}
	nib := boxAround(place(point{0, 0}), place(point{0, pen.StrokeWidth}))
	return max(width(nib), height(nib)) > thickestRule
}

// paintOver drops the rules that a filled box hides, as when a caption is set into a frame's line.
func (s *surveyor) paintOver(path references.FPDF_PAGEOBJECT, fill box) {
	hidden := func(rule box) bool {
		return min(rule.Right, fill.Right)-max(rule.Left, fill.Left) > thickestRule && rule.Bottom > fill.Bottom && rule.Top < fill.Top
	}
	if !slices.ContainsFunc(s.rules, hidden) {
		return
	}
	blend, err := s.pdfium.FPDFPageObj_HasTransparency(&requests.FPDFPageObj_HasTransparency{PageObject: path})
	if err == nil && !blend.HasTransparency {
		s.rules = slices.DeleteFunc(s.rules, hidden)
	}
}
