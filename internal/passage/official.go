package passage

import (
	"regexp"
	"strings"
)

// rewording turns a formula of official prose into the words that people use. The models know the
// latter, and read the former as saying nothing.
type rewording struct {
	// cue is in every match, and spares most sentences the pattern.
	cue     string
	pattern *regexp.Regexp
	plain   string
}

func reword(cue, pattern, plain string) rewording {
	return rewording{cue, regexp.MustCompile(pattern), plain}
}

// abbreviation is spelt out where it stands alone, and not where it is defined or is to be typed.
func abbreviation(short, long string) rewording {
	return reword(short, `(^|[^(“"/\w] ?)`+short+`(s?\b)([^)”"/]|$)`, "${1}"+long+"${2}${3}")
}

var rewordings = []rewording{
	// The Federal Register's frame.
	reword(":", `^(?:SUPPLEMENTARY INFORMATION|SUMMARY|DATES?): `, ""),
	reword("Billing Code", `^Billing Code \S+$`, ""),
	reword("hereby give", `^(?:Notice is hereby given|.{0,60} hereby gives notice) that,? (?:pursuant to the authority.{0,100}?as amended, )?`, ""),
	reword("Stafford", `,? under (?:the authority of )?the Robert T\. Stafford .{0,100}?Stafford Act”\)`, ""),
	reword("determined", `^I have determined that the (.*?),? (?:is|are) of sufficient severity and magnitude to warrant`, "The $1, warrants"),
	reword("hereby amended", `^The notice of (?:an?|the) .{0,40}declaration for (.{0,80}?) is hereby amended to include the following areas? among those areas determined .*`, "In $1, these areas are now added:"),
	reword("Assistance", `^((?:The (?:count|parish)\w+ of )?\p{Lu}[^:;]*?(?:Count(?:y|ies)|Parish(?:es)?|Reservation|Tribe|Nation)) for (Individual|Public) Assistance`, "$1: eligible for $2 Assistance"),

	// A declaration's terms.
	reword("and continuing", `(\d),? and continuing\b`, "$1, and still continuing (the incident period is open, with no end date)"),
	reword("closed effective", `\bis closed effective\b`, "is no longer open: it ended on"),
	reword("terminates", `^This action terminates (?:the|my) appointment of (.*?),? as (?:the )?`, "$1 was replaced, and is no longer the "),
	reword("Coordinating Officer", `(?i)\bFederal Coordinating Officer\b`, "$0 (the FEMA official in charge)"),
	reword("affected individuals in", `\bmakes Federal funding available to affected individuals in\b`, "makes FEMA aid for households available to residents of"),
	reword("Individual Assistance", `\bIndividual Assistance\b(?: programs?\b)?( \(IA\))?`, "Individual Assistance (FEMA aid for households)"),
	reword("Public Assistance", `\bPublic Assistance\b(?: programs?\b)?( \(PA\))?`, "Public Assistance (FEMA aid for governments)"),

	abbreviation("DRC", "Disaster Recovery Center"),
	abbreviation("DUA", "Disaster Unemployment Assistance"),
	abbreviation("NFIP", "National Flood Insurance Program"),
	abbreviation("FMAG", "Fire Management Assistance Grant"),
	abbreviation("HMGP", "Hazard Mitigation Grant Program"),
}

// everyday returns a sentence with its formulas reworded.
func everyday(text string) string {
	for _, r := range rewordings {
		if strings.Contains(text, r.cue) {
			text = r.pattern.ReplaceAllString(text, r.plain)
		}
	}
	return text
}
