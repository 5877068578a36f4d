package jsscan

import (
	"fmt"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// globalPrefix begins the name that esbuild gives to an unshadowed global.
const globalPrefix = "$assay$"

const watchedGlobals = "globalThis window self global Math Date Intl Temporal Promise Atomics crypto process performance require eval Function " +
	"setTimeout setInterval setImmediate requestAnimationFrame requestIdleCallback queueMicrotask " +
	"fetch XMLHttpRequest WebSocket WebTransport EventSource RTCPeerConnection Worker SharedWorker WeakRef FinalizationRegistry " +
	"navigator location document localStorage sessionStorage indexedDB Deno Bun __dirname __filename"

// Unused imports are kept, and parameters may have decorators.
const tsconfig = `{"compilerOptions":{"verbatimModuleSyntax":true,"experimentalDecorators":true}}`

// disguise hides what would make esbuild drop code, refuse it or count positions
// differently. Each replacement is as long as the original, in bytes and in UTF-16.
func disguise(text string) string {
	for _, pair := range [...][2]string{
		{"sourceMappingURL=", "sourceMappingURL_"},
		{nativeCode, "[native_code]"},
		{"\u2028", "\u2003"}, {"\u2029", "\u2003"},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return unfold(unfold(text, "&&", "false", "0", "null"), "||", "true", "1")
}

// unfold turns a constant before an operator into a name, so that esbuild keeps the other operand.
func unfold(text, operator string, constants ...string) string {
	var changed []byte
	for at := 0; ; at += len(operator) {
		n := strings.Index(text[at:], operator)
		if n < 0 {
			break
		}
		at += n
		left := strings.TrimRight(text[:at], " \t\n")
		for _, constant := range constants {
			before, ok := strings.CutSuffix(left, constant)
			if !ok || before != "" && (isWordByte(before[len(before)-1]) || strings.IndexByte(".+-", before[len(before)-1]) >= 0) {
				continue
			}
			if changed == nil {
				changed = []byte(text)
			}
			changed[len(before)] = '$'
		}
	}
	if changed == nil {
		return text
	}
	return string(changed)
}

// maxDepth keeps esbuild's recursion from exhausting the stack, which would end the whole run.
const maxDepth = 10_000

func tooDeep(text string) bool {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[', '{':
			if depth++; depth > maxDepth {
				return true
			}
		case ')', ']', '}':
			depth = max(0, depth-1)
		}
	}
	return false
}

// compile gives plain JavaScript and its source map, or the compiler's first complaint.
func compile(name, text string) (code string, sourceMap []byte, err error) {
	if tooDeep(text) {
		return "", nil, fmt.Errorf("its brackets nest more than %d deep", maxDepth)
	}
	// esbuild pays for every definition on every file.
	define := map[string]string{}
	escapes := strings.Contains(text, `\u00`)
	for global := range strings.FieldsSeq(watchedGlobals) {
		if escapes || strings.Contains(text, global) {
			define[global] = globalPrefix + global
		}
	}
	options := api.TransformOptions{
		Loader: api.LoaderJSX, Define: define, Platform: api.PlatformNeutral, LogLevel: api.LogLevelSilent,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude, LegalComments: api.LegalCommentsNone,
	}
	if isTypeScript(name) {
		options.Loader, options.TsconfigRaw = api.LoaderTS, tsconfig
		if path.Ext(name) == ".tsx" {
			options.Loader = api.LoaderTSX
		}
	}
	result := api.Transform(disguise(text), options)
	if len(result.Errors) == 0 {
		return string(result.Code), result.Map, nil
	}
	first := result.Errors[0]
	if first.Location == nil {
		return "", nil, fmt.Errorf("it does not parse: %s", first.Text)
	}
	return "", nil, fmt.Errorf("it does not parse: line %d: %s", first.Location.Line, first.Text)
}
