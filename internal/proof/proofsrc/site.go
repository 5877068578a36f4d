// Package proofsrc reads Verus, Kani, Coq, Lean and Dafny source by token: its
// named items, and the places where it asks to be trusted. It expands no macro.
package proofsrc

import (
	"path"
	"strings"
)

// A Language is a syntax. Verus and Kani share Rust's.
type Language string

// The languages.
const (
	Rust  Language = "rust"
	Coq   Language = "coq"
	Lean  Language = "lean"
	Dafny Language = "dafny"

	// Flags is a build file that can switch a verifier's checks off. It has sites and no items.
	Flags Language = "flags"
)

// LanguageOf goes by a file's name, and gives "" for one that cannot hold sites.
func LanguageOf(name string) Language {
	if oneOf(path.Base(name), "_CoqProject", "_RocqProject", cargoFile) {
		return Flags
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".rs":
		return Rust
	case ".v":
		return Coq
	case ".lean":
		return Lean
	case ".dfy":
		return Dafny
	}
	return ""
}

// A Site is a place where a verifier takes something on trust.
type Site struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Item     string `json:"item"`     // the enclosing item's name; empty outside any
	Kind     string `json:"kind"`     // such as "external_body", "kani::assume" or "sorry"
	Verifier string `json:"verifier"` // verus, kani, coq, lean or dafny
	Of       string `json:"-"`        // the axiom that it uses
}

// Identity is file, item and kind. It survives moved lines, and several sites may share it.
func (s Site) Identity() string { return s.Path + "#" + s.Item + "#" + s.Kind }
