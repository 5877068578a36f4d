package goscan

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// graded lists the warnings and errors, with their severity.
func graded(result detrule.Result) string {
	var all []string
	for _, f := range result.Findings {
		if f.Severity > finding.Note {
			all = append(all, f.Severity.String()+" "+strings.TrimPrefix(f.Rule, "det/"))
		}
	}
	if len(result.Undecided) > 0 {
		all = append(all, "undecided")
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), ", ")
}

const (
	mark   = "\n//assay:deterministic\n"
	rows   = `type row struct{ ks []int };`
	listed = `func Run(m map[int]int) (n int) { var ks []int; for k := range m { ks = append(ks, k) };`
	amount = `type n struct{ v int }; func (a n) GT(b n) bool { return a.v > b.v };`
	meter  = `type Ctx struct{ gas int; disk map[string]int }; func (c *Ctx) burn() { c.gas++ };`
	ledger = `type store struct{ gas int; rows map[string]bool }; func (s *store) has(k string) bool { s.gas++; return s.rows[k] }
		func (s *store) peek(k string) bool { return s.rows[k] };`
)

func TestGrades(t *testing.T) {
	const order, state, clock = "error map-order", "error global-state", "error clock"
	for _, c := range []struct{ name, want, source string }{
		{"keys returned by a root", order, `func Run(m map[int]int) (ks []int) { for k := range m { ks = append(ks, k) }; return ks }`},
		{"keys returned in a struct", order, `type r struct{ ks []int }; func Run(m map[int]int) r { var ks []int; for k := range m { ks = append(ks, k) }; return r{ks} }`},
		{"exported keys, sorted", "", `func Keys(m map[int]int) ([]int, error) { var ks []int; for k := range m { ks = append(ks, k) }; return ks, nil }
			func Run(m map[int]int) []int { ks, _ := Keys(m); sort.Ints(ks); return ks }`},
		{"exported keys, passed on", order, `func Keys(m map[int]int) []int { var ks []int; for k := range m { ks = append(ks, k) }; return ks }
			func Run(m map[int]int) []int { return Keys(m) }`},
		{"exported keys of its own map, passed on", order, `func Merge(a []int) (ks []int) { m := map[int]bool{}; for _, k := range a { m[k] = true }; for k := range m { ks = append(ks, k) }; return ks }
			func Run(a []int) []int { return Merge(a) }`},
		{"exported keys of its own map, sorted", "", `func Merge(a []int) (ks []int) { m := map[int]bool{}; for _, k := range a { m[k] = true }; for k := range m { ks = append(ks, k) }; return ks }
			func Run(a []int) []int { ks := Merge(a); sort.Ints(ks); return ks }`},
		{"caller's buffer filled", order, `func Run(m map[byte]int, b []byte) { i := 0; for k := range m { b[i] = k; i++ } }`},
		{"caller's buffer filled, sorted", "", `func Run(m map[byte]int, b []byte) { i := 0; for k := range m { b[i] = k; i++ }; slices.Sort(b) }`},
		{"counted sum", "", listed + `for i := 0; i < len(ks); i++ { n += ks[i] }; return n }`},
		{"counted hash", order, listed + `for i := 0; i < len(ks); i++ { n = n*31 + ks[i] }; return n }`},
		{"counted to the last", order, listed + `for i := 0; i < len(ks); i++ { n = ks[i] }; return n }`},
		{"counted weights", order, listed + `for i := 0; i < len(ks); i++ { n += i * ks[i] }; return n }`},
		{"ranged weights", order, listed + `for i, k := range ks { n += i * k }; return n }`},
		{"sum of positions", "", listed + `for i := range ks { n += i }; return n }`},
		{"counted ranks", order, listed + `for i := 0; i < len(ks); i++ { m[ks[i]] = i }; return n }`},
		{"ranged ranks", order, listed + `for i, k := range ks { m[k] = i }; return n }`},
		{"counted copy", "", listed + `for i := 0; i < len(ks); i++ { m[ks[i]] = ks[i] }; return n }`},
		{"counted search", "warning map-order", listed + `for i := 0; i < len(ks); i++ { if m[ks[i]] == 1 { return ks[i] } }; return n }`},
		{"counted search for a position", order, listed + `for i := 0; i < len(ks); i++ { if ks[i] == 1 { return i } }; return n }`},
		{"counted to a limit", order, listed + `for i := 0; i < len(ks); i++ { if i < 3 { n += ks[i] } }; return n }`},
		{"counted without the first", order, listed + `for i := 1; i < len(ks); i++ { n += ks[i] }; return n }`},
		{"least, from the first", "", listed + `n = ks[0]; for i := 1; i < len(ks); i++ { if ks[i] < n { n = ks[i] } }; return n }`},
		{"greatest, from the first", "", listed + `n = ks[0]; for _, k := range ks[1:] { if n < k { n = k } }; return n }`},
		{"the first, used before the search", order, listed + `n = ks[0]; was := n; for _, k := range ks[1:] { if n < k { n = k } }; return n - was }`},
		{"greatest of the rest", order, listed + `for _, k := range ks[1:] { if n < k { n = k } }; return n }`},
		{"closure in a closure", order, `func Run(m map[int]int) []int { var ks []int; put := func(k int) { ks = append(ks, k) }; add := func(k int) { put(k) }
			for k := range m { add(k) }; return ks }`},
		{"filled through an alias", order, `type n struct{ ks []int }; func Run(m map[int]int) int { a := new(n); b := a; for k := range m { b.ks = append(b.ks, k) }; return a.ks[0] }`},
		{"sorted through an alias", "", `type n struct{ ks []int }; func Run(m map[int]int) int { a := new(n); b := a; for k := range m { b.ks = append(b.ks, k) }; sort.Ints(a.ks); return a.ks[0] }`},
		{"filled through a pointer", order, `func Run(m map[int]int) []int { var ks []int; p := &ks; for k := range m { *p = append(*p, k) }; return ks }`},
		{"filled through a pointer, sorted", "", `func Run(m map[int]int) []int { var ks []int; p := &ks; for k := range m { *p = append(*p, k) }; sort.Ints(ks); return ks }`},
		{"read through an earlier pointer", order, `func Run(m map[int]int) int { var ks []int; p := &ks; for k := range m { ks = append(ks, k) }; return (*p)[0] }`},
		{"filled through a loop's variable", order, rows + `func Run(m map[int]int, all []*row) { for _, r := range all { for k := range m { r.ks = append(r.ks, k) } } }`},
		{"stored before it is filled", order, rows + `func Run(m map[int]int, all map[int]*row) { r := &row{}; all[0] = r; for k := range m { r.ks = append(r.ks, k) } }`},
		{"groups behind pointers, sorted", "", rows + `func Run(m map[int]int) map[int]*row { all := map[int]*row{}
			for k, v := range m { r, ok := all[v]; if !ok { r = &row{}; all[v] = r }; r.ks = append(r.ks, k) }; for v := range all { sort.Ints(all[v].ks) }; return all }`},
		{"filled behind a call's result", "undecided", rows + `var one row; func get() *row { return &one }; func Run(m map[int]int) int { r := get(); for k := range m { r.ks = append(r.ks, k) }; return 0 } //assay:ignore det/global-state another matter`},
		{"wrapped before it is filled", "undecided", rows + `func Run(m map[int]int) any { r := &row{}; all := []*row{r}; for k := range m { r.ks = append(r.ks, k) }; return all }`},
		{"read by an earlier closure", "undecided", `func Run(m map[int]int) int { var ks []int; first := func() int { return ks[0] }; for k := range m { ks = append(ks, k) }; return first() }`},
		{"filled and only counted", "", rows + `func Run(m map[int]int) int { r := &row{}; for k := range m { r.ks = append(r.ks, k) }; return len(r.ks) }`},
		{"effect too many calls away", "undecided", `func a(w io.Writer, k int) { b(w, k) }; func b(w io.Writer, k int) { c(w, k) }; func c(w io.Writer, k int) { d(w, k) }
			func d(w io.Writer, k int) { fmt.Fprint(w, k) }; func Run(w io.Writer, m map[int]int) { for k := range m { a(w, k) } }`},
		{"gob of an unknown value", "undecided", `func Run(w io.Writer, v any) { gob.NewEncoder(w).Encode(v) }`},
		{"tie among big numbers", order, amount + `func Run(m map[int]n) (who int) { var best n; for k, v := range m { if v.GT(best) { best, who = v, k } }; return who }`},
		{"greatest of big numbers", "", amount + `func Run(m map[int]n) (best n) { for _, v := range m { if v.GT(best) { best = v } }; return best }`},
		{"budget of big numbers", order, amount + `func (a n) Sub(b n) n { return n{a.v - b.v} }
			func Run(m, out map[int]n, left n) { for k, v := range m { out[k] = left; left = left.Sub(v) } }`},
		{"sum of big numbers", "", amount + `func (a n) Add(b n) n { return n{a.v + b.v} }; func Run(m map[int]n) (sum n) { for _, v := range m { sum = sum.Add(v) }; return sum }`},
		{"visitor that can fail", order, `func each(m map[int]int, f func(int) error) error { for k := range m { if err := f(k); err != nil { return err } }; return nil }
			func Run(m map[int]int, w io.Writer) error { return each(m, func(k int) error { _, err := fmt.Fprint(w, k); return err }) }`},
		{"appended by a method", order, `func Run(m map[int]int, e interface{ Emit(any) }, l list) { for k := range m { l = l.AppendItem(k) }; e.Emit(l) }
			type list interface{ AppendItem(int) list }`},
		{"signal that may be dropped", "", `func Run(c chan int) { select { case c <- 1: default: log.Print("full") } }`},
		{"signal whose fate is returned", "error select", `func Run(c chan int) bool { select { case c <- 1: return true; default: return false } }`},
		{"metered search", order, ledger + `func Run(s *store, m map[string]int) bool { for k := range m { if s.has(k) { return true } }; return false }`},
		{"metered count", "", ledger + `func Run(s *store, m map[string]int) (n int) { for k := range m { if s.has(k) { n++ } }; return n }`},
		{"free search", "", ledger + `func Run(s *store, m map[string]int) bool { for k := range m { if s.peek(k) { return true } }; return false }`},
		{"effect on the way out", "", ledger + `func Run(s *store, m map[string]int) bool { for k := range m { if s.peek(k) { s.gas++; return true } }; return false }`},
		{"events emitted", order, `func Run(e interface{ EmitEvent(int) }, m map[int]int) { for k := range m { e.EmitEvent(k) } }`},
		{"unknown effect", "warning map-order", `func Run(e interface{ Payload(int) }, m map[int]int) { for k := range m { e.Payload(k) } }`},
		{"error passed on", "warning map-order", `func ok(int) error { return nil }; func Run(m map[int]int) error { for k := range m { if err := ok(k); err != nil { return err } }; return nil }`},
		{"search by equality", "warning map-order", `func Run(m map[int]int) int { for k, v := range m { if v != 1 { continue }; return k }; return 0 }`},
		{"inverted argument", order, `func Run(m, out map[int]int) { for k, v := range m { out[v] = k } }`},
		{"gob of a map", order, `func Run(w io.Writer, v struct{ M []map[int]int }) { gob.NewEncoder(w).Encode(v) }`},
		{"gob of no map", "", `func Run(w io.Writer, v struct{ S []int; m map[int]int }) { gob.NewEncoder(w).Encode(v) }`},
		{"gob of a type with another encoder's method", order, `type v struct{ M map[int]int }; func (v) Marshal() {}; func Run(w io.Writer, x v) { gob.NewEncoder(w).Encode(x) }`},
		{"gob of a type that encodes itself", "", `type v struct{ M map[int]int }; func (v) GobEncode() ([]byte, error) { return nil, nil }
			func Run(w io.Writer, x v) { gob.NewEncoder(w).Encode(x) }`},
		{"sorted through an accessor", "", `type by []int; func (s by) Len() int { return len(s) }; func (s by) Swap(i, j int) { s[i], s[j] = s[j], s[i] }
			func (s by) at(i int) int { return s[i] }; func (s by) Less(i, j int) bool { return s.at(i) < s.at(j) }
			func Run(m map[int]int) (ks by) { for k := range m { ks = append(ks, k) }; sort.Sort(ks); return ks }`},
		{"named result, sorted by the caller", "", `func keys(m map[int]int) (ks []int) { for k := range m { ks = append(ks, k) }; return }
			func Run(m map[int]int) []int { ks := keys(m); sort.Ints(ks); return ks }`},
		{"helper fills the root's argument", order, `type c struct{ ks []int }; func fill(c *c, m map[int]int) { for k := range m { c.ks = append(c.ks, k) } }
			func Run(c *c, m map[int]int) { fill(c, m) }`},
		{"helper fills, the root sorts", "", `type c struct{ ks []int }; func (c *c) fill(m map[int]int) { for k := range m { c.ks = append(c.ks, k) } }
			func Run(c *c, m map[int]int) { c.fill(m); sort.Ints(c.ks) }`},
		{"visitor builds text", order, `func each(m map[string]int, f func(string)) { for k := range m { f(k) } }; func Run(m map[string]int) (s string) { each(m, func(k string) { s += k }); return }`},
		{"visitor adds", "", `func each(m map[int]int, f func(int)) { for k := range m { f(k) } }; func Run(m map[int]int) (s int) { each(m, func(k int) { if k < 0 { return }; s += k }); return }`},
		{"table of steps", order, `func Run(n *int, m map[int]func(*int)) { for _, step := range m { step(n) } }`},
		{"stored in a message", order, `type msg struct{ Ks []int }; func Run(s interface{ Set(*msg) }, m map[int]int) { var v msg; for k := range m { v.Ks = append(v.Ks, k) }; s.Set(&v) }`},
		{"helper's error names the entry", order, `func ok(k int) error { return fmt.Errorf("bad %d", k) }; func Run(m map[int]int) error { for k := range m { if err := ok(k); err != nil { return err } }; return nil }`},
		{"helper has one error", "", `func ok(k int) error { if k < 0 { return io.EOF }; return nil }; func Run(m map[int]int) error { for k := range m { if err := ok(k); err != nil { return err } }; return nil }`},
		{"decimal product", order, `type Dec int; func (d Dec) Mul(e Dec) Dec { return d * e / 10 }; func Run(m map[int]Dec) Dec { p := Dec(10); for _, v := range m { p = p.Mul(v) }; return p }`},
		{"table of names", "", `var t = map[int]string{1: "a", 2: "b"}; func Run(s string) int { for k, v := range t { if v == s { return k } }; return 0 }`},
		{"table with a synonym", "warning map-order", `var t = map[int]string{1: "a", 2: "a"}; func Run(s string) int { for k, v := range t { if v == s { return k } }; return 0 }`},
		{"table that grows", "warning map-order", `var t = map[int]string{1: "a"}; func init() { t[2] = "a" }; func Run(s string) int { for k, v := range t { if v == s { return k } }; return 0 }`},

		{"once, from an argument", state, `var o sync.Once; var first int; func Run(n int) int { o.Do(func() { first = n }); return first }`},
		{"once for each key", "", `var t [2]struct{ o sync.Once; n int }; func Run(i int) int { e := &t[i]; e.o.Do(func() { e.n = i * i }); return e.n }`},
		{"first call pays", state, meter + `type app struct{ done bool }` + mark + `func (a *app) Do(c *Ctx) { if !a.done { c.burn(); a.done = true } }`},
		{"every call pays", "", meter + `type app struct{ done bool }` + mark + `func (a *app) Do(c *Ctx) { c.burn(); if !a.done { a.done = true } }`},
		{"counter", state, `var n int; func Run() int { n++; return n }`},
		{"statistics", "", `var n atomic.Int64; var m int64; func Run() int { n.Add(1); atomic.AddInt64(&m, 1); return 1 }`},
		{"cache of another argument", state, `var m = map[int]int{}; func Run(k, n int) int { if v, ok := m[k]; ok { return v }; m[k] = n; return n }`},
		{"receiver's metered cache", state, meter + `type s struct{ m map[string]int }` + mark +
			`func (s *s) Get(c *Ctx, k string) int { v, ok := s.m[k]; if !ok { c.burn(); v = c.disk[k]; s.m[k] = v }; return v }`},
		{"receiver's pure cache", "", meter + `type Keeper struct{ m map[string]int }` + mark +
			`func (s *Keeper) Get(c *Ctx, k string) int { c.burn(); v, ok := s.m[k]; if !ok { v = len(k); s.m[k] = v }; return v }`},
		{"keeper's counter", state, `type Keeper struct{ n int }` + mark + `func (k *Keeper) Next() int { k.n++; return k.n }`},
		{"keeper's unread counter", "", meter + `type Keeper struct{ n int }` + mark + `func (k *Keeper) Do(c *Ctx) { k.n++; log.Print(k.n) }`},
		{"state machine", "", `type fsm struct{ n int; m map[int]int }` + mark +
			`func (f *fsm) Apply(k, n int) int { if v, ok := f.m[k]; ok { return v }; f.n++; f.m[k] = f.n + n; return f.n }`},

		{"wired interface", clock, clocks + `type s struct{ c clock }` + mark + `func (s s) Do() int64 { return s.c.Now() }`},
		{"wired, embedded", clock, clocks + `type s struct{ clock }` + mark + `func (s s) Do() int64 { return s.Now() }`},
		{"wired, passed on", clock, clocks + `type s struct{ cs []clock }; func at(c clock) int64 { return c.Now() }` + mark + `func (s s) Do() int64 { return at(s.cs[0]) }`},
		{"field that the root sets", "", clocks + `type s struct{ c clock }; func Run() int64 { return s{fixed(1)}.c.Now() }`},
		{"another type's field is set", clock, clocks + `type s struct{ c clock }
			type u struct{ c clock }` + mark + `func (s s) Do() int64 { return u{s.c}.c.Now() }`},
		{"test double", "", `type mockClock struct{}; func (mockClock) Now() int { return os.Getpid() }; type s struct{ c interface{ Now() int } }` + mark + `func (s s) Do() int { return s.c.Now() }`},
		{"wired function", clock, `type s struct{ now func() time.Time }; func New() s { return s{time.Now} }` + mark + `func (s s) Do() int64 { return s.now().Unix() }`},
		{"another field's function", "", `type s struct{ a, b func() int }; func New() s { return s{os.Getpid, func() int { return 1 }} }` + mark + `func (s s) Do() int { return s.b() }`},
		{"handler table", "error random", `type h func(int) int; type s struct{ t map[string]h }; func (s s) Register(n string, f h) { s.t[n] = f }
			func Setup(s s) { s.Register("roll", func(n int) int { return rand.Intn(n) }) }` + mark + `func (s s) Do(n string) int { f := s.t[n]; return f(6) }`},

		{"logged duration", "", `func Run() { start := time.Now(); defer func() { log.Print(time.Since(start).Seconds()) }() }`},
		{"slow log", "", `func note(t time.Time) { if d := time.Since(t); d > 9 { fmt.Fprintln(os.Stderr, d) } }; func Run() { defer note(time.Now()) }`},
		{"metrics interface", "", `type Metrics interface{ Observe(float64) }; func Run(m Metrics) { t := time.Now(); m.Observe(float64(time.Since(t))) }`},
		{"helper's duration logged", "", `func ms(t time.Time) int64 { return time.Since(t).Milliseconds() }; func Run() { t := time.Now(); log.Print(ms(t)) }`},
		{"helper's duration returned too", clock, `func ms(t time.Time) int64 { return time.Since(t).Milliseconds() }; func Run(t time.Time) int64 { log.Print(ms(t)); return ms(t) }`},
		{"logged and returned", clock, `func Run() int64 { t := time.Now(); log.Print(t); return t.Unix() }`},
		{"slow log that gives up", clock, `func Run(t time.Time) bool { if time.Since(t) > 9 { log.Print("slow"); return false }; return true }`},
		{"slow log that halts", clock, `func Run(t time.Time) { if time.Since(t) > 9 { log.Panic("slow") } }`},
		{"printed time", clock, `func Run() { fmt.Println(time.Now()) }`},
		{"a writer is no reader", "", `type r struct{ in io.Reader }; func Run(b []byte) { fmt.Fprint(os.Stderr, 1); r{bytes.NewReader(b)}.in.Read(b) }`},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := Scan([]*Package{world{}.add(t, "p", c.source)}, Options{})
			if got := graded(result); got != c.want || len(result.Roots) != 1 {
				t.Errorf("got %q, want %q: %+v", got, c.want, result)
			}
		})
	}
}

