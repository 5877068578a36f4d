package jsscan_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/jsscan"
)

var wanted = regexp.MustCompile(`// (error|warning) ([a-z-]+)$`)

// verify scans an archive. Files named root.* are roots, and the rest are searched for workflows.
// There must be a finding on each line that ends in "// SEVERITY RULE", and no other.
func verify(t *testing.T, archive string) detrule.Result {
	t.Helper()
	files := map[string]string{}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		files[f.Name] = string(f.Data)
	}
	var roots, want, got []string
	var opts jsscan.Options
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.Contains(name, "root.") {
			roots = append(roots, name)
		} else if jsscan.IsSource(name) && jsscan.MayHoldWorkflow(name, []byte(files[name])) {
			opts.Workflows = append(opts.Workflows, name)
		}
		for n, line := range strings.Split(files[name], "\n") {
			if m := wanted.FindStringSubmatch(line); m != nil {
				want = append(want, fmt.Sprintf("%s:%d %s det/%s", name, n+1, m[1], m[2]))
			}
		}
	}
	result := scan(t, files, opts, roots...)
	for _, f := range result.Findings {
		got = append(got, fmt.Sprintf("%s:%d %s %s", f.Path, f.Line, f.Severity, f.Rule))
	}
	slices.Sort(want)
	slices.Sort(got)
	equal(t, want, got)
	equal(t, 0, len(result.Skips))
	return result
}

func TestOnlyWhatIsReachedIsReported(t *testing.T) {
	verify(t, `
-- root.ts --
import {used, Dice, table, whole, seed, day} from "./lib"
import * as ns from "./ns"
import legacy from "./legacy.cjs"
const {one} = require("./other.cjs")
export const f = (k) => [used(), new Dice().roll(), table.a(), whole[k](), seed, ns.a(), legacy.a(), one(), day(0)]
export const g = () => day() // error clock
-- lib/index.ts --
export * from "left-pad"
export * from "./all"
export {inner as used} from "./all"
-- lib/all.ts --
import fs from "fs"
import dayjs from "dayjs"
export {dayjs as day}
export function inner() { return helper() }
function helper() {
  const idle = () => Date.now()
  return Math.random() // error random
}
export const unused = () => fs.readFileSync(Date.now())
export class Dice {
  made = Date.now() // error clock
  roll() { return this.#draw() }
  #draw() { return Math.random() } // error random
  save() { return fetch("u") }
}
export const table = {
  a: () => Date.now(), // error clock
  b() { return Date.now() },
}
export const whole = {
  c() { return Date.now() }, // error clock
}
export let seed
function init() { seed = Date.now() } // error clock
init()
setInterval(unused, 1)
-- ns.ts --
export const a = () => Date.now() // error clock
export const b = () => Date.now()
-- legacy.cjs --
exports.a = () => Date.now() // error clock
exports.b = () => Date.now()
-- other.cjs --
function one() { return Date.now() } // error clock
function two() { return Date.now() }
module.exports = {one, two}
`)
}

