package pdf

import (
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// thickestRule, in points, tells a line from a box.
const thickestRule = 3.0

// path sorts the parts of a path into rules and frames.
func (s *surveyor) path(path references.FPDF_PAGEOBJECT, place placement) error {
	mode, err := s.pdfium.FPDFPath_GetDrawMode(&requests.FPDFPath_GetDrawMode{PageObject: path})
	if err != nil {
		return err
	}
	figures, err := s.figures(path, mode.Stroke, place)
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
func (s *surveyor) figures(path references.FPDF_PAGEOBJECT, stroked bool, place placement) ([]box, error) {
	const boxCorners, mostCorners = 5, 500 // a box ends at its first corner, and a longer path is a picture
	count, err := s.pdfium.FPDFPath_CountSegments(&requests.FPDFPath_CountSegments{PageObject: path})
	if err != nil || count.Count > mostCorners {
		return nil, err
	}
	if count.Count <= boxCorners && !stroked { // the usual rule, whose bounds cost a fraction of its corners
		b, err := s.pdfium.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: path})
		if err != nil {
			return nil, err
		}
		return []box{boxAround(place(point{b.Left, b.Top}), place(point{b.Right, b.Bottom}))}, nil
	}
	place, err = s.within(path, place)
	if err != nil {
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
	place, err = s.within(path, place)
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
