package goscan

import (
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
)

// A visit is a node as one root reaches it.
type visit struct {
	ref    Ref
	node   *Node
	once   bool // it runs once in a process, to set something up
	parent *visit
	from   Position // where the parent calls it
	depth  int
}

type visitKey struct {
	ref  Ref
	once bool
}

// A reach is all that one root can run. A dynamic call goes only to functions
// and types that the reached code itself uses as values.
type reach struct {
	*program
	root Ref

	values []Value
	boxes  []Box
	leaked map[string]bool
	known  map[*Node]bool
	wires  []Wire
	stored map[string]bool

	visits     []*visit
	seen       map[visitKey]bool
	links      []link
	receivers  []Flow
	hits       []hit
	unresolved []detrule.Unresolved
}

// A link is one of all the calls between the nodes reached.
type link struct {
	from, to Ref
	at       Position
}

// A hit is a site, and the way to it.
type hit struct {
	site Site
	via  *visit
}

// explore searches breadth first, so that paths are shortest, and again for as
// long as a search finds new targets for the dynamic calls.
func (p *program) explore(root Ref) *reach {
	r := &reach{program: p, root: root, leaked: map[string]bool{}, known: map[*Node]bool{}, stored: map[string]bool{}}
	for grown := true; grown; {
		r.visits, r.receivers, r.hits, r.unresolved, r.seen = nil, nil, nil, nil, map[visitKey]bool{}
		r.links = nil
		r.follow(nil, root, Position{}, false)
		for i := 0; i < len(r.visits); i++ { //nolint:intrange // the queue grows
			r.expand(r.visits[i])
		}
		grown = r.learn()
	}
	return r
}

func (r *reach) learn() (grown bool) {
	for _, v := range r.visits {
		if r.known[v.node] {
			continue
		}
		r.known[v.node] = true
		r.values = append(r.values, v.node.Values...)
		for _, box := range v.node.Boxes {
			if !slices.ContainsFunc(r.boxes, func(b Box) bool { return b.Type == box.Type && slices.Equal(b.Methods, box.Methods) }) {
				r.boxes, grown = append(r.boxes, box), true
			}
		}
		for _, field := range v.node.Leaks {
			r.leaked[field] = true
		}
		for _, field := range v.node.Stores {
			r.stored[field] = true
		}
		for _, wire := range v.node.Wired {
			if !slices.ContainsFunc(r.wires, func(w Wire) bool {
				return w.Decl == wire.Decl && w.Shape == wire.Shape && slices.Equal(w.Methods, wire.Methods)
			}) {
				r.wires, grown = append(r.wires, wire), true
			}
		}
		grown = grown || len(v.node.Values)+len(v.node.Leaks)+len(v.node.Stores) > 0
	}
	return grown
}

func (r *reach) follow(parent *visit, to Ref, at Position, once bool) {
	node := r.node(to)
	switch {
	case node == nil:
		r.cannotResolve(at, to.String(), "its source is not available")
		return
	case node.Bodiless && parent != nil:
		r.cannotResolve(at, to.String(), "it is not written in Go")
		return
	}
	v := &visit{ref: to, node: node, once: once, parent: parent, from: at}
	if parent != nil {
		v.once, v.depth = once || parent.once, parent.depth+1
		r.links = append(r.links, link{parent.ref, to, at})
	}
	if key := (visitKey{to, v.once}); !r.seen[key] {
		r.seen[key] = true
		r.visits = append(r.visits, v)
	}
}

func (r *reach) cannotResolve(at Position, call, reason string) {
	r.unresolved = append(r.unresolved, detrule.Unresolved{Path: at.File, Line: at.Line, Call: call, Reason: reason})
}

func (r *reach) expand(v *visit) {
	for _, site := range v.node.Sites {
		r.hits = append(r.hits, hit{site, v})
	}
	for _, edge := range v.node.Edges {
		r.follow(v, edge.To, edge.At, edge.Once)
	}
	if v.node.Variable {
		for _, pkg := range []string{v.ref.Pkg, r.root.Pkg} {
			for _, statement := range r.initialisers(pkg, v.ref) {
				r.follow(v, statement, v.node.At, true)
			}
		}
	}
	if v.parent == nil {
		// What a root returns is called by its caller.
		for _, value := range v.node.Values {
			if v.node.ReturnsFunc && value.Func.known() {
				r.follow(v, value.Func, v.node.At, false)
			}
		}
	}
	for _, call := range v.node.Calls {
		switch {
		case call.Injected && v.parent == nil:
			if !call.Optional {
				r.cannotResolve(call.At, call.Text, "the root's caller supplies it")
			}
		case call.Method != "":
			if !r.callMethod(v, call) && !call.Optional {
				r.cannotResolve(call.At, call.Text, "the code that the root reaches makes no value of this interface")
			}
		case !r.callFunction(v, call) && !call.Optional:
			r.cannotResolve(call.At, call.Text, "the code that the root reaches makes no function of this type")
		}
	}
}

func (r *reach) callFunction(v *visit, call Dynamic) bool {
	var targets []Value
	for _, value := range r.values {
		if fits(value.Shape, call.Shape) && (value.Field == "" || value.Field == call.Field || r.leaked[value.Field]) {
			targets = append(targets, value)
		}
	}
	if r.isWired(v, call, len(targets) > 0) {
		targets = append(targets, r.wiredValues(v.ref.Pkg, call)...)
	}
	for _, value := range targets {
		if value.Func.known() && !r.vouchedFor(value.Func) {
			r.follow(v, value.Func, call.At, false)
		}
	}
	return len(targets) > 0
}

func (r *reach) callMethod(v *visit, call Dynamic) bool {
	var targets []Box
	for _, box := range r.boxes {
		if box.serves(call) {
			targets = append(targets, box)
		}
	}
	made := len(targets)
	if r.isWired(v, call, made > 0) {
		targets = append(targets, r.wiredTypes(v.ref.Pkg, call)...)
	}
	for i, box := range targets {
		method := box.method(call.Method)
		if !method.Trusted && !r.vouchedFor(method.Func) {
			r.follow(v, method.Func, call.At, false)
			if call.Receiver.known() && !v.once && i < made {
				r.receivers = append(r.receivers, Flow{call.Receiver, method.Func.place("0")})
			}
		} else if e := callEffect(method.Func); e.found() {
			name := method.Func.short()
			r.hits = append(r.hits, hit{Site{call.At, e.rule.ID, e.severity, name, name + " " + e.does, false}, v})
		}
	}
	return len(targets) > 0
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
