package jsscan_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/jsscan"
	"github.com/assay-dev/assay/internal/read/tree"
)

func scan(t *testing.T, files map[string]string, opts jsscan.Options, roots ...string) detrule.Result {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	root, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	return jsscan.Scan(root, roots, opts)
}

// found lists a file's findings as "rule operation", with "@line" after the first line.
func found(t *testing.T, name, text string, opts jsscan.Options) string {
	t.Helper()
	result := scan(t, map[string]string{name: text}, opts, name)
	if len(result.Skips) > 0 {
		t.Errorf("%s: %v", text, result.Skips)
	}
	var all []string
	for _, f := range result.Findings {
		one := strings.TrimPrefix(f.Rule, "det/") + " " + f.Subject
		if f.Line > 1 {
			one += fmt.Sprint("@", f.Line)
		}
		all = append(all, one)
	}
	return strings.Join(all, "; ")
}

func expect(t *testing.T, name string, opts jsscan.Options, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := found(t, name, c[0], opts); got != c[1] {
			t.Errorf("%s, %+v:\n%s\n got %q\nwant %q", name, opts, c[0], got, c[1])
		}
	}
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestImpureOperations(t *testing.T) {
	cases := [][2]string{
		{`Math.random()`, "random Math.random"},
		{`Math["random"]()`, "random Math.random"},
		{"Math?.[`random`]?.()", "random Math.random"},
		{`const {random} = Math; random()`, "random Math.random"},
		{`const {Date: {now: n}} = globalThis`, "clock Date.now"},
		{"const {Date: D} = window;\nnew D()", "clock new Date@2"},
		{"function f() { return M.random() }\nconst M = Math", "random Math.random"},
		{`function f(m = Math) { return m.random() }`, "random Math.random"},
		{`function f({m = Math}) { return m.random() }`, "random Math.random"},
		{`const g = typeof x ? window : globalThis; g.self.fetch(u)`, "network fetch"},
		{`globalThis.Date.now()`, "clock Date.now"},
		{`window["setTimeout"](f)`, "timer setTimeout"},
		{`setInterval(f); setImmediate(f)`, "timer setInterval; timer setImmediate"},
		{`x = new Date`, "clock new Date"},
		{`x = Date(1)`, "clock Date()"},
		{`x = new Date(2020, 1)`, "time-zone new Date"},
		{`x = new Date("2020-01-01T10:00")`, "time-zone new Date"},
		{`x = new Date("2020-01-01 10:00 pm")`, "time-zone new Date"},
		{`x = new Date("March 7, 2020")`, "time-zone new Date"},
		{`x = Date.parse("2020/03/07")`, "time-zone Date.parse"},
		{`x = false && Date.now()`, "clock Date.now"},
		{`x = 0&&Date.now(); y = true
|| fetch(u)`, "clock Date.now; network fetch@2"},
		{`if (false) Date.now()`, "clock Date.now"},
		{"x = `a${`b${Date.now()}`}c`", "clock Date.now"},
		{`x = a / b + Date.now() / c`, "clock Date.now"},
		{`x = {fetch}`, "network fetch"},
		{`new XMLHttpRequest(); new WebSocket(u)`, "network XMLHttpRequest; network WebSocket"},
		{`performance.now()`, "clock performance.now"},
		{`x = process.env.NODE_ENV`, "environment process.env"},
		{`x = import.meta.env.MODE`, "environment import.meta.env"},
		{`process.hrtime.bigint(); process.nextTick(f)`, "clock process.hrtime; timer process.nextTick"},
		{`const fs = require("fs")`, "file module fs"},
		{`import fs from "fs"`, "file module fs"},
		{`import {readFile} from "node:fs/promises"; readFile(p)`, "file module fs"},
		{`export * from "fs"`, "file module fs"},
		{`import("fs").then(f)`, "file module fs"},
		{`import {createRequire} from "module"; const require = createRequire(u); require("net")`, "network module net"},
		{"import {randomUUID as id} from 'node:crypto';\nid()", "random crypto.randomUUID@2"},
		{"import * as c from 'crypto';\nc.webcrypto.getRandomValues(a)", "random crypto.getRandomValues@2"},
		{`const {randomBytes} = require("crypto")`, "random crypto.randomBytes"},
		{`export {randomInt} from "crypto"`, "random crypto.randomInt"},
		{`import {performance as p} from "perf_hooks"; p.now()`, "clock performance.now"},
		{`import {setTimeout as sleep} from "timers/promises"; sleep(1)`, "timer setTimeout"},
		{`import os from "os"; os.hostname()`, "environment os.hostname"},
		{`a.localeCompare(b)`, "locale localeCompare"},
		{`d.toLocaleDateString("en")`, "time-zone toLocaleDateString"},
		{`new Intl.Collator()`, "locale Intl.Collator"},
		{`d.getHours()`, "time-zone getHours"},
		{`x = Math.sin(a)`, "float Math.sin"},
		{`Promise.race(all)`, "select Promise.race"},
	}
	for _, name := range []string{"a.js", "a.ts", "a.tsx"} {
		expect(t, name, jsscan.Options{}, cases)
		expect(t, name, jsscan.Options{Strict: true}, cases)
	}
	expect(t, "a.ts", jsscan.Options{}, [][2]string{
		{`(globalThis as any).Date!.now()`, "clock Date.now"},
		{`declare const process: any; x = process.env`, "environment process.env"},
		{`import fs = require("fs")`, "file module fs"},
		{`@dec class A { constructor(@inject() a: B) { Date.now() } }`, "clock Date.now"},
		{`x = (await import("crypto")).randomUUID()`, "random crypto.randomUUID"},
		{`const {randomUUID} = await import("crypto")`, "random crypto.randomUUID"},
		{`import {Stats} from "fs"; let s: Stats`, ""},
	})
}

