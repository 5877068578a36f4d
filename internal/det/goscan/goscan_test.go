package goscan

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

var library = sync.OnceValue(importer.Default)

// A world type-checks packages from text, and imports them into later ones.
type world map[string]*Package

func (w world) Import(path string) (*types.Package, error) {
	if pkg := w[path]; pkg != nil {
		return pkg.Types, nil
	}
	return library().Import(path)
}

// add imports whatever the source names, in a line of its own at the top.
func (w world) add(t *testing.T, path, source string) *Package {
	t.Helper()
	nameOf := func(path string) string {
		if path == jsoniter {
			return "jsoniter"
		}
		return path[strings.LastIndexByte(path, '/')+1:]
	}
	head := []byte("package " + nameOf(path) + ";")
	imports := strings.Fields("time os fmt sync sync/atomic math math/rand sort strings crypto/sha256 io slices context log runtime encoding/gob bytes reflect")
	for known := range w {
		imports = append(imports, known)
	}
	for _, name := range imports {
		if regexp.MustCompile(`\b` + nameOf(name) + `\.`).MatchString(source) {
			head = fmt.Appendf(head, "import %q;", name)
		}
	}
	if !strings.HasPrefix(source, "//assay:deterministic\npackage") {
		source = string(head) + "\n" + strings.Replace(source, "func Run", "\n//assay:deterministic\nfunc Run", 1)
	}
	pkg := &Package{Fset: token.NewFileSet(), Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Scopes:    map[ast.Node]*types.Scope{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{}, Instances: map[*ast.Ident]types.Instance{},
	}}
	file, err := parser.ParseFile(pkg.Fset, path+".go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	pkg.Files = []*ast.File{file}
	if pkg.Types, err = (&types.Config{Importer: w}).Check(path, pkg.Fset, pkg.Files, pkg.Info); err != nil {
		t.Fatal(err)
	}
	w[path] = pkg
	return pkg
}

// verdict lists the rules of the warnings and errors, and "unresolved" if a call is.
func verdict(result detrule.Result) string {
	var rules []string
	for _, f := range result.Findings {
		if f.Severity > finding.Note {
			rules = append(rules, strings.TrimPrefix(f.Rule, "det/"))
		}
	}
	if len(result.Unresolved) > 0 {
		rules = append(rules, "unresolved")
	}
	slices.Sort(rules)
	return strings.Join(slices.Compact(rules), " ")
}

const clocks = `type clock interface{ Now() int64 }; type wall struct{}; func (wall) Now() int64 { return time.Now().Unix() }
type fixed int64; func (f fixed) Now() int64 { return int64(f) };`

func TestVerdicts(t *testing.T) {
	for _, c := range []struct{ name, want, source string }{
		{"injected clock", "unresolved", clocks + `func Run(c clock) int64 { return c.Now() }`},
		{"fixed clock", "", clocks + `var live clock = wall{}; func Run() int64 { var c clock = fixed(1); return c.Now() }`},
		{"clock in a variable", "clock", clocks + `var c clock = wall{}; func Run() int64 { return c.Now() }`},
		{"clock in a field", "clock", clocks + `type s struct{ clock }; func Run() int64 { return s{wall{}}.Now() }`},
		{"clock as type argument", "clock", clocks + `func at[C clock]() int64 { var c C; return c.Now() }; func Run() int64 { return at[wall]() }`},
		{"interface method value", "clock", clocks + `func Run() int64 { f := clock(wall{}).Now; return f() }`},
		{"method expression", "clock", clocks + `func Run() int64 { f := wall.Now; return f(wall{}) }`},
		{"registered in init", "clock", clocks + `var all []clock; func add(c clock) { all = append(all, c) }; func init() { add(wall{}) }; func Run() int64 { return all[0].Now() }`},
		{"generic method", "random", `type bag[T any] []T; func (b bag[T]) any() T { return b[rand.Intn(len(b))] }; func Run() int { return bag[int]{1}.any() }`},
		{"function field", "clock", `type s struct{ now func() time.Time }; func Run() int64 { return s{now: time.Now}.now().Unix() }`},
		{"other function field", "", `var c = struct{ a, b func() int }{os.Getpid, func() int { return 1 }}; func Run() int { return c.b() }`},
		{"function table", "process", `var ops = map[string]func() int{"a": os.Getpid}; func Run() int { return ops["a"]() }`},
		{"returned closure", "clock", `func Run() func() time.Time { return func() time.Time { return time.Now() } }`},
		{"library callback", "random", `func Run(s []int) { sort.Slice(s, func(i, j int) bool { return rand.Int() > 0 }) }`},
		{"stringer", "process", `type id int; func (id) String() string { return fmt.Sprint(os.Getpid()) }; func Run() string { return fmt.Sprint(id(1)) }`},
		{"iterator", "", `func all(yield func(int) bool) { yield(1) }; func Run() (n int) { for v := range all { n += v }; return n + len(slices.Collect(all)) }`},
		{"deferred", "timer", `func Run() { defer time.Sleep(1) }`},
		{"deadline", "timer", `func Run() { _, stop := context.WithTimeout(context.Background(), 1); stop() }`},
		{"initialised from the clock", "clock", `var start = time.Now(); func Run() int64 { return start.Unix() }`},
		{"set in init", "environment", `var on bool; func init() { v := os.Getenv("A"); if v != "" { on = true } }; func Run() bool { return on }`},
		{"beside an effect in init", "", `var a, b int; func init() { a = os.Getpid(); b = 2 }; func Run() int { return b }`},
		{"once from the environment", "environment", `var get = sync.OnceValue(func() string { return os.Getenv("A") }); func Run() string { return get() }`},
		{"once table", "", `var o sync.Once; var t [2]int; func fill() { t[0] = 1 }; func Run() int { o.Do(fill); return t[0] }`},
		{"lazy table", "", `var t map[int]int; func Run() int { if t == nil { t = map[int]int{}; t[1] = 2 }; return t[1] }`},
		{"memo", "", `var m = map[int]int{}; func Run(n int) int { if v, ok := m[n]; ok { return v }; m[n] = n * n; return m[n] }`},
		{"concurrent memo", "", `var m sync.Map; func Run(n int) any { if v, ok := m.Load(n); ok { return v }; m.Store(n, n*n); return n * n }`},
		{"concurrent seen set", "global-state", `var m sync.Map; func Run(n int) bool { _, was := m.LoadOrStore(n, 1); return was }`},
		{"bound method", "global-state", `type c struct{ n int }; func (c *c) next() int { c.n++; return c.n }; var next = new(c).next; func Run() int { return next() }`},
		{"log to the terminal", "", `func Run() { log.New(os.Stderr, "", log.LstdFlags).Print(1); log.Print(1) }`},
		{"log to the result", "clock", `func Run() string { var b strings.Builder; log.New(&b, "", log.LstdFlags).Print(1); return b.String() }`},
		{"log without times", "", `func Run() string { var b strings.Builder; log.New(&b, "", 0).Print(1); return b.String() }`},
		{"platform", "environment", `func Run() string { return runtime.GOOS }`},
		{"interning", "global-state", `var m = map[int]int{}; func Run(n int) int { if v, ok := m[n]; ok { return v }; m[n] = len(m); return m[n] }`},
		{"seen set", "global-state", `var m = map[int]bool{}; func Run(n int) bool { was := m[n]; m[n] = true; return was }`},
		{"unread counter", "", `var calls int; func Run() int { calls++; return 1 }`},
		{"range into a package variable", "global-state", `var last int; func Run(xs []int) int { was := last; for _, last = range xs {}; return was }`},
		{"range into an index", "random", `func Run(m map[int]int) { for m[rand.Int()] = range 3 {} }`},
		{"range into a local", "", `func Run(xs []int) (last int) { for _, last = range xs {}; return last }`},
		{"atomic counter", "global-state", `var n atomic.Int64; func Run() int64 { return n.Add(1) }`},
		{"through a method", "global-state", `type c struct{ n int }; func (c *c) next() int { c.n++; return c.n }; var g c; func Run() int { return g.next() }`},
		{"through an interface", "global-state", `type c struct{ n int }; func (c *c) next() int { c.n++; return c.n }; var g interface{ next() int } = &c{}; func Run() int { return g.next() }`},
		{"through an alias", "global-state", `var g = []int{1}; func Run() int { s := g[:1]; s[0]++; return s[0] }`},
		{"on a copy", "", `type c struct{ n int; s []int }; func (c *c) next() { c.n++ }; var g c; func Run() int { l := g; l.next(); l.n++; return l.n }`},
		{"on a clone", "", `var g = []int{1}; func Run() int { s := slices.Clone(g); s[0]++; return s[0] }`},
		{"lasting closure", "global-state", `func mk() func() int { n := 0; return func() int { n++; return n } }; var next = mk(); func Run() int { return next() }`},
		{"fresh closure", "", `func mk() func() int { n := 0; return func() int { n++; return n } }; func Run() int { return mk()() }`},
		{"shared generator", "global-state", `var r = rand.New(rand.NewSource(1)); func Run() int { return r.Int() }`},
		{"shared builder", "global-state", `var b strings.Builder; func Run() string { fmt.Fprint(&b, 1); return b.String() }`},
		{"shared hash", "global-state", `var h = sha256.New(); func Run() []byte { h.Write(nil); return h.Sum(nil) }`},
		{"pool", "", `var p = sync.Pool{New: func() any { return new(strings.Builder) }}; func Run() { b := p.Get().(*strings.Builder); b.Reset(); p.Put(b) }`},
		{"seeded from the clock", "clock", `func Run() int { return rand.New(rand.NewSource(time.Now().Unix())).Int() }`},
		{"zone through calls", "time-zone", `func at() time.Time { return time.UnixMilli(1) }; func h(t time.Time) int { return t.Hour() }; func Run() int { return h(at().Add(1)) }`},
		{"zone through a field", "time-zone", `type e struct{ At time.Time }; func Run() string { return fmt.Sprint(e{time.Unix(1, 0)}) }`},
		{"zone set later", "", `func Run() int { t := time.Unix(1, 0); t = t.UTC(); return t.Hour() }`},
		{"instant only", "", `func Run() bool { return time.Unix(1, 0).Add(1).Before(time.Unix(2, 0)) }`},
		{"local zone", "time-zone", `func Run() int64 { return time.Date(1, 1, 1, 0, 0, 0, 0, time.Local).Unix() }`},
		{"own slots", "", `func Run() []int { s := make([]int, 2); var g sync.WaitGroup; for i := range s { g.Go(func() { s[i] = i }) }; g.Wait(); return s }`},
		{"shared slot", "goroutine", `func Run() []int { s := make([]int, 2); var g sync.WaitGroup; for i := range s { g.Go(func() { s[0] = i }) }; g.Wait(); return s }`},
		{"polling", "select", `func Run(c chan int) int { select { case n := <-c: return n; default: return 0 } }`},
		{"standard input", "file", `func Run() { io.ReadAll(os.Stdin) }`},
		{"ignored", "", "func Run() int {\n//assay:ignore det/process for the log\nreturn os.Getpid()\n}"},
		{"another rule ignored", "process", "func Run() int {\nreturn os.Getpid() //assay:ignore det/clock for the log\n}"},
		{"ignored call", "", "func f() int { return os.Getpid() }; func Run() {\nf() //workflowcheck:ignore\n}"},
		{"one of two calls ignored", "process", "func f() int { return os.Getpid() }; func Run() {\nf() //workflowcheck:ignore\nf()\n}"},
		{"marked package", "select", "//assay:deterministic\npackage p\nfunc f(c chan int) { select { case <-c: default: } }"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := Scan([]*Package{world{}.add(t, "p", c.source)}, Options{})
			if got := verdict(result); got != c.want || len(result.Roots) != 1 {
				t.Errorf("got %q, want %q: %+v", got, c.want, result)
			}
		})
	}
}

