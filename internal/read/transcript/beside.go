package transcript

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// A session keeps some of itself in files beside its transcript. The transcript is not trusted to say where:
// it gives only a plain name, which is looked up in the session's own folder, and no link leads out of that.

// FindHelper names the file of an agent to which the session at a path delegated, or gives "".
func FindHelper(agent Agent, session, id string) string {
	if session == "" || !isPlainName(id) || dialectOf(agent).helperFile == nil {
		return ""
	}
	folder, patterns := dialectOf(agent).helperFile(session, id)
	for _, pattern := range patterns {
		if names, _ := fs.Glob(os.DirFS(folder), pattern); len(names) == 1 {
			return names[0]
		}
	}
	return ""
}

// ReadHelper gives the whole records after a position in a file that FindHelper named.
func ReadHelper(agent Agent, session, name string, after Position) ([]Record, error) {
	if dialectOf(agent).helperFile == nil {
		return nil, fs.ErrNotExist
	}
	folder, _ := dialectOf(agent).helperFile(session, "")
	file, size, err := openIn(folder, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size <= after.Offset+1 {
		return nil, nil // no more than the end of a line
	}
	reader, err := Resume(file, after)
	var records []Record
	for err == nil {
		var record Record
		if record, err = reader.Next(); err == nil && !record.Unfinished {
			records = append(records, record)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return records, err
}

// HelperStart gives the folder in which a delegated agent began, and when. The folder is "" if that is not on record.
func HelperStart(agent Agent, session, id string) (dir string, began time.Time) {
	name := FindHelper(agent, session, id)
	if name == "" {
		return "", began
	}
	records, _ := ReadHelper(agent, session, name, Position{}) // those before a fault serve
	for i := range records {
		if r := &records[i]; r.Dir != "" {
			began, _ = time.Parse(time.RFC3339, r.Time)
			return r.Dir, began
		}
	}
	return "", began
}

// SavedOutput gives the output that a result of the session at a path has in Saved, if it is still there.
func SavedOutput(session, saved string) (text string, ok bool) {
	const most = 16 << 20
	name := path.Base(strings.ReplaceAll(saved, `\`, "/"))
	if session == "" || !isPlainName(strings.TrimSuffix(name, ".txt")) {
		return "", false
	}
	folder, place := filepath.Dir(session), claudeFolder(session)+"/tool-results/"+name
	if strings.Contains(name, "-copilot-tool-output-") {
		folder, place = os.TempDir(), name
	}
	file, size, err := openIn(folder, place)
	if err != nil {
		return "", false
	}
	defer file.Close()
	data, err := io.ReadAll(io.NewSectionReader(file, max(size-most, 0), most)) // a verdict stands at the end
	return strings.ToValidUTF8(string(data), "\ufffd"), err == nil
}

func isPlainName(name string) bool {
	return name != "" && len(name) <= 100 && strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") == ""
}

func openIn(folder, name string) (file *os.File, size int64, err error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, 0, err
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, 0, errors.New("it is not a regular file")
	}
	file, err = root.Open(name)
	return file, info.Size(), err
}