func TestEngines(t *testing.T) {
	const worker = `type w struct{ mu sync.Mutex; n int }; func (w *w) Poll(workflow.Context) int { return w.n };`
	const server = `var _ types.Context; type MsgPay struct{}; type MsgPayResponse struct{ n int64 }; type s struct{ *Keeper }
		func (s s) Pay(c context.Context, _ *MsgPay) (*MsgPayResponse, error) { return &MsgPayResponse{s.pay(c)}, nil };`
	for _, c := range []struct{ name, roots, want, source string }{
		{"raft", "p.f.Apply", "error clock", `type f struct{ at time.Time }; func (f *f) Apply(*raft.Log) any { f.at = time.Now(); return nil }; func Show(*raft.Log) { os.Getpid() }`},
		{"cadence", "p.Flow", "", `func Flow(c workflow.Context) { workflow.SideEffect(c, func() any { return time.Now() }) }`},
		{"side effect that sets a variable", "p.Flow", "error global-state", `func Flow(c workflow.Context) int { var n int; workflow.SideEffect(c, func() any { n = rand.Int(); return nil }); return n }`},
		{"side effect's scratch variable", "p.Flow", "", `func Flow(c workflow.Context) int { var n int; workflow.SideEffect(c, func() any { n = rand.Int(); return n }); fmt.Sscan("1", &n); return n }`},
		{"worker's setting", "p.w.Poll", "error global-state", worker + `func (w *w) Set(n int) { w.mu.Lock(); w.n = n; w.mu.Unlock() }`},
		{"worker's set-up", "p.w.Poll", "", worker + `func (w *w) Set(n int) { w.n = n }`},
		{"package's setting", "p.Flow", "warning global-state", `var on bool; func Set(b bool) { on = b }; func Flow(workflow.Context) bool { return on }`},
		{"package's registry", "p.Flow", "", `var all = map[int]int{}; func Add(n int) { all[n] = n }; func Flow(workflow.Context) int { return all[1] }`},
		{"message server", "p.s.Pay", "error global-state", `var _ types.Context; type MsgPay struct{}; type MsgPayResponse struct{ n int }; type Keeper struct{ n int }; type s struct{ k *Keeper }
			func (s s) Pay(context.Context, *MsgPay) (*MsgPayResponse, error) { s.k.n++; return &MsgPayResponse{s.k.n}, nil }
			func (s s) Query(context.Context, *int) (*MsgPayResponse, error) { os.Getpid(); return nil, nil }`},
		{"embedded keeper's counter", "p.s.Pay", "error global-state", server + `type Keeper struct{ n atomic.Int64 }; func (k *Keeper) pay(context.Context) int64 { return k.n.Add(1) }`},
		{"embedded keeper's copy of the store", "p.s.Pay", "error global-state", server + `type Keeper struct{ fee any }
			func (k *Keeper) pay(c context.Context) int64 { if k.fee == nil { k.fee = c.Value(1) }; return k.fee.(int64) }`},
		{"embedded keeper's statistics", "p.s.Pay", "", server + `type Keeper struct{ n int }; func (k *Keeper) pay(context.Context) int64 { k.n++; log.Print(k.n); return 1 }`},
		{"block hook", "p.EndBlocker", "error random", `func EndBlocker(c types.Context) { c.Each(func() { rand.Int() }) }`},
		{"coins sort themselves", "p.EndBlocker", "", `func EndBlocker(c types.Context, m map[int]int) []int { var all []int; for k := range m { all = append(all, k) }; return types.NewCoins(all...) }`},
		{"events in map order", "p.EndBlocker", "error map-order", `func EndBlocker(c types.Context, m map[int]int) { var all []int; for k := range m { all = append(all, k) }; c.EmitEvents(all) }`},
		{"hook's name elsewhere", "", "", `func EndBlock(context.Context) { rand.Int() }`},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := world{}
			w.add(t, "github.com/hashicorp/raft", `type Log struct{}`)
			w.add(t, "go.uber.org/cadence/workflow", `type Context interface{ Done() }; func SideEffect(Context, func() any) {}`)
			w.add(t, "github.com/cosmos/cosmos-sdk/types", `type Context struct{}; func (Context) Each(func()) {}; func (Context) EmitEvents([]int) {}; func NewCoins(...int) []int { return nil }`)
			result := Scan([]*Package{w.add(t, "p", c.source)}, Options{})
			if got, roots := graded(result), strings.Join(result.Roots, " "); got != c.want || roots != c.roots {
				t.Errorf("got %q from %q, want %q from %q", got, roots, c.want, c.roots)
			}
		})
	}
}

