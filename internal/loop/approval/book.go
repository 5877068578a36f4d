package approval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/approvers/roster"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
)

// A Book is all that is proposed for one folder, and where each item stands.
type Book struct {
	Entries []*Entry
	Roster  *roster.Roster

	dir      string
	root     *tree.Tree
	settings approvers.Settings
	history  *history
	doc      *run.Proposal           // nil if there is none
	fault    func(step string) error // for tests
}

// An Entry is an item, judged against the files as they are. Its exported text holds no secret.
// Scripts are written against it: add fields, but never rename or remove one.
type Entry struct {
	Item
	Kind         Kind     `json:"kind"`
	Status       Status   `json:"status"`
	File         string   `json:"file,omitempty"` // the target, from the root
	Files        []string `json:"files"`          // every file that its target names
	Digest       string   `json:"digest"`
	TargetDigest string   `json:"target_digest"`
	By           string   `json:"by,omitempty"`      // who approved
	Reason       string   `json:"reason,omitempty"`  // why it is void or was rejected
	Problem      string   `json:"problem,omitempty"` // why its patch cannot be applied
	Notes        []string `json:"notes"`

	item    Item     // unmasked
	written *written // nil if the document has no row for it
	target  target
	next    []byte // the target after the patch
	flagged bool   // structural by its patch, or by its own account
}

// Open reads a folder's items, and writes nothing. An empty root is found from the folder.
func Open(ctx context.Context, dir, root string) (*Book, error) {
	b := &Book{dir: dir}
	var err error
	if b.root, b.settings, err = OpenRoot(dir, root); err != nil {
		return nil, err
	}
	if err := b.read(ctx); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Close releases the root.
func (b *Book) Close() error { return b.root.Close() }

// Exists reports whether anything was ever proposed, or a proposal written, in the folder.
func (b *Book) Exists() bool { return b.doc != nil || b.history.tip.Seq > 0 || b.history.broken != nil }

// Tampering says why the journal cannot be trusted, or is nil.
func (b *Book) Tampering() error { return b.history.broken }

func (b *Book) read(ctx context.Context) (err error) {
	if b.Roster == nil {
		if b.Roster, err = roster.Open(b.root, b.settings); err != nil {
			return err
		}
	}
	if b.history, err = readHistory(ctx, b.dir); err != nil {
		return err
	}
	if b.history.signed {
		b.Roster.RequireSignatures()
	}
	if b.doc, err = readDocument(b.dir); err != nil {
		return err
	}
	var masker *mask.Mask
	if b.doc != nil {
		masker = mask.New(b.doc.File.Text)
	}
	b.Entries = nil
	recorded := map[string]*Entry{}
	for _, item := range b.history.items {
		recorded[item.ID] = &Entry{item: item}
	}
	for _, w := range writtenItems(b.doc) {
		e := cmp.Or(recorded[w.ID], &Entry{item: w.Item})
		e.written = &w
		b.Entries = append(b.Entries, e)
	}
	for _, item := range b.history.items {
		if e := recorded[item.ID]; e.written == nil {
			b.Entries = append(b.Entries, e)
		}
	}
	for _, e := range b.Entries {
		b.assess(e, recorded[e.item.ID] != nil)
		e.show(masker)
	}
	return nil
}

func (b *Book) assess(e *Entry, recorded bool) {
	item, w := e.item, e.written
	e.Kind, e.Digest = KindOf(item.Patch), item.digest()
	if recorded && w != nil && !w.reads(item) {
		e.Digest = digestOf(e.Digest, w.wording())
		e.note("its row in the document was edited; what is shown here is what was recorded, and what would be applied")
	}
	stated := w != nil && w.row.Kind == string(Structural)
	e.flagged = e.Kind == Structural || item.Structural || stated && !recorded
	if w != nil && e.Kind == Structural && w.row.Kind == string(Additive) {
		e.note("the table says additive, but the patch changes or removes lines")
	}
	var p *patch
	var problem error
	if e.Kind != NoPatch {
		p, problem = parsePatch(item.Patch)
	}
	e.target = b.targetOf(item, p)
	e.File, e.TargetDigest = e.target.path, e.target.digest
	if e.Files = b.filesOf(item, e.File); len(e.Files) > 1 && p != nil {
		e.note("it names " + strconv.Itoa(len(e.Files)) + " files, and its patch changes only one: the others are yours to change")
	}
	if p != nil {
		if problem = e.target.forbidden; problem == nil {
			e.next, problem = e.target.patched(p)
		}
	}
	b.standing(e)
	if problem != nil && e.Status.Open() {
		e.Problem = problem.Error()
	}
	if w != nil && w.mark == Applied.mark() && e.Status != Applied {
		e.note("the document says APPLIED, but no record does; editing the document approves nothing")
	}
}

func (e *Entry) note(text string) { e.Notes = append(e.Notes, text) }

// show fills in the exported text.
func (e *Entry) show(masker *mask.Mask) {
	e.Item = e.item
	e.Structural = e.flagged
	masker = masker.With(e.Finding, e.Fix)
	for _, text := range []*string{&e.ID, &e.Rule, &e.Severity, &e.Finding, &e.Anchor, &e.Fix, &e.Target, &e.Proposer, &e.File, &e.By, &e.Reason, &e.Problem} {
		*text = mask.Redact(masker.Apply(*text))
	}
	for i, file := range e.Files {
		e.Files[i] = mask.Redact(masker.Apply(file))
	}
	if e.Patch = maskPatch(e.item.Patch, masker); strings.TrimSuffix(e.Patch, "\n") != strings.TrimSuffix(e.item.Patch, "\n") {
		e.note("the patch holds a secret, which is masked here but not when it is applied")
	}
	if strings.ContainsFunc(e.Patch, isInvisible) {
		e.Patch = spellInvisible(e.Patch)
		e.note("the patch holds invisible characters, which an agent would read; they are spelled out here as <U+...>")
	}
}

// Find gives the item with a number, such as AH2, h1, or 2 where that is unambiguous.
func (b *Book) Find(id string) (*Entry, error) {
	id = strings.ToUpper(strings.TrimPrefix(id, "#"))
	if at := slices.IndexFunc(b.Entries, func(e *Entry) bool { return e.item.ID == id }); at >= 0 {
		return b.Entries[at], nil
	}
	var found []*Entry
	var all []string
	for _, e := range b.Entries {
		if all = append(all, e.ID); strings.TrimLeft(e.ID, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") == id {
			found = append(found, e)
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	return nil, fmt.Errorf("%s names no one item; there are: %s", id, cmp.Or(strings.Join(all, ", "), "none"))
}

// Category gives a target's category in the root's settings, or "".
func (b *Book) Category(target string) string { return b.settings.Categories[strings.ToLower(target)] }
