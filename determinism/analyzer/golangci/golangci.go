// Package golangci makes the determinism analyzer a golangci-lint module plugin
// named assay. Its settings are the fields of [analyzer.Config].
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/assay-dev/assay/determinism/analyzer"
)

func init() { //nolint:gochecknoinits // golangci-lint finds its plugins this way
	register.Plugin("assay", func(settings any) (register.LinterPlugin, error) {
		config, err := register.DecodeSettings[analyzer.Config](settings)
		return plugin{config}, err
	})
}

type plugin struct{ config analyzer.Config }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{analyzer.New(p.config)}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
