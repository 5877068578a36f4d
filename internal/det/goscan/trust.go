package goscan

import "strings"

// Trusted reports whether calls into a package are judged by table, so that its
// source is not needed: the standard library, the workflow SDK, protocol buffers and the usual loggers.
func Trusted(importPath string) bool {
	return standard(importPath) || workflowSDK(importPath) || within(importPath, protobuf) || logger(importPath)
}

const protobuf = "google.golang.org/protobuf"

// A logger reads the clock and takes locks, but gives nothing back to its caller.
func logger(importPath string) bool {
	return within(importPath, "go.uber.org/zap") || within(importPath, "github.com/sirupsen/logrus") || within(importPath, "github.com/rs/zerolog")
}

// standard goes by the first element, because a module's path need not hold a dot.
func standard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	switch first {
	case "archive", "bufio", "bytes", "cmp", "compress", "container", "context", "crypto", "database", "debug",
		"embed", "encoding", "errors", "expvar", "flag", "fmt", "go", "hash", "html", "image", "index", "internal",
		"io", "iter", "log", "maps", "math", "mime", "net", "os", "path", "plugin", "reflect", "regexp", "runtime",
		"slices", "sort", "strconv", "strings", "structs", "sync", "syscall", "testing", "text", "time", "unicode",
		"unique", "unsafe", "vendor", "weak":
		return true
	}
	return false
}

func workflowSDK(importPath string) bool {
	return within(importPath, "go.temporal.io/sdk") || within(importPath, "go.temporal.io/api")
}

func within(importPath, tree string) bool {
	rest, ok := strings.CutPrefix(importPath, tree)
	return ok && (rest == "" || rest[0] == '/')
}
