package sentence

// A list is a run of items without markers that is still open. Nothing shows where it ends, so
// each line is compared with the items before it.
type list struct {
	intro    int // see paragraph.intro
	items    int
	first    shape
	last     shape
	longest  int
	finished bool // the item after "; and" has come
}

func (l *list) add(s shape) {
	if l.items == 0 {
		l.first = s
	}
	l.finished = l.last.penultimate && !s.runsOn
	l.items++
	l.last = s
	l.longest = max(l.longest, s.size)
}

// takes reports whether s reads as one more item, rather than as prose that resumes.
func (l *list) takes(s shape) bool {
	switch {
	case l.items == 0 || s.detail || l.last.runsOn && s.size <= 2*longTitle:
		return true
	case l.intro == noIntro:
		return !s.closed
	case l.finished || s.refers && !l.first.refers:
		return false
	case l.parallels(s):
		return true
	case !s.closed:
		return !l.last.closed || l.last.size <= 2*longTitle
	case l.last.detail:
		return false
	case l.first.fragment() && l.last.fragment():
		return s.size <= min(l.longest+shortLine/4, shortLine) && !s.opener
	}
	return s.size <= 2*l.longest+shortLine/2 && (!s.opener || l.first.opener)
}

// parallels reports whether s starts in the way that the last item does.
func (l *list) parallels(s shape) bool {
	return s.lead == l.last.lead || s.labelled && l.last.labelled || s.gerund && l.last.gerund || s.instruction && l.last.instruction
}

// endsAt reports whether s is a heading that closes the list. The last item of a list is followed
// by prose too, so a heading must differ from the items.
func (l *list) endsAt(s, next shape, gap bool) bool {
	switch {
	case !s.heads || next.size == 0 || l.items == 0:
		return false
	case s.question:
		return next.body() && !l.last.question
	case !s.title:
		return next.body() && (gap || l.first.closed && l.last.closed && !l.parallels(s) && !s.instruction)
	case l.last.detail:
		return next.body() && !s.labelled
	}
	unlike := gap || !l.last.title || s.shouted && !l.last.shouted
	return unlike && !l.parallels(s) && (next.body() || l.last.closed)
}
