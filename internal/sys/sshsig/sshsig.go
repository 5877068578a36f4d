// Package sshsig makes and checks signatures in OpenSSH's SSHSIG format, as
// `ssh-keygen -Y` and git do, and reads allowed-signers files.
package sshsig

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/pem"
	"errors"
	"fmt"

	"golang.org/x/crypto/ssh"
)

const (
	armour  = "SSH SIGNATURE"
	magic   = "SSHSIG"
	version = 1
)

// An envelope is a signature as it is stored.
type envelope struct {
	Magic     [len(magic)]byte
	Version   uint32
	Key       []byte
	Namespace string
	Reserved  string
	Hash      string
	Signature []byte
}

// signedBytes gives what the key signs.
func (e envelope) signedBytes(message []byte) ([]byte, error) {
	var digest []byte
	switch e.Hash {
	case "sha256":
		digest = new(sha256.Sum256(message))[:]
	case "sha512":
		digest = new(sha512.Sum512(message))[:]
	default:
		return nil, errors.New("the signature uses an unknown hash")
	}
	return append([]byte(magic), ssh.Marshal(struct {
		Namespace, Reserved, Hash string
		Digest                    []byte
	}{e.Namespace, "", e.Hash, digest})...), nil
}

// Sign gives an armoured signature. The namespace keeps it from serving another purpose.
func Sign(signer ssh.Signer, namespace string, message []byte) (string, error) {
	e := envelope{Magic: [len(magic)]byte([]byte(magic)), Version: version, Key: signer.PublicKey().Marshal(), Namespace: namespace, Hash: "sha512"}
	data, err := e.signedBytes(message)
	if err != nil {
		return "", err
	}
	var signature *ssh.Signature
	if chooser, ok := signer.(ssh.AlgorithmSigner); ok && plainKey(signer.PublicKey()).Type() == ssh.KeyAlgoRSA {
		signature, err = chooser.SignWithAlgorithm(rand.Reader, data, ssh.KeyAlgoRSASHA512)
	} else {
		signature, err = signer.Sign(rand.Reader, data)
	}
	if err != nil {
		return "", fmt.Errorf("the key did not sign: %w", err)
	}
	e.Signature = ssh.Marshal(signature)
	return string(pem.EncodeToMemory(&pem.Block{Type: armour, Bytes: ssh.Marshal(e)})), nil
}

// Verify gives the key that signed a message. Whether that key is trusted is for Allowed to say.
func Verify(armoured, namespace string, message []byte) (ssh.PublicKey, error) {
	var e envelope
	var signature ssh.Signature
	block, _ := pem.Decode([]byte(armoured))
	if block == nil || block.Type != armour || ssh.Unmarshal(block.Bytes, &e) != nil ||
		string(e.Magic[:]) != magic || e.Version != version || ssh.Unmarshal(e.Signature, &signature) != nil {
		return nil, errors.New("it is not an SSH signature")
	}
	if e.Namespace != namespace {
		return nil, errors.New("the signature was made for another purpose")
	}
	if signature.Format == ssh.KeyAlgoRSA || signature.Format == "ssh-dss" {
		return nil, errors.New("the signature uses SHA-1")
	}
	key, err := ssh.ParsePublicKey(e.Key)
	if err != nil {
		return nil, errors.New("the signature's key cannot be read")
	}
	data, err := e.signedBytes(message)
	if err != nil {
		return nil, err
	}
	if key.Verify(data, &signature) != nil {
		return nil, errors.New("the signature does not match")
	}
	return key, nil
}

// Fingerprint names a key, or the key of a certificate, as `ssh-keygen -l` does.
func Fingerprint(key ssh.PublicKey) string { return ssh.FingerprintSHA256(plainKey(key)) }

func plainKey(key ssh.PublicKey) ssh.PublicKey {
	if cert, ok := key.(*ssh.Certificate); ok {
		return cert.Key
	}
	return key
}
