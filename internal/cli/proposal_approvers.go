package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/approvers/roster"
	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/sys/sshsig"
)

func newProposalApprovers(f *proposalFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "approvers",
		Short: "List, add and remove those who may approve",
		Long: `List the approvers in the allowed-signers file. The first is added at a terminal.
After that an approver signs each change: nobody can add themselves, and the last
approver cannot be removed.`,
		Example: "  assay proposal approvers add me@example.com ~/.ssh/id_ed25519.pub",
		Args:    noSubcommand,
	}
	list := &cobra.Command{
		Use:     "list",
		Short:   "List the approvers",
		Example: `  assay proposal approvers list`,
		Args:    arguments(0, 0, "no argument"),
	}
	add := &cobra.Command{
		Use:     "add NAME PUBLIC-KEY",
		Short:   "Let the holder of a key approve",
		Example: `  assay proposal approvers add me@example.com ~/.ssh/id_ed25519.pub`,
		Args:    arguments(2, 2, "a NAME and a public key's file"),
	}
	remove := &cobra.Command{
		Use:     "remove NAME",
		Short:   "Remove an approver, by name or fingerprint",
		Example: `  assay proposal approvers remove me@example.com`,
		Args:    arguments(1, 1, "one NAME"),
	}
	f.addKey(add)
	f.addKey(remove)
	show := func(out *printer, _ []string) error { return f.printApprovers(out) }
	cmd.AddCommand(f.complete(list, show),
		f.complete(add, func(out *printer, args []string) error {
			key, err := roster.ReadKey(args[1])
			if err != nil {
				return err
			}
			return f.changeApprovers(out, func(r *roster.Roster, talk *interview) error {
				by, err := granter(r, talk, args[0]+" ("+sshsig.Fingerprint(key)+")")
				if err != nil {
					return err
				}
				return r.Add(add.Context(), by, args[0], key)
			})
		}),
		f.complete(remove, func(out *printer, args []string) error {
			return f.changeApprovers(out, func(r *roster.Roster, talk *interview) error {
				if r.Founding() {
					return errors.New("there is no allowed-signers file to remove anyone from")
				}
				by, err := r.Identify(&talk.keys)
				if err != nil {
					return err
				}
				return r.Remove(remove.Context(), by, args[0])
			})
		}))
	return f.complete(cmd, show)
}

// granter gives an approver or, where there is none yet, the person at the terminal.
func granter(r *roster.Roster, talk *interview, grantee string) (roster.Person, error) {
	switch {
	case !r.Founding():
		return r.Identify(&talk.keys)
	case talk.in == nil:
		return roster.Person{}, errors.New("the first approver is added at a terminal")
	}
	return roster.Person{Names: []string{roster.Terminal}}, talk.confirm("Make " + grantee + " the first approver, and require signatures from now on?")
}

func (f *proposalFlags) withRoster(use func(*roster.Roster) error) error {
	root, settings, err := approval.OpenRoot(".", f.root)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	r, err := roster.Open(root, settings)
	if err != nil {
		return err
	}
	return use(r)
}

func (f *proposalFlags) changeApprovers(out *printer, change func(*roster.Roster, *interview) error) error {
	if err := approval.RefuseFixer(); err != nil {
		return err
	}
	talk := f.interview(out.cmd)
	defer talk.keys.Close()
	if err := f.withRoster(func(r *roster.Roster) error { return change(r, talk) }); err != nil {
		return err
	}
	return f.printApprovers(out)
}

type jsonApprover struct {
	Names     []string `json:"names"`
	Key       string   `json:"key"`
	Authority bool     `json:"cert_authority"`
	Approves  bool     `json:"approves"`
}

func (f *proposalFlags) printApprovers(out *printer) error {
	return f.withRoster(func(r *roster.Roster) error {
		var approvers []jsonApprover
		for _, e := range r.Allowed {
			approvers = append(approvers, jsonApprover{e.Principals, sshsig.Fingerprint(e.Key), e.Authority, r.Approves(e)})
		}
		return out.result(struct {
			Version   int            `json:"version"`
			Signed    bool           `json:"signed"`
			File      string         `json:"file"`
			Approvers []jsonApprover `json:"approvers"`
			Ignored   []string       `json:"ignored,omitempty"`
		}{proposalJSONVersion, r.Signed(), r.Path, approvers, r.Ignored}, func() {
			for _, line := range r.Ignored {
				out.linef("ignored %s", line)
			}
			switch {
			case !r.Signed():
				out.linef("no allowed-signers file: whoever confirms at a terminal approves")
			case approvers == nil:
				out.linef("%s is missing or lists nobody, so nothing can be approved", r.Path)
			}
			for _, a := range approvers {
				remark := ""
				if !a.Approves {
					remark = "cannot approve: a proposer, or not in force"
				}
				out.linef("%s  %s  %s", strings.Join(a.Names, ","), a.Key, remark)
			}
		})
	})
}