func TestStrict(t *testing.T) {
	pkgs := []*Package{world{}.add(t, "p", `func Run(c chan int, m *sync.Mutex) { sha256.Sum256(nil); math.Float32bits(0); c <- math.MaxInt8 }`)}
	if got := verdict(Scan(pkgs, Options{})); got != "" {
		t.Errorf("without Strict: %s", got)
	}
	got := verdict(Scan(pkgs, Options{Strict: true}))
	for _, want := range []string{"strict-concurrency", "strict-crypto", "strict-math"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %q", want, got)
		}
	}
}

func TestWorkflows(t *testing.T) {
	w := world{}
	w.add(t, "go.temporal.io/sdk/workflow", `type Context interface{ Done() }
func SideEffect(Context, func(Context) any) {}; func ExecuteActivity(Context, any, ...any) {}; func Go(Context, func(Context)) {}`)
	pkg := w.add(t, "p", `func activity() int { return os.Getpid() }
func Order(ctx workflow.Context) {
	workflow.SideEffect(ctx, func(workflow.Context) any { for k := range map[int]int{} { return k }; return rand.Int() })
	workflow.ExecuteActivity(ctx, activity, os.Getenv("A"))
	workflow.Go(ctx, func(ctx workflow.Context) { ctx.Done(); time.Sleep(1) })
}`)
	result := Scan([]*Package{pkg}, Options{})
	if got := verdict(result); got != "environment timer" || !slices.Equal(result.Roots, []string{"p.Order"}) {
		t.Errorf("got %q from %v", got, result.Roots)
	}
}

