package pi

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"clawa/memory/store"
)

const (
	npmPackage = "@earendil-works/pi-coding-agent"
	oldest     = "1.0.3" // the first release on which the bridge is known to hold

	// InstallCommand installs or updates Pi.
	InstallCommand = "npm install -g " + npmPackage
)

// A Program is an installed Pi that clawa can use.
type Program struct {
	Path    string
	Version string
}

// ErrMissing says that there is no Pi at all, rather than one that will not do.
var ErrMissing = fmt.Errorf("this needs Pi, which is not installed; install it with `%s`", InstallCommand)

// Find returns $CLAWA_PI, or else the pi on PATH. Its error says how to get one.
func Find() (Program, error) {
	name := os.Getenv("CLAWA_PI")
	path, err := exec.LookPath(cmp.Or(name, "pi"))
	if err == nil {
		path, err = filepath.Abs(path)
	}
	switch {
	case err != nil && name != "":
		return Program{}, fmt.Errorf("CLAWA_PI names %s, which is not a program; correct it, or unset it and install Pi with `%s`", name, InstallCommand)
	case err != nil:
		return Program{}, ErrMissing
	}
	version := packagedVersion(path)
	if version == "" {
		if version, err = reportedVersion(path); err != nil {
			return Program{}, fmt.Errorf("%s does not run as Pi (%w); install it with `%s`", path, err, InstallCommand)
		}
	}
	if !supported(version) {
		return Program{}, fmt.Errorf("%s is Pi %s, and clawa needs %s or later; update it with `%s`", path, version, oldest, InstallCommand)
	}
	return Program{path, version}, nil
}

// packagedVersion reads the version from the package that holds the program,
// because starting Node to ask would double the time to launch.
func packagedVersion(program string) string {
	path, err := filepath.EvalSymlinks(program)
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		manifest, _ := store.ReadFile(filepath.Join(filepath.Dir(path), "package.json"))
		if gjson.GetBytes(manifest, "name").Str == npmPackage {
			return gjson.GetBytes(manifest, "version").Str
		}
	}
	return ""
}

// reportedVersion asks a wrapper script, once for as long as it is unchanged.
// A version that is too old is not kept: Pi can be updated behind the script.
func reportedVersion(program string) (string, error) {
	info, err := os.Stat(program)
	if err != nil {
		return "", err
	}
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	memo := filepath.Join(cache, fmt.Sprintf("version-%.8x", sha256.Sum256(fmt.Append(nil, program, info.Size(), info.ModTime().UnixNano()))))
	if known, err := os.ReadFile(memo); err == nil && supported(string(known)) {
		return string(known), nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if err != nil {
		return "", err
	}
	version := strings.TrimSpace(string(out))
	if numbers(version) == nil {
		return "", errors.New("--version printed no version")
	}
	return version, replace(memo, []byte(version))
}

func supported(version string) bool { return slices.Compare(numbers(version), numbers(oldest)) >= 0 }

func numbers(version string) []int {
	n := make([]int, 3)
	if _, err := fmt.Sscanf(version, "%d.%d.%d", &n[0], &n[1], &n[2]); err != nil {
		return nil
	}
	return n
}