func TestPureUsesAreReportedOnlyWhenStrict(t *testing.T) {
	for _, c := range [][2]string{
		{`x = Math.max(a, b)`, "strict-math Math.max"},
		{`const {floor} = Math`, "strict-math Math.floor"},
		{`x = Date.UTC(2020, 1)`, "clock Date.UTC"},
		{`x = new Date(ms)`, "clock new Date"},
		{`x = new Date("2020-01-01T10:00Z")`, "clock new Date"},
		{`x = new Date("2020-03-07")`, "clock new Date"},
		{`x = new Date("7 March 2020 GMT+0100")`, "clock new Date"},
		{`x = new Date("7 March 2020 EST")`, "clock new Date"},
		{`x = new Date("2020/03/07 10:00 +0100")`, "clock new Date"},
		{`x = new Date("not a date")`, "clock new Date"},
		{`crypto.createHash("sha256")`, "strict-crypto crypto.createHash"},
		{`f = async x => x`, "strict-concurrency async"},
		{`f = async() => 1`, "strict-concurrency async"},
		{"class A {\nstatic async m() {}\n}", "strict-concurrency async@2"},
		{"x = {\nasync *m() {}\n}", "strict-concurrency async@2"},
		{"export async function f() {\nawait(g)\nfor await (x of y);\n}", "strict-concurrency async; strict-concurrency await@2; strict-concurrency await@3"},
		{`x = [3.14, .5, 1e-3, 1_000.5, 1.0, -2.5]`, "strict-float 3.14; strict-float .5; strict-float 1e-3; strict-float 1_000.5; strict-float 1.0; strict-float 2.5"},
		{`enum E { A = 1.5 }`, "strict-float 1.5"},
		{`x = "function () { [native code] }"`, "native-code [native code]"},
		{`function f() { [native code] }`, "native-code [native code]"},
	} {
		expect(t, "a.ts", jsscan.Options{}, [][2]string{{c[0], ""}})
		expect(t, "a.ts", jsscan.Options{Strict: true}, [][2]string{c})
	}
}

func TestLookalikesRaiseNothing(t *testing.T) {
	for _, text := range []string{
		"// Date.now() 1.5\n/* await fetch(u) */ /*! Math.random() */",
		"x = ['v1.2.3', \"Math.random()\", `await ${a} Date.now()`, /Date.now() [/] await x/, / await 1.5/]",
		`if (a) / await x/.test(b)`,
		`cache.fetch(k); x = {fetch: 1, async: 2, await: 3, setTimeout() {}}; a.await; async(1); y = async + 1`,
		`function f(Date, {Math}) { return Date.now() + Math.random() }`,
		`f(); function f() { fetch(u); function fetch() {} }`,
		`import {fetch} from "./cache"; fetch(k)`,
		`const M = Math; function f(M) { return M.random() }`,
		`function f() { const m = Math } function g(m) { return m.random() }`,
		`function f(m = Math) {} function g(m) { return m.random() }`,
		`import {randomUUID} from "crypto"; x = {randomUUID: 1}; y.randomUUID()`,
		`x = [1n, 100, 1000000, 0xe1, 1e3, 1_000]; y = a instanceof Date`,
		`import type {Stats} from "fs"; type T = 1.5 | typeof fetch; let d: Date`,
		`a.localeCompare(b, "en"); d.toLocaleDateString("en", {timeZone: "UTC"}); d.getUTCHours()`,
		`class Shift { getHours() { return 8 } }; shift.getHours()`,
		`x = <p title="Date.now()">it's await 1.5 Math.random()</p>`,
	} {
		expect(t, "a.tsx", jsscan.Options{Strict: true}, [][2]string{{text, ""}})
	}
}