func TestAliasesAndWorkspaces(t *testing.T) {
	result := verify(t, `
-- package.json --
{"workspaces": ["apps/*"]}
-- pnpm-workspace.yaml --
packages: ["packages/**", "!packages/old"]
-- tsconfig.base.json --
{"compilerOptions": {"baseUrl": ".", /* a comment */ "paths": {"@/*": ["none/*", "lib/*"], "@/deep/*": ["deep/*"],}}}
-- apps/a/tsconfig.json --
{"extends": ["@tsconfig/node22", "../../tsconfig.base", "./tsconfig.json"]}
-- apps/a/package.json --
{"name": "a", "imports": {"#in/*": "./in/*.js"}}
-- apps/a/root.ts --
import a from "@/a"; import b from "@/deep/b"; import c from "lib/c"; import d from "#in/d"
import e from "@acme/core"; import f from "@acme/core/sub"
import g from "old"
export default [a, b, c, d, e, f, g]
-- examples/x/package.json --
{"dependencies": {"@acme/core": "1.0.0"}}
-- examples/x/root.ts --
import e from "@acme/core"; e()
-- broken/tsconfig.json --
{
-- broken/root.ts --
import a from "@/a"; a()
-- lib/a.ts --
export default Date.now() // error clock
-- deep/b.ts --
export default Date.now() // error clock
-- lib/c.ts --
export default Date.now() // error clock
-- apps/a/in/d.ts --
export default Date.now() // error clock
-- packages/core/package.json --
{"name": "@acme/core", "exports": {".": {"types": "./dist/main.d.ts", "import": "./dist/main.js"}, "./*": "./src/more/*.ts"}}
-- packages/core/src/main.ts --
export default Date.now() // error clock
-- packages/core/src/more/sub.ts --
export default Date.now() // error clock
-- packages/old/package.json --
{"name": "old"}
-- packages/old/index.ts --
export default Date.now()
`)
	const outside = "the package's source is not in this repository's workspace"
	equal(t, []detrule.Unresolved{
		{Path: "apps/a/root.ts", Line: 3, Call: `import "old"`, Reason: outside},
		{Path: "broken/root.ts", Line: 1, Call: `import "@/a"`, Reason: "broken/tsconfig.json is not valid"},
		{Path: "examples/x/root.ts", Line: 1, Call: `import "@acme/core"`, Reason: outside},
	}, result.Unresolved)
}

func TestPackagesPowersAndLogs(t *testing.T) {
	result := verify(t, `
-- root.ts --
import {v4, v5} from "uuid"; import {nanoid} from "nanoid"; import _ from "lodash"; import sample from "lodash/sample"
import dayjs from "dayjs"; import {DateTime} from "luxon"; import {isPast, addDays} from "date-fns"; import axios from "axios"
v4() // error random
nanoid(8) // error random
_.shuffle(a) // error random
_.chain(a).shuffle().value() // error random
sample(a) // error random
_.uniqueId() // error global-state
dayjs().add(1, "day") // error clock
dayjs(a).fromNow() // error clock
dayjs(a).format("L") // warning time-zone
DateTime.now() // error clock
isPast(a) // error clock
axios.get(a) // error network
x = [v5(a, b), _.sortBy(a), dayjs(a).utc().format(), dayjs.utc(a).hour(), addDays(a, 1), axios.isAxiosError(a)]
x = Math.pow(1.5, a) // error float
x = a.b ** (1 / 3) // error float
x = a ** b // warning float
x **= 1 + a / 365 // error float
x **= 2
console.log(await bank.charge(Date.now())) // error clock
await logger.info(await bank.balance(), Date.now())
x = Math.exp(a) // error float
x = [2 ** a, a ** 2, (a / 2) ** 2, 10n ** a, BigInt(a) ** b, Math.pow(2, a), a * b, 1.5 * a ** 2]
export function timed() {
  const start = Date.now()
  const took = Math.round(Date.now() - start)
  console.log("took", {took}, new Date().toISOString())
  const both = Date.now() // error clock
  const sent = send(Date.now()) // error clock
  logger.info(both, sent)
  return both
}
`)
	equal(t, 0, len(result.Unresolved))
}

func TestModuleState(t *testing.T) {
	verify(t, `
-- root.ts --
import {shared} from "./state"
let next = 0, calls = 0, lazy, last, first
const seen = new Set(), memo = new Map(), counts = new Map(), table = {}, registry = new Map()
for (const k of keys) table[k] = 1
function register(k) { registry.set(k, 1) }
register("a")
export const id = () => next++ // error global-state
export function once(k) {
  if (seen.has(k)) return
  seen.add(k) // error global-state
}
export function count(k) {
  counts.set(k, (counts.get(k) ?? 0) + 1) // error global-state
  return counts.get(k)
}
export function delta(n) {
  const d = n - last
  last = n // warning global-state
  return d
}
export function sticky(n) { return first ??= n } // warning global-state
export function bump() { return ++shared.n } // error global-state
export class Unit {
  static made = 0
  id() { return Unit.made++ } // error global-state
}
export function pure(k) {
  calls++
  console.log(calls)
  if (!lazy) lazy = build()
  if (!memo.has(k)) memo.set(k, slow(k))
  let next = 0
  return [lazy, memo.get(k), table[k], registry.get(k), next++]
}
-- state.ts --
export const shared = {n: 0}
`)
}

