package docx

import (
	"cmp"
	"strconv"
	"strings"
)

// symbolFonts has the signs that carry meaning in the fonts which put pictures in the places of letters.
var symbolFonts = map[string]map[rune]rune{
	"wingdings": {
		0x6F: '☐', 0x71: '☐', 0x72: '☐', 0xA8: '☐', 0x78: '☒', 0xFD: '☒', 0xFE: '☑',
		0xFB: '✗', 0xFC: '✓', 0xE0: '→', 0xE8: '→',
	},
	"wingdings 2": {0x2A: '☐', 0xA3: '☐', 0x51: '☒', 0x53: '☒', 0x54: '☒', 0x52: '☑', 0x4F: '✗', 0x50: '✓'},
	"symbol":      {0xA3: '≤', 0xB3: '≥', 0xB0: '°', 0xB1: '±', 0xB4: '×', 0xB7: '•', 0xAE: '→', 0xD6: '✓', 0x6D: 'µ'},
}

// symbol returns the sign that Insert Symbol put in.
func symbol(e *element) string {
	code, err := strconv.ParseInt(e.attribute("char"), 16, 32)
	if err != nil {
		return ""
	}
	return inFont(string(rune(code)), e.attribute("font"))
}

// inFont returns the signs that a font draws for s. A Wingdings ornament becomes a space.
func inFont(s, font string) string {
	const privateUse = 0xF000 // where Word may move such a font's 256 codes
	font = strings.ToLower(font)
	signs := symbolFonts[font]
	if signs == nil {
		return s
	}
	return strings.Map(func(r rune) rune {
		if r&^0xFF == privateUse {
			r -= privateUse
		}
		if r > 0xFF || font == "symbol" {
			return cmp.Or(signs[r], r)
		}
		return cmp.Or(signs[r], ' ')
	}, s)
}

// A model's vocabulary has no check boxes, and would read a ticked choice and an empty one alike.
var (
	boxesInWords = strings.NewReplacer("☐", " [not checked] ", "☒", " [checked] ", "☑", " [checked] ")
	loneBoxes    = map[string]string{"☐": "no", "☒": "yes", "☑": "yes", "✓": "yes", "✗": "no"}
)

// spellBoxes puts words in the place of a line's check boxes.
func spellBoxes(line string) string {
	return strings.Join(strings.Fields(boxesInWords.Replace(line)), " ")
}
