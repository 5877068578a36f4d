package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/go-json-experiment/json"
)

// A fault is a set of edits that should raise one rule in one file.
type fault struct {
	Name  string `json:"name"`
	Rule  string `json:"rule"`
	Path  string `json:"path"`
	Edits []edit `json:"edits"`
}

type edit struct {
	Op   string `json:"op"`
	Path string `json:"path"`
	Old  string `json:"old"`
	New  string `json:"new"`
	Text string `json:"text"`
}

func readFaults(name string) ([]fault, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var list struct {
		Faults []fault `json:"faults"`
	}
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(list.Faults) == 0 {
		return nil, fmt.Errorf("%s lists no faults", name)
	}
	return list.Faults, nil
}

// generatedSecret gives a random-looking token in no provider's format, the same for the same seed.
func generatedSecret(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return strings.NewReplacer("+", "x", "/", "Q").Replace(base64.StdEncoding.EncodeToString(sum[:30]))
}

func (f fault) plant(dir, secret string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, e := range f.Edits {
		if err := e.apply(root, secret); err != nil {
			return fmt.Errorf("%s %s: %w", e.Op, e.Path, err)
		}
	}
	return nil
}

func (e edit) apply(root *os.Root, secret string) error {
	text := e.Text
	switch e.Op {
	case "delete":
		if _, err := root.Lstat(e.Path); err != nil {
			return err
		}
		return root.RemoveAll(e.Path)
	case "write":
		if err := root.MkdirAll(path.Dir(e.Path), 0o755); err != nil {
			return err
		}
	case "replace":
		data, err := root.ReadFile(e.Path)
		if err != nil {
			return err
		}
		if n := strings.Count(string(data), e.Old); n != 1 {
			return fmt.Errorf("the old text occurs %d times, not once", n)
		}
		text = strings.Replace(string(data), e.Old, e.New, 1)
	default:
		return fmt.Errorf("%q is not replace, write or delete", e.Op)
	}
	return root.WriteFile(e.Path, []byte(strings.ReplaceAll(text, "{{SECRET}}", secret)), 0o644)
}
