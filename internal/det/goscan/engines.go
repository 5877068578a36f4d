package goscan

import (
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
)

// chainHooks are what the Cosmos SDK and IBC call while they execute a block.
const chainHooks = "BeginBlock BeginBlocker EndBlock EndBlocker PreBlock PreBlocker InitGenesis InitChainer AnteHandle PostHandle " +
	"OnRecvPacket OnAcknowledgementPacket OnTimeoutPacket"

// MayHoldRoots reports whether a file with this import and text can have roots that need no mark.
func MayHoldRoots(importPath, text string) bool {
	has := func(word string) bool { return strings.Contains(text, word) }
	switch {
	case importPath == "go.temporal.io/sdk/workflow", importPath == "go.uber.org/cadence/workflow":
		return true
	case importPath == raft:
		return has(") Apply(") || has(") ApplyBatch(")
	case isCosmos(importPath):
		return handlerResult().MatchString(text) || has("UpgradeHandler {") ||
			slices.ContainsFunc(strings.Fields(chainHooks), func(hook string) bool { return has(" " + hook + "(") })
	case strings.Contains(importPath, "/x/") && strings.HasSuffix(importPath, "/types"):
		// A handler's file may import nothing of the SDK, only its own module's messages.
		return handlerResult().MatchString(text)
	}
	return false
}

// handlerResult matches the end of a message handler's signature, however it is laid out.
var handlerResult = memo.Regexp(`Msg[^()]*\)\s*\([^()]*Response\s*,`)

const raft = "github.com/hashicorp/raft"

func isCosmos(importPath string) bool {
	return within(importPath, "github.com/cosmos/cosmos-sdk") || within(importPath, "cosmossdk.io")
}

func usesCosmos(pkg *types.Package) bool {
	return slices.ContainsFunc(pkg.Imports(), func(imported *types.Package) bool { return isCosmos(imported.Path()) })
}

// isEntryPoint reports whether an engine runs a function and needs it to be deterministic.
func isEntryPoint(pkg *Package, fn *types.Func) bool {
	switch {
	case Trusted(pkg.Types.Path()):
		return false
	case hostOf(fn) == Workflow:
		return true
	case !appliesLog(fn) && !executesBlock(fn):
		return false
	}
	return !isDouble(pkg, fn) && !strings.HasSuffix(pkg.Fset.Position(fn.Pos()).Filename, ".pb.go")
}

func firstParameter(fn *types.Func) Ref {
	if fn.Signature().Params().Len() == 0 {
		return Ref{}
	}
	return namedRef(fn.Signature().Params().At(0).Type())
}

func isContext(t Ref) bool { return t.Name == "Context" || t.Name == "Ctx" }

// hostOf tells by a function's first parameter where its state lives.
func hostOf(fn *types.Func) Host {
	switch first := firstParameter(fn); {
	case !isContext(first):
		return 0
	case workflowSDK(first.Pkg):
		return Workflow
	case usesCosmos(fn.Pkg()), first.Pkg != "context" && strings.HasSuffix(typeOf(funcRef(fn)).Name, "Keeper"):
		return Chain
	}
	return 0
}

// appliesLog recognises the methods of hashicorp/raft's FSM and BatchingFSM.
func appliesLog(fn *types.Func) bool {
	sig := fn.Signature()
	if sig.Recv() == nil || sig.Params().Len() != 1 {
		return false
	}
	entry := Ref{raft, "Log"}
	return fn.Name() == "Apply" && firstParameter(fn) == entry || fn.Name() == "ApplyBatch" && namedRef(element(sig.Params().At(0).Type())) == entry
}

// executesBlock recognises a Cosmos message handler, a block hook, and what makes an upgrade handler.
func executesBlock(fn *types.Func) bool {
	params, results := fn.Signature().Params(), fn.Signature().Results()
	if results.Len() == 1 {
		if made := namedRef(results.At(0).Type()); made.Name == "UpgradeHandler" && isCosmos(made.Pkg) {
			return true
		}
	}
	if !isContext(firstParameter(fn)) || !usesCosmos(fn.Pkg()) {
		return false
	}
	return among(fn.Name(), chainHooks) || fn.Signature().Recv() != nil && fn.Exported() && params.Len() == 2 && results.Len() == 2 &&
		strings.HasPrefix(namedRef(params.At(1).Type()).Name, "Msg") && strings.HasSuffix(namedRef(results.At(0).Type()).Name, "Response")
}
