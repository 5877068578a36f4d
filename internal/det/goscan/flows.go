package goscan

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// sources maps a place to those whose values go into it.
type sources map[Ref][]Ref

func (s sources) add(flows []Flow) {
	for _, flow := range flows {
		s[flow.To] = append(s[flow.To], flow.From)
	}
}

// origins returns place and all that flows into it, the nearest first.
func (s sources) origins(place Ref) []Ref {
	all, seen := []Ref{place}, map[Ref]bool{place: true}
	for i := 0; i < len(all); i++ {
		for _, from := range s[all[i]] {
			if !seen[from] {
				seen[from] = true
				all = append(all, from)
			}
		}
	}
	return all
}

// findChanges adds the writes to state that outlives a call of the root.
func (r *reach) findChanges() {
	aliases, lasting := sources{}, r.lastingClosures()
	aliases.add(r.receivers)
	for _, v := range r.visits {
		if !v.once {
			aliases.add(v.node.Aliases)
		}
	}
	changed, known := map[Ref]bool{}, map[Ref][]Ref{}
	for _, v := range r.visits {
		for _, write := range v.node.Writes {
			if v.once {
				break
			}
			if known[write.Of] == nil {
				known[write.Of] = aliases.origins(write.Of)
			}
			origins := known[write.Of]
			if i := slices.IndexFunc(origins, func(o Ref) bool { return !o.isPlace() || lasting[o] }); i >= 0 {
				changed[origins[i]] = true
				site := r.change(write, origins[i])
				// Aliases are joined over all calls, so only a short way to the state is certain.
				if site.Severity > finding.Note && write.Sure && (i == 0 || slices.Contains(aliases[write.Of], origins[i])) {
					site.Severity = finding.Error
				}
				r.hits = append(r.hits, hit{site, v})
			} else if slices.Contains(origins, r.root.place("0")) {
				r.changeOfReceiver(write, v)
			}
		}
	}
	for _, v := range r.visits {
		if v.node.Variable && v.node.ChangedBy != "" && !changed[v.ref] && v.parent != nil {
			r.hits = append(r.hits, hit{r.readOfSetting(v), v.parent})
		}
	}
}

// readOfSetting grades the read of a package variable that only code outside the root changes.
func (r *reach) readOfSetting(v *visit) Site {
	operation := "read of " + v.ref.short()
	site := Site{v.from, detrule.GlobalState.ID, finding.Note, operation, operation + ", which " + v.node.ChangedBy + " can change", false}
	if setter := (Ref{v.ref.Pkg, v.node.ChangedBy}); r.host() == Workflow && !v.parent.once {
		site.Message += " between a run and its replay"
		r.causes[cause{site.At, site.Rule}] = r.node(setter).At
		if r.runsBeside(setter) {
			site.Severity = finding.Error
		} else if !among(setter.Name, "Register* MustRegister* Add*") {
			site.Severity = finding.Warning // a setting, and no registry that start-up fills
		}
	}
	return site
}

// lastingClosures returns what is bound in the closures and method values that only set-up code makes.
func (r *reach) lastingClosures() map[Ref]bool {
	lasting := map[Ref]bool{}
	for _, v := range r.visits {
		if v.once && !r.seen[visitKey{v.ref, false}] {
			for _, value := range v.node.Values {
				if lasting[value.Func.place(captured)] = true; value.Bound {
					lasting[value.Func.place("0")] = true
				}
			}
		}
	}
	return lasting
}

func (r *reach) change(write Use, state Ref) Site {
	what := "the package variable " + state.short()
	if state.isPlace() {
		what = "a variable that a package-level closure has captured"
	}
	site := Site{write.At, detrule.GlobalState.ID, finding.Note, write.Operation, write.Operation, false}
	switch {
	case write.Cache:
		site.Message += " seems only to fill a cache in " + what
	case !state.isPlace() && !Trusted(state.Pkg) && !r.seen[visitKey{state, true}]:
		site.Message += " changes " + what + ", which the root does not read"
	default:
		site.Severity = detrule.GlobalState.Severity
		site.Message += " changes " + what + ", so a call depends on those before it"
	}
	return site
}

// initialisers returns the statements of pkg's init functions that write a variable.
func (p *program) initialisers(pkg string, variable Ref) []Ref {
	key := [2]string{pkg, variable.Pkg}
	writers, ok := p.writers[key]
	if !ok {
		writers = map[Ref][]Ref{}
		for _, name := range p.load(pkg).summary.Inits {
			statement := Ref{pkg, name}
			for _, written := range p.written(statement, variable.Pkg) {
				writers[written] = append(writers[written], statement)
			}
		}
		p.writers[key] = writers
	}
	return writers[variable]
}

// written returns what a statement writes, itself or by calls within its own package and another.
func (p *program) written(statement Ref, other string) []Ref {
	queue, seen, aliases := []Ref{statement}, map[Ref]bool{}, sources{}
	var writes []Use
	for ; len(queue) > 0; queue = queue[1:] {
		node := p.node(queue[0])
		if node == nil {
			continue
		}
		aliases.add(node.Aliases)
		writes = append(writes, node.Writes...)
		for _, edge := range node.Edges {
			called := !edge.Once || strings.HasPrefix(edge.To.Name, node.Name+"$")
			if called && !seen[edge.To] && (edge.To.Pkg == statement.Pkg || edge.To.Pkg == other) {
				seen[edge.To] = true
				queue = append(queue, edge.To)
			}
		}
	}
	var all []Ref
	for _, write := range writes {
		all = append(all, aliases.origins(write.Of)...)
	}
	return all
}
