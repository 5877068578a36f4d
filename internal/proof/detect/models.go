package detect

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/namelist"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/sys/memo"
)

var (
	promelaInclude = memo.Regexp(`(?m)^\s*#\s*include\s+"([^"]+)"`)
	promelaProcess = memo.Regexp(`\b(proctype|init\s*\{)`)
)

// smt leaves out a script that a run would refuse, such as one with several queries and no names for them.
func (p project) smt() (found []Found, sources []string) {
	sources = keep(p.withExt(".smt2"), func(file string) bool { return strings.Contains(p.text(file), "check-sat") })
	scripts := keep(essential(sources), func(file string) bool {
		obligations, err := verifier.ParseSMT(p.text(file), strings.TrimSuffix(path.Base(file), ".smt2"))
		return err == nil && len(obligations) > 0
	})
	return []Found{{Kind: "z3", Sources: scripts, files: p.cover(scripts, ".smt2")}}, sources
}

// spin takes a file that another includes for a part of that model.
func (p project) spin() (found []Found, sources []string) {
	sources = p.withExt(".pml")
	includes := func(file string) (files []string) {
		for _, m := range promelaInclude().FindAllStringSubmatch(p.text(file), -1) {
			files = append(files, path.Join(path.Dir(file), m[1]))
		}
		return files
	}
	models := essential(sources)
	for _, file := range models {
		models = namelist.Without(models, includes(file))
	}
	models = keep(models, func(file string) bool { return promelaProcess().MatchString(p.text(file)) || includes(file) != nil })
	reached := buildfile.Reached(models, includes)
	f := Found{Kind: "spin", Sources: keep(p.Files(), func(file string) bool { return reached[file] }), files: p.cover(models, ".pml")}
	for _, part := range namelist.Without(f.Sources, models) {
		f.inputs = append(f.inputs, literal(part))
	}
	return []Found{f}, sources
}
