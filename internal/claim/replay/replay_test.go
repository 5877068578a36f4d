package replay

import "testing"

func TestShell(t *testing.T) {
	const text = "one\ntwo (2)\nthree\nfour\n"
	for command, want := range map[string]string{
		`sed -i 's/o/0/' f.py`:                       "0ne\ntw0 (2)\nthree\nf0ur\n",
		`sed -i 's/e/E/g;1d' f.py`:                   "two (2)\nthrEE\nfour\n",
		`sed -i 's/(2)/[&]/' f.py`:                   "one\ntwo [(2)]\nthree\nfour\n",
		`sed -i 's/\(t\)wo/\1/' f.py`:                "one\nt (2)\nthree\nfour\n",
		`sed -E -i.bak -e 's/(one|four)/<\1>/' f.py`: "<one>\ntwo (2)\nthree\n<four>\n",
		`sed -i '' '/two/,/three/d' f.py`:            "one\nfour\n",
		`sed -i '/one/,+1d' f.py`:                    "three\nfour\n",
		`sed -i '3,$d' f.py`:                         "one\ntwo (2)\n",
		`sed -i '2,3s/^/# /' f.py`:                   "one\n# two (2)\n# three\nfour\n",
		`sed -i '/three/i\  new' f.py`:               "one\ntwo (2)\n  new\nthree\nfour\n",
		`sed -i '$a five' f.py`:                      text + "five\n",
		`sed -i '2,3c x' f.py`:                       "one\nx\nfour\n",
		`sed 's/one/1/' f.py`:                        text,
		`perl -0pi -e 's/two.*three\n//s' f.py`:      "one\nfour\n",
		`echo five >> f.py`:                          text + "five\n",
		`printf 'a\nb\n' > f.py`:                     "a\nb\n",
		`echo five | tee -a f.py`:                    text + "five\n",
		"cd .. && cat > w/f.py <<E\nnew\nE":          "new\n",
		`sed -i 1d f.py && git restore f.py`:         text,
		`mv f.py f.off && mv f.off f.py`:             text,
		`rm f.py`:                                    "",
		`node -e "fs.writeFileSync('f.py', fs.readFileSync('f.py', 'utf8').replace('four', '4'))"`: "one\ntwo (2)\nthree\n4\n",
	} {
		var files Files
		files.Shell(0, "cat f.py", "/w", text)
		files.Shell(1, command, "/w", "")
		if f := files.get("/w/f.py"); len(f.Pieces) != 1 || *f.Pieces[0] != (Piece{text, want, 1, true}) || f.Blind {
			t.Errorf("%s: got %+v of %+v, want %q", command, *f.Pieces[0], f, want)
		}
	}
}

func TestLook(t *testing.T) {
	for output, want := range map[string]Piece{
		"     1\ta\n     2\t\n     3\t\tb\n\n<system-reminder>\n": {After: "a\n\n\tb\n", First: 1, Whole: true},
		"    40→a\n    41→b":                                      {After: "a\nb", First: 40},
		"1. a\n2.\n3. b\n":                                        {After: "a\n\nb\n", First: 1, Whole: true},
		"1: a\n2: b\n":                                            {After: "a\nb\n", First: 1, Whole: true},
		"a\nb\n":                                                  {After: "a\nb\n", First: 1, Whole: true},
		"1: a\n(truncated)":                                       {After: "a\n", First: 1},
	} {
		var files Files
		files.Look("f", output, true)
		if want.Before = want.After; *files.get("f").Pieces[0] != want {
			t.Errorf("%q: got %+v, want %+v", output, *files.get("f").Pieces[0], want)
		}
	}
}

func (fs *Files) get(path string) *File {
	for _, f := range fs.All {
		if f.Path == path {
			return f
		}
	}
	return nil
}
