package console

import (
	"fmt"
	"slices"
	"strconv"

	"factflow/internal/watch"
)

const changesOnPage = 100

// board is the handover of all watches, in the order in which the page has it.
type board struct {
	// Faulty are the watches that have a fault, and Faults counts those.
	Faulty []watch.View
	Faults int
	// Open has the changes that need a person, and Ruled the claims on which one has ruled.
	Open, Ruled listing[entry]
	Watches     listing[watch.View]
	Paused      int
}

// entry is a change with the name of its watch. Named says that the page shows that name.
type entry struct {
	watch.Change
	Watch string
	Named bool
}

// listing is one page of a list, on a page that has several.
type listing[T any] struct {
	Items []T
	Total int
	Pager pager
}

// listingOf returns the page of all that the parameter name asks for. Its links lead to the element with that id.
func listingOf[T any](v *visit, name string, size int, all []T) listing[T] {
	pages := (len(all) + size - 1) / size
	number, _ := strconv.Atoi(v.field(name)) // anything else is the first page
	number = max(min(number, pages), 1)      // a list may shrink while it is open
	from := (number - 1) * size
	link := func(page int) string { return v.linkWith(name, strconv.Itoa(page)) + "#" + name }
	return listing[T]{all[from:min(from+size, len(all))], len(all), newPager(number, pages, link)}
}

func (v *visit) boardPage() error {
	views, err := v.app.Watches.List(v.Context())
	if err != nil {
		return err
	}
	slices.SortStableFunc(views, func(a, b watch.View) int { return b.ChangedAt().Compare(a.ChangedAt()) })
	var b board
	var open, ruled []entry
	for _, view := range views {
		if n := len(view.Faults()); n > 0 {
			b.Faulty = append(b.Faulty, view)
			b.Faults += n
		}
		if view.Paused {
			b.Paused++
		}
		open = append(open, entries(view.Name, true, view.OpenChanges())...)
		ruled = append(ruled, entries(view.Name, true, ruledOn(view))...)
	}
	slices.SortStableFunc(open, func(a, b entry) int { return watch.CompareUrgency(a.Change, b.Change) })
	slices.SortStableFunc(ruled, func(a, b entry) int { return b.LastReview.At.Compare(a.LastReview.At) })
	b.Open = listingOf(v, "changes", changesOnPage, open)
	b.Ruled = listingOf(v, "rulings", claimsOnPage, ruled)
	b.Watches = listingOf(v, "watches", claimsOnPage, views)

	title := "Watches"
	if n := b.Faults + len(open); n > 0 {
		title = fmt.Sprintf("(%d) Watches", n)
	}
	return v.show("board", title, b)
}

// ruledOn returns the claims that are overruled, and the changes that are confirmed.
func ruledOn(view watch.View) []watch.Change {
	confirmed := slices.DeleteFunc(slices.Clone(view.Changes), func(c watch.Change) bool { return c.Review != "confirmed" })
	return append(confirmed, view.Overruled...)
}

func entries(name string, named bool, changes []watch.Change) (all []entry) {
	for _, c := range changes {
		all = append(all, entry{c, name, named})
	}
	return all
}
