package order

// prelude declares what the cases use.
const prelude = `package p
import ("cmp"; "errors"; "fmt"; "io"; "log"; "maps"; "math"; "math/big"; "math/rand"; "reflect"; "slices"; "sort"; "strings"; "sync"; "unsafe")
type user struct{ ID, Team string; Age int }
type pair struct{ k string; n int }
type node struct{ next *node }
type stock map[string]int
type byAge []user
func (s byAge) Len() int { return len(s) }
func (s byAge) Swap(i, j int) { s[i], s[j] = s[j], s[i] }
func (s byAge) Less(i, j int) bool { return s[i].Age < s[j].Age }
type tally struct{ sum int; seen []string; set map[string]bool }
func (t *tally) add(n int) { t.sum += n }
func (t *tally) note(k string) { t.seen = append(t.seen, k) }
func (t *tally) mark(k string) { t.set[k] = true }
func (t *tally) next() int { t.sum++; return t.sum }
func tidy(xs []string) { sort.Strings(xs) }
func head(xs []string) string { return xs[0] }
func byCount(a, b pair) int { return a.n - b.n }
func byCountThenKey(a, b pair) int { return cmp.Or(a.n-b.n, strings.Compare(a.k, b.k)) }
var (m, dst map[string]int; fm map[string]float64; users map[string]user; ptrs map[string]*user; bigs map[string]*big.Int
 named stock; sm sync.Map; w io.Writer; ch chan string; x, y, z float64; t *tally; emit func(string); rv reflect.Value; rng *rand.Rand)
`

const (
	silent       = ""
	orderError   = "error det/map-order"
	orderWarning = "warning det/map-order"
	tie          = "warning det/sort-tie"
	sureTie      = "error det/sort-tie"
	address      = "error det/address"
	mayBeAddress = "warning det/address"
	fused        = "warning det/float"
	outOfRange   = "error det/float"
)

const (
	keys  = `var ks []string; for k := range m { ks = append(ks, k) }; `
	pairs = `var ps []pair; for k, n := range m { ps = append(ps, pair{k, n}) }; `
	staff = `us := slices.Collect(maps.Values(users)); `
)

