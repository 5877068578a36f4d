package goscan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/det/detrule"
)

// folded lists each finding as its line, severity and operation, and the lines and operations under it.
func folded(result detrule.Result) string {
	var all []string
	for _, f := range result.Findings {
		data, _ := f.Data.(detrule.Data)
		words := []string{fmt.Sprint(f.Line, " ", f.Severity, " ", data.Operation)}
		for _, also := range data.Also {
			words = append(words, strings.TrimSpace(fmt.Sprint("+", also.Line, " ", also.Operation)))
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, "; ")
}

func TestCauses(t *testing.T) {
	const fsm = "type f struct{ db *bbolt.DB; kv *buntdb.Tx }; func (f *f) Apply(*raft.Log) any {\n"
	const flow = "func Flow(c workflow.Context) {\n"
	const activity = "func fetch() int { return os.Getpid() }; func run(a any, c workflow.Context) "
	for _, c := range []struct{ name, want, source string }{
		{"work in the background", "5 error go statement +2 time.Now +2 time.Sleep", "func loop() { time.Sleep(1); _ = time.Now().Unix() > 0; loop() }\nfunc Run() {go loop() }"},
		{"work in the foreground too", "2 error time.Sleep; 5 error go statement", "func loop() { time.Sleep(1) }; func via() { loop() }\nfunc Run() {go loop(); via() }"},
		{"an argument of a goroutine", "2 error os.Getpid; 5 error go statement", "func pid() int { return os.Getpid() }; func use(int) {}\nfunc Run() {go use(pid()) }"},
		{"an ignored goroutine", "2 error time.Sleep", "func loop() { time.Sleep(1) }\nfunc Run() {\ngo loop() //assay:ignore det/goroutine it is waited for\n}"},
		{"a timer's function", "5 error time.AfterFunc +2 time.Sleep", "func late() { time.Sleep(1) }\nfunc Run() { time.AfterFunc(1, late) }"},
		{"one function's files", "5 error os.Stat +6 os.Remove; 7 error time.Sleep", "func Run() {\nos.Stat(\"a\")\nos.Remove(\"a\")\ntime.Sleep(1) }"},
		{"one function's clocks", "5 error time.Now; 6 error time.Now", "func Run() (a, b time.Time) {\na = time.Now()\nb = time.Now(); return }"},
		{"a library's request", "4 error dep.Fetch +4 time.Sleep", "func Run() { dep.Fetch() }"},
		{"a library's two faults", "4 error dep.Roll; 4 error dep.Roll", "func Run() { dep.Roll() }"},
		{"a library's reader", "5 error dep.Open", "func Run(b []byte) {\ndep.Open()\nvar r io.Reader = bytes.NewReader(b); r.Read(b) }"},
		{"a library's call through an interface", "2 error os.Getpid", "type e struct{}; func (e) Error() string { return fmt.Sprint(os.Getpid()) }\nfunc Run() { dep.Show(e{}) }"},
		{"an ignored call through an interface", "", "type e struct{}; func (e) Error() string { return fmt.Sprint(os.Getpid()) }\nfunc Run() {\ndep.Show(e{}) //assay:ignore det/process a test\n}"},
		{"one setter", "4 warning read of p.a +5 read of p.b", "var a, b int; func Set() { a, b = 1, 2 }\n" + flow + "_ = a\n_ = b }"},

		{"a replica's database", "", fsm + "return f.db.Update(func() {}) }"},
		{"a clock in its transaction", "3 error time.Now", fsm + "return f.db.Update(func() { _ = time.Now().Unix() > 0; f.kv.Set(&buntdb.SetOptions{}) }) }"},
		{"an entry that lapses", "3 error buntdb.SetOptions.TTL", fsm + "f.kv.Set(&buntdb.SetOptions{TTL: 1}); return nil }"},
		{"another root's database", "4 error bbolt.DB.Update", "func Run(db *bbolt.DB) { db.Update(func() {}) }"},
		{"a replica's own files", "3 warning os.WriteFile +4 os.ReadFile", fsm + "os.WriteFile(\"a\", nil, 0); return load() }\nfunc load() any { b, _ := os.ReadFile(\"a\"); return b }"},
		{"a file that a replica only reads", "3 error os.ReadFile", fsm + "b, _ := os.ReadFile(\"a\"); return b }"},

		{"an activity through a wrapper", "", activity + "{ workflow.ExecuteActivity(c, a) }\n" + flow + "run(fetch, c) }"},
		{"a wrapper that asserts and calls", "2 error os.Getpid", activity + "{ a.(func() int)() }\n" + flow + "run(fetch, c) }"},
		{"a wrapper that reflects", "2 error os.Getpid", activity + "{ reflect.ValueOf(a).Call(nil) }\n" + flow + "run(fetch, c) }"},
		{"a command that a replay skips", "3 error workflow.IsReplaying", flow + "if !workflow.IsReplaying(c) { workflow.ExecuteActivity(c, 1) } }"},
		{"a log that a replay skips", "", flow + "if !workflow.IsReplaying(c) { log.Print(1) } }"},

		{"a cancel function is no other", "", "var later = func() { time.Sleep(1) }\nfunc Run(stop context.CancelFunc) any { stop(); return &later }"},
		{"a cancel function of our own", "4 error time.Sleep", "func Run() { var stop context.CancelFunc = func() { time.Sleep(1) }; stop() }"},
		{"a fractional power", "4 warning math.Pow", "func Run(x float64) float64 { return math.Pow(x, 0.9) + math.Sqrt(x) }"},
		{"whole powers", "", "func Run(x float64, n int) float64 { e := float64(n); return math.Pow(x, e) + math.Pow(x, 3) }"},
		{"a workflow's logarithm", "", flow + "workflow.ExecuteActivity(c, math.Log(3)) }"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := world{}
			w.add(t, raft, `type Log struct{}`)
			w.add(t, "go.etcd.io/bbolt", `type DB struct{}; func (*DB) Update(f func()) error { time.Sleep(1); f(); return nil }`)
			w.add(t, buntdb, `type Tx struct{}; type SetOptions struct{ TTL int }; func (*Tx) Set(*SetOptions) { time.Sleep(1) }`)
			w.add(t, "go.temporal.io/sdk/workflow", `type Context interface{ Done() }; func ExecuteActivity(Context, any) {}; func IsReplaying(Context) bool { return false }`)
			w.add(t, "example.com/dep", `func Fetch() { time.Sleep(1); os.Remove("a") }; func Roll() int { time.Sleep(1); return rand.Int() }
				func Open() io.Reader { f, _ := os.Open("a"); return f }; func Show(e error) string { return e.Error() + e.Error() }`)
			result := Scan([]*Package{w.add(t, "p", c.source)}, Options{Load: func(path string) *Package { return w[path] }})
			if got := folded(result); got != c.want || len(result.Roots) != 1 {
				t.Errorf("got %q, want %q, from %v", got, c.want, result.Roots)
			}
		})
	}
}
