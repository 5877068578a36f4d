package goscan

import (
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// An effect is what a name of the standard library does that its arguments do not decide.
// A name that these tables leave out depends on its arguments alone, or only writes a log.
type effect struct {
	rule     finding.Rule
	severity finding.Severity
	does     string
}

func (e effect) found() bool { return e.does != "" }

// when returns the effect if the condition holds.
func when(condition bool, rule finding.Rule, does string) effect {
	if !condition {
		return effect{}
	}
	return effect{rule, rule.Severity, does}
}

func (e effect) or(other effect) effect {
	if e.found() {
		return e
	}
	return other
}

func (e effect) doubtful() effect {
	e.severity = finding.Warning
	return e
}

func clock(c bool) effect  { return when(c, detrule.Clock, "reads the clock") }
func timer(c bool) effect  { return when(c, detrule.Timer, "depends on the passing of real time") }
func random(c bool) effect { return when(c, detrule.Random, "draws values that differ on every run") }
func environment(c bool) effect {
	return when(c, detrule.Environment, "depends on the machine or on how the program was started")
}
func file(c bool) effect    { return when(c, detrule.File, "uses the file system") }
func network(c bool) effect { return when(c, detrule.Network, "uses the network") }
func process(c bool) effect {
	return when(c, detrule.Process, "depends on a process or on the state of the runtime")
}
func zone(c bool) effect { return when(c, detrule.TimeZone, "uses the machine's time zone") }

// among reports whether name is one of the words. A word that ends in * is a prefix.
func among(name, words string) bool {
	for word := range strings.SplitSeq(words, " ") {
		if prefix, open := strings.CutSuffix(word, "*"); name == word || open && strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// callEffect returns what calling a function or method does.
func callEffect(ref Ref) effect {
	is := func(words string) bool { return among(ref.Name, words) }
	function := !strings.Contains(ref.Name, ".")
	switch ref.Pkg {
	case "time":
		return clock(is("Now Since Until")).
			or(timer(is("Sleep After AfterFunc Tick NewTimer NewTicker Timer.Reset Ticker.Reset"))).
			or(zone(is("Time.Local"))).
			or(when(is("LoadLocation"), detrule.TimeZone, "reads the machine's time zone database").doubtful())
	case "log", "log/slog":
		return when(is("New NewTextHandler NewJSONHandler"), detrule.Clock, "makes a logger that writes the time into memory").doubtful()
	case "context":
		return timer(is("WithTimeout* WithDeadline*"))
	case "math/rand", "math/rand/v2":
		return random(function && !is("New*"))
	case "crypto/rand":
		return random(true)
	case "hash/maphash":
		return random(is("MakeSeed Hash.Sum*"))
	case "crypto/ecdsa", "crypto/rsa", "crypto/dsa", "crypto/ecdh", "crypto/mlkem", "crypto/ed25519":
		return random(is("GenerateKey* GenerateMultiPrimeKey Curve.GenerateKey SignASN1 EncryptPKCS1v15 "+
			"EncapsulationKey768.Encapsulate EncapsulationKey1024.Encapsulate") || ref.Name == "Sign" && ref.Pkg != "crypto/ed25519")
	case "mime/multipart":
		return random(is("NewWriter")).doubtful()
	case "testing/quick":
		return random(is("Check*"))
	case "os":
		return osEffect(ref.Name)
	case "os/user":
		return environment(is("Current Lookup* User.GroupIds"))
	case "flag":
		return environment(function && !is("NewFlagSet UnquoteUsage"))
	case "mime":
		return environment(is("TypeByExtension ExtensionsByType"))
	case "go/build":
		return file(is("Import* Context.Import*"))
	case "io/ioutil":
		return file(is("ReadFile WriteFile ReadDir Temp*"))
	case "path/filepath":
		return file(is("Glob Walk* EvalSymlinks")).or(environment(is("Abs")))
	case "text/template", "html/template":
		return file(is("ParseFiles ParseGlob Template.ParseFiles Template.ParseGlob"))
	case "archive/zip", "go/parser", "debug/elf", "debug/macho", "debug/pe", "debug/buildinfo", "plugin":
		return file(is("Open OpenReader OpenFat ParseDir ReadFile"))
	case "fmt":
		return when(is("Scan Scanf Scanln"), detrule.File, "reads standard input")
	case "crypto/x509":
		return file(is("SystemCertPool")).or(clock(is("Certificate.Verify")).doubtful())
	case "os/exec":
		return process(is("Command* LookPath Cmd.Run Cmd.Start Cmd.Output Cmd.CombinedOutput Cmd.Wait"))
	case "os/signal", "runtime/pprof", "runtime/metrics", "runtime/trace":
		return process(is("Notify* Ignored Read Lookup Start* Write*"))
	case "runtime":
		return environment(is("NumCPU GOMAXPROCS GOROOT Version")).
			or(process(is("NumGoroutine NumCgoCall ReadMemStats Stack SetFinalizer AddCleanup"))).
			or(environment(is("Caller Callers")).doubtful())
	case "runtime/debug":
		return process(is("Stack ReadGCStats")).or(environment(is("ReadBuildInfo")))
	case protobuf + "/types/known/timestamppb":
		return clock(is("Now"))
	case "weak":
		return process(is("Pointer.Value"))
	case "syscall":
		return clock(is("Gettimeofday Time")).or(environment(is("Getenv Environ Getwd"))).
			or(process(function && !is("Byte* String* UTF16* Nsec* Timespec* Timeval*")))
	}
	return networkEffect(ref).or(libraryEffect(ref))
}

// libraryEffect covers the packages that are listed in libraries.
func libraryEffect(ref Ref) effect {
	is := func(words string) bool { return among(ref.Name, words) }
	switch ref.Pkg {
	case "github.com/google/uuid":
		return random(is("New NewString NewRandom NewUUID NewV6 NewV7 NewDCE* ClockSequence")).or(clock(is("GetTime"))).or(environment(is("NodeID NodeInterface")))
	case "github.com/samber/lo", "github.com/samber/lo/mutable":
		return random(is("Sample Samples Shuffle RandomString")).or(clock(is("Duration*"))).
			or(timer(is("AttemptWithDelay AttemptWhileWithDelay NewDebounce* NewThrottle* WaitFor* BufferWithTimeout"))).
			or(when(is("Async* FanIn FanOut Generator ChannelDispatcher"), detrule.Goroutine, "starts work whose order the scheduler decides"))
	case "github.com/samber/lo/parallel":
		return when(true, detrule.Goroutine, "calls its function in an order that the scheduler decides").doubtful()
	case "github.com/cosmos/cosmos-sdk/telemetry", "github.com/cometbft/cometbft/types/time", "github.com/tendermint/tendermint/types/time":
		return clock(is("Now"))
	case "github.com/cometbft/cometbft/libs/rand", "github.com/tendermint/tendermint/libs/rand":
		return random(true)
	case "github.com/cometbft/cometbft/crypto", "github.com/tendermint/tendermint/crypto":
		return random(is("CRand* CReader"))
	case "github.com/gogo/protobuf/types", "github.com/cosmos/gogoproto/types", "github.com/golang/protobuf/ptypes":
		return clock(is("TimestampNow"))
	}
	return random(is("GenPrivKey") && libraryOf(ref.Pkg) >= 0).or(clock(is("Entry.WithTTL Tx.TTL") && isDatabase(ref.Pkg)))
}

func osEffect(name string) effect {
	switch {
	case among(name, "Getenv LookupEnv Environ ExpandEnv Setenv Unsetenv Clearenv Hostname Getwd Chdir Executable TempDir User* "+
		"Getuid Geteuid Getgid Getegid Getgroups Getpagesize"):
		return environment(true)
	case among(name, "Getpid Getppid StartProcess FindProcess Pipe Process.*"):
		return process(true)
	}
	// Writing to an open file is left out: it is mostly a log, and opening the file is reported.
	return file(among(name, "Open* Create* Read* WriteFile Stat Lstat Mkdir* Remove* Rename Link Symlink Ch* Lchown Truncate "+
		"DirFS CopyFS NewFile File.Read* File.Stat File.Seek File.WriteTo Root.*"))
}

func networkEffect(ref Ref) effect {
	is := func(words string) bool { return among(ref.Name, words) }
	switch ref.Pkg {
	case "net":
		return network(is("Dial* Listen* Lookup* Resolve* Conn.Read Conn.Write conn.Read conn.Write TCPConn.* UDPConn.* TCPListener.Accept*")).
			or(environment(is("Interfaces InterfaceAddrs InterfaceBy* Interface.*")))
	case "net/http":
		return network(is("Get Head Post PostForm ListenAndServe* Serve ServeTLS Client.* Transport.RoundTrip Server.Listen* Server.Serve*")).
			or(file(is("ServeFile Dir.Open"))).or(environment(is("ProxyFromEnvironment")))
	case "crypto/tls":
		return network(is("Dial* Listen Conn.Read Conn.Write Conn.Handshake*")).or(file(is("LoadX509KeyPair")))
	case "net/smtp", "net/rpc", "net/rpc/jsonrpc", "net/textproto", "log/syslog":
		return network(is("Dial* SendMail Client.*"))
	case "net/http/httptest":
		return network(is("NewServer NewTLSServer NewUnstartedServer"))
	case "database/sql":
		return when(is("DB.* Tx.* Conn.* Stmt.*"), detrule.Network, "uses a database")
	case "go.temporal.io/sdk/client":
		return network(is("Dial* NewClient Client.*"))
	}
	return effect{}
}

// variableEffect returns what using a package variable does.
func variableEffect(ref Ref) effect {
	switch ref {
	case localZone():
		return zone(true)
	case Ref{"crypto/rand", "Reader"}:
		return random(true)
	case Ref{"os", "Args"}, Ref{"flag", "CommandLine"}, Ref{"go/build", "Default"}:
		return environment(true)
	case Ref{"os", "Stdin"}:
		return when(true, detrule.File, "is standard input")
	}
	return effect{}
}

// strictEffect returns the ban that --strict puts on a call.
func strictEffect(ref Ref) effect {
	switch {
	case ref.Pkg == "math", ref.Pkg == "math/cmplx", within(ref.Pkg, "math/rand"),
		ref.Pkg == "math/big" && among(ref.Name, "Float.* NewFloat ParseFloat"):
		return when(true, detrule.StrictMath, "is in the math library, which --strict bans")
	case within(ref.Pkg, "crypto"):
		return when(true, detrule.StrictCrypto, "is in the crypto library, which --strict bans")
	}
	return when(within(ref.Pkg, "sync"), detrule.StrictConcurrency, "is concurrency, which --strict bans")
}

// changesReceiver reports whether a method changes what later calls on its receiver return.
func changesReceiver(ref Ref) bool {
	_, method, _ := strings.Cut(ref.Name, ".")
	switch ref.Pkg {
	case "math/rand", "math/rand/v2":
		return true
	case "sync/atomic":
		return method != "Load"
	case "sync":
		return among(ref.Name, "Map.Store Map.LoadOrStore Map.LoadAndDelete Map.Delete Map.Swap Map.CompareAnd* Map.Clear")
	case "bytes", "strings", "bufio", "hash", "hash/maphash":
		return among(method, "Write* Read* Reset Next Truncate Scan Seek") && !among(ref.Name, "Replacer.*")
	case "container/list", "container/ring":
		return among(method, "Push* Insert* Move* Remove Init Link Unlink")
	case "math/big":
		return among(method, "Set* Add Sub Mul* Quo* Rem Div* Mod* Exp Neg Abs Lsh Rsh And* Or Xor Not Sqrt GCD Inv")
	case "expvar", "net/url", "net/http":
		return among(method, "Add Set Del Delete")
	}
	return false
}

// changedArgument returns the index of the argument that a function changes, or -1.
func changedArgument(ref Ref) int {
	first := false
	switch ref.Pkg {
	case "sync/atomic":
		first = among(ref.Name, "Add* And* Or* Store* Swap* CompareAndSwap*")
	case "slices":
		first = among(ref.Name, "Reverse Delete* Insert Replace Compact*")
	case "maps":
		first = among(ref.Name, "Copy Insert DeleteFunc")
	case "encoding/json", "encoding/xml", jsoniter:
		if ref.Name == "Unmarshal" {
			return 1
		}
		first = ref.Name == "Decoder.Decode"
	}
	if first {
		return 0
	}
	return -1
}

// callsByReflection reports whether a function can call one that it is given as any.
func callsByReflection(ref Ref) bool {
	return ref.Pkg == "reflect" && among(ref.Name, "Value.Call*") || strings.HasSuffix(ref.Pkg, "/template") && among(ref.Name, "Template.Execute*")
}

// implicitMethods lists what a package calls on a value that it takes as any.
func implicitMethods(pkg string) []string {
	switch pkg {
	case "fmt", "text/template", "html/template":
		return []string{"String", "Error", "Format", "GoString"}
	case "encoding/json", "encoding/xml", "encoding/gob", jsoniter:
		return []string{"MarshalJSON", "MarshalXML", "MarshalText", "UnmarshalJSON", "UnmarshalXML", "UnmarshalText", "GobEncode"}
	case "gopkg.in/yaml.v2", "gopkg.in/yaml.v3", "go.yaml.in/yaml/v2", "go.yaml.in/yaml/v3", "sigs.k8s.io/yaml":
		return []string{"MarshalYAML", "MarshalJSON", "MarshalText", "UnmarshalYAML", "UnmarshalJSON", "UnmarshalText"}
	}
	return nil
}

// knownInterface reports whether the library's own implementations of an interface are in these tables.
func knownInterface(ref Ref) bool {
	return ref == Ref{Name: "error.Error"} || ref.Pkg == "io/fs" && among(ref.Name, "FileInfo* DirEntry*") || among(ref.Pkg, "hash reflect context encoding/binary crypto/* go/* image* sync net log/slog "+protobuf+"*") ||
		logger(ref.Pkg) || workflowSDK(ref.Pkg) || libraryOf(ref.Pkg) >= 0
}

// runsElsewhere reports whether a function of the workflow SDK records the outcome
// of its function argument, so that a replay does not run it again, or runs it only to answer a query.
func runsElsewhere(ref Ref) bool {
	return workflowSDK(ref.Pkg) && among(ref.Name[strings.LastIndexByte(ref.Name, '.')+1:],
		"SideEffect* MutableSideEffect* ExecuteActivity ExecuteLocalActivity ExecuteChildWorkflow NewContinueAsNewError* Register* SetQueryHandler*")
}

// LibraryOperation returns the operation that a trusted function is, or "" if it is none.
func LibraryOperation(fn Ref, strict bool) string {
	if callEffect(fn).found() || strict && strictEffect(fn).found() {
		return fn.short()
	}
	return ""
}