func TestTemporal(t *testing.T) {
	result := verify(t, `
-- flows.ts --
import * as wf from "@temporalio/workflow"
import {v4} from "uuid"; import {shuffle} from "lodash"; import dayjs from "dayjs"
import {Activities} from "./activities"
import {status, stop, draw} from "./shared"
const {charge} = wf.proxyActivities<Activities>({})
let n = 0
export async function order() {
  wf.setHandler(status, () => draw())
  wf.setHandler(stop, () => wf.uuid4())
  wf.setHandler(wf.defineUpdate("u"), () => Math.random(), {
    validator: () => wf.uuid4(), // error random
  })
  await Promise.race([charge(Date.now(), Math.random(), shuffle(a), dayjs(), n++, Math.sin(a)), new Promise(r => setTimeout(r))])
  v4() // error random
  await fetch(u) // error network
  wf.workflowInfo().unsafe.now() // error clock
  return process.env.A // error environment
}
-- shared.ts --
import {defineQuery, defineSignal} from "@temporalio/workflow"
export const status = defineQuery("s"), stop = defineSignal("t")
export const draw = () => Math.random() // error random
-- activities.ts --
import {ApplicationFailure} from "@temporalio/workflow"
export async function charge() { await fetch(u); throw new ApplicationFailure() }
-- worker.ts --
Worker.create({workflowsPath: require.resolve("./all"), id: Date.now()})
-- all.ts --
export * from "./flows"
export const bare = async () => performance.now() // error clock
-- flows.test.ts --
import {sleep} from "@temporalio/workflow"
export async function f() { await sleep(fetch(u)) }
`)
	equal(t, []string{"flows.ts#order", "all.ts#bare"}, result.Roots)
}

func TestInngest(t *testing.T) {
	const file = `
import {inngest} from "./client"
import {db} from "./db"
import fs from "fs"
const key = process.env.KEY
if (!key) warn()
const load = () => fs.readFileSync(Math.random())
export const f = inngest.createFunction({id: "f"}, {event: "e"}, async ({step}) => {
  const local = () => Date.now()
  const id = await step.run("id", () => crypto.randomUUID() + local())
  await step.run("load", load)
  await step.sendEvent("send", {at: Date.now(), key})
  await step.run("a" + Date.now(), () => Date.now()) // error clock
  await db.user.findMany() // error network
  await step.run("db", async () => await db.user.findMany())
  if (!process.env.KEY) throw new Error()
  if (process.env.FAST) return // warning environment
  let total, scratch
  await step.run("sum", () => {
    total = 1 // error global-state
    scratch = 1
  })
  if (step) { await step.run("x", local) } else { Math.random() }
  await Promise.race([step.sleep("s", "1m"), step.waitForEvent("w", {})])
  return total
})
-- client.ts --
export const inngest = new Inngest()
-- db.ts --
import {PrismaClient} from "@prisma/client"
export const db = globalThis.db ?? new PrismaClient()
`
	equal(t, []string{"f.ts#f"}, verify(t, "-- f.ts --\nserve(Date.now())"+file).Roots)
	equal(t, []string{"root.ts"}, verify(t, "-- root.ts --"+file).Roots)
}

