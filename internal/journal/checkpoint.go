package journal

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/read/text"
)

// A checkpoint is a signed note (https://c2sp.org/signed-note) of three lines:
// this title with the version, a record's number, and its hash.
const checkpointTitle = "assay journal checkpoint v"

const privatePrefix = "PRIVATE+KEY+"

// ErrUnsigned means that a checkpoint has no valid signature by the trusted key.
var ErrUnsigned = errors.New("the checkpoint is not signed by this key")

// GenerateKey makes an Ed25519 key pair. The name shows in every checkpoint that it signs.
func GenerateKey(name string) (private, public string, err error) {
	if private, public, err = note.GenerateKey(rand.Reader, name); err != nil {
		return "", "", err
	}
	if _, err := note.NewVerifier(public); err != nil {
		return "", "", fmt.Errorf("%q cannot name a key: it must not be empty, or hold a space or +", name)
	}
	return private, public, nil
}

// SignCheckpoint signs a position, which the caller has verified, with a private key.
func SignCheckpoint(at Position, private string) ([]byte, error) {
	signer, err := note.NewSigner(tidy(private))
	if err != nil {
		return nil, errors.New("the key is not a private key from `assay journal keygen`")
	}
	if at.Seq == 0 {
		return nil, errors.New("the log has no record to sign")
	}
	return note.Sign(&note.Note{Text: fmt.Sprintf("%s%d\n%d\n%s\n", checkpointTitle, Version, at.Seq, at.Hash)}, signer)
}

// OpenCheckpoint gives the position, without its epoch, that a public key's owner signed.
func OpenCheckpoint(checkpoint []byte, public string) (Position, error) {
	if public = tidy(public); strings.HasPrefix(public, privatePrefix) {
		return Position{}, errors.New("the key is a private one: pass its .pub file")
	}
	verifier, err := note.NewVerifier(public)
	if err != nil {
		return Position{}, errors.New("the key is not a public key from `assay journal keygen`")
	}
	text := tidy(string(checkpoint)) + "\n"
	if !strings.HasPrefix(text, checkpointTitle) {
		return Position{}, errors.New("it is not a journal checkpoint")
	}
	signed, err := note.Open([]byte(text), note.VerifierList(verifier))
	if _, otherKey := errors.AsType[*note.UnverifiedNoteError](err); otherKey {
		return Position{}, fmt.Errorf("%w: another key signed it", ErrUnsigned)
	}
	if err != nil {
		return Position{}, fmt.Errorf("%w: it was changed after it was signed", ErrUnsigned)
	}
	c := cursor{rest: []byte(signed.Text)}
	c.skip(checkpointTitle)
	if version := c.number(); version > Version {
		return Position{}, fmt.Errorf("the checkpoint has format %d, and this assay reads format %d; upgrade assay", version, Version)
	}
	var tip kernel.Tip
	c.skip("\n")
	tip.Seq = c.number()
	c.skip("\n")
	c.digest(&tip.Hash)
	if c.skip("\n"); c.failed || tip.Seq == 0 {
		return Position{}, errors.New("it is signed, but is not laid out as a journal checkpoint")
	}
	return positionOf(tip), nil
}

// tidy undoes what an editor, or git on Windows, does to a small text file.
func tidy(saved string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(saved, text.Mark), "\r\n", "\n"))
}
