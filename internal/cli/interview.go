package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/assay-dev/assay/internal/approvers/roster"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/sys/sshsig"
)

// keyVariable names the signing key when --key does not.
const keyVariable = "ASSAY_SIGNING_KEY"

func addKeyFlag(cmd *cobra.Command, key *string) {
	cmd.Flags().Var(nonEmpty{key}, "key", "sign with the SSH key in `FILE` (default $"+keyVariable+", else ssh-agent's)")
}

// An interview is the talk with the person who decides. It goes to standard error, so that JSON stays whole.
type interview struct {
	out  io.Writer
	in   *bufio.Reader // nil if standard input is no terminal
	keys sshsig.Keyring
}

func newInterview(cmd *cobra.Command, key string) *interview {
	i := &interview{out: cmd.ErrOrStderr(), keys: sshsig.Keyring{File: cmp.Or(key, os.Getenv(keyVariable))}}
	if fd := int(os.Stdin.Fd()); term.IsTerminal(fd) {
		i.in = bufio.NewReader(cmd.InOrStdin())
		i.keys.Passphrase = func() ([]byte, error) {
			fmt.Fprintf(i.out, "Passphrase for %s: ", report.Safe(i.keys.File))
			defer fmt.Fprintln(i.out)
			return term.ReadPassword(fd)
		}
	}
	return i
}

// identify finds the approver: by their key, or where no signature is needed by their being at a terminal.
func (i *interview) identify(approvers *roster.Roster) (roster.Person, error) {
	switch {
	case approvers.Signed():
		return approvers.Identify(&i.keys)
	case i.in == nil:
		return roster.Person{}, errors.New("with no allowed-signers file, approving needs a terminal; `assay proposal approvers add` sets up signatures")
	}
	return approvers.AtTerminal(), nil
}

// ask gives the answer in lower case, or "q" at the end of input.
func (i *interview) ask(question string) string {
	fmt.Fprint(i.out, report.Safe(question)+" ")
	answer, err := i.in.ReadString('\n')
	if err != nil {
		fmt.Fprintln(i.out)
		return "q"
	}
	return strings.ToLower(strings.TrimSpace(answer))
}

func (i *interview) confirm(question string) error {
	if answer := i.ask(question + " [y/N]"); answer != "y" && answer != "yes" {
		return errors.New("not confirmed, so nothing was changed")
	}
	return nil
}

func (i *interview) show(text func(*printer)) {
	var p printer
	text(&p)
	fmt.Fprint(i.out, p.out.String())
}
