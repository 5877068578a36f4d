package sshsig

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/testenv"
)

const message = "I approve\n"

// workshop moves into a new folder, away from any agent of the user's.
func workshop(t *testing.T) {
	t.Helper()
	testenv.Need(t, "ssh-keygen")
	t.Chdir(t.TempDir())
	t.Setenv("SSH_AUTH_SOCK", "")
}

func tool(t *testing.T, program string, args ...string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin = strings.NewReader(message)
	out, err := cmd.Output()
	return string(out), err
}

func must(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := tool(t, program, args...)
	if err != nil {
		t.Fatalf("%s %v: %v", program, args, err)
	}
	return out
}

func newKey(t *testing.T, name, kind, passphrase string) (public string) {
	t.Helper()
	must(t, "ssh-keygen", "-q", "-a", "1", "-t", kind, "-N", passphrase, "-f", name)
	return must(t, "ssh-keygen", "-y", "-P", passphrase, "-f", name)
}

func signWith(t *testing.T, keys *Keyring) string {
	t.Helper()
	defer keys.Close()
	signers, err := keys.Signers()
	if err != nil {
		t.Fatal(err)
	}
	signature, err := Sign(signers[0], "assay", []byte(message))
	if err != nil {
		t.Fatal(err)
	}
	return signature
}

func opensshAccepts(t *testing.T, allowed, signature string) bool {
	t.Helper()
	testenv.Write(t, ".", map[string]string{"allowed": allowed, "sig": signature})
	_, err := tool(t, "ssh-keygen", "-Y", "verify", "-f", "allowed", "-I", "me", "-n", "assay", "-s", "sig")
	return err == nil
}

func TestSignaturesCrossWithOpenSSH(t *testing.T) {
	workshop(t)
	for _, kind := range []string{"ed25519", "ecdsa", "rsa"} {
		public := newKey(t, kind, kind, "")
		if !opensshAccepts(t, "me "+public, signWith(t, &Keyring{File: kind})) {
			t.Errorf("%s: ssh-keygen refuses our signature", kind)
		}
		theirs := must(t, "ssh-keygen", "-Y", "sign", "-f", kind, "-n", "assay", "-O", "hashalg=sha256")
		if _, err := Verify(theirs, "assay", []byte(message)); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
		for _, bad := range [][3]string{{theirs, "git", message}, {theirs, "assay", "I refuse\n"}, {theirs[:90], "assay", message}} {
			if _, err := Verify(bad[0], bad[1], []byte(bad[2])); err == nil {
				t.Errorf("%s: %q holds", kind, bad)
			}
		}
	}
}

func TestPassphrase(t *testing.T) {
	workshop(t)
	public := newKey(t, "key", "ed25519", "open sesame")
	if _, err := (&Keyring{File: "key"}).Signers(); err == nil || !strings.Contains(err.Error(), "needs a passphrase") {
		t.Errorf("with no way to ask: %v", err)
	}
	if !opensshAccepts(t, "me "+public, signWith(t, &Keyring{File: "key", Passphrase: func() ([]byte, error) { return []byte("open sesame"), nil }})) {
		t.Error("ssh-keygen refuses the signature")
	}
}

func TestAgent(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has one agent, which is the user's")
	}
	workshop(t)
	testenv.Need(t, "ssh-agent")
	socket := filepath.Join(".", "agent") // relative, since a socket's path must be short
	agent := exec.CommandContext(t.Context(), "ssh-agent", "-D", "-a", socket)
	if err := agent.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = agent.Wait() }) // the test's context has ended it
	t.Setenv("SSH_AUTH_SOCK", socket)
	public := newKey(t, "key", "rsa", "")
	newKey(t, "other", "ed25519", "")
	for range 500 {
		if _, err := os.Stat(socket); err == nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	must(t, "ssh-add", "key")
	for _, file := range []string{"", "key.pub"} {
		if !opensshAccepts(t, "me "+public, signWith(t, &Keyring{File: file})) {
			t.Errorf("file %q: ssh-keygen refuses the agent's signature", file)
		}
	}
	keys := &Keyring{File: "other.pub"}
	defer keys.Close()
	if _, err := keys.Signers(); err == nil {
		t.Error("a key that the agent lacks can sign")
	}
}