func TestOneFindingForEachMissingStep(t *testing.T) {
	result := verify(t, `
-- f.ts --
inngest.createFunction({id: "f"}, {}, async ({step, publish}) => {
  const id = Date.now() + "-" + Math.random() // error clock
  const now = new Date() // error clock
  const day = now.toLocaleDateString()
  other.toLocaleDateString() // error locale
  await fetch(a) //assay:ignore det/network safe to repeat
  await fetch(b) // error network
  await fetch(c)
  const progress = {id, at: Date.now()}
  await publish(progress)
  return id
})
`)
	var messages []string
	for _, f := range result.Findings {
		messages = append(messages, f.Message)
	}
	equal(t, []string{
		"Date.now reads the clock; also Math.random at line 2",
		"new Date reads the clock; also toLocaleDateString at line 4",
		"toLocaleDateString uses the machine's locale",
		"fetch uses the network; also fetch at line 8",
	}, messages)
}

func TestServicesAndWrappersOfSteps(t *testing.T) {
	result := verify(t, `
-- jobs.ts --
import type {Mailer} from "./mailer"
import {durable, retry} from "./steps"
export class Jobs {
  constructor(private readonly mailer: Mailer, private inngest: Inngest) {}
  stamp() { return Date.now() } // error clock
  idle() { return Date.now() }
  make() {
    return this.inngest.createFunction({id: "f"}, {}, async ({step}) => {
      await this.mailer.send(this.stamp())
      await step.run("later", () => this.mailer.later())
      await durable(step, "id", () => Math.random())
      await retry("id", () => Math.random()) // error random
      for (const agent of agents) await agent.think()
      return agents.map(name)
    })
  }
}
-- mailer.ts --
export class Mailer {
  send() { return fetch(u) } // error network
  later() { return new WebSocket(u) }
}
-- steps.ts --
export const durable = (step, id, work) => step.run(id, async () => work())
export function retry(id, work) { return work() }
-- root.ts --
export async function again({step}) {
  await step.run("a", () => queue(again))
  return Date.now() // error clock
}
`)
	equal(t, []detrule.Unresolved{{Path: "jobs.ts", Line: 13, Call: "agent.think", Reason: "the value's class is not known"}}, result.Unresolved)
}

func TestLongLivedObjects(t *testing.T) {
	verify(t, `
-- root.ts --
import {Ids, ids} from "./ids"
export const a = () => ids.take() // error global-state
export const b = () => ids.format(1)
export const c = () => new Ids().take()
-- ids.ts --
export class Ids {
  n = 0
  calls = 0
  take() { this.n += 1; return this.n }
  format(n) { this.calls++; return String(n) }
}
export const ids = new Ids()
`)
}

func TestRestateAndDBOS(t *testing.T) {
	result := verify(t, `
-- r.ts --
import * as restate from "@restatedev/restate-sdk"
const named = async (ctx) => Math.random() // error random
export const cart = restate.object({name: "cart", handlers: {
  named,
  async add(ctx: restate.ObjectContext) {
    await ctx.run(() => fetch(u))
    await ctx.run("id", () => crypto.randomUUID())
    ctx.set("at", [await ctx.date.now(), ctx.rand.uuidv4()])
    await Promise.race([a, b]) // warning select
    await ctx.sleep(Date.now()) // error clock
  },
}})
restate.serve({port: Math.random()})
-- b.ts --
import {DBOS} from "@dbos-inc/dbos-sdk"
export class Shop {
  @DBOS.step()
  static async pay() { return fetch(u) }
  static helper() { return Date.now() } // error clock
  static idle() { return Date.now() }
  @DBOS.workflow()
  static async checkout() { await Shop.pay(); await DBOS.now(); return this.helper() }
}
async function draw() { return Math.random() }
const drawStep = DBOS.registerStep(draw)
async function flow() {
  await drawStep()
  await DBOS.runStep(() => Date.now(), {name: "now"})
  return Math.random() // error random
}
export const run = DBOS.registerWorkflow(flow)
`)
	equal(t, []string{"b.ts#checkout", "b.ts#flow", "r.ts#named", "r.ts#add"}, result.Roots)
}

