package txn

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"sync/atomic"

	"github.com/assay-dev/assay/internal/sys/digest"
)

// objects stores each content once, under its digest. Only what a transaction needs is synced;
// the rest is removed when a workspace is opened or closed, so a crash leaves nothing half-written in use.
type objects struct {
	disk
	temporaries atomic.Int64
}

func objectPath(digest string) string { return objectsDir + "/" + digest }

func (o *objects) has(digest string, size int64) bool {
	info, err := o.root.Lstat(objectPath(digest))
	return err == nil && info.Mode().IsRegular() && info.Size() == size
}

func (o *objects) put(content []byte) (string, error) {
	if name := digest.Hex(content); o.has(name, int64(len(content))) {
		return name, nil
	}
	name, _, err := o.add(bytes.NewReader(content))
	return name, err
}

// putFile reads a file twice if it is new, which is cheaper than writing one that is not.
func (o *objects) putFile(from disk, name string) (digest string, size int64, err error) {
	file, err := from.openFile(name)
	if err != nil {
		return "", 0, err
	}
	defer file.Close()
	if digest, size, err = copyAndHash(io.Discard, file); err != nil || o.has(digest, size) {
		return digest, size, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return "", 0, err
	}
	return o.add(file)
}

func (o *objects) add(content io.Reader) (digest string, size int64, err error) {
	temporary := objectPath("new-" + strconv.FormatInt(o.temporaries.Add(1), 10))
	if digest, size, err = o.create(temporary, content); err != nil {
		return "", 0, err
	}
	if o.has(digest, size) {
		return digest, size, o.remove(temporary)
	}
	return digest, size, o.rename(temporary, objectPath(digest))
}

func (o *objects) read(digest string) ([]byte, error) {
	file, err := o.openFile(objectPath(digest))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var content bytes.Buffer
	found, _, err := copyAndHash(&content, file)
	if err == nil && found != digest {
		err = damaged(digest)
	}
	return content.Bytes(), err
}

// extract copies an object to a new file.
func (o *objects) extract(digest string, to disk, name string) error {
	file, err := o.openFile(objectPath(digest))
	if err != nil {
		return err
	}
	defer file.Close()
	found, _, err := to.create(name, file)
	if err == nil && found != digest {
		_ = to.root.Remove(name)
		return damaged(digest)
	}
	return err
}

// secure makes sure that an object is whole and will outlast a power cut.
func (o *objects) secure(digest string) error {
	found, _, err := o.hash(objectPath(digest))
	if err != nil {
		return err
	}
	if found != digest {
		return damaged(digest)
	}
	return o.sync(objectPath(digest))
}

func (o *objects) keepOnly(keep map[string]bool) error {
	stored, err := o.list(objectsDir)
	if err != nil {
		return err
	}
	for _, object := range stored {
		if !keep[object.Name()] {
			if err := o.removeAll(objectPath(object.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}

func damaged(digest string) error { return fmt.Errorf("%s is damaged", objectPath(digest)) }
