package sshsig

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

// agentPatience leaves time to touch a hardware key.
const agentPatience = 2 * time.Minute

// A Keyring finds the user's keys.
type Keyring struct {
	// File is a private key, or the public half of one that the agent holds. If it is empty, all the agent's keys serve.
	File string
	// Passphrase, if set, asks for the passphrase of a key that the agent does not hold.
	Passphrase func() ([]byte, error)

	connections []io.Closer
}

// Signers gives the keys, which can sign until Close.
func (k *Keyring) Signers() ([]ssh.Signer, error) {
	if k.File == "" {
		return k.fromAgent()
	}
	data, err := os.ReadFile(k.File)
	if err != nil {
		return nil, err
	}
	if public, _, _, _, err := ssh.ParseAuthorizedKey(data); err == nil {
		return k.heldByAgent(public)
	}
	signer, err := ssh.ParsePrivateKey(data)
	if locked, ok := errors.AsType[*ssh.PassphraseMissingError](err); ok {
		return k.unlock(data, locked.PublicKey)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a key that assay can read; load a hardware key into ssh-agent", k.File)
	}
	return []ssh.Signer{signer}, nil
}

func (k *Keyring) unlock(data []byte, public ssh.PublicKey) ([]ssh.Signer, error) {
	if public != nil {
		if signers, err := k.heldByAgent(public); err == nil {
			return signers, nil
		}
	}
	if k.Passphrase == nil {
		return nil, fmt.Errorf("%s needs a passphrase: use a terminal, or load it with ssh-add", k.File)
	}
	passphrase, err := k.Passphrase()
	if err != nil {
		return nil, err
	}
	signer, err := ssh.ParsePrivateKeyWithPassphrase(data, passphrase)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", k.File, err)
	}
	return []ssh.Signer{signer}, nil
}

func (k *Keyring) heldByAgent(public ssh.PublicKey) ([]ssh.Signer, error) {
	signers, err := k.fromAgent()
	for _, signer := range signers {
		if sameKey(signer.PublicKey(), public) {
			return []ssh.Signer{signer}, nil
		}
	}
	return nil, cmp.Or(err, fmt.Errorf("ssh-agent does not hold the key in %s", k.File))
}

func (k *Keyring) fromAgent() ([]ssh.Signer, error) {
	connection, err := dialAgent(os.Getenv("SSH_AUTH_SOCK"))
	if err != nil {
		return nil, fmt.Errorf("no ssh-agent answers (%w): start one, or name a private key with --key", err)
	}
	k.connections = append(k.connections, connection)
	signers, err := agent.NewClient(connection).Signers()
	if err != nil {
		return nil, fmt.Errorf("ssh-agent: %w", err)
	}
	var parsed []ssh.Signer
	for _, signer := range signers {
		key, err := ssh.ParsePublicKey(signer.PublicKey().Marshal())
		if chooser, ok := signer.(ssh.AlgorithmSigner); ok && err == nil {
			parsed = append(parsed, agentSigner{chooser, key})
		}
	}
	return parsed, nil
}

// An agentSigner has its key parsed, so that a certificate is seen to be one.
type agentSigner struct {
	ssh.AlgorithmSigner
	key ssh.PublicKey
}

func (s agentSigner) PublicKey() ssh.PublicKey { return s.key }

func dialAgent(socket string) (io.ReadWriteCloser, error) {
	if runtime.GOOS == "windows" {
		return os.OpenFile(cmp.Or(socket, `\\.\pipe\openssh-ssh-agent`), os.O_RDWR, 0)
	}
	if socket == "" {
		return nil, errors.New("SSH_AUTH_SOCK is not set")
	}
	connection, err := net.DialTimeout("unix", socket, agentPatience)
	return patient{connection}, err
}

// A patient connection gives the agent its time anew for each request, since a person may pause between them.
type patient struct{ net.Conn }

func (p patient) Write(request []byte) (int, error) {
	if err := p.SetDeadline(time.Now().Add(agentPatience)); err != nil {
		return 0, err
	}
	return p.Conn.Write(request)
}

// Close lets go of the agent.
func (k *Keyring) Close() {
	for _, connection := range k.connections {
		_ = connection.Close() // nothing is left to send
	}
}
