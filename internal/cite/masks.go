package cite

import (
	"cmp"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
)

// maskOf hides a document's own secrets. Most documents never need it.
func maskOf(doc *tree.File) func() *mask.Mask {
	return sync.OnceValue(func() *mask.Mask { return mask.New(doc.Text).WithValues(mask.ForFile(doc)) })
}

// masks gives each sentence a mask for the document's secrets, and for the values
// in the files of credentials that the sentence cites, since it may repeat one.
func (j *judge) masks(rulings []ruling) map[string]*mask.Mask {
	own := j.ownMask()
	masks := map[string]*mask.Mask{}
	for _, ruled := range rulings {
		masker := cmp.Or(masks[ruled.claim.sentence], own)
		for _, o := range []outcome{ruled.outcome, ruled.drift} {
			masker = j.withValuesOf(o, masker)
		}
		masks[ruled.claim.sentence] = masker
	}
	return masks
}

func (j *judge) credentialsOf(path string) tree.Credentials {
	return j.credentials.Of(path, func() tree.Credentials { return j.tree.Credentials(path) })
}

func (j *judge) withValuesOf(o outcome, masker *mask.Mask) *mask.Mask {
	if o.file != nil {
		masker = masker.WithValues(o.file.mask)
	}
	if o.path == "" {
		return masker
	}
	kind := j.credentialsOf(o.path)
	if kind == tree.NoCredentials {
		return masker
	}
	if file, err := j.read(j.work, o.path); err == nil {
		masker = masker.WithValues(file.mask)
	}
	for _, lost := range o.sought {
		// History shows that the file once held it, and it is not spelt like a key.
		if o.held && lost != strings.ToUpper(lost) {
			masker = masker.WithValues(mask.ForCopy(o.path, lost, kind))
		}
	}
	return masker
}
