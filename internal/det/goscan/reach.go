package goscan

import (
	"slices"
	"strings"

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
	spawn  *visit // the outermost on the way that a go statement starts, if no way is without one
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

	values   []Value
	boxes    map[string][]madeBox // by the names of their methods
	reflects bool
	leaked   map[string]bool
	known    map[*Node]bool
	wires    []Wire
	stored   map[string]bool

	visits     []*visit
	spawned    []*visit // started by go statements, and visited when all else has been
	hubs       int
	dispatches map[dispatchKey]*dispatch
	causes     map[cause]Position // what some sites have in common with others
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
	r := &reach{program: p, root: root, boxes: map[string][]madeBox{}, causes: map[cause]Position{},
		leaked: map[string]bool{}, known: map[*Node]bool{}, stored: map[string]bool{},
	}
	for grown := true; grown; {
		r.visits, r.receivers, r.hits, r.unresolved, r.seen = nil, nil, nil, nil, map[visitKey]bool{}
		r.links, r.dispatches = nil, map[dispatchKey]*dispatch{}
		r.enter(nil, Edge{To: root})
		for i := 0; i < len(r.visits); i++ { //nolint:intrange // the queue grows
			r.expand(r.visits[i])
			for ; i == len(r.visits)-1 && len(r.spawned) > 0; r.spawned = r.spawned[1:] {
				r.enqueue(r.spawned[0])
			}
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
			grown = r.learnBox(madeBox{box, v}) || grown
		}
		if v.node.Reflects && !r.reflects {
			r.reflects, grown = true, true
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

func (p *program) isForeign(v *visit) bool { return v != nil && p.load(v.ref.Pkg).summary.Foreign }

func (r *reach) follow(parent *visit, edge Edge) {
	r.links = append(r.links, link{parent.ref, edge.To, edge.At})
	r.enter(parent, edge)
}

func (r *reach) enter(parent *visit, edge Edge) {
	node := r.node(edge.To)
	switch {
	case node == nil:
		r.cannotResolve(edge.At, edge.To.String(), "its source is not available")
		return
	case node.Bodiless && parent != nil:
		r.cannotResolve(edge.At, edge.To.String(), "it is not written in Go")
		return
	}
	v := visit{ref: edge.To, node: node, once: edge.Once, parent: parent, from: edge.At}
	if parent != nil {
		v.once, v.depth, v.spawn = edge.Once || parent.once, parent.depth+1, parent.spawn
	}
	switch {
	case r.seen[visitKey{v.ref, v.once}]:
	case edge.Go && v.spawn == nil:
		started := new(v)
		started.spawn, r.spawned = started, append(r.spawned, started)
	default:
		r.enqueue(new(v))
	}
}

func (r *reach) enqueue(v *visit) {
	if key := (visitKey{v.ref, v.once}); !r.seen[key] {
		r.seen[key] = true
		r.visits = append(r.visits, v)
	}
}

func (r *reach) cannotResolve(at Position, call, reason string) {
	r.unresolved = append(r.unresolved, detrule.Unresolved{Path: at.File, Line: at.Line, Call: call, Reason: reason})
}

func (r *reach) expand(v *visit) {
	for _, site := range v.node.Sites {
		// The last bit of a float seldom changes a workflow's commands.
		if r.host() != Workflow || !strings.HasSuffix(site.Message, approximated) {
			r.hits = append(r.hits, hit{site, v})
		}
	}
	for _, edge := range v.node.Edges {
		// A workflow holds a function in this way to name it as an activity, through a wrapper or a table.
		if !edge.Held || r.reflects || r.host() != Workflow {
			r.follow(v, edge)
		}
	}
	if v.node.Variable {
		for _, pkg := range []string{v.ref.Pkg, r.root.Pkg} {
			for _, statement := range r.initialisers(pkg, v.ref) {
				r.follow(v, Edge{To: statement, At: v.node.At, Once: true})
			}
		}
	}
	if v.parent == nil {
		// What a root returns is called by its caller.
		for _, value := range v.node.Values {
			if v.node.ReturnsFunc && value.Func.known() {
				r.follow(v, Edge{To: value.Func, At: v.node.At})
			}
		}
	}
	for _, call := range v.node.Calls {
		switch {
		case call.Injected && v.parent == nil:
			if !call.Optional {
				r.cannotResolve(call.At, call.Text, "the root's caller supplies it")
			}
		case r.callDynamic(v, call), call.Optional:
		case call.Method != "":
			r.cannotResolve(call.At, call.Text, "the code that the root reaches makes no value of this interface")
		default:
			r.cannotResolve(call.At, call.Text, "the code that the root reaches makes no function of this type")
		}
	}
}
