package english

import (
	"regexp"

	"factflow/internal/text"
)

const (
	// informants pass rumors on.
	informants = `i|we|he|she|they|people|ppl|folks|some(?:one|body)|every(?:one|body)|(?:wo)?m[ae]n|lady|guy|person|` +
		`(?:call|rent|driv|truck|listen|view|read|teach|travell?|work|volunte|custom|us|own|homeown|cowork|farm|report)ers?|` +
		`residents?|neighbou?rs?|citizens?|evacuees?|parents?|visitors?|employees?|landlord|walk-in|boss|` +
		`friends?|cousin|mom|mother|dad|father|aunt|uncle|sister|brother|son|daughter|wife|husband|grandma|` +
		`posts?|tweets?|texts?|messages?|videos?|e-?mails?|voicemail|comments?|flyers?|screenshot|thread|group|chat|calls?|tips?|` +
		`rumou?rs?|word|talk|facebook|fb|nextdoor|twitter|tiktok|whatsapp|instagram|reddit|social media`
	tidings   = `(?:rumou?rs?|word|talk|reports?|calls?|tips?|texts?|messages?)`
	informant = `(?:[\w'’-]+ ){0,3}?(?:` + informants + `)`
	channel   = `(?: (?:on|in|from|at|via|by) (?:[\w'’-]+ ){0,2}?[\w'’-]+| online| (?:is )?going a?round| circulating| here)*?`
	helpers   = `(?: (?:is|are|was|were|has|have|had|been|being|keeps?|just|also|all|called(?: in)?(?: to| and)?)|['’](?:re|s|ve|m))*`
	tells     = `says?|said|saying|(?:claim|report|insist|warn)(?:s|ed|ing)?|(?:post|text)(?:ed|ing)|states|stated|believes?|` +
		`thinks?|hears?|heard|hearing|read|saw|` +
		`(?:tells?|told|telling|texted)(?: me| us| her| him| them| people| everyone)?|has it|worried|concerned|afraid|writes|wrote|` +
		`mention(?:s|ed)|alleg(?:es|ed|ing)|(?:ask\w*|want\w*|call\w*) to (?:confirm|verify|report|say)`
	asks = `ask(?:s|ed|ing)?|wonder(?:s|ed|ing)?|want(?:s|ed|ing)? to (?:know|confirm|check)|would like to know`
	// aside tells more of an informant: "who works there".
	aside = `(?: [\w'’-]+){0,6}?`
	// source is where an informant heard it. Without "that" after it, only a short one can be told from the rumor.
	source = `(?: (?:(?:on|in|from|at|by) (?:[\w'’-]+ ){1,4}?that|(?:on|from|by) (?:(?:the|an?|my|her|his|their) (?:\w+['’]s )?\w+|` +
		informants + `)|online))?`

	// urgings open a clause that tells the reader what to do.
	urgings = `please|pls|plz|share|spread|pass|tell|get|run|go|leave|stay|be|lock|fill|stock|avoid|watch|keep|move|pray|hurry|` +
		`grab|don['’]?t|do not|is (?:it|this|that)|can (?:you|any ?one|some ?one)|any ?one|true|what (?:do|should)`
)

var reportRules = text.ReportRules{
	Hearsay: regexp.MustCompile(`(?i)^\W*(?:` +
		`(?:` + informant + channel + helpers + ` )?(?:(?:` + asks + `)(?: if| whether|[:,])|` +
		`(?:` + asks + `)(?P<question> (?:wh\w+|how|is|are|does|did|can|will)\b))|` +
		informant + channel + helpers + ` (?:` + tells + `)` + source + `(?: that| of)?[:,]?|` +
		`(?:just )?(?:heard|hearing|saw|read|told)` + source + `(?: that)?[:,]?|` +
		`(?:there['’]?s |there (?:is|are) |(?:we |i )?(?:got|getting|received) )?` +
		`(?:an? |the )?` + tidings + channel + `(?: is)? (?:that|of)|` +
		`(?:the )?(?:rumou?r|word)` + channel + ` is|` +
		informant + aside + ` (?:says?|said|saying|told (?:me|us|her|him))(?: that)?[:,]?|` +
		`(?:seen|heard|posted|` + informant + `)` + aside + `(?::| [–—-])|` +
		`(?:according to|per) ` + informant + channel + `,|` +
		`supposedly|reportedly|allegedly` +
		`)(?:\s+|$)`),
	Appeal: regexp.MustCompile(`(?i)(?:(?:[,.!?;…]+|\s[–—-])\s+(?:so )?(?:` + urgings + `)\b(?:\s[\w'’]+){0,4}|` +
		`(?:,? according to|, per) ` + informant + channel + `|, ` + informant + ` (?:says?|said|heard?|told me)|` +
		`\s(?:get out(?: now)|(?:please|pls|plz) share|stay safe|be careful|apparently|i heard|i think|they say|rn))\W*$`),
}
