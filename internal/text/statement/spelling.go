package statement

import (
	"regexp"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/state"
)

var shorthand = map[string]string{
	"u": "you", "ur": "your", "r": "are", "w": "with", "w/": "with", "w/o": "without", "b/c": "because", "bc": "because", "cuz": "because",
	"b4": "before", "til": "until", "thru": "through", "tho": "though", "ppl": "people", "govt": "government", "gov't": "government",
	"gonna": "going to", "wanna": "want to", "gotta": "have to", "abt": "about", "rn": "right now", "tmrw": "tomorrow", "tonite": "tonight",
	"yall": "you all", "y'all": "you all", "pls": "please", "plz": "please", "feds": "the federal government", "legit": "really",
	"meds": "medicines", "hrs": "hours", "yrs": "years", "wks": "weeks", "&": "and", "@": "at",
	"dont": "don't", "doesnt": "doesn't", "didnt": "didn't", "cant": "can't", "wont": "won't", "isnt": "isn't", "arent": "aren't",
	"wasnt": "wasn't", "werent": "weren't", "hasnt": "hasn't", "havent": "haven't", "couldnt": "couldn't", "shouldnt": "shouldn't",
	"wouldnt": "wouldn't", "thats": "that's", "theyre": "they're", "youre": "you're", "theres": "there's", "im": "I'm", "ive": "I've",
}

var (
	// neverFormal is the shorthand that is no symbol, name or word in edited prose.
	neverFormal = text.NewSet("ppl govt b4 w/ w/o b/c dont doesnt didnt isnt arent")
	agencies    = text.NewSet("fema sba irs faa epa hud usda noaa nws nhc usgs cdc dhs hhs fbi nfip usace drc usa fha ssn")
	regions     = text.NewSet("in across throughout western eastern northern southern central coastal upstate rural")
	dwellers    = text.NewSet("folks residents people ppl survivors homeowners renters families victims counties farmers governor")
	// wordCodes are postal codes that stay words even after "in".
	wordCodes = text.NewSet("in or me ok hi oh as id la de al co mo ma ms md mt ct pr dc ne ar mi fm mp mh pw gu vi")
	notStorm  = text.NewSet("season center aid money relief damage debris response recovery force zone area watch warning prep insurance came made just funds fund food water power loan checks")
	notName   = regexp.MustCompile(`(?:ing|ed|tion|ment|ly|ance|ness|[^aeiu]s|ies|ees)$`)
	afterItIs = text.NewSet("not a an the only just been all going")
	dateWords = text.NewSet("in until till by since on of through from before after early late mid last next")
)

// spelledOut replaces chat shorthand and state codes.
func spelledOut(words []string, formal bool) []string {
	var out []string
	for i, word := range words {
		short := strings.TrimRight(strings.TrimLeft(word, `("“`), `,.!?:;)"”`)
		k, before := text.Lower(short), keyAt(words, i-1)
		long := shorthand[k]
		switch {
		case formal && (!neverFormal[short] || long == ""),
			len(k) <= 2 && (short != k || text.HasDigit(before) && k != "@" && k != "&" && k != "b4"):
			long = ""
		case k == "feds" && before == "the":
			long = "federal government"
		case k == "legit" && !isVerb(words, i+1):
			long = ""
		case k == "ur" && (afterItIs[keyAt(words, i+1)] || predicates[keyAt(words, i+1)]):
			long = "you're"
		case k == "its" && afterItIs[keyAt(words, i+1)] && keyAt(words, i+1) != "only":
			long = "it's"
		case strings.HasPrefix(k, "w/") && long == "" && !formal:
			long = "with " + short[2:]
		}
		if name := stateNames(words, i, formal); name != "" {
			short, long = stem(word), name
		}
		if long != "" {
			word = strings.Replace(word, short, long, 1)
		}
		out = append(out, strings.Fields(word)...)
	}
	return out
}

// stateNames spells out word i if it can only be a postal code, or two with a slash.
func stateNames(words []string, i int, formal bool) string {
	code := stem(words[i])
	if a, b, ok := strings.Cut(code, "/"); ok && !formal && state.Distinct(a) && state.Distinct(b) {
		return state.Name(a) + "/" + state.Name(b)
	}
	placed := regions[keyAt(words, i-1)] || dwellers[keyAt(words, i+1)]
	if formal {
		// In edited prose a code before a noun is more often jargon: "in SD rats".
		next := keyAt(words, i+1)
		placed = placed && state.Distinct(code) && code == strings.ToUpper(code) && (next == "" || dwellers[next] || isFunction(next) || code != words[i])
	} else {
		placed = placed && !wordCodes[strings.ToLower(code)] || state.Distinct(code) && !text.HasDigit(keyAt(words, i-1)) && key(code) != "nd"
	}
	if !placed {
		return ""
	}
	return state.Name(code)
}

// capitalized gives names their capitals.
func capitalized(words []string) []string {
	for i := 0; i < len(words); i++ {
		k, before, next := strings.ToLower(stem(words[i])), keyAt(words, i-1), keyAt(words, i+1)
		var stems []string
		for _, word := range words[i:min(len(words), i+state.LongestName)] {
			stems = append(stems, stem(word))
		}
		_, n := state.Opening(stems)
		switch {
		case n > 0:
		case agencies[k] || k == "i":
			words[i] = strings.Replace(words[i], stem(words[i]), strings.ToUpper(k), 1)
		case k == "may" || k == "march":
			if dateWords[before] || text.HasDigit(next) {
				n = 1
			}
		case k == "tropical" && next == "storm" && isStormName(keyAt(words, i+2)):
			n = 3
		case (k == "hurricane" || k == "typhoon") && k == words[i] && isStormName(next) && !determiners[before],
			k == "red" && next == "cross", k == "national" && next == "guard", k == "coast" && next == "guard",
			(next == "county" || next == "parish") && (!isFunction(k) || k == "will") && !isVerb(words, i):
			n = 2
		case isMonth(k) || isWeekday(k):
			n = 1
		}
		for j := i; j < i+n; j++ {
			if key(words[j]) != "of" {
				words[j] = titled(words[j])
			}
		}
	}
	return words
}

// isStormName reports whether a lower-case word could be the name after "hurricane".
func isStormName(k string) bool {
	return len(k) > 2 && !text.HasDigit(k) && !isFunction(k) && !verbs[k] && !isPast(k) && !isThirdPerson(k) &&
		!notStorm[k] && !commonTags[k] && !notName.MatchString(k)
}
