package pdf

import (
	"cmp"
	"slices"
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"factflow/internal/text"
)

// A stroke is a line that runs the way of the writing, and so may cross out letters. It is measured as a word is.
type stroke struct {
	left, right, level float64
	// crossed is the length of the words that it runs through.
	crossed float64
}

// strokes are ordered from the top down.
type strokes []stroke

func (d drawing) strokes(way turn) strokes {
	var all strokes
	for i, b := range slices.Concat(d.rules, d.strikeOuts) {
		left, right, top, bottom := way.rect(b)
		if i >= len(d.rules) || right-left > bottom-top {
			all = append(all, stroke{left: left, right: right, level: (top + bottom) / 2})
		}
	}
	slices.SortStableFunc(all, func(a, b stroke) int { return cmp.Compare(a.level, b.level) })
	return all
}

// through returns the stroke that runs through a letter, or nil. An underline lies at or below the baseline, and the
// rule above a table's row clears the small letters.
func (all strokes) through(middle, base, size float64) *stroke {
	const highest, lowest = 0.5, 0.14 // above the baseline, in font sizes
	const most = 500                  // strokes to try; a line has fewer letters
	first, _ := slices.BinarySearchFunc(all, base-highest*size, func(s stroke, level float64) int { return cmp.Compare(s.level, level) })
	for i := first; i < min(len(all), first+most) && all[i].level <= base-lowest*size; i++ {
		if all[i].left <= middle && middle <= all[i].right {
			return &all[i]
		}
	}
	return nil
}

// markStruck flags the words that are crossed out. A line that only meets a word on its long way, as a chart's grid
// meets a label, crosses nothing out.
func markStruck(words []word) {
	const leastShare = 0.2
	for _, w := range words {
		if w.stroke != nil {
			w.stroke.crossed += w.right - w.left
		}
	}
	for i, w := range words {
		words[i].struck = w.stroke != nil && w.stroke.crossed >= leastShare*(w.stroke.right-w.stroke.left)
	}
}

// standing returns the words that are not crossed out, which may be none.
func (r row) standing() row {
	return slices.DeleteFunc(slices.Clone(r), func(w word) bool { return w.struck })
}

// withoutStruck takes the struck words out of finished paragraphs. Taken out sooner, they would leave gaps that look
// like those between a table's cells.
func withoutStruck(paragraphs []*paragraph) []*paragraph {
	return slices.DeleteFunc(paragraphs, func(p *paragraph) bool { return !p.remove(func(w word) bool { return w.struck }) })
}

// remove takes some words out of a paragraph, and reports whether it still stands: it lost none, or says something without them.
func (p *paragraph) remove(goes func(word) bool) (stands bool) {
	lost, says := false, false
	for c, cell := range p.cells {
		for i, part := range cell {
			cell[i].row = slices.DeleteFunc(slices.Clone(part.row), goes)
			lost = lost || len(cell[i].row) < len(part.row)
			says = says || slices.ContainsFunc(cell[i].row, func(w word) bool { return strings.ContainsFunc(w.text, text.IsLetterOrDigit) })
		}
		p.cells[c] = slices.DeleteFunc(cell, func(part piece) bool { return len(part.row) == 0 })
	}
	return says || !lost
}

// annotations adds what was crossed out in a viewer.
func (s *surveyor) annotations(at requests.Page) error {
	count, err := s.pdfium.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: at})
	if err != nil {
		return err
	}
	for i := range min(count.Count, maxShapes) {
		found, err := s.pdfium.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: at, Index: i})
		if err != nil {
			continue // the list may have empty places
		}
		if err := s.annotation(found.Annotation); err != nil {
			return err
		}
		if _, err := s.pdfium.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: found.Annotation}); err != nil {
			return err
		}
	}
	return nil
}

func (s *surveyor) annotation(a references.FPDF_ANNOTATION) error {
	kind, err := s.pdfium.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: a})
	if err != nil {
		return err
	}
	switch kind.Subtype {
	case enums.FPDF_ANNOT_SUBTYPE_STRIKEOUT:
		return s.strikeOut(a)
	case enums.FPDF_ANNOT_SUBTYPE_LINE:
		line, err := s.pdfium.FPDFAnnot_GetLine(&requests.FPDFAnnot_GetLine{Annotation: a})
		if err != nil {
			return nil // a line without ends is not drawn
		}
		rule := boxAround(point{line.Start.X, line.Start.Y}, point{line.End.X, line.End.Y})
		if min(width(rule), height(rule)) <= thickestRule {
			s.rules = append(s.rules, rule)
		}
	}
	return nil
}

// strikeOut adds the annotation's area on each line, or its whole rectangle if it lists none.
func (s *surveyor) strikeOut(a references.FPDF_ANNOTATION) error {
	count, err := s.pdfium.FPDFAnnot_CountAttachmentPoints(&requests.FPDFAnnot_CountAttachmentPoints{Annotation: a})
	if err != nil {
		return err
	}
	for i := range count.Count {
		found, err := s.pdfium.FPDFAnnot_GetAttachmentPoints(&requests.FPDFAnnot_GetAttachmentPoints{Annotation: a, Index: i})
		if err != nil {
			return err
		}
		q := found.QuadPoints
		s.strikeOuts = append(s.strikeOuts, boxAround(point{q.X1, q.Y1}, point{q.X2, q.Y2}, point{q.X3, q.Y3}, point{q.X4, q.Y4}))
	}
	if count.Count > 0 {
		return nil
	}
	whole, err := s.pdfium.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: a})
	if err != nil {
		return err
	}
	s.strikeOuts = append(s.strikeOuts, whole.Rect)
	return nil
}
