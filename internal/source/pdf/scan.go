package pdf

import (
	"fmt"
	"slices"

	"factflow/internal/source/page"
)

// scans names the pages whose matter is in a picture. Their running headers and footers must have been stripped.
func (f file) scans() []page.Unread {
	var unread []page.Unread
	for i, s := range f.sheets {
		if s.isScan() && (i > 0 || !s.isCover()) {
			reason := "it is a picture with little or no text, probably a scan; run the file through OCR"
			unread = append(unread, page.Unread{Part: fmt.Sprintf("page %d", i+1), Reason: reason})
		}
	}
	return unread
}

// isScan allows for the few words that a scanner or a fax stamps on a page, and for a logo on an empty one.
func (s sheet) isScan() bool {
	const (
		stampWords = 20
		// outlines is more curves than a logo has. Some printers draw each letter as a shape.
		outlines = 100
	)
	if len(s.words) == 0 {
		return s.pictured >= 0.1 || s.curves >= outlines
	}
	return len(s.words) <= stampWords && s.pictured >= 0.4
}

// isCover reports whether a page has a title in large type.
func (s sheet) isCover() bool {
	const titleSize = 20
	return slices.ContainsFunc(s.words, func(w word) bool { return w.size >= titleSize })
}