func TestFilesOfMessageHandlersAreNoticed(t *testing.T) {
	const sdk, handler = "github.com/cosmos/cosmos-sdk/types", "func (s s) Pay(c context.Context, m *types.MsgPay) (*types.MsgPayResponse, error) {"
	for _, c := range []struct {
		imported, text string
		want           bool
	}{
		{sdk, handler, true},
		{sdk, "func (s s) Pay(\n\tc context.Context,\n\tm *MsgPay,\n) (\n\t*MsgPayResponse,\n\terror,\n) {", true},
		{sdk, "func (s s) Pay(c context.Context,m *MsgPay)(r *MsgPayResponse,err error){", true},
		{sdk, "func (s s) Fee(c context.Context, q *QueryFee) (*QueryFeeResponse, error) {", false},
		{"example.com/chain/x/bank/types", handler, true},
		{"example.com/chat/types", handler, false},
	} {
		if got := MayHoldRoots(c.imported, c.text); got != c.want {
			t.Errorf("%s, %q: got %v", c.imported, c.text, got)
		}
	}
}

func TestOneFindingForACauseInAnotherModule(t *testing.T) {
	w := world{}
	w.add(t, "example.com/dep", "func Far() int { return Near() }\nfunc Near() int { return os.Getpid() }")
	pkg := w.add(t, "p", "func Run() int { return dep.Far() }"+mark+"func Other() int { return dep.Near() }")
	found := Scan([]*Package{pkg}, Options{Load: func(path string) *Package { return w[path] }}).Findings
	if len(found) != 1 {
		t.Fatalf("got %+v", found)
	}
	data, _ := found[0].Data.(detrule.Data)
	if want := []detrule.Step{{Func: "p.Other", Path: "p.go", Line: 6}}; found[0].Line != 4 || !slices.Equal(data.Also, want) || len(data.Roots) != 2 {
		t.Errorf("got %+v", found[0])
	}
}

