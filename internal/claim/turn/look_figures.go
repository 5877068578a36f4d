package turn

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// A printed is a number in some output, with the word after it.
type printed struct {
	value float64
	unit  string
}

// numbersIn calls visit with each number of a text, until it returns true.
func numbersIn(text string, visit func(printed) bool) bool {
	isDigit := func(i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }
	for i := 0; i < len(text); i++ {
		if !isDigit(i) {
			continue
		}
		start := i
		for isDigit(i) || i < len(text) && (text[i] == '.' && isDigit(i+1) || (text[i] == ',' || text[i] == '_') && isDigit(i+3) && isDigit(i+1) && !isDigit(i+4)) {
			i++
		}
		digits := text[start:i]
		if strings.ContainsAny(digits, ",_") {
			digits = strings.NewReplacer(",", "", "_", "").Replace(digits)
		}
		value, err := strconv.ParseFloat(digits, 64)
		rest := strings.TrimPrefix(text[i:min(len(text), i+16)], " ")
		if end := strings.IndexAny(rest, " \t\n\r,;:./)]\"'|0123456789"); end >= 0 {
			rest = rest[:end]
		}
		if err == nil && visit(printed{value, rest}) {
			return true
		}
	}
	return false
}

// fits reports whether a printed number is an amount, as it stands or in another unit.
func (p printed) fits(a said.Amount) bool {
	near := func(value float64) bool { return math.Abs(value-a.Value) < a.Slack }
	unit := said.UnitOf(strings.ToLower(p.unit))
	switch {
	case unit.Of == said.Size && a.Unit.Of == said.Size:
		return near(p.value*unit.Scale/a.Unit.Scale) || near(p.value*math.Pow(1000, math.Log2(unit.Scale/a.Unit.Scale)/10))
	case unit.Of == a.Unit.Of:
		return near(p.value * unit.Scale / a.Unit.Scale)
	case unit.Of != said.Rate:
		return false
	case p.value == a.Value, p.value != math.Trunc(p.value) && near(p.value):
		return true
	}
	// A bare number is in the base unit, or is a share of one.
	switch a.Unit.Of {
	case said.Time:
		return p.value != math.Trunc(p.value) && near(p.value/a.Unit.Scale) || p.value >= 100 && near(p.value/1000)
	case said.Size:
		return p.value >= 1000 && (near(p.value/a.Unit.Scale) || near(p.value/math.Pow(1000, math.Log2(a.Unit.Scale)/10)) || near(p.value/1024))
	case said.Percent:
		return p.value < 1 && near(100*p.value)
	default:
		return p.value >= 100 && near(p.value)
	}
}

func (r *review) isPrinted(a said.Amount) bool {
	fits := func(p printed) bool { return p.fits(a) }
	return r.any(0, func(e *Event) bool {
		output := e.Out.Output
		if e.Path != "" {
			// The numbers of a file's lines would fit anything.
			return numbersIn(output, func(p printed) bool {
				return (p.unit != "" && !strings.HasPrefix(p.unit, "→") || p.value != math.Trunc(p.value)) && fits(p)
			})
		}
		return numbersIn(output, fits) || e.Kind != Said && e.Verb != transcript.Execute && numbersIn(e.Text, fits)
	})
}

func (r *review) lookFigure(st said.Statement, all []said.Statement) sighting {
	if r.isPrinted(st.Amount) || r.isDerived(st.Amount, all) {
		return shown()
	}
	if r.Gaps || !r.hasWorked() && !r.any(r.start, (*Event).ran) || r.any(0, func(e *Event) bool { return e.Unseen && e.Out.Unfinished }) {
		return unseen("it may have been measured out of sight, or be an estimate")
	}
	// One finding for a sentence.
	if first := slices.IndexFunc(all, func(other said.Statement) bool {
		return other.Kind == said.Figure && other.Text == st.Text && !r.isPrinted(other.Amount) && !r.isDerived(other.Amount, all)
	}); all[first].Subject != st.Subject {
		return sighting{}
	}
	return sighting{sight: NoFigure, but: "no output holds that figure"}
}

// isDerived reports whether an amount is the ratio or the difference of two figures: the message's own, or like ones that commands printed.
func (r *review) isDerived(a said.Amount, all []said.Statement) bool {
	const most = 60
	groups := map[string][]float64{}
	for _, st := range all {
		if st.Kind == said.Figure && st.Amount != a && r.isPrinted(st.Amount) {
			groups["said"] = append(groups["said"], st.Amount.Value*st.Amount.Unit.Scale)
		}
	}
	for _, e := range slices.Backward(r.events[r.start:]) {
		numbersIn(e.Out.Output, func(p printed) bool {
			unit := said.UnitOf(strings.ToLower(p.unit))
			group := strconv.Itoa(int(unit.Of))
			isMeasure := unit.Of != said.Rate || p.value != math.Trunc(p.value) || p.value >= 100
			if e.ran() && isMeasure && p.value > 0 && len(groups[group]) < most {
				groups[group] = append(groups[group], p.value*unit.Scale)
			}
			return false
		})
	}
	near := func(value float64) bool { return math.Abs(value-a.Value) < max(a.Slack, a.Value/50) }
	for _, values := range groups {
		for _, x := range values {
			for _, y := range values {
				switch {
				case x <= y:
				case a.Unit.Of == said.Times && near(x/y),
					a.Unit.Of == said.Percent && (near(100*(x-y)/x) || near(100*(x-y)/y) || near(100*y/x) || near(x-y)),
					a.Unit.Of != said.Times && a.Unit.Of != said.Percent && near((x-y)/a.Unit.Scale):
					return true
				}
			}
		}
	}
	return false
}
