package memory

import "github.com/assay-dev/assay/internal/read/memlog"

type texts struct{}

func (t *texts) keep(uint32, *memlog.Record) {}

func (g *Graph) checkContent() { g.found.skip(unsupported, NotChecked, "pass --content to check it") }
