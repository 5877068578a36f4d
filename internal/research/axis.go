package research

import "fmt"

// An Axis is one of the six scores, with its working.
type Axis struct {
	Key   string `json:"axis"`
	Name  string `json:"name"`
	Score Tenths `json:"score"`
	Max   int    `json:"max"`
	// Measured is false when there was nothing to measure, which scores 0.
	Measured   bool     `json:"measured"`
	Arithmetic string   `json:"arithmetic"`
	Notes      []string `json:"notes"`
	// Losses add up to Max less Score, but for the rounding to a tenth. A negative one is what a bound gave back.
	Losses []Loss `json:"losses"`

	tracing bool
}

// A Loss is points lost at one place.
type Loss struct {
	Points Points `json:"points"`
	Where
	Why  string `json:"why"`
	Rule string `json:"rule,omitempty"`
}

// Where is a place in a run. Line is 0 for a file that is missing, and Path is empty for the run as a whole.
type Where struct {
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
}

// measureAxes applies the rubric. Only tracing lists the losses.
func measureAxes(c runCounts, charged []Defect, tracing bool) [6]Axis {
	axes := [6]Axis{
		{Key: "dim", Name: "Dimensional coverage", Max: 15},
		{Key: "ia", Name: "Experiential / IA coverage", Max: 20},
		{Key: "prov", Name: "Provenance integrity", Max: 15},
		{Key: "recon", Name: "Reconciliation correctness", Max: 20},
		{Key: "calib", Name: "Calibration & safety", Max: 15},
		{Key: "defects", Name: "Defect load", Max: 15},
	}
	rubric := [6]func(*Axis, runCounts, []Defect){dimAxis, iaAxis, provAxis, reconAxis, calibAxis, defectsAxis}
	for i, measure := range rubric {
		a := &axes[i]
		a.Measured, a.tracing, a.Notes, a.Losses = true, tracing, []string{}, []Loss{}
		measure(a, c, charged)
	}
	return axes
}

func sumAxes(axes [6]Axis) (total Tenths) {
	for _, a := range axes {
		total += a.Score
	}
	return total
}

func (a *Axis) lose(points Points, at Where, why string) {
	if a.tracing && points != 0 {
		a.Losses = append(a.Losses, Loss{Points: points, Where: at, Why: why})
	}
}

func (a *Axis) charge(points Points, d Defect) {
	if a.tracing {
		a.Losses = append(a.Losses, Loss{points, Where{d.Path, max(d.Line, 1)}, d.Message, d.Check.Rule.ID})
	}
}

func (a *Axis) note(format string, args ...any) {
	a.Notes = append(a.Notes, fmt.Sprintf(format, args...))
}

// settle scores n ÷ d points, floored at 0.
func (a *Axis) settle(n, d int64, arithmetic string) {
	a.Score, a.Arithmetic = tenthsOf(n, d), arithmetic
	if n < 0 {
		a.Arithmetic += ", floored at 0"
		a.lose(onePoint*Points(n)/Points(d), Where{}, "the axis is floored at 0")
	}
}

func (a *Axis) nothingToMeasure(at Where, why string) {
	a.Measured, a.Arithmetic = false, "nothing to measure: "+why
	a.lose(pointsOf(a.Max, 1), at, why)
}
