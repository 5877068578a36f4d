package cli_test

import (
	"encoding/json"
	"io"
	"os"
	"strings"
)

// scriptedClaimJudge gives every claim the verdict of its first argument, and quotes its second.
func scriptedClaimJudge() {
	prompt, _ := io.ReadAll(os.Stdin)
	_ = os.WriteFile("prompt.txt", prompt, 0o666)
	lines := strings.Split(strings.TrimSpace(string(prompt)), "\n")
	var asked struct{ Questions []struct{ ID string } }
	_ = json.Unmarshal([]byte(lines[len(lines)-1]), &asked)
	answers := []map[string]string{}
	for _, q := range asked.Questions {
		answers = append(answers, map[string]string{"id": q.ID, "verdict": os.Args[1], "quote": strings.Join(os.Args[2:], " "), "reason": "it says so"})
	}
	_ = json.NewEncoder(os.Stdout).Encode(map[string]any{"answers": answers})
}
