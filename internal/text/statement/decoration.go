package statement

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"factflow/internal/text"
	"factflow/internal/text/state"
)

var (
	link      = regexp.MustCompile(`(?i)^\(?(?:https?://|pic\.twitter\.com/|t\.co/|bit\.ly/)([^/\s)]*)`)
	hashtag   = regexp.MustCompile(`^#\pL[\pL\pN_]*\W*$`)
	mention   = regexp.MustCompile(`^@\w+`)
	tagWord   = regexp.MustCompile(`\p{Lu}\p{Ll}+|\p{Ll}+|\pN+`)
	stormTag  = regexp.MustCompile(`(?i)^(hurricane|typhoon|tropical ?storm) ?(\pL{3,})(?: ?\d+)?$`)
	placeTag  = regexp.MustCompile(`(?i)^(\pL[\pL ]{2,}?) ?(fire|county|parish)$`)
	sloganTag = regexp.MustCompile(`(?i) ?(?:strong|wx|relief|recovery|floods?|flooding|\d+)$`)
	// commonTags name no storm or place.
	commonTags = text.NewSet(`breaking news psa help truth facts fact viral fyp trending share pray prayers love hope scam fake hoax fail alert update
		urgent warning disaster emergency storm hurricane typhoon tornado flood flooding fire wildfire wild weather climate relief recovery
		aid donate safety staysafe wakeup wow lol smh omg wtf usa maga politics season prep damage victims survivors community blessed`)
)

// undecorated returns the words of a post without emoji, links and mentions, and apart from them the
// names in the hashtags at its end.
func undecorated(post string) (words, tags []string) {
	const mostTags = 3
	for _, word := range strings.Fields(strings.Map(blankEmoji, post)) {
		if m := link.FindStringSubmatch(word); m == nil {
			words = append(words, word)
		} else if before := keyAt(words, len(words)-1); prepositions[before] || before == "visit" || before == "is" {
			words = append(words, strings.TrimPrefix(m[1], "www.")) // the address is part of the claim
		}
	}
	end := len(words)
	for end > 0 && (hashtag.MatchString(words[end-1]) || mention.MatchString(words[end-1])) {
		end--
	}
	if before := keyAt(words, end-1); end > 0 && end < len(words) && strings.Contains(post, before+" "+words[end]) && (prepositions[before] || determiners[before] || before == "and") {
		end++
	}
	for _, word := range words[end:] {
		if name := tagName(word); name != "" && len(tags) < mostTags && !slices.Contains(tags, name) {
			tags = append(tags, name)
		}
	}
	start := 0
	for start+1 < end && mention.MatchString(words[start]) && (!isSubject(words[start:end]) || strings.HasSuffix(words[start], ":")) {
		start++
	}

	var kept []string
	for _, word := range words[start:end] {
		switch {
		case hashtag.MatchString(word):
			word = strings.Replace(word[1:], text.Bare(word), tagText(text.Bare(word)), 1)
		case mention.MatchString(word):
			word = word[1:]
		}
		kept = append(kept, strings.Fields(word)...)
	}
	return kept, tags
}

// isSubject tells "@agency is paying" from "@friend is the bridge open?".
func isSubject(words []string) bool {
	if isAuxiliary(words[1]) {
		next := keyAt(words, 2)
		return strings.HasSuffix(next, "ing") || !strings.HasSuffix(words[len(words)-1], "?") && !pronouns[next]
	}
	return isThirdPerson(key(words[1])) || isPast(key(words[1])) || key(words[1]) == "just"
}

func blankEmoji(r rune) rune {
	switch {
	case r >= 0x1F000 && r <= 0x1FAFF, r >= 0x2600 && r <= 0x27BF && (r < '♭' || r > '♯'), r >= 0x2B00 && r <= 0x2BFF, r >= 0x231A && r <= 0x23FF,
		r >= 0xE0020 && r <= 0xE007F, r == 0xFE0F, r == 0x200D, r == 0x20E3, r == '‼', r == '⁉':
		return ' '
	}
	return r
}

// tagText parts the words of a hashtag.
func tagText(tag string) string {
	parted := strings.Join(strings.Fields(strings.ReplaceAll(tagWord.ReplaceAllString(tag, " $0 "), "_", " ")), " ")
	if m := stormTag.FindStringSubmatch(parted); m != nil && isStormName(strings.ToLower(m[2])) {
		kind := strings.ToLower(m[1])
		if kind[:2] == "tr" {
			kind = "Tropical Storm"
		}
		return text.Capitalize(kind) + " " + text.Capitalize(strings.ToLower(m[2]))
	}
	return parted
}

// tagName returns the storm or place that a hashtag names, or "".
func tagName(word string) string {
	if word[0] != '#' {
		return ""
	}
	parted := tagText(text.Bare(word))
	if m := stormTag.FindStringSubmatch(parted); m != nil && isStormName(strings.ToLower(m[2])) {
		return parted
	}
	if m := placeTag.FindStringSubmatch(parted); m != nil && !commonTags[key(m[1])] {
		return text.Capitalize(m[1]) + " " + text.Capitalize(m[2])
	}
	name := sloganTag.ReplaceAllString(parted, "")
	if code, ok := state.Code(name); ok && (len(name) > 2 || state.Distinct(name)) {
		return state.Name(code)
	}
	k := key(name)
	// One short word that is nothing else is most likely a storm or a town.
	guess := name == parted && len(k) >= 3 && len(k) <= 9 && !strings.ContainsFunc(k, func(r rune) bool { return !unicode.IsLetter(r) })
	if guess && isStormName(k) && !agencies[k] {
		return text.Capitalize(k)
	}
	return ""
}
