package report

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// How many files the overview lists at once, and in all. The filter has every one.
const (
	filesInView = 8
	maxFiles    = 500
)

// A fileCount is the findings of one document, or other file.
type fileCount struct {
	path     string
	by       [finding.Error + 1]int
	total    int
	isLiving bool // some finding in it is not in a record
}

// worstFiles counts findings by file. One error outweighs any number of warnings, and so on down.
func worstFiles(findings []check.Finding) (files []*fileCount) {
	byPath := map[string]*fileCount{}
	for _, f := range findings {
		file := byPath[f.Path]
		if file == nil {
			file = &fileCount{path: f.Path}
			byPath[f.Path], files = file, append(files, file)
		}
		file.by[f.Severity]++
		file.total, file.isLiving = file.total+1, file.isLiving || !f.InRecord
	}
	slices.SortFunc(files, func(a, b *fileCount) int {
		order := cmp.Or(b.by[finding.Error]-a.by[finding.Error], b.by[finding.Warning]-a.by[finding.Warning], b.total-a.total)
		return cmp.Or(order, strings.Compare(a.path, b.path))
	})
	return files
}

// overview is a table of the files with findings, each a link to its own.
func (p pageWriter) overview(files []*fileCount) {
	if len(files) < 2 {
		return
	}
	table := func(head Markup, files []*fileCount) Markup {
		return Tagf(`<table class="files"><thead%s><tr><th scope="col">Files with findings, the worst first</th><th scope="col">Errors</th><th scope="col">Warnings</th><th scope="col">Notes</th></tr></thead><tbody>%s</tbody></table>`,
			head, Each(files, fileRow))
	}
	body := table("", files[:min(len(files), filesInView)])
	if len(files) > filesInView {
		body += Tagf(`<details><summary>%s</summary>%s%s</details>`, wording.Plural(len(files)-filesInView, "more file"),
			table(` class="again"`, files[filesInView:min(len(files), maxFiles)]), beyondOverview(len(files)-maxFiles))
	}
	p.put(`<section class="card flush" id="files"><h2 class="unseen">Findings by file</h2>%s</section>`, body)
}

func beyondOverview(n int) Markup {
	if n <= 0 {
		return ""
	}
	return Tagf(`<p class="notice">The filter below has the other %s too.</p>`, n)
}

func fileRow(file *fileCount) Markup {
	var record Markup
	if !file.isLiving {
		record = " " + Badge(ToneIdle, "record")
	}
	return Tagf(`<tr><th scope="row"><a href="#file=%s">%s</a>%s</th>%s%s%s</tr>`, url.QueryEscape(Safe(file.path)), file.path, record,
		countCell(ToneBad, file.by[finding.Error]), countCell(ToneWarn, file.by[finding.Warning]), countCell(ToneNote, file.by[finding.Note]))
}

func fileOption(file *fileCount) Markup {
	return Tagf(`<option value="%s">%s (%s)</option>`, file.path, file.path, file.total)
}
