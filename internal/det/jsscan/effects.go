package jsscan

import (
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// An effect is why an operation is reported. The zero value means that it is pure.
type effect struct {
	rule      *finding.Rule
	does      string
	doubtful  bool // at most a warning
	sure      bool // an error, though its rule usually warns
	sandboxed bool // Temporal's sandbox replaces what it rests on
}

// isStrict reports whether the operation is pure, and forbidden only by --strict.
func (e effect) isStrict() bool { return e.does == bannedByStrict || detrule.IsStrict(e.rule.ID) }

const bannedByStrict = "is banned by --strict"

const interleaved = "runs sequences of steps side by side, so timing decides the order in which they start"

func clock() effect   { return effect{rule: &detrule.Clock, does: "reads the clock"} }
func timer() effect   { return effect{rule: &detrule.Timer, does: "leaves timing to the event loop"} }
func random() effect  { return effect{rule: &detrule.Random, does: "draws a random value"} }
func network() effect { return effect{rule: &detrule.Network, does: "uses the network"} }
func files() effect   { return effect{rule: &detrule.File, does: "uses the file system"} }
func process() effect { return effect{rule: &detrule.Process, does: "starts or inspects a process"} }
func threads() effect { return effect{rule: &detrule.Goroutine, does: "runs code on other threads"} }
func locale() effect  { return effect{rule: &detrule.Locale, does: "uses the machine's locale"} }

func environment() effect {
	return effect{rule: &detrule.Environment, does: "reads the environment"}
}

func timeZone(doubtful bool) effect {
	return effect{rule: &detrule.TimeZone, does: "uses the machine's time zone", doubtful: doubtful}
}

func sandboxed(e effect) effect {
	e.sandboxed = true
	return e
}

func asynchronous() effect {
	return effect{rule: &detrule.StrictConcurrency, does: "makes code asynchronous"}
}

func floatLiteral() effect {
	return effect{rule: &detrule.StrictFloat, does: "is a floating-point literal"}
}

func banned(rule *finding.Rule) effect { return effect{rule: rule, does: bannedByStrict} }

func isNamespace(target string) bool {
	return wordlist.In(target, "globalThis Math Date crypto process performance os")
}

// classify judges a dotted name such as "process.env.HOME", and gives the part of it that matters.
func classify(target string, use usage) (operation string, e effect) {
	object, rest, _ := strings.Cut(target, ".")
	property, deeper, _ := strings.Cut(rest, ".")
	operation = strings.TrimSuffix(object+"."+property, ".")
	switch object {
	case "Date":
		return dateEffect(property, use)
	case "setTimeout":
		return object, sandboxed(timer())
	case "setInterval", "setImmediate", "requestAnimationFrame", "requestIdleCallback":
		return object, timer()
	case "fetch", "XMLHttpRequest", "WebSocket", "WebTransport", "EventSource", "RTCPeerConnection":
		return object, network()
	case "Worker", "SharedWorker":
		return object, threads()
	case "queueMicrotask", "Atomics":
		return operation, banned(&detrule.StrictConcurrency)
	case "WeakRef", "FinalizationRegistry":
		return object, effect{rule: &detrule.Environment, does: "depends on when garbage is collected", doubtful: true}
	case "navigator", "location", "document", "localStorage", "sessionStorage", "indexedDB", "__dirname", "__filename":
		return operation, environment()
	case "import":
		if name, _, _ := strings.Cut(deeper, "."); wordlist.In(name, "env url dirname filename") {
			return operation + "." + name, environment()
		}
	case "crypto":
		if property == "subtle" && strings.HasPrefix(deeper, "generateKey") {
			return target, random()
		}
	}
	if e := packageEffect(object, rest, use); e.rule != nil {
		return target, e
	}
	if property == "" {
		return operation, effect{}
	}
	return operation, propertyEffect(object, property, use)
}

func propertyEffect(object, property string, use usage) effect {
	switch object {
	case "Math":
		return mathEffect(property, use)
	case "crypto":
		return cryptoEffect(property)
	case "process":
		return processEffect(property)
	case "Deno", "Bun":
		return runtimeEffect(property)
	case "performance":
		return clock()
	case "os":
		if property != "constants" {
			return environment()
		}
	case "Intl":
		return intlEffect(property, use)
	}
	switch object + "." + property {
	case "Temporal.Now":
		return clock()
	case "Promise.race", "Promise.any":
		return effect{rule: &detrule.Select, does: "takes whichever promise settles first", doubtful: true}
	case "Promise.all", "Promise.allSettled":
		if use.interleaves() {
			return effect{rule: &detrule.Select, does: interleaved, doubtful: true}
		}
	case "path.resolve":
		return effect{rule: &detrule.Environment, does: "starts from the working directory unless a path is absolute", doubtful: true}
	}
	return effect{}
}

func dateEffect(property string, use usage) (string, effect) {
	switch {
	case property == "now":
		return "Date.now", sandboxed(clock())
	case property == "parse" && use.parsesLocalTime():
		return "Date.parse", timeZone(false)
	case property != "":
		return "Date." + property, banned(&detrule.Clock)
	case !use.constructs && use.made():
		return "Date()", sandboxed(clock())
	case !use.constructs:
		return "Date", effect{}
	case len(use.arguments()) == 0:
		return "new Date", sandboxed(clock())
	case len(use.arguments()) > 1, use.parsesLocalTime():
		return "new Date", timeZone(false)
	}
	return "new Date", banned(&detrule.Clock)
}

func mathEffect(property string, use usage) effect {
	switch {
	case property == "random":
		return sandboxed(random())
	case property == "pow" && use.powerCall().rule != nil:
		return use.powerCall()
	case wordlist.In(property, "acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 sin sinh tan tanh"):
		return approximated(true)
	}
	return banned(&detrule.StrictMath)
}

func cryptoEffect(property string) effect {
	if strings.HasPrefix(property, "random") || strings.HasPrefix(property, "generate") || wordlist.In(property, "getRandomValues pseudoRandomBytes") {
		return random()
	}
	return banned(&detrule.StrictCrypto)
}

func processEffect(property string) effect {
	switch property {
	case "hrtime", "uptime", "cpuUsage":
		return clock()
	case "nextTick":
		return timer()
	case "pid", "ppid", "kill", "memoryUsage", "resourceUsage", "send":
		return process()
	case "stdout", "stderr", "exit", "exitCode", "emitWarning", "on", "once", "off":
		return effect{}
	}
	return environment()
}

// runtimeEffect judges a member of Deno or Bun.
func runtimeEffect(property string) effect {
	switch {
	case wordlist.In(property, "connect connectTls listen listenTls serve resolveDns"):
		return network()
	case wordlist.In(property, "Command run spawn spawnSync $ pid"):
		return process()
	case wordlist.In(property, "sleep sleepSync"):
		return timer()
	case property == "nanoseconds":
		return clock()
	case property == "randomUUIDv7":
		return random()
	case wordlist.In(property, "env args argv cwd hostname build version stdin"):
		return environment()
	case strings.HasPrefix(property, "read"), strings.HasPrefix(property, "write"), wordlist.In(strings.TrimSuffix(property, "Sync"), "file open stat mkdir remove"):
		return files()
	}
	return effect{}
}

func intlEffect(property string, use usage) effect {
	switch {
	case !use.made() || wordlist.In(property, "Locale getCanonicalLocales supportedValuesOf"):
	case use.omits(0):
		return locale()
	case property == "DateTimeFormat" && use.omitsZone():
		return timeZone(false)
	}
	return effect{}
}

// methodEffect judges a method by its name alone, so a name that other types may share is doubtful.
func methodEffect(name string, c call) effect {
	switch name {
	case "localeCompare":
		if c.omits(1) {
			return locale()
		}
	case "toLocaleString", "toLocaleUpperCase", "toLocaleLowerCase", "toLocaleDateString", "toLocaleTimeString":
		if c.omits(0) {
			return locale()
		}
		if (name == "toLocaleDateString" || name == "toLocaleTimeString") && c.omitsZone() {
			return timeZone(false)
		}
	case "getTimezoneOffset":
		return timeZone(false)
	case "getFullYear", "getMonth", "getDate", "getDay", "getHours", "getMinutes", "toDateString", "toTimeString":
		if c.omits(0) {
			return timeZone(true)
		}
	case "setFullYear", "setMonth", "setDate", "setHours", "setMinutes":
		return timeZone(true)
	}
	return effect{}
}

// moduleEffect judges those of Node's modules that have no pure use.
func moduleEffect(name string) effect {
	switch name {
	case "fs":
		return files()
	case "net", "http", "https", "http2", "dgram", "dns", "tls":
		return network()
	case "child_process", "cluster":
		return process()
	case "worker_threads":
		return threads()
	case "readline", "tty":
		return environment()
	}
	return effect{}
}

// remedy words the usual fix in JavaScript's terms.
func remedy(rule *finding.Rule) string {
	switch rule.ID {
	case detrule.Clock.ID:
		return "Take the time as an argument."
	case detrule.Timer.ID:
		return "Let the caller schedule the work."
	case detrule.TimeZone.ID:
		return "Use Date.UTC and the getUTC and setUTC methods, or name a timeZone."
	case detrule.Locale.ID:
		return "Name the locale, or compare strings with < and >."
	case detrule.Random.ID:
		return "Take the value, or a seeded generator, as an argument."
	case detrule.Float.ID, detrule.StrictFloat.ID, detrule.StrictMath.ID:
		return "Compute with bigint, in fixed units such as basis points."
	case detrule.Select.ID, detrule.Goroutine.ID, detrule.StrictConcurrency.ID:
		return "Do the work in a fixed order, and leave waiting to the caller."
	case detrule.GlobalState.ID:
		return "Keep the state in a value that the caller passes in."
	case detrule.NativeCode.ID:
		return "Use a function whose source can be read."
	}
	return "Do this in the caller, and pass the result in."
}
