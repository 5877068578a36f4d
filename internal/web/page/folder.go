package page

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/web/address"
)

// mediaTypeOf gives the type of a saved page by the ending of its name, or "".
func mediaTypeOf(name string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".html", ".htm", ".xhtml", ".php", ".aspx", ".shtml":
		return "text/html"
	case ".pdf":
		return "application/pdf"
	case ".md", ".markdown", ".txt", ".text":
		return "text/plain"
	}
	return ""
}

func withoutEnding(name string) string {
	for mediaTypeOf(name) != "" {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

func isRecords(name string) bool {
	return slices.Contains([]string{".json", ".jsonl", ".ndjson", ".har"}, strings.ToLower(path.Ext(name)))
}

// An opener opens a file again, for each reading.
type opener func() (io.ReadCloser, error)

// inFolder opens regular files alone, and follows no link out of the folder.
func inFolder(dir, name string) opener {
	return func() (io.ReadCloser, error) {
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil, errors.New("it is not a regular file")
		}
		return root.Open(name)
	}
}

// read gives at most so many bytes, and says whether those are all. Of a longer file it reads none, unless some will do.
func (open opener) read(most int64, someWillDo bool) (data []byte, whole bool, err error) {
	file, err := open()
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	var buffer bytes.Buffer
	if onDisk, ok := file.(fs.File); ok {
		if info, err := onDisk.Stat(); err == nil && info.Size() > most && !someWillDo {
			return nil, false, nil
		} else if err == nil {
			buffer.Grow(int(min(info.Size(), most)) + bytes.MinRead + 1)
		}
	}
	n, err := buffer.ReadFrom(io.LimitReader(file, most+1))
	return buffer.Bytes(), n <= most, err
}

// Add takes in what a user named: a folder of saved pages, one such page, a transcript, or a file of records.
// Skip hears of each file in a folder that cannot be read.
func (l *Library) Add(osPath string, skip func(osPath string, err error)) error {
	info, err := os.Stat(osPath)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return l.addFolder(osPath, ".", skip)
	}
	open := opener(func() (io.ReadCloser, error) { return os.Open(osPath) })
	if mediaTypeOf(osPath) != "" {
		return l.addPage(filepath.Base(osPath), open)
	}
	return l.addRecords(osPath, open)
}

// addFolder takes in a folder under dir, out of which no link leads.
func (l *Library) addFolder(dir, under string, skip func(string, error)) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), under, func(name string, entry fs.DirEntry, err error) error {
		osPath := filepath.Join(dir, filepath.FromSlash(name))
		switch {
		case name == under:
			return err
		case err != nil:
		// A browser saves a page's scripts and frames beside it.
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(name, "_files")):
			return fs.SkipDir
		case entry.IsDir(), strings.HasPrefix(entry.Name(), "."), under == Folder && isSavedName(entry.Name()):
		case isRecords(name):
			if err = l.addRecords(osPath, inFolder(dir, name)); errors.Is(err, errNoPages) {
				err = nil // a tool keeps its settings and logs there too
			}
		default:
			err = l.addPage(strings.TrimPrefix(name, under+"/"), inFolder(dir, name))
		}
		if err != nil {
			skip(osPath, err)
		}
		return nil
	})
}

// AddCopy takes a file under dir for the page at a URL, and reports whether there is such a file.
func (l *Library) AddCopy(url, dir, name string) bool {
	open := inFolder(dir, name)
	_, _, err := open.read(0, true)
	if err == nil {
		l.add(url, open.page(mediaTypeOf(name)))
	}
	return err == nil
}

func (open opener) page(mediaType string) *Page {
	return newPage(Whole, func() Content {
		switch body, whole, err := open.read(MaxSize, false); {
		case err != nil:
			return Content{Problem: Damaged, Detail: err.Error()}
		case !whole:
			return Content{Problem: TooLarge}
		default:
			return Extract(body, mediaType)
		}
	})
}

// addPage files a page under the URLs that it names as its own, and under its name.
func (l *Library) addPage(name string, open opener) error {
	const headSize = 64 << 10
	start, _, err := open.read(headSize, true)
	if err != nil {
		return err
	}
	mediaType := mediaTypeOf(name)
	p := open.page(mediaType)
	var urls []string
	var title string
	if isHTML(start, mediaType) {
		urls, title = htmlNames(start)
	} else if mediaType != "application/pdf" {
		urls, title = textNames(text.Decode(start[:min(len(start), 4<<10)]))
	}
	for _, url := range urls {
		l.add(url, p)
	}
	stem := strings.TrimSuffix(withoutEnding(name), "/index")
	names := []string{bare(stem), bare(path.Base(stem))}
	for i := range names {
		for _, start := range []string{"https", "http", "www"} {
			names[i] = strings.TrimPrefix(names[i], start)
		}
	}
	if len(urls) > 0 {
		// It is some other page than the one whose label or last word it happens to bear.
		names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, bare(address.Host(address.Key(urls[0])))) })
	} else if m := numberedName().FindStringSubmatch(path.Base(stem)); m != nil {
		names = append(names, m[1])
	}
	for _, name := range append(names, bare(title)) {
		if name != "" && !slices.Contains(l.named[name], p) {
			l.named[name] = append(l.named[name], p)
		}
	}
	return nil
}

var (
	numberedName = memo.Regexp(`(?i)^(?:source|ref|page)?[-_ ]?0*(\d{1,3})(?:$|[-_ ]\pL)`)
	ownURL       = memo.Regexp(`(?im)^\W*(?:(?:source[ _-]?url|url(?: source)?|source|link|original|from|fetched from|saved from)\W+)(https?://.*)|\A\W*(https?://\S+)\s*\n`)
	ownTitle     = memo.Regexp(`(?im)^(?:title:|#) +(.+)`)
)

// textNames reads the header that a clipper or a scraper puts on a page.
func textNames(start string) (urls []string, title string) {
	const headerLines = 15
	lines := strings.SplitAfterN(start, "\n", headerLines+1)
	header := strings.Join(lines[:min(len(lines), headerLines)], "")
	if m := ownURL().FindStringSubmatch(header); m != nil {
		urls = firstURL(m[1] + m[2])
	}
	if m := ownTitle().FindStringSubmatch(header); m != nil {
		title = m[1]
	}
	return urls, title
}

// addRecords reads a transcript, or any JSON that holds pages.
func (l *Library) addRecords(osPath string, open opener) error {
	file, err := open()
	if err != nil {
		return err
	}
	defer file.Close()
	format, input, err := transcript.Identify(file)
	switch {
	case err != nil:
		return err
	case format.Agent != "":
		return l.AddTranscript(osPath, input)
	case format.Other != "":
		return fmt.Errorf("it is %s, which assay does not read", format.Other)
	}
	return l.AddJSON(input)
}