// Each body belongs to a func() any, unless it is made of declarations.
var cases = []struct{ name, want, body string }{
	{"append", orderError, keys + `return strings.Join(ks, ",")`},
	{"append returned", orderWarning, keys + `return ks`},
	{"append, first", orderError, keys + `return ks[0]`},
	{"append, top two", orderError, keys + `return ks[:2]`},
	{"append, counted", silent, keys + `return len(ks)`},
	{"append, searched", silent, keys + `return slices.Contains(ks, "a")`},
	{"append, folded", silent, keys + `n := 0; for _, k := range ks { n += m[k] }; return n`},
	{"append, printed by index", orderError, keys + `for i := range ks { fmt.Println(ks[i]) }`},
	{"append, printed by counter", orderError, keys + `for i := 0; i < len(ks); i++ { fmt.Println(ks[i]) }`},
	{"used before the sort", orderError, keys + `s := fmt.Sprint(ks); sort.Strings(ks); return s`},
	{"sorted sometimes", orderError, keys + `if x > 0 { sort.Strings(ks) }; return ks[0]`},
	{"another slice sorted", orderError, keys + `o := slices.Clone(ks); sort.Strings(o); return ks[0]`},
	{"sort.Strings", silent, keys + `sort.Strings(ks); return ks`},
	{"slices.Sort", silent, keys + `slices.Sort(ks); return ks[0]`},
	{"sorted if long", silent, keys + `if len(ks) > 1 { slices.Sort(ks) }; return ks`},
	{"sorted either way", silent, keys + `if x > 0 { slices.Sort(ks) } else { sort.Strings(ks) }; return ks`},
	{"sort.Reverse", silent, keys + `sort.Sort(sort.Reverse(sort.StringSlice(ks))); return ks`},
	{"Sort method", silent, keys + `sort.StringSlice(ks).Sort(); return ks`},
	{"sorted copy", silent, keys + `ks = slices.Sorted(slices.Values(ks)); return ks`},
	{"sorted by a helper", silent, keys + `tidy(ks); return ks`},
	{"picked by a helper", orderError, keys + `return head(ks)`},
	{"two maps, one sort", silent, keys + `for k := range dst { ks = append(ks, k) }; sort.Strings(ks); return ks`},
	{"filled, sorted", silent, `ks := make([]string, len(m)); i := 0; for k := range m { ks[i] = k; i++ }; sort.Strings(ks); return ks`},
	{"filled", orderError, `ks := make([]string, len(m)); i := 0; for k := range m { ks[i] = k; i++ }; return ks[0]`},
	{"field", orderWarning, `for k := range m { t.seen = append(t.seen, k) }`},
	{"field, sorted", silent, `for k := range m { t.seen = append(t.seen, k) }; sort.Strings(t.seen); return t`},
	{"groups", orderWarning, `g := map[int][]string{}; for k, n := range m { g[n] = append(g[n], k) }; return g`},
	{"groups, sorted", silent, `g := map[int][]string{}; for k, n := range m { g[n] = append(g[n], k) }; for _, ks := range g { sort.Strings(ks) }; return g`},
	{"groups, sorted by key", silent, `g := map[int][]string{}; for k, n := range m { g[n] = append(g[n], k) }; for n := range g { sort.Strings(g[n]) }; return g`},
	{"caller sorts", silent, `func list() []string { ` + keys + `return ks }; func F() any { ks := list(); sort.Strings(ks); return ks }`},
	{"caller does not", orderError, `func list2() []string { ` + keys + `return ks }; func F2() any { return list2()[0] }`},
	{"named result", orderWarning, `func F3() (ks []string) { for k := range m { ks = append(ks, k) }; return }`},
	{"type parameter", orderError, `func first[M ~map[K]V, K comparable, V any](m M) (zero K) { for k := range m { return k }; return }`},
	{"named type", orderError, `for k := range named { return k }`},

	{"maps.Keys ranged", orderError, `for k := range maps.Keys(m) { fmt.Println(k) }`},
	{"maps.Values summed", silent, `n := 0; for v := range maps.Values(m) { n += v }; return n`},
	{"maps.All copied", silent, `for k, v := range maps.All(m) { dst[k] = v }; maps.Insert(dst, maps.All(m))`},
	{"collected", orderError, `return fmt.Sprint(slices.Collect(maps.Values(m)))`},
	{"collected, sorted", silent, `ks := slices.Collect(maps.Keys(m)); slices.Sort(ks); return ks`},
	{"slices.Sorted", silent, `seq := maps.Keys(m); return slices.Sorted(seq)`},
	{"slices.Max", silent, `return slices.Max(slices.Collect(maps.Values(m)))`},
	{"sync.Map written", orderError, `var b strings.Builder; sm.Range(func(k, _ any) bool { b.WriteString(k.(string)); return true })`},
	{"sync.Map counted", silent, `n := 0; sm.Range(func(_, _ any) bool { n++; return true }); return n`},
	{"sync.Map first", orderError, `var f any; sm.Range(func(k, _ any) bool { f = k; return false }); return f`},
	{"sync.Map sorted", silent, `var ks []string; sm.Range(func(k, _ any) bool { ks = append(ks, k.(string)); return true }); sort.Strings(ks); return ks`},
	{"sync.Map copied", silent, `sm.Range(func(k, v any) bool { dst[k.(string)] = v.(int); return true })`},
	{"MapKeys", orderError, `return rv.MapKeys()[0]`},
	{"MapKeys sorted", silent, `ks := rv.MapKeys(); sort.Slice(ks, func(i, j int) bool { return ks[i].String() < ks[j].String() }); return ks`},
	{"MapRange", orderError, `s := ""; for it := rv.MapRange(); it.Next(); { s += it.Key().String() }; return s`},
	{"MapRange copied", silent, `it := rv.MapRange(); for it.Next() { dst[it.Key().String()] = int(it.Value().Int()) }`},

	{"first match", orderError, `for k, n := range m { if n > 1 { return k } }`},
	{"first match by break", orderError, `f := ""; for k, n := range m { if n > 1 { f = k; break } }; return f`},
	{"reverse lookup", orderWarning, `for k, n := range m { if n == 1 { return k } }`},
	{"type switch", silent, `for k, v := range map[string]any{} { switch v := v.(type) { case int: dst[k] = v } }`},
	{"distinct values", silent, `var ns []int; seen := map[int]bool{}; for _, n := range m { if !seen[n] { seen[n] = true; ns = append(ns, n) } }; sort.Ints(ns); return ns`},
	{"first of each value", orderWarning, `var ks []string; seen := map[int]bool{}; for k, n := range m { if seen[n] { continue }; seen[n] = true; ks = append(ks, k) }; sort.Strings(ks); return ks`},
	{"filled, cut, sorted", silent, `ks := make([]string, len(m)); i := 0; for k := range m { ks[i] = k; i++ }; ks = ks[0:i]; sort.Strings(ks); return ks`},
	{"MapRange sorted", silent, `var it = rv.MapRange(); ks := make([]string, rv.Len()); for i := 0; it.Next(); i++ { ks[i] = it.Key().String() }; sort.Strings(ks); return ks`},
	{"first error", orderError, `for k, n := range m { if n < 0 { return errors.New(k) } }`},
	{"different constants", orderWarning, `for _, n := range m { if n < 0 { return -1 }; if n > 0 { return 1 } }`},
	{"last writer", orderError, `f := ""; for k := range m { f = k }; return f`},
	{"last flag", orderWarning, `f := 0; for _, n := range m { if n > 0 { f = 1 } else { f = 2 } }; return f`},
	{"outer loop variable", orderWarning, `var k string; for k = range m { break }; return k`},
	{"eviction", orderError, `for k := range m { delete(m, k); break }`},
	{"labelled break", orderError, `n := 0; out: for _, v := range m { for range 2 { n += v; break out } }; return n`},
	{"inner break", silent, `n := 0; for _, v := range m { for range 2 { n += v; break } }; return n`},
	{"only entry", silent, `if len(m) == 1 { for k := range m { return k } }`},
	{"lookup by key", silent, `for k, n := range m { if k == "a" { return n } }`},
	{"any", silent, `f := false; for _, n := range m { if n > 0 { f = true; break } }; return f`},
	{"all", silent, `for k, n := range m { if o, ok := dst[k]; !ok || o != n { return false } }; return true`},
	{"all by &&", silent, `ok := true; for _, n := range m { ok = ok && n > 0 }; return ok`},
	{"argmax", orderError, `b, who := 0, ""; for k, n := range m { if n > b { b, who = n, k } }; return who`},
	{"argmax by lookup", orderError, `who := ""; for k := range m { if m[k] > m[who] { who = k } }; return who`},
	{"argmax of structs", orderError, `var b user; for _, u := range users { if u.Age > b.Age { b = u } }; return b`},
	{"argmax, tie broken", silent, `b, who := 0, ""; for k, n := range m { if n > b || n == b && k < who { b, who = n, k } }; return who`},
	{"argmax, tie broken by else", silent, `b, who := 0, ""; for k, n := range m { if n > b { b, who = n, k } else if n == b && k < who { who = k } }; return who`},
	{"key set by field", silent, `var ps []pair; for k := range m { var p pair; p.k = k; ps = append(ps, p) }; sort.Slice(ps, func(i, j int) bool { return ps[i].k < ps[j].k }); return ps`},
	{"decoded", silent, `var codec interface{ Load(string, any) error }; for k := range m { var n int; if codec.Load(k, &n) == nil { dst[k] = n } }`},
	{"max", silent, `b := 0; for _, n := range m { if n > b { b = n } }; return b`},
	{"max by continue", silent, `b := 0; for _, n := range m { if n <= b { continue }; b = n }; return b`},
	{"min with flag", silent, `b, first := 0, true; for _, n := range m { if first || n < b { b, first = n, false } }; return b`},
	{"least key", silent, `b := ""; for k := range m { if b == "" || k < b { b = k } }; return b`},
	{"max of each group", silent, `for _, u := range users { if b, ok := dst[u.Team]; !ok || u.Age > b { dst[u.Team] = u.Age } }`},
	{"builtin max", silent, `b, f := 0, 0.0; for k, n := range m { b = max(b, n); f = math.Max(f, fm[k]) }; return b`},
	{"sums and bits", silent, `a, b, c := 0, 0, 1; for k, n := range m { a = a + n - len(k); b ^= n; c *= n }; return a + b + c`},
	{"credits and debits", silent, `a := 0; for _, n := range m { if n > 0 { a += n } else { a -= n } }; return a`},
	{"histogram", silent, `for _, u := range users { dst[u.Team]++ }`},
	{"big sum", silent, `s := new(big.Int); for _, n := range bigs { s.Add(s, n) }; return s`},
	{"limit", silent, `a := 0; for _, n := range m { a += n; if a > 9 { return false } }; return true`},
	{"rolling hash", orderError, `h := 0; for _, n := range m { h = h*31 + n }; return h`},
	{"hash in two steps", orderWarning, `h := 0; for _, n := range m { h ^= n; h *= 31 }; return h`},
	{"budget", orderError, `left := 9; for k, n := range m { if n <= left { left -= n; dst[k] = n } }`},
	{"numbering", orderError, `i := 0; for k := range m { dst[k] = i; i++ }`},
	{"numbering by length", orderError, `for k := range m { dst[k] = len(dst) }`},
	{"numbering by helper", orderError, `for k := range m { dst[k] = t.next() }`},
	{"float sum", orderError, `s := 0.0; for _, f := range fm { s = s + f }; return s`},
	{"float count", silent, `s := 0.0; for range fm { s++ }; return s`},
	{"floats by key", silent, `for k, f := range fm { fm[k] += f }`},
	{"concatenation", orderError, `s := ""; for k := range m { s += k }; return s`},
	{"Sprintf onto itself", orderError, `s := ""; for k := range m { s = fmt.Sprintf("%s,%s", s, k) }; return s`},
	{"Fprintf", orderError, `for k := range m { fmt.Fprintf(w, "%s", k) }`},
	{"Write", orderError, `for k := range m { if _, err := w.Write([]byte(k)); err != nil { return false } }`},
	{"own builder", silent, `for k := range m { var b strings.Builder; b.WriteString(k); dst[k] = b.Len() }`},
	{"logged", silent, `for k := range m { log.Println(k) }`},
	{"built for a log", silent, `var b strings.Builder; for k := range m { b.WriteString(k) }; log.Print(b.String())`},
	{"logged and returned", orderError, `s := ""; for k := range m { s += k }; log.Print(s); return s`},
	{"joined errors", orderWarning, `var err error; for k := range m { err = errors.Join(err, errors.New(k)) }; return err`},
	{"map grows", orderWarning, `for k, n := range m { m[k+"x"] = n }`},
	{"entry from another", orderWarning, `for k, u := range users { dst[k] = dst[u.Team] + 1 }`},
	{"send", orderError, `for k := range m { ch <- k }`},
	{"callback", orderWarning, `for k := range m { emit(k) }`},
	{"closure appends", orderWarning, `var ks []string; add := func(k string) { ks = append(ks, k) }; for k := range m { add(k) }; return ks`},
	{"closure appends, sorted", silent, `var ks []string; add := func(k string) { ks = append(ks, k) }; for k := range m { add(k) }; sort.Strings(ks); return ks`},
	{"method appends, sorted", silent, `for k := range m { t.note(k) }; sort.Strings(t.seen)`},
	{"element filled in", orderWarning, `var ps []pair; for k := range m { p := pair{}; p.k = k; ps = append(ps, p) }; return ps`},
	{"group made on demand", silent, `g := map[int]map[string]bool{}; for k, n := range m { s, ok := g[n]; if !ok { s = map[string]bool{}; g[n] = s }; s[k] = true }`},
	{"method appends", orderWarning, `for k := range m { t.note(k) }`},
	{"methods commute", silent, `for k, n := range m { t.add(n); t.mark(k) }`},
	{"seeded draws", orderError, `for k := range m { dst[k] = rng.Intn(9) }`},
	{"inversion", orderWarning, `inv := map[int]string{}; for k, n := range m { inv[n] = k }; return inv`},
	{"folded keys", orderWarning, `for k, n := range m { dst[strings.ToLower(k)] = n }`},
	{"prefixed keys", silent, `for k, n := range m { name := "x." + k; dst[name] = n }`},
	{"set of values", silent, `set := map[int]struct{}{}; for _, n := range m { set[n] = struct{}{} }; return set`},
	{"nested set", silent, `g := map[int]map[string]bool{}; for k, n := range m { if g[n] == nil { g[n] = map[string]bool{} }; g[n][k] = true }; return g`},
	{"entries changed", silent, `for _, u := range ptrs { u.Age++ }; for k, u := range users { u.Age = 1; users[k] = u }`},
	{"scratch variable", silent, `var d int; for k, n := range m { d = n * 2; dst[k] = d }`},
	{"deletes", silent, `for k, n := range m { if n == 0 { delete(m, k) } }`},

	{"tie by lookup", sureTie, keys + `sort.SliceStable(ks, func(i, j int) bool { return m[ks[i]] < m[ks[j]] }); return ks`},
	{"tie by length", tie, `return slices.SortedFunc(maps.Keys(m), func(a, b string) int { return len(a) - len(b) })`},
	{"tie by case", tie, keys + `slices.SortFunc(ks, func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) })`},
	{"tie by field", sureTie, pairs + `sort.Slice(ps, func(i, j int) bool { return ps[i].n > ps[j].n }); return ps`},
	{"tie in a named comparison", sureTie, pairs + `slices.SortFunc(ps, byCount); return ps`},
	{"tie in Less", tie, staff + `sort.Sort(byAge(us)); return us`},
	{"tie in MaxFunc", sureTie, pairs + `return slices.MaxFunc(ps, byCount)`},
	{"key field", silent, pairs + `sort.Slice(ps, func(i, j int) bool { a, b := ps[i], ps[j]; return a.k < b.k }); return ps`},
	{"named comparison", silent, pairs + `slices.SortFunc(ps, byCountThenKey); return ps`},
	{"library comparison", silent, `return slices.SortedFunc(maps.Keys(m), strings.Compare)`},
	{"by ID", silent, staff + `slices.SortFunc(us, func(a, b user) int { return cmp.Compare(a.ID, b.ID) }); return us`},
	{"sorted, then stably", silent, keys + `sort.Strings(ks); sort.SliceStable(ks, func(i, j int) bool { return m[ks[i]] < m[ks[j]] }); return ks`},
	{"ties in ordered input", silent, `ps := []pair{{"a", 1}}; slices.SortFunc(ps, byCount); return ps`},

	{"%p", address, `return fmt.Sprintf("%d%% %-8p", 1, t)`},
	{"%%p", silent, `return fmt.Sprintf("%d%%p", 1)`},
	{"pointer to int", address, `n := 1; return fmt.Sprint(&n)`},
	{"indexed operand", address, `n := 1; return fmt.Errorf("%[2]v %[1]T", t, &n)`},
	{"pointer to struct", silent, `return fmt.Sprintf("%+v %v %T", &user{}, big.NewInt(1), ch)`},
	{"nested pointer", address, `return fmt.Sprintf("%v", node{&node{}})`},
	{"nested pointer in an error", mayBeAddress, `return fmt.Errorf("%v", node{&node{}})`},
	{"logged pointer", silent, `log.Print(fmt.Sprintf("%p", t))`},
	{"map of pointers", address, `return fmt.Sprint(ptrs)`},
	{"uintptr", address, `return uintptr(unsafe.Pointer(t)) % 7`},
	{"pointer arithmetic", silent, `return unsafe.Pointer(uintptr(unsafe.Pointer(t)) + 8)`},
	{"reflect address", address, `p := rv.Pointer(); return p`},
	{"identity", silent, `return rv.Pointer() == reflect.ValueOf(t).Pointer()`},

	{"multiply-add", fused, `return z - (x * y)`},
	{"multiply-add in place", fused, `s := z; s += x * y; return s`},
	{"across statements", fused, `p := x * y; return p + z`},
	{"scaled in place", fused, `p := x; p *= y; p += z; return p`},
	{"rounded product", silent, `p := float64(x * y); return p + z + float64(x*z)`},
	{"exact products", silent, `return x*2 + y*0.5 + 0.1*3`},
	{"integers", silent, `return m["a"]*m["b"] + 1`},
	{"negative to unsigned", outOfRange, `f := -1.0; return uint64(f)`},
	{"NaN to integer", outOfRange, `return int(math.NaN())`},
	{"in range", silent, `f := 2.5; return int(f) + int(x)`},
}