func TestTextScan(t *testing.T) {
	expect(t, "a.ts", jsscan.Options{Strict: true, Text: true}, [][2]string{
		{"// Math.max Date.now new  Date", "strict-math Math.max; clock Date.now; clock new Date"},
		{"// setTimeout fetch crypto.hash process.hrtime", "timer setTimeout; network fetch; strict-crypto crypto.hash; clock process.hrtime"},
		{"// require('fs')\n// from 'node:fs'", "file module fs; file module fs@2"},
		{"x = 'await async (1.5) [native code]'", "strict-concurrency await; strict-concurrency async; strict-float 1.5; native-code [native code]"},
		{"import fs from 'fs'; x = new Date(1, 2) + 1_000.5 + .5", "file module fs; time-zone new Date; strict-float 1_000.5; strict-float .5"},
		{"// prefetch awaited 1n 100", ""},
	})
}

func TestPositionsSurviveEncodings(t *testing.T) {
	const text = "// é\u2028\nconst s = /é😀/, x = <b a='😀'>{Date.now()}</b>\n//# sourceMappingURL=data:application/json;base64,e30=\n"
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		findings := scan(t, map[string]string{"a.jsx": saved}, jsscan.Options{}, "a.jsx").Findings
		if len(findings) != 1 {
			t.Fatalf("got %v", findings)
		}
		equal(t, []int{2, 31, 39}, []int{findings[0].Line, findings[0].Column, findings[0].EndColumn})
	}
}

func TestImportsAreFollowed(t *testing.T) {
	const bad = "export const v = Date.now()"
	result := scan(t, map[string]string{
		"a.ts": `import type {T} from "./types"
import {type U} from "./types"
import {V} from "./types"
import {v} from "./lib"
import "./broken.js"
import pad from "left-pad"
import "./gone"
import "../outside"
import "./data.json"
export type {W} from "./types"
let x: V = pad(v, import(name))`,
		"b.cjs":         `require("./lib/index.ts")`,
		"types.ts":      bad,
		"data.json":     "{}",
		"broken.ts":     "\nlet = = 1",
		"lib/index.ts":  "import '../a'\nexport * from './clock.js'",
		"lib/clock.tsx": "\n\n" + bad,
	}, jsscan.Options{}, "b.cjs", "a.ts")
	if len(result.Findings) != 1 {
		t.Fatalf("got %v", result.Findings)
	}
	equal[any](t, detrule.Data{Roots: []string{"a.ts", "b.cjs"}, Operation: "Date.now", Path: []detrule.Step{
		{Func: "x", Path: "a.ts", Line: 11}, {Func: "v", Path: "lib/clock.tsx", Line: 3},
	}}, result.Findings[0].Data)
	var lines []int
	for _, u := range result.Unresolved {
		lines = append(lines, u.Line)
	}
	equal(t, []int{6, 7, 8, 11}, lines)
	equal(t, `[{broken.ts it does not parse: line 2: Unexpected "="}]`, fmt.Sprint(result.Skips))
}

func TestDeepNestingIsRefused(t *testing.T) {
	result := scan(t, map[string]string{"a.js": strings.Repeat("[", 1<<20), "b.js": "Date.now()"}, jsscan.Options{}, "a.js", "b.js")
	equal(t, "[{a.js its brackets nest more than 10000 deep}]", fmt.Sprint(result.Skips))
	equal(t, 1, len(result.Findings))
}

func TestIgnoreComments(t *testing.T) {
	expect(t, "a.tsx", jsscan.Options{}, [][2]string{
		{"Date.now() //assay:ignore det/clock for the log\nDate.now()", "clock Date.now@2"},
		{"// assay:ignore det/clock for the log\n// more\nDate.now()\nDate.now()", "clock Date.now@4"},
		{"x = <p>\n{/* assay:ignore det/* shown only */}\n{Date.now()}</p>", ""},
		{"//assay:ignore det/file fixed input\nimport {\na\n} from 'fs'", ""},
		{"Date.now() //assay:ignore det/random wrong rule", "clock Date.now"},
		{"Date.now() //assay:ignore det/clock", "clock Date.now"},
		{"f(Date.now(), '//assay:ignore det/clock in a string')", "clock Date.now"},
		{"x = `\n//assay:ignore det/clock in a template\n${Date.now()}`", "clock Date.now@3"},
	})
}

func TestIsMarked(t *testing.T) {
	for text, want := range map[string]bool{
		"//assay:deterministic\n":            true,
		"/**\n * assay:deterministic\n */":   true,
		"/* assay:deterministic */ let = =":  true,
		"x = '//assay:deterministic '":       false,
		"x = `\n//assay:deterministic\n`":    false,
		"// write //assay:deterministic too": false,
	} {
		file, err := tree.Decode("a.ts", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := jsscan.IsMarked(file); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
