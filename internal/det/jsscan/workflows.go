package jsscan

import (
	"bytes"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// This file finds the workflows and steps of each engine.

// MayHoldWorkflow reports, from its bytes alone, whether a file is worth giving to Scan in Options.Workflows.
func MayHoldWorkflow(name string, text []byte) bool {
	holds := func(sign string) bool { return bytes.Contains(text, []byte(sign)) }
	if isTest(name) {
		return false
	}
	return holds(temporalPackage) || slices.ContainsFunc(restatePackages, holds) || holds(dbosPackage) || holds("workflowsPath") ||
		holds(".createFunction") && (holds("nngest") || holds("step"))
}

func isTest(name string) bool {
	return strutil.ContainsAny(name, ".test.", ".spec.", "__tests__/")
}

// findEngines makes parts of workflows, and of the steps whose results their engines record.
func (s *scanner) findEngines() {
	sandboxed := strings.Contains(s.code, `"`+temporalPackage+`"`)
	usesRestate := slices.ContainsFunc(restatePackages, func(name string) bool { return strings.Contains(s.file.Text, name) })
	s.findToolNames(usesRestate)
	for open := range s.tokens {
		if s.kind(open) == '?' {
			s.withoutTools(open)
		}
		if s.kind(open) != '(' || s.kind(open-1) != kindWord || s.kind(open+1) == ')' || s.isMethodName(open-1) && s.text(open-1) != "if" {
			continue
		}
		known := len(s.parts)
		s.inngestCall(open)
		s.restateCall(open, usesRestate)
		s.dbosCall(open)
		if s.text(open-1) == "__decorateClass" {
			s.decorators(s.items(open), usesRestate)
		}
		if len(s.parts) == known {
			s.wrapperCall(open)
		}
		if sandboxed && s.text(open-1) == "setHandler" {
			s.temporalHandler(s.items(open))
		}
	}
	if sandboxed {
		s.runner = temporal
	}
}

// argument makes a part of the argument or property that begins at i, if there is one.
func (s *scanner) argument(i int, a access) *part {
	if i < 0 {
		return &part{}
	}
	return s.newPart("", i, s.itemEnd(i), a)
}

func (s *scanner) addWorkflow(i int, name string, e engine) {
	p := s.argument(i, inline)
	p.name, p.engine, p.workflow, s.runner = name, e, true, e
}

// receiver gives the name before the dot in x.name(, in lower case.
func (p *program) receiver(open int) string {
	if p.kind(open-2) != '.' {
		return ""
	}
	return strings.ToLower(p.spelling(open - 3))
}

var toolType = memo.Regexp(`([\w$]+)\??: *(?:\w+\.)?(\w*StepTools|(?:Object|Workflow|Restate)?(?:Shared)?Context)\b`)

// findToolNames notes the file's own names for Inngest's step tools and Restate's context, from `{step: name}` and from annotations.
func (s *scanner) findToolNames(usesRestate bool) {
	for i := range s.tokens {
		if s.text(i) == "step" && s.isKey(i) && s.kind(i+2) == kindWord && s.is(i+3, ",}") && s.isPattern(s.parent(i)) {
			s.stepNames = append(s.stepNames, strings.ToLower(s.spelling(i+2)))
		}
	}
	if !usesRestate && !strings.Contains(s.file.Text, "StepTools") {
		return
	}
	for _, m := range toolType().FindAllStringSubmatch(s.file.Text, -1) {
		if name := strings.ToLower(strings.TrimRight(m[1], digits)); strings.HasSuffix(m[2], "StepTools") {
			s.stepNames = append(s.stepNames, name)
		} else if usesRestate {
			s.contextNames = append(s.contextNames, name)
		}
	}
}

// isStepTools and isContext take a name in lower case.
func (s *scanner) isStepTools(name string) bool {
	return wordlist.In(name, "step steps steptools inngeststep") || slices.Contains(s.stepNames, name)
}

func (s *scanner) isContext(name string) bool {
	return wordlist.In(name, "ctx context restate restatectx restatecontext") || slices.Contains(s.contextNames, name)
}

func (s *scanner) inngestCall(open int) {
	name, receiver := s.text(open-1), s.receiver(open)
	if receiver == "ai" || receiver == "realtime" {
		receiver = s.receiver(open - 2)
	}
	switch {
	case name == "createFunction" && s.kind(open-2) == '.':
		if arguments := s.items(open); len(arguments) > 1 && s.is(open+1, "{w") {
			id := ""
			if at := s.field(open+1, "id"); s.kind(at) == kindString {
				id = s.name(at)
			}
			s.addWorkflow(arguments[len(arguments)-1], id, inngest)
			s.addWorkflow(s.field(open+1, "onFailure"), "onFailure", inngest)
		}
	case s.isStepTools(receiver) && wordlist.In(name, "run wrap infer invoke sendEvent sendSignal sleep sleepUntil waitForEvent waitForSignal publish"):
		// A step is known by its id alone: whatever else it is given counts only the first time.
		if after := s.itemEnd(open+1) + 2; after < s.pair(open) {
			s.newPart("", after, s.pair(open)-1, recorded)
			s.runner = inngest
		}
		// In `step?.run(id, f) ?? f()`, the second call is for when there are no step tools.
		if end := s.pair(open); s.text(open-2) == "?." && s.kind(end+1) == kindEither {
			s.argument(end+2, recorded)
		}
	case s.publishes(open):
		s.newPart("", open+1, s.pair(open)-1, recorded)
	case name == "if":
		s.outsideInngest(open)
	}
}

// publishes reports whether the arguments at open go to Inngest's realtime middleware, which sends them once, in a step.
func (s *scanner) publishes(open int) bool {
	return s.kind(open) == '(' && s.spelling(open-1) == "publish" && s.kind(open-2) != '.' && strings.Contains(s.file.Text, "nngest")
}

// hasTools reports whether the name at i is of step tools that the file does use.
func (s *scanner) hasTools(i int) bool {
	return s.isStepTools(strings.ToLower(s.spelling(i))) && (strings.Contains(s.code, s.text(i)+".run(") || strings.Contains(s.code, s.text(i)+".ai."))
}

// outsideInngest sets aside the branch that a library takes when it has no step tools, and so is not replayed.
func (s *scanner) outsideInngest(open int) {
	end := s.pair(open)
	if s.kind(end+1) != '{' || !s.hasTools(end-1) {
		return
	}
	switch after := s.pair(end+1) + 1; {
	case end == open+3 && s.kind(open+1) == '!':
		s.newPart("", end+1, after-1, recorded)
	case end == open+2 && s.text(after) == "else" && s.kind(after+1) == '{':
		s.newPart("", after+1, s.pair(after+1), recorded)
	}
}

// withoutTools is outsideInngest for `step ? a : b`, whose question mark is at i.
func (s *scanner) withoutTools(i int) {
	if s.is(i-2, "!&.o") || !s.hasTools(i-1) {
		return
	}
	end := s.itemEnd(i)
	for at := i + 1; at < end && s.kind(at) != '?'; at = max(at, s.pair(at)) + 1 {
		if s.kind(at) == ':' {
			s.newPart("", at+1, end, recorded)
			return
		}
	}
}

func (s *scanner) restateCall(open int, imported bool) {
	switch name := s.text(open - 1); {
	case imported && wordlist.In(name, "service object workflow"):
		handlers := s.field(open+1, "handlers")
		if s.kind(handlers) != '{' {
			s.addWorkflow(handlers, "", restate)
			return
		}
		for _, item := range s.items(handlers) {
			s.addWorkflow(item, s.name(s.memberName(item)), restate)
		}
	case wordlist.In(name, "run sideEffect") && s.isContext(s.receiver(open)):
		if named := s.kind(open+1) != '(' && !s.isFunction(open+1) && len(s.items(open)) > 1; named {
			s.argument(s.itemEnd(open+1)+2, recorded)
			s.runner = restate
		} else if imported {
			s.argument(open+1, recorded)
			s.runner = restate
		}
	}
}

func (s *scanner) dbosCall(open int) {
	switch name := s.text(open - 1); name {
	case "registerWorkflow":
		if s.receiver(open) == "dbos" {
			name = ""
			if s.kind(open+1) == kindWord && s.itemEnd(open+1) == open+1 {
				name = s.text(open + 1)
			}
			s.addWorkflow(open+1, name, dbos)
		}
	case "runStep", "registerStep", "runTransaction", "registerTransaction":
		if s.receiver(open) == "dbos" || strings.Contains(s.file.Text, "@dbos-inc/") {
			s.argument(open+1, recorded)
			s.runner = dbos
		}
	}
}

// decorators reads what esbuild makes of a method's decorators: __decorateClass([...], Class, "name", 1).
func (s *scanner) decorators(arguments []int, usesRestate bool) {
	usesDBOS := strings.Contains(s.file.Text, "@dbos-inc/")
	if len(arguments) < 3 || !usesDBOS && !usesRestate {
		return
	}
	for _, class := range s.lookup(arguments[1]) {
		for _, p := range s.parts {
			if class.part == nil || p.access != method || p.name != s.name(arguments[2]) || p.from < class.part.from || p.to > class.part.to {
				continue
			}
			for _, decorator := range s.items(arguments[0]) {
				switch name := strings.ToLower(s.callee(decorator)); {
				case usesRestate && wordlist.In(strings.TrimPrefix(name, "restate"), "handler run signal shared sharedhandler"):
					p.engine, p.workflow, s.runner = restate, true, restate
				case usesDBOS && name == "workflow":
					p.engine, p.workflow, s.runner = dbos, true, dbos
				case usesDBOS && wordlist.In(name, "step transaction communicator storedprocedure"):
					p.access, s.runner = recorded, dbos
				}
			}
		}
	}
}

func (s *scanner) temporalHandler(arguments []int) {
	if len(arguments) > 1 {
		if p := s.argument(arguments[1], inline); s.callee(arguments[0]) == "defineQuery" {
			p.engine = temporalQuery
		} else {
			p.handles = arguments[0]
		}
	}
	if len(arguments) > 2 {
		s.argument(s.field(arguments[2], "validator"), inline).engine = temporalQuery
	}
}

// findTemporalWorkflows takes the exported functions of a file that uses what only a workflow can,
// and notes the module that a worker names as its workflowsPath.
func (s *scanner) findTemporalWorkflows() {
	for i := 0; strings.Contains(s.code, "workflowsPath") && i < len(s.tokens); i++ {
		if s.text(i) != "workflowsPath" || !s.is(i+1, ":=") {
			continue
		}
		for at, end := i, s.itemEnd(i); at <= end; at++ {
			if s.kind(at) == kindString && strings.Contains(s.name(at), "/") {
				s.bundles = append(s.bundles, dependency{specifier: s.name(at), at: at})
			}
		}
		break
	}
	if !s.runsInSandbox {
		return
	}
	for _, symbols := range s.exports {
		for _, sym := range symbols {
			if p := sym.part; p != nil && p.holdsFunction() {
				p.workflow = true
			}
		}
	}
}

func (p *part) holdsFunction() bool {
	return p.module.isFunction(p.from) || p.value > 0 && p.module.isFunction(p.value)
}

// needsSandbox reports whether a member of Temporal's workflow package works only inside a workflow.
// Clients and activities import its failures and its definitions of signals too.
func needsSandbox(name string) bool {
	return strings.HasPrefix(name, "proxy") || wordlist.In(name, "sleep condition setHandler setDefaultSignalHandler executeChild startChild "+
		"continueAsNew makeContinueAsNewFunc workflowInfo patched deprecatePatch uuid4 log CancellationScope Trigger "+
		"getExternalWorkflowHandle upsertSearchAttributes upsertMemo scheduleActivity allHandlersFinished")
}