func TestLongLivedClosures(t *testing.T) {
	verify(t, `
-- root.ts --
import {counter, generator, store, memoize} from "./make"
const next = (() => { let n = 0; return () => ++n })()
const other = counter(), draw = generator(7), ids = store(), square = memoize((n) => n * n)
const first = other()
export const a = () => next() // error global-state
export const b = () => other() // error global-state
export const c = () => draw() // error global-state
export const d = () => ids.take() // error global-state
export const e = () => [ids.format(1), square(2), counter()(), first]
-- make.ts --
export function counter() { let unused, n = 0; return function () { n += 1; return n } }
export const generator = (seed) => () => (seed = seed * 48271 % 2147483647)
export function store() {
  let n = 0, calls = 0
  function take() { return n++ }
  return {take, format(id) { calls++; return String(id) }}
}
export function memoize(f) {
  const known = new Map()
  let steps = 0
  for (const _ of f.name) steps++
  return (k) => { if (!known.has(k)) known.set(k, f(k)); return known.get(k) + steps }
}
`)
}

func TestOtherNamesForSteps(t *testing.T) {
	verify(t, `
-- f.ts --
import * as steps from "./tools"
import {Runner, shared} from "./tools"
class Job {
  own(id, work) { return this.step.run(id, () => tracer.span("x", () => work())) }
  start() {
    return inngest.createFunction({id: "f"}, {}, async ({step: s}) => {
      const runner = new Runner(s)
      await s.run("a", () => Date.now())
      await this.own("b", () => Date.now())
      await runner.durable("c", () => Date.now())
      await shared.durable("d", () => Date.now())
      await steps.once(s, () => Date.now())
      await runner.retry("e", () => Date.now()) // error clock
    })
  }
}
-- tools.ts --
export class Runner {
  durable(id, work) { return this.step.run(id, work) }
  retry(id, work) { return work() }
}
export const shared = new Runner()
export const once = (tools: GetStepTools<App>, work) => tools.run("once", work)
-- model.ts --
import Redis from "ioredis"
const redis = new Redis()
inngest.createFunction({id: "m"}, {}, async ({step}) => {
  await Promise.all([step.sleep("s", 1), redis.get("k")]) // error network
  if (global.EventSource === undefined) global.EventSource = Polyfill
  if (step) { await step.ai.infer("a", {}) } else { await fetch(u) }
  const id = step ? await step.ai.wrap("b", draw) : Math.random()
  return !step ? id : Date.now() // error clock
})
-- r.ts --
import {service, type ObjectContext} from "@restatedev/restate-sdk"
service({name: "r", handlers: {add: (c: ObjectContext) => c.run(() => Date.now())}})
`)
}

func TestElementsOfTypedCollections(t *testing.T) {
	result := verify(t, `
-- f.ts --
import type {Agent, Tool} from "./agent"
export function serve(agents: Agent[], tools: ReadonlyArray<Tool>) {
  for (const agent of agents) inngest.createFunction({id: "a"}, {}, async ({step}) => {
    await Promise.all(tools.map(async (tool) => await tool.use()))
    return agent.think()
  })
}
-- agent.ts --
export class Agent {
  think() { return Math.random() } // error random
  idle() { return Date.now() }
}
export class Tool {
  use() {
    const year = day.getFullYear() // warning time-zone
    return [year, day.getMonth()]
  }
}
`)
	equal(t, 0, len(result.Unresolved))
}

func TestRestateDecorators(t *testing.T) {
	result := verify(t, `
-- pay.ts --
import {Service, Handler, RestateContext} from "nestjs-restate"
@Service("pay")
export class Pay {
  constructor(private readonly ctx: RestateContext) {}
  @Handler()
  async charge() {
    await this.ctx.run("id", () => Math.random())
    return this.stamp()
  }
  stamp() { return Date.now() } // error clock
  @Cron()
  idle() { return Date.now() }
}
`)
	equal(t, []string{"pay.ts#charge"}, result.Roots)
	equal(t, 0, len(result.Unresolved))
}

