package goscan

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
)

// localZone is the origin of a time that is in the machine's zone.
func localZone() Ref { return Ref{"time", "Local"} }

func isTime(t types.Type) bool {
	if tuple, ok := t.(*types.Tuple); ok && tuple.Len() > 0 {
		t = tuple.At(0).Type()
	}
	return namedRef(t) == Ref{"time", "Time"}
}

// zone returns where the time e got its zone, or nothing if e sets one itself.
func (w *walker) zone(e ast.Expr) Ref {
	if e == nil || !isTime(w.info.TypeOf(e)) {
		return Ref{}
	}
	if variable, ok := packageVar(w.object(e)); ok {
		return variable
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return w.zones[w.info.Uses[e]]
	case *ast.SelectorExpr:
		return fieldRef(w.object(e))
	case *ast.StarExpr:
		return w.zone(e.X)
	case *ast.UnaryExpr:
		return w.zone(e.X)
	case *ast.CallExpr:
		fn, ok := w.object(e.Fun).(*types.Func)
		if !ok {
			break
		}
		switch ref := funcRef(fn); {
		case ref.Pkg != "time":
			return ref.place(results)
		case among(ref.Name, "Unix UnixMilli UnixMicro"):
			return localZone()
		case among(ref.Name, "Time.Add Time.AddDate Time.Round Time.Truncate"):
			return w.zone(w.receiver(e.Fun))
		}
	}
	return Ref{}
}

func (w *walker) timeFlow(from, to Ref) {
	if from.known() && to.known() {
		w.node.TimeFlows = append(w.node.TimeFlows, Flow{from, to})
	}
}

// zoneUse records a library call whose result shows the zone of a time.
func (w *walker) zoneUse(callee Ref, call *ast.CallExpr, recv ast.Expr) {
	use := func(zone Ref) {
		if zone.known() && !w.values.OnlyObserved(call) {
			w.node.ZoneUses = append(w.node.ZoneUses, Use{Of: zone, At: w.position(call.Pos()), Operation: callee.short()})
		}
	}
	if method, ok := strings.CutPrefix(callee.Name, "Time."); ok && callee.Pkg == "time" {
		if among(method, "AddDate AppendBinary AppendFormat AppendText Clock Date Day Format GoString GobEncode Hour ISOWeek IsDST "+
			"Location MarshalBinary MarshalJSON MarshalText Minute Month String Weekday Year YearDay Zone ZoneBounds") {
			use(w.zone(recv))
		}
		return
	}
	if implicitMethods(callee.Pkg) == nil || callee.Pkg == "fmt" && strings.HasPrefix(callee.Name, "Print") {
		return
	}
	for _, arg := range call.Args {
		use(w.zone(arg))
		if fields, ok := underlying(deref(w.info.TypeOf(arg))).(*types.Struct); ok {
			for field := range fields.Fields() {
				if field.Exported() && isTime(field.Type()) {
					use(fieldRef(field))
				}
			}
		}
	}
}

// findZones adds the uses of a time that is still in the machine's zone.
func (r *reach) findZones() {
	flows := sources{}
	for _, v := range r.visits {
		flows.add(v.node.TimeFlows)
	}
	for _, v := range r.visits {
		for _, use := range v.node.ZoneUses {
			if slices.Contains(flows.origins(use.Of), localZone()) {
				message := use.Operation + " uses the machine's time zone, which time.Unix gave to its value"
				r.hits = append(r.hits, hit{Site{use.At, detrule.TimeZone.ID, detrule.TimeZone.Severity, use.Operation, message, false}, v})
			}
		}
	}
}
