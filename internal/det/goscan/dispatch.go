package goscan

import (
	"slices"
	"strconv"
	"strings"
)

// This file finds the targets of calls through interfaces and of function values.

// A madeBox is a box, and where it is first made. The maker of one that is wired in is nil.
type madeBox struct {
	Box
	maker *visit
}

// A dispatchKey is all that decides where a dynamic call goes, and how its targets are visited.
type dispatchKey struct {
	shape, field, method, requires string
	param                          Ref
	once                           bool
}

// A dispatch is the targets that like calls have among what the root makes.
type dispatch struct {
	found   bool
	funcs   []Ref     // those to follow
	effects []madeBox // the types whose method the tables list
	hub     Ref       // stands between the targets and their callers in other modules, once one of those has entered them
}

func (r *reach) dispatch(call Dynamic, once bool) *dispatch {
	key := dispatchKey{call.Shape, call.Field, call.Method, strings.Join(call.Requires, " "), call.Param, once}
	d := r.dispatches[key]
	if d != nil {
		return d
	}
	d = &dispatch{}
	r.dispatches[key] = d
	if call.Method != "" {
		for _, box := range r.boxes[call.Method] {
			if box.serves(call) {
				r.addMethod(d, box, call.Method)
			}
		}
		return d
	}
	for _, value := range r.values {
		if fits(value.Shape, call.Shape) && (value.Field == "" || value.Field == call.Field || r.leaked[value.Field]) &&
			(!value.Param.known() || value.Param == call.Param || r.leaked[value.Param.String()]) {
			r.addFunction(d, value)
		}
	}
	return d
}

// wired returns the targets that start-up code may have chosen.
func (r *reach) wired(v *visit, call Dynamic, resolved bool) *dispatch {
	d := &dispatch{}
	switch {
	case !r.isWired(v, call, resolved):
	case call.Method == "":
		for _, value := range r.wiredValues(v.ref.Pkg, call) {
			r.addFunction(d, value)
		}
	default:
		for _, box := range r.wiredTypes(v.ref.Pkg, call) {
			r.addMethod(d, madeBox{Box: box}, call.Method)
		}
	}
	return d
}

func (r *reach) addFunction(d *dispatch, value Value) {
	if d.found = true; value.Func.known() && !r.vouchedFor(value.Func) {
		d.funcs = append(d.funcs, value.Func)
	}
}

func (r *reach) addMethod(d *dispatch, box madeBox, name string) {
	d.found = true
	if method := box.method(name); !method.Trusted && !r.vouchedFor(method.Func) {
		d.funcs = append(d.funcs, method.Func)
	} else if callEffect(method.Func).found() {
		d.effects = append(d.effects, box)
	}
}

// callDynamic follows a call, and reports whether it has a target.
func (r *reach) callDynamic(v *visit, call Dynamic) bool {
	made := r.dispatch(call, v.once)
	wired := r.wired(v, call, made.found)
	if r.isForeign(v) && !call.Go {
		r.callThroughHub(v, call, made)
	} else {
		for _, target := range made.funcs {
			r.follow(v, Edge{To: target, At: call.At, Go: call.Go})
			r.receive(v, call.Receiver, target.place("0"))
		}
	}
	for _, target := range wired.funcs {
		r.follow(v, Edge{To: target, At: call.At, Go: call.Go})
	}
	for _, box := range slices.Concat(made.effects, wired.effects) {
		method, at, via := box.method(call.Method).Func, call.At, v
		if r.isForeign(box.maker) {
			at, via = box.maker.node.At, box.maker // a library's file or connection is not what every other reader reads
		}
		e, name := callEffect(method), method.short()
		r.hits = append(r.hits, hit{Site{at, e.rule.ID, e.severity, name, name + " " + e.does, false}, via})
	}
	return made.found || wired.found
}

// callThroughHub costs the sum of the calls and the targets, and not their product: a cloud's SDK has thousands of each for Error alone.
func (r *reach) callThroughHub(v *visit, call Dynamic, d *dispatch) {
	if !d.hub.known() {
		r.hubs++
		d.hub = Ref{Name: "#" + strconv.Itoa(r.hubs)}
		for _, target := range d.funcs {
			r.links = append(r.links, link{from: d.hub, to: target})
			r.enter(v, Edge{To: target, At: call.At})
			if call.Method != "" {
				r.receive(v, d.hub, target.place("0"))
			}
		}
	}
	r.links = append(r.links, link{v.ref, d.hub, call.At})
	r.receive(v, call.Receiver, d.hub)
}

func (r *reach) receive(v *visit, from, to Ref) {
	if from.known() && !v.once {
		r.receivers = append(r.receivers, Flow{from, to})
	}
}

// vouchedFor reports whether a dynamic call would enter a package that the user trusts.
func (r *reach) vouchedFor(target Ref) bool {
	return r.load(target.Pkg).summary.Vouched && !r.load(r.root.Pkg).summary.Vouched
}

// serves reports whether a call through an interface can go to the type.
func (b Box) serves(call Dynamic) bool {
	method := b.method(call.Method)
	return method.Func.known() && fits(method.Shape, call.Shape) &&
		!slices.ContainsFunc(call.Requires, func(name string) bool { return b.method(name).Name == "" })
}

func (b Box) method(name string) Method {
	for _, method := range b.Methods {
		if method.Name == name {
			return method
		}
	}
	return Method{}
}

func (r *reach) learnBox(box madeBox) (grown bool) {
	if len(box.Methods) == 0 || slices.ContainsFunc(r.boxes[box.Methods[0].Name], func(b madeBox) bool {
		return b.Type == box.Type && slices.Equal(b.Methods, box.Methods) && (!r.isForeign(b.maker) || r.isForeign(box.maker))
	}) {
		return false
	}
	for _, method := range box.Methods {
		r.boxes[method.Name] = append(r.boxes[method.Name], box)
	}
	return true
}
