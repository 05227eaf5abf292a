package fema

import (
	"regexp"
	"strconv"
	"strings"
)

// The ways to write a disaster's number. In each pattern, the one group that matches holds it.
var (
	// typedCode is a whole name: 4819, DR-4819, DR-4819-IL, FEMA-4819-DR.
	typedCode = regexp.MustCompile(`(?i)^(?:(?:fema|dr|em|fm)[- ]?)?0*([1-9]\d{0,5})(?:-(?:dr|em|fm))?(?:-[a-z]{2})?$`)
	// siteCode is for FEMA's own pages, and strictCode for a text that could be anyone's.
	siteCode   = regexp.MustCompile(`(?i)\b(?:(?:DR|EM|FM)\p{Pd}(\d{4})|(\d{4})\p{Pd}(?:DR|EM|FM))\b`)
	strictCode = regexp.MustCompile(`\b(?:FEMA-(\d{4})-(?:DR|EM|FM)|(?:DR|EM|FM)-(\d{4}))\b`)
)

// ParseDisaster returns the number of the disaster that a user has named, or 0.
func ParseDisaster(name string) int { return firstNumber(typedCode, name) }

// DisastersInTitle returns the numbers of the disasters that a title of any publisher's names by their codes.
func DisastersInTitle(title string) []int { return distinct(numbersIn(strictCode, title)) }

// firstNumber returns 0 if text has no code.
func firstNumber(code *regexp.Regexp, text string) (number int) {
	if m := code.FindStringSubmatch(text); m != nil {
		number, _ = strconv.Atoi(strings.Join(m[1:], ""))
	}
	return number
}

// numbersIn returns the numbers of all codes in text.
func numbersIn(code *regexp.Regexp, text string) (numbers []int) {
	for _, written := range code.FindAllString(text, -1) {
		numbers = append(numbers, firstNumber(code, written))
	}
	return numbers
}

// distinct keeps the first of each number, and drops 0, which is no disaster's.
func distinct(numbers []int) (kept []int) {
	seen := map[int]bool{0: true}
	for _, number := range numbers {
		if !seen[number] {
			kept = append(kept, number)
		}
		seen[number] = true
	}
	return kept
}
