package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// scriptedFixer does one round of the plan that its arguments give. Rounds are
// separated by "then", and it does the first whose first step can be done.
//
//	sub FILE OLD NEW   change text          add FILE TEXT   append, creating the file
//	put FILE TEXT      write the file       rm FILE         link TARGET FILE
//	told TEXT          the task holds it    untold TEXT     the task does not
//	get URL FILE       fetch a page         try STEP        go on if the step fails
//	crash   hang   flood
func scriptedFixer() {
	task, _ := io.ReadAll(os.Stdin)
	for round := range strings.SplitSeq(strings.ReplaceAll(strings.Join(os.Args[1:], "\x00"), `\n`, "\n"), "\x00then\x00") {
		words, err := fixerStep(strings.Split(round, "\x00"), string(task))
		if err != nil {
			continue
		}
		for len(words) > 0 {
			if words, err = fixerStep(words, string(task)); err != nil {
				fmt.Fprintln(os.Stderr, err)
				os.Exit(1)
			}
		}
		return
	}
}

func fixerStep(w []string, task string) (rest []string, err error) {
	switch w[0] {
	case "sub":
		text, _ := os.ReadFile(w[1])
		if !bytes.Contains(text, []byte(w[2])) {
			return nil, fmt.Errorf("%s does not hold %q", w[1], w[2])
		}
		return w[4:], os.WriteFile(w[1], bytes.Replace(text, []byte(w[2]), []byte(w[3]), 1), 0o666)
	case "add", "put":
		var text []byte
		if w[0] == "add" {
			text, _ = os.ReadFile(w[1])
		}
		_ = os.MkdirAll(filepath.Dir(w[1]), 0o777)
		return w[3:], os.WriteFile(w[1], append(text, w[2]...), 0o666)
	case "rm":
		return w[2:], os.Remove(w[1])
	case "link":
		return w[3:], os.Symlink(w[1], w[2])
	case "told", "untold":
		if strings.Contains(task, w[1]) != (w[0] == "told") {
			return nil, fmt.Errorf("not %s %q", w[0], w[1])
		}
		return w[2:], nil
	case "withdraw":
		id := regexp.MustCompile(`"id":("\w+"),"rule":"` + w[1]).FindStringSubmatch(task)
		if id == nil {
			return nil, fmt.Errorf("not told of %s", w[1])
		}
		return w[2:], os.WriteFile("assay-notes.toml", []byte("[[withdraw]]\nid = "+id[1]+"\nreason = 'no source'\n"), 0o666)
	case "get":
		return w[3:], download(w[1], w[2])
	case "try":
		rest, _ = fixerStep(w[1:], task)
		return rest, nil
	case "crash":
		fmt.Fprintln(os.Stderr, "out of credit")
		os.Exit(3)
	case "hang":
		time.Sleep(time.Minute)
	case "flood":
		for range 500 {
			_, _ = os.Stdout.Write(bytes.Repeat([]byte("noise\n"), 10_000))
		}
	default:
		return nil, fmt.Errorf("unknown step %q", w[0])
	}
	return w[1:], nil
}

func download(url, file string) error {
	response, err := http.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s: %w", url, response.Status, err)
	}
	return os.WriteFile(file, body, 0o666)
}

// serve puts a folder on a loopback port, and sets $SITE. A request for /wait makes the file "waiting", and hangs.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	site, signal := http.NewServeMux(), ts.MkAbs("waiting")
	site.Handle("/", http.FileServer(http.Dir(ts.MkAbs(args[0]))))
	site.HandleFunc("/wait", func(_ http.ResponseWriter, r *http.Request) {
		_ = os.WriteFile(signal, nil, 0o666)
		select {
		case <-r.Context().Done():
		case <-time.After(time.Second * time.Duration(waitSeconds(r))):
		}
	})
	server := httptest.NewServer(site)
	ts.Defer(server.Close)
	ts.Setenv("SITE", server.URL)
}

func waitSeconds(r *http.Request) int {
	seconds, _ := strconv.Atoi(r.URL.RawQuery)
	return seconds
}

// await returns once a file exists, and removes it.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); os.Remove(ts.MkAbs(args[0])) != nil; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("%s never appeared", args[0])
		}
	}
}

// sameTree compares two folders byte for byte, apart from assay's state.
func sameTree(ts *testscript.TestScript, neg bool, dirs []string) {
	var listings [2]strings.Builder
	for i := range listings {
		folder := os.DirFS(ts.MkAbs(dirs[i]))
		ts.Check(fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
			if name == ".assay" {
				return fs.SkipDir
			}
			data, _ := fs.ReadFile(folder, name)
			fmt.Fprintf(&listings[i], "%s %q\n", name, data)
			return err
		}))
	}
	if (listings[0].String() == listings[1].String()) == neg {
		ts.Fatalf("%s beside %s: same is %t", dirs[0], dirs[1], neg)
	}
}

// copyTree copies the first folder to each of the others, replacing what is there.
func copyTree(ts *testscript.TestScript, _ bool, dirs []string) {
	for _, dir := range dirs[1:] {
		ts.Check(os.RemoveAll(ts.MkAbs(dir)))
		ts.Check(os.CopyFS(ts.MkAbs(dir), os.DirFS(ts.MkAbs(dirs[0]))))
	}
}
