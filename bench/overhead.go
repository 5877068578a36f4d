package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// overhead measures `assay proof run` in PROJECT, whose gate is set up, beside the command with which the project builds its proofs.
func overhead(b *bench) {
	operands := b.parse()
	dir := b.temp("project")
	cold := func() []byte {
		check(os.RemoveAll(dir))
		check(os.CopyFS(dir, os.DirFS(operands[0])))
		check(os.RemoveAll(filepath.Join(dir, ".lake", "build")))
		check(filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
			if err == nil && slices.Contains([]string{".vo", ".vos", ".vok"}, filepath.Ext(name)) {
				return os.Remove(name)
			}
			return err
		}))
		return nil
	}
	assay, build := b.assay(dir, "proof", "run"), in(dir, operands[1:]...)
	assay.prepare, build.prepare = cold, cold
	// Both start cold, so there is no round to warm them.
	var costs []cost
	for _, c := range []command{assay, build} {
		costs = append(costs, c.run(io.Discard).cost)
		b.printCost(c.name, costs[len(costs)-1])
	}
	b.atMost("wall time over the build's", ratio(costs[0].wall, costs[1].wall), 1.2, "x")
	b.atMost("CPU over the build's", ratio(costs[0].cpu, costs[1].cpu), 1.2, "x")
}
