package setup

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"

	"github.com/assay-dev/assay/internal/config/tomltext"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A jsonServer is the MCP server's entry under "mcpServers".
type jsonServer struct {
	Type    string   `json:"type,omitempty"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

const serversKey = "mcpServers"

var errOwnServer = errors.New(`the server named "assay" is not as init writes it`)

func (s jsonServer) add(d *draft) error {
	if server, err := d.find(serversKey, program); err != nil || server != nil {
		return err
	}
	root, _ := d.find() // parsed above
	switch bare := bareServers(d.path, root); {
	case slices.Contains(bare, program):
		return nil
	case len(bare) > 0:
		return fmt.Errorf("its servers stand at the top level, where %q would hide them: move them under that key", serversKey)
	}
	return d.put([]string{serversKey}, program, s)
}

// bareServers names the servers of a file that lists them with no key around, as Copilot CLI allows.
func bareServers(file string, root *hujson.Value) (names []string) {
	if wrapped, _ := lookup(root, serversKey); wrapped != nil || !strings.HasSuffix(file, "mcp.json") {
		return nil
	}
	for _, c := range children(root) {
		if slices.ContainsFunc(children(c.value), func(member child) bool { return member.key == "command" || member.key == "url" }) {
			names = append(names, c.key)
		}
	}
	return names
}

func (s jsonServer) remove(d *draft) error {
	servers, err := d.find(serversKey)
	if err != nil {
		return err
	}
	server, err := d.find(serversKey, program)
	if server == nil {
		return err
	}
	var written jsonServer
	if decode(server, &written) != nil || written.Command != s.Command || !slices.Equal(written.Args, s.Args) {
		return errOwnServer
	}
	if err := d.cut(servers, server); err != nil {
		return err
	}
	return d.prune(serversKey)
}

// A tomlServer is the MCP server's table in Codex's config.toml.
type tomlServer struct{}

const serverTable = "[mcp_servers.assay]\ncommand = \"assay\"\nargs = [\"mcp\"]"

func (tomlServer) add(d *draft) error {
	text := d.text()
	if _, present, err := withoutServer(text); err != nil || present {
		return err
	}
	table := serverTable + "\n"
	if strings.HasSuffix(text, "\n") {
		table = "\n" + table
	} else if text != "" {
		table = "\n\n" + serverTable
	}
	if _, _, err := withoutServer(text + table); err != nil {
		return errors.New(`"mcp_servers" is written in a way that no table can extend`)
	}
	return d.edit(tree.Edit{Start: len(text), End: len(text), New: table})
}

func (tomlServer) remove(d *draft) error {
	text := d.text()
	want, present, err := withoutServer(text)
	if err != nil || !present {
		return err
	}
	start := strings.LastIndex(text, serverTable)
	if start < 0 {
		return errOwnServer
	}
	end := start + len(serverTable)
	lineEnds := 2
	if strings.HasPrefix(text[end:], "\n") {
		end, lineEnds = end+1, 1
	}
	if strings.HasSuffix(text[:start], "\n\n") {
		start -= lineEnds
	}
	// A key that the user added to the table would fall to the one before.
	if got, left, err := withoutServer(text[:start] + text[end:]); err != nil || left || !reflect.DeepEqual(got, want) {
		return errOwnServer
	}
	return d.edit(tree.Edit{Start: start, End: end})
}

// withoutServer reads all of a config.toml but assay's server, whatever else it holds.
func withoutServer(text string) (rest map[string]any, present bool, err error) {
	rest = map[string]any{}
	if err := decodeTOML(text, &rest); err != nil {
		return nil, false, err
	}
	if servers, ok := rest["mcp_servers"].(map[string]any); ok {
		_, present = servers[program]
		if delete(servers, program); len(servers) == 0 {
			delete(rest, "mcp_servers")
		}
	}
	return rest, present, nil
}

func decodeTOML(text string, out any) error {
	err := toml.Unmarshal([]byte(text), out)
	if err == nil {
		return nil
	}
	fault := tomltext.Explain(text, err)
	return fmt.Errorf("it is not valid TOML: line %d: %s", fault.Line, fault.Cause)
}
