package goscan

import (
	"slices"
	"strings"
)

// Trusted reports whether calls into a package are always judged by table, so that its
// source is not needed: the standard library, the workflow SDK, protocol buffers and the usual loggers.
func Trusted(importPath string) bool {
	return standard(importPath) || workflowSDK(importPath) || within(importPath, protobuf) || logger(importPath)
}

const (
	protobuf = "google.golang.org/protobuf"
	jsoniter = "github.com/json-iterator/go"
)

// A logger reads the clock and takes locks, but gives nothing back to its caller.
func logger(importPath string) bool {
	return within(importPath, "go.uber.org/zap") || within(importPath, "github.com/sirupsen/logrus") || within(importPath, "github.com/rs/zerolog")
}

// standard goes by the first element, because a module's path need not hold a dot.
func standard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	switch first {
	case "archive", "bufio", "bytes", "cmp", "compress", "container", "context", "crypto", "database", "debug",
		"embed", "encoding", "errors", "expvar", "flag", "fmt", "go", "hash", "html", "image", "index", "internal",
		"io", "iter", "log", "maps", "math", "mime", "net", "os", "path", "plugin", "reflect", "regexp", "runtime",
		"slices", "sort", "strconv", "strings", "structs", "sync", "syscall", "testing", "text", "time", "unicode",
		"unique", "unsafe", "vendor", "weak":
		return true
	}
	return false
}

func workflowSDK(importPath string) bool {
	return within(importPath, "go.temporal.io/sdk") || within(importPath, "go.temporal.io/api") || within(importPath, "go.uber.org/cadence")
}

func within(importPath, tree string) bool {
	rest, ok := strings.CutPrefix(importPath, tree)
	return ok && (rest == "" || rest[0] == '/')
}

// libraries are the usual dependencies that are judged by table too. Each row is one project,
// within which calls are followed, so that the project can check itself.
var libraries = [][]string{
	{"github.com/cosmos/cosmos-sdk", "cosmossdk.io"},
	{"github.com/cosmos/ibc-go"}, {"github.com/cometbft/cometbft", "github.com/tendermint/tendermint"}, {"github.com/CosmWasm/wasmvm"},
	{"github.com/cosmos/gogoproto"}, {"github.com/gogo/protobuf"}, {"github.com/golang/protobuf"},
	{"google.golang.org/grpc/status"}, {"google.golang.org/grpc/codes"},
	{"github.com/pkg/errors"}, {"github.com/cockroachdb/errors"}, {"github.com/go-faster/errors"}, {"github.com/go-errors/errors"}, {"github.com/juju/errors"}, {"github.com/pingcap/errors"},
	{"golang.org/x/xerrors"}, {"go.uber.org/multierr"}, {"github.com/hashicorp/go-multierror"},
	{"gopkg.in/yaml.v2"}, {"gopkg.in/yaml.v3"}, {"go.yaml.in/yaml"}, {"sigs.k8s.io/yaml"},
	{jsoniter}, {"github.com/hashicorp/go-msgpack"}, {"github.com/ugorji/go/codec"},
	{"github.com/google/uuid"}, {"github.com/samber/lo"}, {"golang.org/x/exp/maps"}, {"golang.org/x/exp/slices"},
	{"github.com/hashicorp/go-hclog"}, {"github.com/go-kit/log"}, {"github.com/go-logr/logr"}, {"k8s.io/klog"}, {"github.com/golang/glog"},
	{"github.com/hashicorp/go-metrics"}, {"github.com/armon/go-metrics"}, {"github.com/rcrowley/go-metrics"}, {"github.com/uber-go/tally"},
	{"github.com/prometheus/client_golang"}, {"go.opentelemetry.io"}, {"github.com/opentracing/opentracing-go"},
}

// libraryOf returns the row of a package in libraries, one past them for each of databases, or -1.
func libraryOf(importPath string) int {
	if i := databaseOf(importPath); i >= 0 {
		return len(libraries) + i
	}
	return slices.IndexFunc(libraries, func(trees []string) bool {
		return slices.ContainsFunc(trees, func(tree string) bool { return within(importPath, tree) })
	})
}

// trusted reports whether the package being summarised takes a name by table, and does not follow it.
func (s *summarizer) trusted(ref Ref) bool {
	known, ok := s.byTable[ref.Pkg]
	if !ok {
		row := libraryOf(ref.Pkg)
		known = Trusted(ref.Pkg) || row >= 0 && row != libraryOf(s.summary.Path)
		s.byTable[ref.Pkg] = known
	}
	return s.vouchedFor(ref) || known
}

// vouchedFor reports whether the user's settings name a function, its type, or its package.
// Trusted packages still follow calls among themselves, so that their own roots are checked.
func (s *summarizer) vouchedFor(ref Ref) bool {
	member := s.meet(func(name string) bool {
		return len(name) > len(ref.Pkg) && strings.HasPrefix(ref.String()+".", name+".")
	})
	return s.vouchedPackage(ref.Pkg) && !s.summary.Vouched || member
}

func (s *summarizer) vouchedPackage(importPath string) bool {
	return s.meet(func(name string) bool {
		tree, whole := strings.CutSuffix(name, "/...")
		return importPath == name || whole && within(importPath, tree)
	})
}

// meet reports whether a name that the user trusts matches, and notes each that does.
func (s *summarizer) meet(matches func(name string) bool) (met bool) {
	for _, name := range s.pkg.Trust {
		if !matches(name) {
			continue
		}
		if met = true; !slices.Contains(s.summary.Trusted, name) {
			s.summary.Trusted = append(s.summary.Trusted, name)
		}
	}
	return met
}
