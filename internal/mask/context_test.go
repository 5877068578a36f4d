package mask

import "testing"

func TestContextHidesWhatOnlyMayBeASecret(t *testing.T) {
	for line, want := range map[string]string{
		`jwt.secret=Xc63Vb20NmAs`:               `jwt.secret=<redacted>`,
		`    value: Rz82Mc61VbNq`:               `    value: <redacted>`,
		`    "Ty73Kd92LsQp61Xz"`:                `    "<redacted>"`,
		`db = connect("app", "Vb62nMq8ZxTe")`:   `db = connect("app", "<redacted>")`,
		`password := "correct-horse"`:           `password := "<redacted>"`,
		`  password: summer2024 # the old one`:  `  password: <redacted> # the old one`,
		`  password: correcthorse`:              `  password: <redacted>`,
		`db.passwd=blue-giraffe`:                `db.passwd=<redacted>`,
		`<apiKey>winter2025key</apiKey>`:        `<apiKey><redacted></apiKey>`,
		`{"user": "app", "password": "orange"}`: `{"user": "app", "password": "<redacted>"}`,
	} {
		if got := Context(line); got != want {
			t.Errorf("Context(%q) = %q, want %q", line, got, want)
		}
	}
	for _, line := range []string{
		`  password: string`, `password = userPassword`, `password = os.Getenv("DB_PASSWORD")`, `password: "${DB_PASSWORD}"`, `token = "identifier"`, `self.password = user1.password`,
		`commit = "4be1c09a7d3f52e8"`, `cert = parseX509V3Cert(der)`, `name: "Base64UrlEncoder"`, `"react": "^19.1.0",`, `maxTokens = 4096`,
	} {
		if got := Context(line); got != line {
			t.Errorf("Context(%q) = %q", line, got)
		}
	}
}