func TestGeneratedEncoders(t *testing.T) {
	const loop = `Marshal() (b []byte, err error) { for k := range m.M { b = append(b, k); fmt.Fprint(out, k) }; return };`
	const stable = `Marshal() (b []byte, err error) { for k := range m.M { b = append(b, k) }; sortkeys.Bytes(b); return };`
	for _, c := range []struct{ name, want, source string }{
		{"a library's message", "error map-order", `func Run(c codec.Binary, m *types.Loose) { c.MustMarshal(m) }`},
		{"a library's message that sorts", "", `func Run(c codec.Binary, m *types.Stable) { c.MustMarshal(m) }`},
		{"inside one of our own", "error map-order", `type own struct{ In types.Loose }; func (m *own) Marshal() ([]byte, error) { return m.In.Marshal() }
			func Run(c codec.Binary, m *own) { c.MustMarshal(m) }`},
		{"our own that sorts", "", `type own struct{ M map[byte]int }; func (m *own) ` + stable + `func Run(c codec.Binary, m *own) { c.MustMarshal(m) }`},
		{"encoded by reflection", "error map-order", `func Run(c codec.Binary, m *struct{ M map[int]int }) { c.MustMarshal(m) }`},
		{"as JSON", "", `func Run(c codec.Binary, m *types.Loose) { c.MustMarshalJSON(m) }`},
		{"in a collection", "error map-order", `func Run(c collections.Item[types.Loose], m types.Loose) { c.Set(m) }`},
		{"of an unknown type", "undecided", `func Run(c codec.Binary, m any) { c.MustMarshal(m) }`},
	} {
		w := world{}
		w.add(t, "github.com/cosmos/gogoproto/sortkeys", `func Bytes([]byte) {}`)
		w.add(t, "github.com/cosmos/gogoproto/types", `var out io.Writer; type Loose struct{ M map[byte]int }; type Stable Loose; func (m *Loose) `+loop+`func (m *Stable) `+stable)
		w.add(t, "github.com/cosmos/cosmos-sdk/codec", `type Binary interface{ MustMarshal(any) []byte; MustMarshalJSON(any) []byte }`)
		w.add(t, "cosmossdk.io/collections", `type Item[V any] struct{}; func (Item[V]) Set(V) {}`)
		result := Scan([]*Package{w.add(t, "p", c.source)}, Options{Load: func(path string) *Package { return w[path] }})
		if got := graded(result); got != c.want {
			t.Errorf("%s: got %q, want %q: %+v", c.name, got, c.want, result)
		}
	}
}

