// Package vtec reads the Valid Time Event Codes with which the National Weather Service tracks a hazard from message to
// message (NWS Instruction 10-1703), such as /O.NEW.KLWX.CF.W.0002.150811T0300Z-150811T1300Z/.
package vtec

import (
	"regexp"
	"time"
)

// Code is what one message says of one hazard.
type Code struct {
	// Test says that it is not meant for the public.
	Test bool
	// Over says how the hazard ended, as in "has been cancelled". It is empty for one that goes on.
	Over string
	// End is when the hazard ends or was to end. It is zero for "until further notice".
	End time.Time
}

var (
	code    = regexp.MustCompile(`/([OTEX])\.([A-Z]{3})\.(?:[^/]*-(\d{6}T\d{4}Z)/)?`)
	endings = map[string]string{"CAN": "has been cancelled", "UPG": "has been replaced", "EXP": "is ending"}
)

// Find returns the codes in a text, in order.
func Find(text string) (codes []Code) {
	for _, m := range code.FindAllStringSubmatch(text, -1) {
		end, _ := time.Parse("060102T1504Z", m[3]) // "until further notice" is all zeros, which is no date
		codes = append(codes, Code{Test: m[1] == "T", Over: endings[m[2]], End: end})
	}
	return codes
}
