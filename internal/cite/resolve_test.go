package cite_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestResolvingAsAReaderWould(t *testing.T) {
	run(t, files{
		"docs/data.txt":              "The quota is 17 units.\n",
		"services/api/src/router.ts": "export function mountRoutes() {}\n",
		"services/api/util.py":       "def parse_header(): pass\n",
		"services/web/util.py":       "def render_page(): pass\n",
		"app/(site)/[slug]/page.tsx": "export function SlugPage() {}\n",
		"my notes/field report.txt":  "We counted 312 birds.\n",
		"docs/cafe\u0301.txt":        "The price is 14 euros.\n",
		"Makefile":                   "build_all:\n",
		".gitmodules":                "[submodule \"lib\"]\n\tpath = lib\n\turl = ../lib\n",
		".gitignore":                 "scratch/\n",
	}, "docs/report.md", []example{
		{"The quota is 17 (`data.txt:1`).", found},
		{"The quota is 17 (`docs/data.txt:1`).", found},
		{"The quota is 17 ([data](../docs/data.txt)).", found},
		{"It has `mountRoutes` (`src/router.ts:1`).", found},
		{"It has `mountRoutes` (`router.ts:1`).", found},
		{"It has `mountRoutes` (`services/.../router.ts:1`).", found},
		{"It has `dropRoutes` (`router.ts:1`).", absent},
		{"It has `render_page` (`util.py:1`).", found},
		{"It has `parse_header` (`util.py:1`).", found},
		{"It has `send_mail` (`util.py:1`).", flagged},
		{"Something happens (`util.py:1`).", unchecked},
		{"It has `SlugPage` (`app/(site)/[slug]/page.tsx:1`).", found},
		{"It has `SlugPage` (app/(site)/[slug]/page.tsx:1).", found},
		{"It has `build_all` (`Makefile:1`).", found},
		{"We counted 312 birds (`my notes/field report.txt:1`).", found},
		{"We counted 313 birds (`my notes/field report.txt:1`).", absent},
		{"We counted 312 birds (my notes/field report.txt:1).", found},
		{"We counted 312 birds ([log](../my%20notes/field%20report.txt)).", found},
		{"We counted 312 birds ([log](<../my notes/field report.txt>)).", found},
		{"The price is 14 euros (`caf\u00e9.txt:1`).", found},
		{"The price is 15 euros (`cafe\u0301.txt:1`).", absent},
		{"It has `mountRoutes` (`services/web/router.ts:1`).", "moved warning services/api/src/router.ts:*"},
		{"Create `services/api/src/cache.ts` with `warmCache`.", unchecked},
		{"For example, `path/to/file.ts:12`.", unchecked},
		{"It has `parseAll` (`lib/parse.c:12`).", unchecked},
		{"The quota is 17 (`scratch/out.txt:1`).", unchecked},
		{"It has `parseAll` (https://github.com/other/thing/blob/main/parse.c#L12).", unchecked},
	})
}

func TestNothingOutsideTheRootIsRead(t *testing.T) {
	outer := folder(t, files{"private.txt": "The code is 4711, says Quillfeather.\n", "root/a.txt": "a\n"})
	dir := filepath.Join(outer, "root")
	testenv.Symlink(t, dir, "link.txt", "../private.txt")
	testenv.Symlink(t, dir, "up", "..")
	testenv.Symlink(t, dir, "loop.txt", "loop.txt")
	for _, path := range []string{"../private.txt", `..\private.txt`, "x/../../private.txt", "link.txt", "up/private.txt", "loop.txt", filepath.Join(outer, "private.txt")} {
		for _, doc := range []string{"The code is 4711 (`" + path + ":1`).", "The code is 4712 ([it](" + filepath.ToSlash(path) + "))."} {
			testenv.Write(t, dir, files{"report.md": doc})
			result := check(t, dir, "report.md", cite.Options{})
			expect(t, doc, result, "unchecked|missing-file*")
			if strings.Contains(shown(t, result), "Quillfeather") {
				t.Errorf("%q shows the file", doc)
			}
		}
	}
}

func TestEvidenceWithoutTextIsUnchecked(t *testing.T) {
	run(t, files{
		"dump.txt":  "a\x00\x01\x02\x00\x00\xff 17",
		"big.csv":   "version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("a", 64) + "\nsize 17\n",
		"paper.pdf": "%PDF-1.4\x00\x00",
	}, "report.md", []example{
		{"The quota is 17 (`dump.txt:1`).", unchecked},
		{"The quota is 17 (`big.csv`).", unchecked},
		{"The quota is 17 (`paper.pdf`).", unchecked},
		{"See `paper.pdf`.", found},
	})
}
