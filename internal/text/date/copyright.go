package date

import (
	"regexp"
	"strconv"
)

var copyright = regexp.MustCompile(`(?:©|\([cC]\)|[Cc]opyright|COPYRIGHT)[\s\x{a0}]*(?:\d{4} ?[-–] ?)?((?:19|20)\d\d)\b`)

// CopyrightYear returns the latest year in a text's copyright notices, or 0.
func CopyrightYear(text string) (latest int) {
	for _, m := range copyright.FindAllStringSubmatch(text, -1) {
		year, _ := strconv.Atoi(m[1])
		latest = max(latest, year)
	}
	return latest
}
