package prove

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestCoqBuildsWhatItsProjectFileLists(t *testing.T) {
	testenv.Need(t, "coqc")
	t.Parallel()
	settings := proofconf.Verifier{Kind: "coq", Files: config.Globs{"_CoqProject"}, Inputs: config.Globs{"t/**/*.v"}}
	files := map[string]string{
		"_CoqProject": "-Q t Bank\nt/A.v\n", "t/A.v": "Lemma same : 1 = 1. Proof. reflexivity. Qed.\n", "t/Old.v": "Lemma old : 1 = 2. Proof. reflexivity. Qed.\n",
	}
	expectOutcomes(t, settings, files, outcomes{"Bank.A.same": "proved", "Bank.Old.old": ""})
	files["_CoqProject"] += "t/Gone.v\n"
	if r := expectOutcomes(t, settings, files, nil); !strings.Contains(r.Problem, "lists t/Gone.v") {
		t.Errorf("the problem is %q", r.Problem)
	}
}

func TestLakefileOptionsReachLean(t *testing.T) {
	testenv.Need(t, "lake")
	for name, text := range map[string]string{
		"lakefile.toml": "name = 'b'\n[[lean_lib]]\nname = 'Bank'\nleanOptions = { OPTION = false }\n",
		"lakefile.lean": "import Lake\nopen Lake DSL\nabbrev o : Array LeanOption := #[⟨`OPTION, false⟩]\npackage b where\n  leanOptions := o\nlean_lib Bank\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			settings := proofconf.Verifier{Kind: "lean", Files: config.Globs{"Bank.lean"}, Inputs: config.Globs{name, "Bank/*.lean"}}
			files := map[string]string{"Bank.lean": "theorem same : n + 0 = n := rfl\n", "Bank/Draft.lean": "theorem draft : 1 = 2 := rfl\n"}
			files[name] = strings.Replace(text, "OPTION", "autoImplicit", 1)
			expectOutcomes(t, settings, files, outcomes{"same": "failed does not compile", "draft": ""})
			files[name] = strings.Replace(text, "OPTION", "debug.skipKernelTC", 1)
			if r := expectOutcomes(t, settings, files, nil); !strings.Contains(r.Problem, name+": the flag -Ddebug.skipKernelTC=false is refused") {
				t.Errorf("the problem is %q", r.Problem)
			}
		})
	}
}
