// Command assay-vet runs the determinism analyzer, alone or under `go vet -vettool`.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/assay-dev/assay/determinism/analyzer"
)

func main() { singlechecker.Main(analyzer.Analyzer) }
