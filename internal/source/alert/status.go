package alert

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/vtec"
)

// unreal says what the message is if it is not meant for the public to act on.
func (m Message) unreal() string {
	codes := vtec.Find(m.VTEC)
	switch {
	case is(m.Status, "Test"), len(codes) > 0 && codes[0].Test:
		return "a test"
	case is(m.Status, "Exercise"):
		return "an exercise"
	case is(m.Status, "Draft"):
		return "a draft"
	case !is(m.Status, "Actual") && m.Status != "", is(m.Type, "Ack"), is(m.Type, "Error"):
		return "a system message"
	}
	return ""
}

// over says how the alert ended, if that is what the message announces.
func (m Message) over() string {
	if is(m.Type, "Cancel") {
		return "has been cancelled"
	}
	// The weather service also sends endings as ordinary alerts, and tells them only in the tracking
	// code. An upgrade has two codes, of which one goes on.
	how := ""
	for _, code := range vtec.Find(m.VTEC) {
		how = code.Over
		if how == "" {
			return ""
		}
	}
	if how == "" && slices.ContainsFunc(m.Responses, func(r string) bool { return is(r, "AllClear") }) {
		return "has ended"
	}
	return how
}

// ties returns the message's kind, its identity and what it ends. What is not real ends nothing.
func (m Message) ties() fact.Alert {
	switch {
	case m.unreal() != "":
		return fact.Alert{Kind: fact.Drill}
	case m.over() != "":
		return fact.Alert{Kind: fact.AllClear, ID: m.ID, Ends: m.References}
	case is(m.Type, "Update"):
		return fact.Alert{Kind: fact.Warning, ID: m.ID, Ends: m.References}
	}
	return fact.Alert{Kind: fact.Warning, ID: m.ID}
}

var (
	saysOver = regexp.MustCompile(`(?i)\b(?:cancel+ed|cancel+ing|expired|to expire|no longer|ended|lifted|rescinded|replaced|all.clear)\b`)
	// notYet is a clause such as "until it is lifted".
	notYet  = regexp.MustCompile(`(?i)\b(?:until|unless|when|once|if)\b[^.,;]*`)
	inForce = regexp.MustCompile(`(?i)(no longer (?:be )?)?\bin (?:effect|force)\b`)
)

// farewell returns the paragraphs to keep of an ending's description. Some senders repeat the text of the alert
// that they withdraw, so it starts where the end is announced, and has nothing that says what is in effect.
func farewell(description string) []string {
	paragraphs := strings.Split(Unwrap(description), "\n")
	first := slices.IndexFunc(paragraphs, func(p string) bool { return saysOver.MatchString(notYet.ReplaceAllString(p, "")) })
	if first < 0 {
		return nil
	}
	return slices.DeleteFunc(paragraphs[first:], func(p string) bool {
		return slices.ContainsFunc(inForce.FindAllStringSubmatch(p, -1), func(m []string) bool { return m[1] == "" })
	})
}
