package mcp

import "testing"

func TestOnlyAHostsOwnArgumentsArePassedOver(t *testing.T) {
	c := connect(t, project(t, map[string]string{"a.md": "See gone/pool.py:3.\n", "b.md": "Hello.\n"}))
	want, _ := c.call("check", args{"paths": []string{"b.md"}})
	if got, isError := c.call("check", args{"paths": []string{"b.md"}, "wait_for_previous": true, "_trace": "1"}); isError || got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, isError := c.call("check", args{"path": "b.md", "wait_for_previous": true}); !isError {
		t.Errorf("a mistyped argument was taken: %s", got)
	}
}