func TestObjectsThatAreOnlyInspected(t *testing.T) {
	verify(t, `
-- flow.ts --
import {inngest} from "./client"
import {register} from "elsewhere"
import {KINDS, SHORT, mailer, tools, plugins, picked, built, makeClock, find, spare} from "./lib"
inngest.createFunction({id: "a"}, {}, async ({event, step}) => {
  const kind = KINDS[event.data.kind]
  if (!kind || !SHORT[event.data.kind] || !mailer.send || mailer.host) return
  await step.run(kind.label, () => [kind.load(), mailer.send(), SHORT.a.load()])
  const chosen = event.data.kind ? find(event.data.kind) ?? mailer : undefined
  if (chosen) await step.run("chosen", () => register(chosen))
  register(event.data.kind ? spare : undefined)
  const {stamp} = makeClock()
  register(tools)
  register(plugins.inner)
  picked[event.data.kind]()
  return [kind.title(), mailer.sign(), stamp(), built.id, built.age]
})
-- lib.ts --
function loadA() { return fetch("a") }
export const KINDS = {
  a: {label: "a", load: loadA,
    title: () => Date.now()}, // error clock
  "b-c": {label: "b", load() { return fetch("b") }},
}
export const SHORT = {a: {load: KINDS["b-c"].load}}
export function find(kind) { return KINDS[kind] }
export const spare = {go: () => Date.now()} // error clock
const transport = makeTransport()
function makeTransport() { return {post: () => fetch("t")} }
export const mailer = wrap(transport)
function wrap(t) { return makeMailer(t) }
function makeMailer(t) {
  const self = {
    send: async () => t.post(Date.now()),
    sign() { return self.salt() },
    salt: () => Math.random(), // error random
  }
  return self
}
export const makeClock = () => ({
  stamp: () => Date.now(), // error clock
  wait: () => setTimeout(f, 1),
})
const makeTools = () => ({handler: () => Date.now()}) // error clock
export const tools = makeTools()
export const plugins = {
  inner: {deep: {hook: () => Date.now()}}, // error clock
  other: {hook: () => Date.now()},
}
const makePicked = () => ({any: () => Date.now()}) // error clock
export const picked = makePicked()
function build() {
  return {
    id: Math.random(), // error random
    get age() { return Date.now() }, // error clock
  }
}
export const built = build()
`)
}

func TestClients(t *testing.T) {
	result := verify(t, `
-- flow.ts --
import {createClient} from "@supabase/supabase-js"
import {ObjectId} from "mongodb"
import {inngest, convex, crm, getDB, own} from "./clients"
inngest.createFunction({id: "a"}, {}, async ({event, step, db, services}) => {
  const base = createClient("u", "k"), unused = 1
  const id = new ObjectId(event.data.id)
  const store = getDB()
  await base.from("jobs").select() // error network
  await store.user.count() // error network
  await getDB().user.count() // error network
  await convex.query("q") // error network
  await crm.contacts.list() // warning network
  await inngest.send({name: "e"}) // error network
  await db.user.findMany() // warning network
  await services.mail.deliver()
  await own.add(1)
  await step.run("s", () => store.user.count())
  return id.toHexString()
})
-- clients.ts --
import {Inngest} from "inngest"
import {PrismaClient} from "@prisma/client"
import {ConvexHttpClient} from "convex/browser"
import {CrmClient} from "crm"
import {OwnClient} from "./own"
export const inngest = new Inngest({middleware: [() => Date.now()]})
export const convex = new ConvexHttpClient("u"), crm = new CrmClient(), own = new OwnClient()
let held
export function getDB() { held ??= new PrismaClient(); return held }
-- sandboxed.ts --
import {sleep} from "@temporalio/workflow"
import {ActivityClient} from "shim"
export async function flow() { const c = new ActivityClient(); await sleep(1); await c.call() }
-- own.ts --
export class OwnClient { async add(n) { return n + 1 } }
`)
	var calls []string
	for _, u := range result.Unresolved {
		if !strings.HasPrefix(u.Call, "import") {
			calls = append(calls, u.Call)
		}
	}
	equal(t, []string{"mail.deliver", "id.toHexString"}, calls)
}

