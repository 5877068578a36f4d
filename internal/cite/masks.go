package cite

import (
	"cmp"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/secret"
)

// masks gives each sentence a mask for the document's secrets, and for the values
// in the files of credentials that the sentence cites, since it may repeat one.
func (j *judge) masks(rulings []ruling) map[string]*secret.Mask {
	own := secret.NewMask(j.File.Text).WithValues(secret.ForFile(j.File))
	masks := map[string]*secret.Mask{}
	for _, ruled := range rulings {
		mask := cmp.Or(masks[ruled.claim.sentence], own)
		for _, o := range []outcome{ruled.outcome, ruled.drift} {
			mask = j.withValuesOf(o, mask)
		}
		masks[ruled.claim.sentence] = mask
	}
	return masks
}

func (j *judge) withValuesOf(o outcome, mask *secret.Mask) *secret.Mask {
	if o.file != nil {
		mask = mask.WithValues(o.file.mask)
	}
	if o.path == "" {
		return mask
	}
	kind := j.tree.Credentials(o.path)
	if kind == tree.NoCredentials {
		return mask
	}
	if file, err := j.read(j.work, o.path); err == nil {
		mask = mask.WithValues(file.mask)
	}
	for _, lost := range o.sought {
		// History shows that the file once held it, and it is not spelt like a key.
		if o.held && lost != strings.ToUpper(lost) {
			mask = mask.WithValues(secret.ForCopy(o.path, lost, kind))
		}
	}
	return mask
}
