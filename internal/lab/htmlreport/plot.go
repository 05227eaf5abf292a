package htmlreport

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// The frame of a plot, in the units of the template's viewBox.
const (
	frameLeft, frameRight = 46.0, 346.0
	frameTop, frameBottom = 10.0, 200.0
)

// mostLines is how many markers and dashes the template and the style sheet tell apart.
const mostLines = 6

type point struct{ X, Y float64 }

type line struct {
	Name   string
	Points []point
}

// chart is a line chart in the units of its data.
type chart struct {
	Title, XLabel, YLabel string
	// Diagonal fixes both axes at 0 to 100, and draws the line on which they are equal.
	Diagonal bool
	decimals int
}

// plot is a chart laid out in the frame.
type plot struct {
	chart
	Lines          []line
	XTicks, YTicks []tick
	// Numbers is the text alternative.
	Numbers table
}

type tick struct {
	At    float64
	Label string
}

// draw spreads many lines over several plots with the same axes, so that no two in a plot look alike.
func (c chart) draw(lines ...line) (plots []plot) {
	var xs, ys []float64
	for _, l := range lines {
		for _, p := range l.Points {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
	}
	if len(xs) == 0 {
		return nil
	}
	if c.Diagonal {
		xs, ys = []float64{0, 100}, []float64{0, 100}
	}
	x := newAxis(xs, 1, frameLeft, frameRight)
	y := newAxis(ys, math.Pow10(1-c.decimals), frameBottom, frameTop)
	for some := range slices.Chunk(lines, mostLines) {
		drawn := plot{chart: c, XTicks: x.ticks(), YTicks: y.ticks(), Numbers: c.numbers(some)}
		for _, l := range some {
			placed := line{Name: l.Name}
			for _, p := range l.Points {
				placed.Points = append(placed.Points, point{x.place(p.X), y.place(p.Y)})
			}
			slices.SortFunc(placed.Points, func(a, b point) int { return cmp.Compare(a.X, b.X) })
			drawn.Lines = append(drawn.Lines, placed)
		}
		plots = append(plots, drawn)
	}
	return plots
}

func (c chart) numbers(lines []line) table {
	t := table{Caption: c.YLabel, Head: []string{c.XLabel}}
	var xs []float64
	for _, l := range lines {
		t.Head = append(t.Head, l.Name)
		for _, p := range l.Points {
			xs = append(xs, p.X)
		}
	}
	slices.Sort(xs)
	for _, x := range slices.Compact(xs) {
		row := []string{short(x)}
		for _, l := range lines {
			text := absent
			if i := slices.IndexFunc(l.Points, func(p point) bool { return p.X == x }); i >= 0 {
				text = strconv.FormatFloat(l.Points[i].Y, 'f', c.decimals, 64)
			}
			row = append(row, text)
		}
		t.add(row...)
	}
	return t
}

// axis maps the values from first to last steps onto the frame between from and to.
type axis struct{ first, last, step, from, to float64 }

// newAxis covers the values in about five round steps, none finer than finest, a power of ten.
func newAxis(values []float64, finest, from, to float64) axis {
	low, high := slices.Min(values), slices.Max(values)
	step := finest
	for i := 0; high-low > 5*step; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	a := axis{math.Floor(low / step), math.Ceil(high / step), step, from, to}
	if a.first == a.last {
		a.first = max(a.first-1, 0)
		a.last = a.first + 1
	}
	return a
}

// place rounds to a tenth of a unit, which keeps the page short.
func (a axis) place(value float64) float64 {
	return math.Round(10*(a.from+(a.to-a.from)*(value/a.step-a.first)/(a.last-a.first))) / 10
}

func (a axis) ticks() (ticks []tick) {
	for i := range int(a.last-a.first) + 1 {
		value := (a.first + float64(i)) * a.step
		ticks = append(ticks, tick{a.place(value), short(value)})
	}
	return ticks
}

func short(value float64) string { return strconv.FormatFloat(value, 'g', 4, 64) }