func TestTimesAndVariablesAroundSteps(t *testing.T) {
	verify(t, `
-- flow.ts --
inngest.createFunction({id: "a"}, {}, async ({step}) => {
  const now = new Date()
  const end = new Date(Date.UTC(now.getUTCFullYear(), 0))
  await log.info("start", {now})
  await step.run("next", () => due(now, end))
  const start = Date.now() // error clock
  await step.sleep("nap", "1h")
  await step.run("later", () => Date.now() - start)
  const both = Date.now() // error clock
  await step.run("one", () => both)
  await step.run("two", () => both)
  const looped = Date.now() // error clock
  for (const n of [1, 2]) await step.run("loop" + n, () => looped)
  const mapped = Date.now() // error clock
  await Promise.all([1, 2].map((n) => step.run("map" + n, () => mapped)))
  const helped = Date.now() // error clock
  await helper(step)
  await step.run("helped", () => helped)
  const named = Date.now() // error clock
  await step.run("id" + named, () => named)
  const key = "k" + Date.now()
  const {sub} = await import("./sub")
  try { if (sub) await step.run("tried", () => key) } catch {}
  const again = Date.now() // error clock
  while (sub) { if (sub) { await step.run("again", () => again) } }
  const stamps = [{at: Date.now()}] // error clock
  stamps.push({at: new Date().toISOString()})
  stamps.push({until: Date.now()}) // error clock
  const errors = []
  await step.run("x", () => { errors.push(1) }) // error global-state
  await step.run("y", () => { errors.push(2) })
  return errors
})
-- dbos.ts --
import {DBOS} from "@dbos-inc/dbos-sdk"
DBOS.registerWorkflow(async (items) => {
  await Promise.all(items.map(async (i) => { await DBOS.runStep(() => i) }))
  await Promise.all(items.map(async (i) => { await DBOS.runStep(() => i); await DBOS.runStep(() => i) })) // warning select
})
`)
}

func TestNamedBodiesOfWrappedSteps(t *testing.T) {
	verify(t, `
-- flow.ts --
const durably = (body, step) => step.run("s", () => body())
const plainly = (body, step) => body()
inngest.createFunction({id: "a"}, {}, async ({step}) => {
  const kept = () => Math.random()
  const lost = () => Math.random() // error random
  const post = () => fetch("u")
  await (step?.run("post", post) ?? post())
  await (step.run("none", post) ?? fetch("v")) // error network
  return [await durably(kept, step), await plainly(lost, step)]
})
`)
}

func TestTablesOfModulesAndOfLocalFunctions(t *testing.T) {
	verify(t, `
-- flow.ts --
import * as chat from "./chat"
const CHANNELS = {chat}
function makeStore() {
  const save = () => Date.now() // error clock
  function wipe() { return Date.now() }
  return {save, wipe}
}
const store = makeStore()
inngest.createFunction({id: "a"}, {}, async ({event, step}) => {
  const channel = CHANNELS[event.data.channel]
  await step.run("s", () => [channel.setUp(), store.wipe()])
  return [channel.reply(), store.save(), register(channel.hooks)]
})
-- chat.ts --
function send() { return Date.now() } // error clock
export {send as reply}
export function setUp() { return fetch("u") }
export const hooks = {on: () => Math.random()} // error random
`)
}

func TestTimesThatOnlyLabelARecord(t *testing.T) {
	verify(t, `
-- flow.ts --
inngest.createFunction({id: "a"}, {}, async ({step}) => {
  const order = {
    createdAt: new Date(), // warning clock
    timestamp: new Date().toISOString(), // warning clock
    sent_at: Date.now(), // warning clock
    expiresAt: Date.now() + 9, // error clock
    key: Date.now(), // error clock
    startedAt: Date.now(), // error clock
  }
  await step.sleep("s", "1h")
  return order.startedAt % 2 ? order : null
})
`)
}
