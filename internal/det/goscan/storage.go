package goscan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// This file judges embedded databases and files, which are input to most roots but the very state of a replica.

// databases are judged by table: their locks, timers and journals do not show in what they return.
var databases = []struct {
	tree   string
	onDisk bool
}{
	{"go.etcd.io/bbolt", true}, {"github.com/boltdb/bolt", true}, {"github.com/hashicorp/raft-boltdb", true},
	{"github.com/dgraph-io/badger", true}, {"github.com/cockroachdb/pebble", true}, {"github.com/syndtr/goleveldb", true}, {buntdb, true},
	{"github.com/hashicorp/go-memdb", false}, {"github.com/hashicorp/go-immutable-radix", false},
	// A chain's store has its iterators from these.
	{"github.com/cosmos/cosmos-db", false}, {"github.com/cometbft/cometbft-db", false}, {"github.com/tendermint/tm-db", false},
}

const buntdb = "github.com/tidwall/buntdb"

// databaseOf returns the row of a package in databases, or -1.
func databaseOf(importPath string) int {
	for i, database := range databases {
		if within(importPath, database.tree) {
			return i
		}
	}
	return -1
}

func isDatabase(importPath string) bool { return databaseOf(importPath) >= 0 }

func (w *walker) usesDisk(callee Ref, call *ast.CallExpr) {
	i := databaseOf(callee.Pkg)
	if i < 0 || w.vouchedFor(callee) {
		return
	}
	if databases[i].onDisk && among(callee.Name, "Open* DB.* BoltStore.* NewBoltStore") || among(callee.Name, "NewDB* NewGoLevelDB* NewPebbleDB*") {
		name := callee.short()
		w.node.Disk = append(w.node.Disk, Site{w.position(call.Pos()), detrule.File.ID, detrule.File.Severity, name, name + " uses a database on this machine", false})
	}
}

// expires reports the option that makes an entry of buntdb lapse by the clock.
func (w *walker) expires(field types.Object, value ast.Expr) {
	if fieldRef(field) == (Ref{buntdb, "#TTL"}) && w.trusted(fieldRef(field)) {
		w.effect(value.Pos(), Ref{buntdb, "SetOptions.TTL"}, clock(true))
	}
}

// judgeStorage adds the uses of embedded databases, except for a replica. If a replica writes files, those
// are likely its state too, and all its uses of files are one warning.
func (r *reach) judgeStorage() {
	root := r.node(r.root)
	if root == nil || !root.Replica {
		for _, v := range r.visits {
			for _, site := range v.node.Disk {
				r.hits = append(r.hits, hit{site, v})
			}
		}
		return
	}
	if !slices.ContainsFunc(r.hits, func(h hit) bool {
		return among(h.site.Operation, "os.Create os.OpenFile os.WriteFile os.Rename ioutil.WriteFile") && !r.isForeign(h.via)
	}) {
		return
	}
	for i := range r.hits {
		if site := &r.hits[i].site; site.Rule == detrule.File.ID {
			site.Severity, site.Message = finding.Warning, site.Message+", which is sound only if the files hold nothing but the replica's own state"
			r.causes[cause{site.At, site.Rule}] = root.At
		}
	}
}