func TestLibrariesBehindFields(t *testing.T) {
	const keeper = `type s struct{ b interface{ Send(int) } };` + mark + "func (s s) Do() { s.b.Send(1) };"
	for _, c := range []struct{ name, want, source string }{
		{"nothing is known to be there", "unresolved", keeper},
		{"a library's type", "", keeper + `func New() s { return s{bank.Base{}} }`},
		{"a library's interface", "", keeper + `func New(k bank.Keeper) s { return s{k} }`},
		{"lent for another method", "unresolved", keeper + `var other interface{ Burn() } = bank.Base{}`},
		{"one with an effect", "file", `type s struct{ f interface{ Stat() (os.FileInfo, error) } }; func New() s { return s{os.Stdout} }` + mark + `func (s s) Do() { s.f.Stat() }`},
		{"the next in a library's chain", "", `func Run(next bank.Handler) { next(); bank.Hook() }`},
	} {
		w := world{}
		w.add(t, "cosmossdk.io/x/bank", `type Keeper interface{ Send(int); Burn() }; type Base struct{}; func (Base) Send(int) {}; func (Base) Burn() {}; type Handler func(); var Hook func()`)
		if got := verdict(Scan([]*Package{w.add(t, "p", c.source)}, Options{})); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestEncodersWithSettings(t *testing.T) {
	for _, c := range []struct{ name, want, source string }{
		{"no map", "", `func Run(v []int) { jsoniter.Marshal(v) }`},
		{"the default, which does not sort", "error map-order", `func Run(v map[int]int) { jsoniter.Marshal(v) }`},
		{"one that sorts", "", `var json = jsoniter.ConfigCompatibleWithStandardLibrary; func Run(v map[int]int) { json.Marshal(v) }`},
		{"one that may", "undecided", `func Run(json jsoniter.API, v map[int]int) { json.Marshal(v) }`},
		{"msgpack of a map", "undecided", `func Run(e *codec.Encoder, v map[int]int) { e.Encode(v) }`},
		{"msgpack of no map", "", `func Run(e *codec.Encoder, v []int) { e.Encode(v) }`},
	} {
		w := world{}
		w.add(t, jsoniter, `func Marshal(any) { time.Sleep(1) }; type API interface{ Marshal(any) }; var ConfigCompatibleWithStandardLibrary API`)
		w.add(t, "github.com/hashicorp/go-msgpack/v2/codec", `type Encoder struct{}; func (*Encoder) Encode(any) { time.Sleep(1) }`)
		result := Scan([]*Package{w.add(t, "p", c.source)}, Options{Load: func(path string) *Package { return w[path] }})
		if got := graded(result); got != c.want {
			t.Errorf("%s: got %q, want %q: %+v", c.name, got, c.want, result)
		}
	}
}
