package goscan

import (
	"strings"

	"github.com/assay-dev/assay/internal/finding"
)

// A Summary is all that a scan needs of one package. It is plain data, so that
// it can travel between processes as a go/analysis fact.
type Summary struct {
	Path    string
	Foreign bool     // it belongs to another module, which the user cannot edit
	Vouched bool     // the user's settings trust it
	Trusted []string // the names in those settings that it uses
	Nodes   []*Node
	Roots   []string // names of nodes
	Types   []Box    // the types that it declares, test doubles aside
	Inits   []string // the nodes that stand for the statements of init functions
	// Ignores holds the valid suppressions, workflowcheck's among them.
	Ignores []finding.Suppression
}

// A Ref names something in a package: a function F, a method T.M, a variable v,
// a function literal F$1, or a place that holds a value, which has a # in it.
type Ref struct{ Pkg, Name string }

func (r Ref) String() string { return r.Pkg + "." + r.Name }

func (r Ref) known() bool { return r.Name != "" }

// place names a parameter (by number, the receiver first), the results or the captured variables of r.
func (r Ref) place(which string) Ref { return Ref{r.Pkg, r.Name + "#" + which} }

func (r Ref) isPlace() bool { return strings.Contains(r.Name, "#") }

// The places of a function other than its parameters.
const (
	results  = "results"
	captured = "captured"
)

// A Position is a place in a source file. Column counts bytes.
type Position struct {
	File         string
	Line, Column int
}

// A Node is a function, a function literal, the initialiser of a package
// variable, or one statement of an init function.
type Node struct {
	Name      string
	At        Position
	Variable  bool
	Bodiless  bool   // implemented in assembly or C
	ChangedBy string // for a variable, an exported function that assigns to it

	ReturnsFunc bool
	Host        Host // for a root, what runs it
	Replica     bool // it applies a replicated log, so a store on its disk is its state
	Reflects    bool // it calls functions by reflection
	Concurrent  bool // it locks, uses atomics or serves a request, so it is meant to run beside other code

	Sites  []Site
	Disk   []Site // its uses of an embedded database
	Edges  []Edge
	Values []Value
	Boxes  []Box
	Lent   []Box // the values of libraries that it puts in interfaces of its own, with the methods of those alone
	Calls  []Dynamic
	Leaks  []string // function fields and parameters that are read other than to call them

	Wired  []Wire   // the fields and variables read that hold an interface or a function
	Stores []string // the fields of that kind that are set, as in Wire.Decl
	Reads  []Use    // of the fields of its receiver

	Aliases   []Flow // where references to state go
	Writes    []Use
	TimeFlows []Flow // where times go without a change of zone
	ZoneUses  []Use
}

// A Site is a nondeterministic operation.
type Site struct {
	At        Position
	Rule      string
	Severity  finding.Severity
	Operation string
	Message   string
	Returned  bool // it is map order that the function only returns
}

// A Host says where the state of a root is meant to live.
type Host uint8

// The hosts. The zero value is a root whose receiver may be its state.
const (
	Chain    Host = iota + 1 // in the store behind its context
	Workflow                 // in the variables that a replay rebuilds
)

// A Wire is a field or package variable through which code that was chosen elsewhere is called.
type Wire struct {
	Field   string   // empty for a variable
	Decl    string   // where it is declared
	Methods []string // of an interface
	Shape   string   // of a function
}

// An Edge is a call whose target is known, or the use of a package variable.
type Edge struct {
	To   Ref
	At   Position
	Once bool // the target runs once in a process, so what it writes is a constant
	Go   bool // the call starts a goroutine
	Held bool // the target is only put in an interface, so it takes reflection to call it
	// Judged says that Harm is known: how bad it would be if the result came in map order.
	Judged bool
	Harm   finding.Severity
}

// A Value is a function that is used as a value. Func is empty if a trusted package made it.
type Value struct {
	Func  Ref
	Shape string
	Field string // the struct field that it is stored in, if that is plain to see
	Bound bool   // a method value, which keeps its receiver; a method expression does not
	Kept  bool   // it goes into a table or to a constructor, to be called later
	Param Ref    // the parameter that it is passed as, if that is plain to see
}

// A Box is a concrete type whose value is put in an interface.
type Box struct {
	Type    string
	Methods []Method
}

// A Method belongs to the method set of a boxed type.
type Method struct {
	Name, Shape string
	Func        Ref
	Trusted     bool
}

// A Dynamic is a call of a function value or, if Method is set, through an interface.
type Dynamic struct {
	At       Position
	Text     string
	Shape    string
	Field    string
	Param    Ref // the callee, if it is a parameter
	Method   string
	Requires []string // all the methods of the interface
	Receiver Ref      // the state that the receiver refers to
	Go       bool     // as in Edge
	Injected bool     // the callee is a parameter of the calling function
	Optional bool     // it is no loss if no target is found
	Common   bool     // the interface is so widely met that having its methods says nothing
}

// A Flow carries a value from one place to another.
type Flow struct{ From, To Ref }

// A Use is an operation that matters only if a certain kind of value reaches Of.
type Use struct {
	Of        Ref
	At        Position
	Operation string
	Cache     bool // a write that only fills a cache
	Spends    bool // it fills a cache, and a miss does to an argument what a hit does not
	Entry     bool // a write to one entry of a table
	Sure      bool // a write whose value stays, unlike one to a buffer that may be reset
	Field     Ref  // the field of a receiver that is written, as Type.field
}
