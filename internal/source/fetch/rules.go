package fetch

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
	"time"
)

// rules are what a robots.txt asks of Factflow, read as RFC 9309 says. The zero rules allow everything.
type rules struct {
	paths      []pathRule
	crawlDelay time.Duration
}

// pathRule is one Allow or Disallow line.
type pathRule struct {
	allow bool
	// parts are the stretches between the pattern's wildcards. One that does not end in $ has an empty last part.
	parts []string
	// length decides among the rules that match.
	length int
}

var productToken = regexp.MustCompile(`^(?:\*|[\w-]*)`)

// parseRules merges the groups that name Factflow or, if there is none, those for all agents.
// It passes over any line that it does not understand.
func parseRules(file string) *rules {
	own := strings.ToLower(agentName)
	byAgent := map[string]*rules{}
	// group has the agents that the next rule is for, and hasRules says that a further agent starts a new group.
	group, hasRules := map[string]*rules{}, false

	isBreak := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(file, "\uFEFF"), isBreak) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		switch key {
		case "user-agent":
			if hasRules {
				clear(group)
				hasRules = false
			}
			agent := strings.ToLower(productToken.FindString(value))
			if agent != own && agent != "*" {
				continue
			}
			if byAgent[agent] == nil {
				byAgent[agent] = &rules{}
			}
			group[agent] = byAgent[agent]
		case "allow", "disallow", "crawl-delay":
			hasRules = true
			for _, r := range group {
				r.add(key, value)
			}
		}
	}
	return cmp.Or(byAgent[own], byAgent["*"], &rules{})
}

func (r *rules) add(key, value string) {
	switch {
	case key == "crawl-delay":
		delay, _ := time.ParseDuration(value + "s") // what is no number of seconds asks for none
		r.crawlDelay = max(r.crawlDelay, delay)
	case value != "":
		pattern, anchored := strings.CutSuffix(value, "$")
		pattern = normalize(strings.ReplaceAll(pattern, "$", "%24"))
		rule := pathRule{allow: key == "allow", parts: strings.Split(pattern, "*"), length: len(pattern)}
		if anchored {
			rule.length++
		} else {
			rule.parts = append(rule.parts, "")
		}
		r.paths = append(r.paths, rule)
	}
}

// allows reports whether u may be fetched. The longest rule that matches decides, and Allow wins a tie.
func (r *rules) allows(u *url.URL) bool {
	path := normalize(strings.NewReplacer("*", "%2A", "$", "%24").Replace(u.RequestURI()))
	best := pathRule{allow: true}
	for _, rule := range r.paths {
		outweighs := rule.length > best.length || rule.length == best.length && rule.allow
		if outweighs && rule.matches(path) {
			best = rule
		}
	}
	return best.allow || path == "/robots.txt"
}

func (r pathRule) matches(path string) bool {
	rest, found := strings.CutPrefix(path, r.parts[0])
	last := len(r.parts) - 1
	if !found || last == 0 {
		return found && rest == ""
	}
	for _, part := range r.parts[1:last] {
		_, rest, found = strings.Cut(rest, part)
		if !found {
			return false
		}
	}
	return strings.HasSuffix(rest, r.parts[last])
}

var escape = regexp.MustCompile(`%[[:xdigit:]]{2}`)

// normalize gives one spelling to all that percent-encoding can write in several ways. It leaves encoded only
// the characters that would mean something else bare, in their part of a URL or in a pattern.
func normalize(address string) string {
	decode := func(s, special string) string {
		return escape.ReplaceAllStringFunc(s, func(code string) string {
			char, _ := url.PathUnescape(code) // the pattern has taken only valid ones
			if strings.Contains(special, char) {
				return strings.ToUpper(code)
			}
			return char
		})
	}
	path, query, hasQuery := strings.Cut(address, "?")
	if !hasQuery {
		return decode(path, "%*$/?")
	}
	return decode(path, "%*$/?") + "?" + decode(query, "%*$&=")
}
