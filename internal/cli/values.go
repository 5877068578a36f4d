package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
)

// A choice is a flag's value from a fixed set.
type choice[T any] struct {
	value *T
	name  string
	parse func(string) (T, error)
}

func (c *choice[T]) String() string { return c.name }
func (c *choice[T]) Type() string   { return "string" }

func (c *choice[T]) Set(name string) (err error) {
	c.name = name
	*c.value, err = c.parse(name)
	return err
}

func addChoice[T any](cmd *cobra.Command, name string, value *choice[T], usage string, names ...string) {
	cmd.Flags().Var(value, name, usage)
	completeWith(cmd, name, names)
}

// nonEmpty is a string flag that refuses "", which is what an unset variable in a script gives.
type nonEmpty struct{ value *string }

func (n nonEmpty) String() string { return *n.value }
func (n nonEmpty) Type() string   { return "string" }

func (n nonEmpty) Set(value string) error {
	if *n.value = value; value == "" {
		return usagef("it is empty")
	}
	return nil
}

// addJSONFlag adds --format to a command that writes text or JSON.
func addJSONFlag(cmd *cobra.Command, asJSON *bool, usage string) {
	addChoice(cmd, "format", &choice[bool]{asJSON, "text", func(name string) (bool, error) {
		if name != "text" && name != "json" {
			return false, errors.New("use text or json")
		}
		return name == "json", nil
	}}, usage, "text", "json")
}

// arguments refuses fewer than least, and more than most unless that is -1.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return usagef("%q takes %s", cmd.CommandPath(), wanted)
		}
		return nil
	}
}

// either words two or more choices.
func either(names []string) string {
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}