func TestAcrossPackages(t *testing.T) {
	w := world{}
	dep := w.add(t, "example.com/dep", "func Far() int { return Near() }\nfunc Near() int { return os.Getpid() }")
	pkg := w.add(t, "p", "func Run() int { return dep.Far() + dep.Near() }\n//assay:deterministic\nfunc Other() int { return dep.Far() }")
	found := Scan([]*Package{dep, pkg}, Options{}).Findings
	if len(found) != 1 || found[0].Path != "example.com/dep.go" || found[0].Line != 3 {
		t.Fatalf("got %+v", found)
	}
	want := "{[p.Other p.Run] os.Getpid [{p.Run p.go 4 } {example.com/dep.Near example.com/dep.go 3 }] []}"
	if got := fmt.Sprint(found[0].Data); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	found = Scan([]*Package{pkg}, Options{Load: func(path string) *Package { return w[path] }}).Findings
	if len(found) == 0 || slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Path != "p.go" }) {
		t.Errorf("another module's operation is not shown at the call: %+v", found)
	}
	if got := verdict(Scan([]*Package{pkg}, Options{})); got != "unresolved" {
		t.Errorf("without the source: %q", got)
	}
}

func TestFunctionValuesAreToldApart(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"a method expression binds no receiver", `type s struct{ n int }
			func (x *s) step() { x.n++ }
			var steps = []func(*s){(*s).step}
			func Run() int { x := &s{}; steps[0](x); return x.n }`, ""},
		{"a method value keeps its receiver", `type s struct{ n int }
			func (x *s) next() int { x.n++; return x.n }
			var next = new(s).next
			func Run() int { return next() }`, "global-state"},
		{"a local closure is no other function of its type", `func Run() int64 {
			now := func() int64 { return time.Now().Unix() }; _ = now
			one := func() int64 { return 1 }; return one() }`, ""},
		{"an argument goes to its own parameter", `func skip(f func()) {}; func call(f func()) { f() }
			func Run() { skip(func() { time.Sleep(1) }); call(func() {}) }`, ""},
		{"an argument that is passed on", `func via(f func()) { call(f) }; func call(f func()) { f() }
			func Run() { via(func() { time.Sleep(1) }) }`, "timer"},
		{"an argument that is stored", `type s struct{ f func() }; func keep(f func()) s { return s{f} }
			func Run() { keep(func() { time.Sleep(1) }).f() }`, "timer"},
		{"an argument that a closure calls", `func wrap(f func()) func() { return func() { f() } }
			func Run() { wrap(func() { time.Sleep(1) })() }`, "timer"},
		{"an argument of a generic type", `func same[T any](v T) T { return v }
			func Run() { same(func() { time.Sleep(1) })() }`, "timer"},
		{"one of several arguments", `func all(fs ...func()) { fs[0]() }
			func Run() { all(func() { time.Sleep(1) }) }`, "timer"},
		{"a local closure that is replaced", `func Run() int64 {
			f := func() int64 { return 1 }; f = func() int64 { return time.Now().Unix() }; return f() }`, "clock"},
		{"a local closure that is passed on", `func call(f func() int64) int64 { return f() }
			func Run() int64 { now := func() int64 { return time.Now().Unix() }; return call(now) }`, "clock"},
	} {
		pkg := world{}.add(t, "m/a", c.source)
		if got := verdict(Scan([]*Package{pkg}, Options{})); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
