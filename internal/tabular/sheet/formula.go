package sheet

import "strings"

// formula reports whether a spreadsheet could run the cell, were its leading apostrophes gone. Looking
// past them lets restore tell the one that defuse added from the text's own.
func formula(cell string) bool {
	cell = strings.TrimLeft(cell, "'")
	if strings.HasPrefix(cell, "\t") || strings.HasPrefix(cell, "\r") {
		return true
	}
	for _, first := range strings.TrimSpace(cell) {
		return strings.ContainsRune("=+-@＝＋－＠", first)
	}
	return false
}

// defuse makes a cell of a CSV file plain text to a spreadsheet.
func defuse(cell string) string {
	if formula(cell) {
		return "'" + cell
	}
	return cell
}

// restore undoes defuse.
func restore(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && formula(rest) {
		return rest
	}
	return cell
}
