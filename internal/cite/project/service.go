package project

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// The images of the servers that documents give a version, and the release in their tag.
var serverImage = memo.Regexp(`(?m)^[^#\n]*image: *["']?(?:[\w.-]+/)*(postgres|postgis|pgvector|mysql|mariadb|redis|mongo):(?:pg)?(\d+)`)

// ServerOf gives one name to a server's spellings, or "" if its images are not known.
func ServerOf(product string) string {
	switch product = strings.ToLower(product); product {
	case "postgres", "postgresql", "postgis", "pgvector":
		return "postgres"
	case "mongo", "mongodb":
		return "mongo"
	case "mysql", "mariadb", "redis":
		return product
	}
	return ""
}

// server rules on the major release of a server, if a compose file runs one. Any such file may bear it out.
func (p *Project) server(stated Stated) (r Ruling, known bool) {
	r = Ruling{Kind: Version, Word: stated.Version, Doubt: 1} // production may run another
	major, _, _ := strings.Cut(stated.Version, ".")
	claimed, _ := strconv.Atoi(major)
	names, _ := p.composeFiles.Get(func() ([]string, error) { return slices.Collect(p.matches("**/*compose*.y*ml")), nil })
	for _, name := range names {
		file, err := p.files.Read(name)
		if err != nil {
			continue
		}
		for _, image := range serverImage().FindAllStringSubmatch(file.Text, -1) {
			switch release, _ := strconv.Atoi(image[2]); {
			case ServerOf(image[1]) != ServerOf(stated.Product):
			case release == claimed, stated.OrLater && release > claimed:
				return r.holds(name), true
			case !known:
				r, known = r.fails(name, "%s has %s:%s, not %s", name, image[1], image[2], stated.Version), true
				r.instead = manifest.Dependency{Name: image[1] + ":", Versions: image[2]}
			}
		}
	}
	return r, known
}
