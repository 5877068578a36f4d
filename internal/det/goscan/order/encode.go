package order

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

const (
	protobuf = "google.golang.org/protobuf/"
	jsoniter = "github.com/json-iterator/go"
)

// checkEncoder reports the encoders that, unlike encoding/json, write a map's entries as they come.
func (c *checker) checkEncoder(call *ast.CallExpr) {
	var own []string // the methods by which a type encodes itself for this encoder
	severity := finding.Error
	switch strings.Replace(c.callee(call), "go-msgpack/v2/", "go-msgpack/", 1) {
	case "(" + protobuf + "proto.MarshalOptions).Marshal", "(" + protobuf + "proto.MarshalOptions).MarshalAppend":
		if !c.lacksOption(c.receiver(call), "Deterministic") {
			return
		}
	case protobuf + "proto.Marshal", protobuf + "types/known/anypb.New":
	case "(*encoding/gob.Encoder).Encode":
		own = []string{"GobEncode", "MarshalBinary"}
	case "github.com/golang/protobuf/proto.Marshal", "github.com/gogo/protobuf/proto.Marshal", "github.com/cosmos/gogoproto/proto.Marshal":
		own = []string{"Marshal"}
	case "github.com/vmihailenco/msgpack/v5.Marshal":
		own = []string{"MarshalMsgpack", "EncodeMsgpack", "MarshalBinary"}
	case "github.com/fxamacker/cbor/v2.Marshal":
		own = []string{"MarshalCBOR", "MarshalBinary"}
	case jsoniter + ".Marshal", jsoniter + ".MarshalToString":
		own = []string{"MarshalJSON", "MarshalText"}
	case "(" + jsoniter + ".API).Marshal", "(" + jsoniter + ".API).MarshalToString":
		if c.startsAs(c.receiver(call), "ConfigCompatibleWithStandardLibrary") {
			return
		}
		fallthrough
	case "(*" + jsoniter + ".Encoder).Encode":
		own, severity = []string{"MarshalJSON", "MarshalText"}, Unchecked
	case "(*github.com/hashicorp/go-msgpack/codec.Encoder).Encode", "(*github.com/hashicorp/go-msgpack/codec.Encoder).MustEncode",
		"(*github.com/ugorji/go/codec.Encoder).Encode", "(*github.com/ugorji/go/codec.Encoder).MustEncode":
		own, severity = []string{"CodecEncodeSelf", "MarshalBinary"}, Unchecked
	default:
		if !IsStoreEncoder(c.function(call.Fun)) || len(call.Args) == 0 {
			return
		}
		own = []string{"Marshal"}
	}
	t, fn := c.info.TypeOf(call.Args[len(call.Args)-1]), c.function(call.Fun)
	operation := fn.Pkg().Name() + "." + fn.Name()
	switch {
	case t == nil:
	case types.IsInterface(t):
		c.found(call.Pos(), detrule.MapOrder, Unchecked, operation, "the value's type is not known, and a map in it would be written in map order")
	case !holdsMap(t, own, map[types.Type]bool{}):
	case severity == Unchecked:
		c.found(call.Pos(), detrule.MapOrder, Unchecked, operation, types.TypeString(t, (*types.Package).Name)+" holds a map, and the encoder's settings decide whether its keys are sorted")
	default:
		c.found(call.Pos(), detrule.MapOrder, finding.Error, operation, types.TypeString(t, (*types.Package).Name)+" holds a map, whose entries are written in map order")
	}
}

// startsAs reports whether e is another package's variable of this name, or a variable that is declared with it.
func (c *checker) startsAs(e ast.Expr, name string) bool {
	if e == nil {
		return false
	}
	e = c.resolve(e)
	for _, file := range c.opts.Files {
		for n := range ast.Preorder(file) {
			if spec, ok := n.(*ast.ValueSpec); ok && len(spec.Values) == 1 && c.object(e) != nil && c.object(spec.Names[0]) == c.object(e) {
				e = spec.Values[0]
			}
		}
	}
	named, ok := e.(*ast.SelectorExpr)
	return ok && named.Sel.Name == name
}

// IsStoreEncoder reports whether a function of the Cosmos SDK encodes its last argument as a protocol buffer.
func IsStoreEncoder(fn *types.Func) bool {
	if fn == nil || fn.Pkg() == nil || fn.Pkg().Path() != "github.com/cosmos/cosmos-sdk/codec" || strings.Contains(fn.FullName(), "Amino") {
		return false
	}
	return startsWithWord(fn.Name(), "Marshal", "MustMarshal") && !strings.Contains(fn.Name(), "JSON")
}

// HoldsMap reports whether an encoder would meet a map in a value of this type.
func HoldsMap(t types.Type) bool { return t != nil && holdsMap(t, nil, map[types.Type]bool{}) }

// lacksOption reports whether options are a literal in which a flag is plainly off.
func (c *checker) lacksOption(options ast.Expr, flag string) bool {
	if options == nil {
		return false
	}
	lit, ok := c.resolve(options).(*ast.CompositeLit)
	setLater := c.object(options) != nil && c.reads(c.body, place{c.object(options), "." + flag})
	return ok && !setLater && !slices.ContainsFunc(lit.Elts, func(e ast.Expr) bool {
		field, named := e.(*ast.KeyValueExpr)
		return !named || types.ExprString(field.Key) == flag && types.ExprString(field.Value) != "false"
	})
}

// holdsMap looks where an encoder does: in exported fields, and not in types that encode themselves,
// whose methods are followed like any other code.
func holdsMap(t types.Type, own []string, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	if slices.ContainsFunc(own, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		return method != nil
	}) {
		return false
	}
	switch u := t.Underlying().(type) {
	case *types.Map:
		return true
	case interface{ Elem() types.Type }:
		return holdsMap(u.Elem(), own, seen)
	case *types.Struct:
		return slices.ContainsFunc(fieldsOf(u), func(field *types.Var) bool {
			return field.Exported() && !strings.HasPrefix(field.Name(), "XXX_") && holdsMap(field.Type(), own, seen)
		})
	case *types.Interface:
		return slices.ContainsFunc(oneofArms(u), func(arm types.Type) bool { return holdsMap(arm, own, seen) })
	}
	return false
}

// oneofArms lists the types behind an interface that an unexported method closes.
func oneofArms(oneof *types.Interface) (arms []types.Type) {
	methods := slices.Collect(oneof.Methods())
	closing := slices.IndexFunc(methods, func(method *types.Func) bool { return !method.Exported() })
	if closing < 0 {
		return nil
	}
	scope := methods[closing].Pkg().Scope()
	for _, name := range scope.Names() {
		if arm, ok := scope.Lookup(name).(*types.TypeName); ok && types.Implements(types.NewPointer(arm.Type()), oneof) {
			arms = append(arms, arm.Type())
		}
	}
	return arms
}
