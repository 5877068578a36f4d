package goscan

import (
	"go/types"

	"github.com/assay-dev/assay/internal/finding"
)

// This file follows a slice in map order from an exported function to its callers.

// mayListMap reports whether an exported function gives a slice other than of bytes.
func mayListMap(fn *types.Func) bool {
	sig := fn.Signature()
	if !fn.Exported() || sig.Results().Len() == 0 {
		return false
	}
	list, ok := underlying(sig.Results().At(0).Type()).(*types.Slice)
	return ok && !types.Identical(list.Elem(), types.Typ[types.Byte])
}

// judgeReturnedOrder lets the callers of a function that returns entries in map order decide whether that matters.
func (r *reach) judgeReturnedOrder() {
	var hits []hit
	for _, h := range r.hits {
		if h.site.Returned && h.via.parent != nil {
			harm, at := r.harm(h.via.ref)
			if harm == 0 {
				continue
			}
			if h.site.Severity = harm; harm == finding.Error {
				h.site.Message += ", and " + at.short() + " does not sort them"
			}
		}
		hits = append(hits, h)
	}
	r.hits = hits
}

// harm returns the worst that a caller does with the result of a function, and that caller.
func (r *reach) harm(callee Ref) (worst finding.Severity, caller Ref) {
	for _, link := range r.links {
		if link.to != callee {
			continue
		}
		harm := finding.Warning
		if !link.from.isPlace() { // a hub is no function
			for _, edge := range r.node(link.from).Edges {
				if edge.To == callee && edge.At == link.at && edge.Judged {
					harm = edge.Harm
				}
			}
		}
		if harm > worst {
			worst, caller = harm, link.from
		}
	}
	return worst, caller
}
