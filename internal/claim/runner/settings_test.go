package runner

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/config"
)

func TestOwnCommandsInTheSettings(t *testing.T) {
	c, err := config.Parse(config.FileName, "[claim]\ntest = [\"./verify --quick\"]\nlint = [\"make dup\"]\n", nil, Table)
	if err != nil || !slices.Equal(Table.Of(c).Test, []string{"./verify --quick"}) || !slices.Equal(Table.Of(c).Lint, []string{"make dup"}) {
		t.Fatalf("got %+v, %v", Table.Of(c), err)
	}
	if len(c.Settings) != 2 || c.Settings[1].Line != 3 {
		t.Errorf("settings: %+v", c.Settings)
	}
	for text, want := range map[string]string{
		`test = [" "]`:       "assay.toml:2: claim.test has an empty command",
		`build = ["a && b"]`: "is more than one command",
	} {
		if _, err := config.Parse(config.FileName, "[claim]\n"+text, nil, Table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
