package research

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/token"
)

// An anchorResolver finds the files that anchors name. It looks only in the run's list of files.
type anchorResolver struct {
	run      *run.Run
	resolved map[string]resolvedAnchor
	byBase   map[string]*run.File
}

type resolvedAnchor struct {
	files   []*run.File
	missing []string // from the run's folder
}

func newAnchorResolver(r *run.Run) *anchorResolver {
	return &anchorResolver{run: r, resolved: map[string]resolvedAnchor{}}
}

func (x *anchorResolver) resolve(anchor run.Anchor) resolvedAnchor {
	if !anchor.NamesFile() || anchor.Kind == run.SummaryAnchor && anchor.Dimensions == nil {
		return resolvedAnchor{}
	}
	key := strings.Join(anchor.Dimensions, "/") + ":" + anchor.Artifact
	if anchor.Guessed {
		key = "?" + key
	}
	resolved, known := x.resolved[key]
	if known {
		return resolved
	}
	for _, artifact := range token.ExpandBraces(anchor.Artifact) {
		folders := x.folders(anchor.Dimensions, artifact)
		files := x.inFolders(folders, artifact)
		if files == nil && (anchor.Dimensions == nil || anchor.Guessed) {
			for _, dimension := range x.run.Dimensions {
				files = append(files, x.inFolders(x.folders([]string{dimension.Name}, artifact), artifact)...)
			}
		}
		if resolved.files = append(resolved.files, files...); files == nil && anchor.Kind == run.FileAnchor {
			resolved.missing = append(resolved.missing, path.Join(folders[0], artifact))
		}
	}
	x.resolved[key] = resolved
	return resolved
}

// folders gives where an artifact may be, from the run's folder. It is never empty.
func (x *anchorResolver) folders(dimensions []string, artifact string) (folders []string) {
	if strings.HasPrefix(artifact, "_shared/") {
		return []string{run.DimensionsDir}
	}
	for _, name := range dimensions {
		if dimension := x.run.Dimension(name); dimension != nil {
			name = path.Base(dimension.Dir)
		}
		folders = append(folders, path.Join(run.DimensionsDir, name))
	}
	if folders == nil {
		return []string{run.DimensionsDir + "/…"}
	}
	return folders
}

func (x *anchorResolver) inFolders(folders []string, artifact string) (files []*run.File) {
	for _, folder := range folders {
		found := x.matching(path.Join(folder, artifact))
		if found == nil && !strings.Contains(artifact, "/") {
			found = append(x.matching(path.Join(folder, "raw", artifact)), x.matching(path.Join(run.SharedDir, artifact))...)
		}
		files = append(files, found...)
	}
	return files
}

// matching gives the files that a name, a pattern, a folder or a name without its extension stands for.
func (x *anchorResolver) matching(name string) (files []*run.File) {
	if file := x.run.File(name); file != nil {
		return []*run.File{file}
	}
	fixed, _, starred := strings.Cut(name, "*")
	if !starred && path.Ext(name) != "" {
		return nil
	}
	for _, file := range x.run.Under(path.Dir(fixed + "_")) {
		matches, _ := path.Match(name, file.Name)
		if matches || !starred && (strings.HasPrefix(file.Name, name+"/") || strings.HasPrefix(file.Name, name+".")) {
			files = append(files, file)
		}
	}
	return files
}

// likelyMeant gives the path of a capture that has the same base name, or "".
func (x *anchorResolver) likelyMeant(name string) string {
	if x.byBase == nil {
		x.byBase = map[string]*run.File{}
		for _, file := range x.run.Files {
			if base := strings.ToLower(path.Base(file.Name)); isCapture(file) && x.byBase[base] == nil {
				x.byBase[base] = file
			}
		}
	}
	if file := x.byBase[strings.ToLower(path.Base(name))]; file != nil {
		return file.Path
	}
	return ""
}
