package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// exampleRun copies the example research run to each folder.
func exampleRun(ts *testscript.TestScript, _ bool, dirs []string) {
	for _, dir := range dirs {
		ts.Check(os.CopyFS(ts.MkAbs(dir), os.DirFS(filepath.Join("..", "..", "examples", "research-run"))))
	}
}

// replace changes the first OLD in FILE to NEW. In both, \n is a line end. An empty OLD appends.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	text, old, replacement := ts.ReadFile(args[0]), strings.ReplaceAll(args[1], `\n`, "\n"), strings.ReplaceAll(args[2], `\n`, "\n")
	switch {
	case old == "":
		text += replacement
	case strings.Contains(text, old):
		text = strings.Replace(text, old, replacement, 1)
	default:
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// scriptedJudge saves its prompt as prompt.txt, and behaves as its argument says.
func scriptedJudge() {
	prompt, _ := io.ReadAll(os.Stdin)
	_ = os.WriteFile("prompt.txt", prompt, 0o666)
	var asked struct {
		Questions []struct {
			ID, Rule string
			Review   bool
			Excerpts []struct{ Path, Text string }
		}
	}
	lines := strings.Split(strings.TrimSpace(string(prompt)), "\n")
	_ = json.Unmarshal([]byte(lines[len(lines)-1]), &asked)
	reply := map[string][]map[string]string{}
	for _, q := range asked.Questions {
		answer := map[string]string{"id": q.ID, "verdict": os.Args[1], "quote": q.Excerpts[0].Text, "reason": "it says so"}
		mode := os.Args[1]
		if q.Review {
			// Only "find RULE WORDS" finds something in a review. A judge that works calls the others clear.
			answer["verdict"], answer["quote"] = "clear", q.Excerpts[0].Text[:100]
			if mode == "find" && q.Rule == os.Args[2] && strings.Contains(q.Excerpts[0].Text, os.Args[3]) {
				answer["verdict"], answer["quote"] = "defect", os.Args[3]
			}
			if mode == "reroute" || mode == "novel" {
				mode = "clear"
			}
		}
		switch mode {
		case "hang":
			time.Sleep(time.Minute)
		case "fail":
			fmt.Fprintln(os.Stderr, "out of credit")
			os.Exit(3)
		case "babble":
			fmt.Println("Looks {fine} to me.")
			return
		case "invent":
			answer["verdict"], answer["quote"] = "clear", "words that the run never had"
		case "reroute":
			answer["verdict"], answer["route"] = "defect", "harness"
		case "novel":
			answer["verdict"] = "unsure"
			reply["novel"] = append(reply["novel"], map[string]string{
				"path": q.Excerpts[0].Path, "quote": answer["quote"], "message": "it is vague", "mode": "evaluation", "severity": "high"})
		}
		reply["answers"] = append(reply["answers"], answer)
	}
	_ = json.NewEncoder(os.Stdout).Encode(reply)
}
